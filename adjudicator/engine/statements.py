"""The GM's words, cut into statements."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from msgspec import Struct, structs

from adjudicator.reading.clauses import sentences
from adjudicator.reading.lexicon import Lexicon, Term, grammar_words
from adjudicator.reading.patterns import pattern
from adjudicator.text import resources

ABOUT_A_POST = frozenset({"allow", "void", "dismiss", "read", "confirm", "edit", "author"})
_TAKE_A_RANGE = ("void", "dismiss")
# The kind of a statement in free words that may be a ruling.
UNSURE = "unsure"
_DOTTED_TRIP = re.compile(r"(?<![^\s:])((?:!!?[A-Za-z0-9./+=]{3,}))\.(?=\s|$)")
_STOP = re.compile(r"[.!?;…]")
# A classic trip has so many characters, and only such a one is known to end in a dot.
_TRIP_LENGTH = 10


class Statement(Struct, frozen=True, omit_defaults=True):
    """One sentence of the GM's. `kind` is None for what only the game may know."""

    words: str
    kind: str | None = None
    # What follows the ruling's own words.
    rest: str = ""
    links: tuple[int, ...] = ()
    # It has a ruling's word, but not a ruling's form.
    garbled: bool = False
    # Labels of the inbox items that it names.
    inbox: tuple[str, ...] = ()
    # The game's own, and it may answer a post of a turn that has closed.
    reaches_back: bool = False
    # False for one that was logged under format 1. It keeps its old meaning.
    free: bool = False
    # The GM's own words, where `words` are their plain wording.
    written: str = ""
    # What an unsure statement may mean.
    suggested: tuple[Statement, ...] = ()
    # The first and the last number of each range of posts that it names.
    ranges: tuple[tuple[int, int], ...] = ()
    # Which order of the post it is about, from 1; 0 for the whole post.
    order: int = 0

    @property
    def gist(self) -> str:
        """What a withdrawal knows it by."""
        return " ".join(self.words.split())


@cache
def lexicon() -> Lexicon:
    return Lexicon(grammar_words()).learn_words("adjudicator.reading", "rulings")


@cache
def wording(name: str) -> re.Pattern[str]:
    wordings = resources.flatten(resources.table("adjudicator.engine", "wordings.toml"))
    return re.compile(wordings[name], re.IGNORECASE)


def around_withdrawn(
    text: str, withdrawn: Collection[str], cut: Callable[[str], Iterator[Statement]]
) -> Iterator[Statement]:
    """The statements, with each withdrawn one cut out as it was when the GM withdrew it.
    Another release may have ended its sentences elsewhere.
    """
    found = list(cut(text))
    for gist in sorted(set(withdrawn) - {one.gist for one in found}):
        if at := re.search(r"\s+".join(map(re.escape, gist.split())), text):
            yield from around_withdrawn(text[: at.start()], withdrawn, cut)
            yield Statement(at[0])
            yield from around_withdrawn(text[at.end() :], withdrawn, cut)
            return
    yield from found


def statements(text: str, trips: Collection[str | None] = ()) -> Iterator[Statement]:
    """`trips` are those seen in the thread. They tell a trip's last dot from a full stop."""
    if rule := wording("house_rule.whole").search(text):
        yield from statements(text[: rule.start()], trips)
        yield Statement(rule[0].strip())
        return
    taken = 0
    for found in wording("text.statement").finditer(text):
        yield from _sentences(text[taken : found.start()], trips)
        yield Statement(found[0].strip())
        taken = found.end()
    yield from _sentences(text[taken:], trips)


def _sentences(text: str, trips: Collection[str | None]) -> Iterator[Statement]:
    text = _DOTTED_TRIP.sub(lambda found: _sentence_end(found[1], trips), text)
    for one in _cut(text, ("range", "order_after", "order_before")):
        if author := wording("author").fullmatch(one.words.strip()):
            named = pattern("link").findall(author.string[: author.start("rest")])
            links = tuple(int(number) for inbox, number in named if not inbox)
            inbox = tuple(f"m{int(number)}" for inbox, number in named if inbox)
            garbled = not author["rest"] or author["rest"].endswith("?")
            yield Statement(one.words, "author", author["rest"], links, garbled, inbox)
        elif any(wording(f"entry.{way}").fullmatch(one.gist) for way in ("closed", "open", "most")):
            yield Statement(one.words, "entry")
        elif dice := wording("dice.roll").fullmatch(one.gist):
            yield Statement(one.words, "roll", dice["rest"], garbled=one.gist.endswith("?"))
        elif dice := wording("dice.reveal").fullmatch(one.gist):
            yield Statement(one.words, "reveal", dice["rest"])
        else:
            yield one


def abridged(gist: str) -> str:
    """A ruling as it is listed and told: without a house rule's text."""
    found = wording("house_rule.head").match(gist)
    return found[0] if found else gist


def of_format_1(text: str) -> Iterator[Statement]:
    """As that release cut them, which knew fewer rulings."""
    return (Statement(one.words) if one.kind == "dismiss" else one for one in _cut(text, ()))


def _sentence_end(trip: str, trips: Collection[str | None]) -> str:
    is_classic = len(trip.rpartition("!")[2]) + 1 == _TRIP_LENGTH
    has_dot = f"{trip}." in trips or (is_classic and trip not in trips)
    return f"{trip}.\n" if has_dot else f"{trip}\n"


def _terms(text: str, wordings: Collection[str]) -> tuple[list[Term], dict[int, re.Match[str]]]:
    """A link takes in its range or its order's number, which is then found by where it starts."""
    # An inbox item's link is read as a post's with a leading zero, which keeps every offset.
    text = pattern("link").sub(lambda to: f">>{'0' * len(to[1])}{to[2]}", text)
    wider = {one.start("link"): one for name in wordings for one in wording(name).finditer(text)}
    for at, one in wider.items():
        link = (" " * (at - one.start()) + one["link"]).ljust(len(one[0]))
        text = text[: one.start()] + link + text[one.end() :]
    terms = [
        replace(term, start=found.start(), end=found.end())
        if (found := wider.get(term.start))
        else term
        for term in lexicon().read(text)
    ]
    return terms, {one.start(): one for one in wider.values()}


def _cut(text: str, wordings: Collection[str]) -> Iterator[Statement]:
    (terms, wider), taken = _terms(text, wordings), 0
    for sentence in sentences(terms):
        if sentence[0].start < taken:
            continue
        at = next((at for at, term in enumerate(sentence) if term.means("ruling")), None)
        taken = sentence[-1].end
        if at is None:
            yield Statement(text[sentence[0].start : taken])
            continue
        [kind] = sentence[at].values("ruling")
        head, tail = sentence[:at], sentence[at + 1 :]
        start = sentence[at].end
        if kind in ABOUT_A_POST:
            # After a colon or a dash comes the reading, or the GM's reason.
            linked = max((n for n, term in enumerate(tail) if term.means("link")), default=0)
            linked = 0 if kind == "read" else linked
            cut = next((n for n in range(linked, len(tail)) if _sets_off(tail[n])), len(tail))
            head += tail[:cut]
            start = tail[cut].end if tail[cut:] else taken
            if kind == "read":
                taken = len(text) - len(text[start:].lstrip().partition("\n")[2])
        words = text[sentence[0].start : taken]
        rest = text[start:taken].strip().removeprefix(":").strip()
        more = [wider[term.start].groupdict() for term in head if term.start in wider]
        ranges = tuple((int(one["link"][2:]), int(one["last"])) for one in more if "last" in one)
        orders = [int(one["number"]) for one in more if "number" in one]
        named = [link[2:] for term in head for link in term.values("link")]
        links = tuple(int(link) for link in named if link[0] != "0")
        links = tuple(link for link in links if link not in dict(ranges))
        inbox = tuple(f"m{int(link)}" for link in named if link[0] == "0")
        garbled = any(not _is_glue(term) for term in head) or (kind == "read" and not rest)
        garbled = garbled or sentence[-1].means("stop", "question")
        garbled = garbled or bool(ranges and kind not in _TAKE_A_RANGE)
        garbled = garbled or bool(orders and (named[1:] or kind == "edit"))
        if kind == "dismiss" and garbled:
            # «Это не приказ, а совет».
            yield Statement(words)
        else:
            order = orders[0] if orders else 0
            yield Statement(words, kind, rest, links, garbled, inbox, ranges=ranges, order=order)


def with_whole_names(spoken: Sequence[Statement], names: Iterable[str]) -> list[Statement | None]:
    """A name may have a full stop in it. What follows the stop is then no statement of its own,
    and gives None.
    """
    found: list[Statement | None] = list(spoken)
    for name in (one for one in names if spoken[1:] and _STOP.search(one)):
        count = len(list(statements(name)))
        for at in range(len(spoken) - count + 1 if count > 1 else 0):
            # The name's own last dot ends no sentence that goes on in small letters.
            after = [one.words.strip()[:1] for one in spoken[at + count : at + count + 1]]
            end = at + count + (name.endswith(".") and "".join(after).islower())
            first, *others = spoken[at:end]
            tail = " ".join(one.words for one in others)
            if first.free and first.kind and _bare(name) in _bare(first.words + tail):
                whole = structs.replace(first, rest=f"{first.rest} {tail}".strip())
                found[at:end] = [whole, *(None for _ in others)]
    return found


def _bare(words: str) -> str:
    return "".join(words.split()).casefold()


def plain(ruling: str, written: str, reaches_back: Callable[[str], bool]) -> Statement:
    """One ruling in its plain wording, whole even if a name in it has a full stop."""
    first = next(statements(ruling))
    rest = ruling.partition(":")[2].strip() if first.kind else ""
    back = not first.kind and reaches_back(ruling)
    basics = ruling, first.kind, rest, first.links, False, (), back, True, written
    return Statement(*basics, ranges=first.ranges)


def _sets_off(term: Term) -> bool:
    return term.means("joint", "label") or term.head == "("


def _is_glue(term: Term) -> bool:
    return any(term.means(kind) for kind in ("link", "filler", "joint", "stop", "marker"))
