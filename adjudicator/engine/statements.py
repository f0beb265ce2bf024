"""The GM's words, cut into statements."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import cache

from msgspec import Struct

from adjudicator.engine.messages import PostRulings
from adjudicator.reading.clauses import sentences
from adjudicator.reading.lexicon import Lexicon, Term, grammar_words
from adjudicator.reading.patterns import pattern

ABOUT_A_POST = frozenset({"allow", "void", "dismiss", "read", "confirm", "edit"})
# The kind of a statement in free words that may be a ruling.
UNSURE = "unsure"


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
    # False for one that was logged before free words were read. It keeps its old meaning.
    free: bool = False
    # The GM's own words, where `words` are their plain wording.
    written: str = ""
    # What an unsure statement may mean.
    suggested: tuple[Statement, ...] = ()

    @property
    def gist(self) -> str:
        """What a withdrawal knows it by."""
        return " ".join(self.words.split())


@cache
def lexicon() -> Lexicon:
    return Lexicon(grammar_words()).learn_words("adjudicator.reading", "rulings")


def around_withdrawn(text: str, withdrawn: Collection[str]) -> Iterator[Statement]:
    """The statements, with each withdrawn one cut out as it was when the GM withdrew it.
    Another release may have ended its sentences elsewhere.
    """
    found = list(statements(text))
    for gist in sorted(set(withdrawn) - {one.gist for one in found}):
        if at := re.search(r"\s+".join(map(re.escape, gist.split())), text):
            yield from around_withdrawn(text[: at.start()], withdrawn)
            yield Statement(at[0])
            yield from around_withdrawn(text[at.end() :], withdrawn)
            return
    yield from found


def statements(text: str) -> Iterator[Statement]:
    # An inbox item's link is read as a post's with a leading zero, which keeps every offset.
    terms = lexicon().read(pattern("link").sub(lambda to: f">>{'0' * len(to[1])}{to[2]}", text))
    taken = 0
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
        rest = text[start:taken].strip().removeprefix(":").strip()
        named = [link[2:] for term in head for link in term.values("link")]
        links = tuple(int(link) for link in named if link[0] != "0")
        inbox = tuple(f"m{int(link)}" for link in named if link[0] == "0")
        garbled = any(not _is_glue(term) for term in head) or (kind == "read" and not rest)
        garbled = garbled or sentence[-1].means("stop", "question")
        if kind == "dismiss" and garbled:
            # «Это не приказ, а совет».
            yield Statement(text[sentence[0].start : taken])
        else:
            yield Statement(text[sentence[0].start : taken], kind, rest, links, garbled, inbox)


def plain(ruling: str, written: str, reaches_back: Callable[[str], bool]) -> Statement:
    """One ruling in its plain wording, whole even if a name in it has a full stop."""
    first = next(statements(ruling))
    rest = ruling.partition(":")[2].strip() if first.kind else ""
    back = not first.kind and reaches_back(ruling)
    return Statement(ruling, first.kind, rest, first.links, False, (), back, True, written)


def _sets_off(term: Term) -> bool:
    return term.means("joint", "label") or term.head == "("


def _is_glue(term: Term) -> bool:
    return any(term.means(kind) for kind in ("link", "filler", "joint", "stop", "marker"))


def with_ruling(ruled: PostRulings, statement: Statement, label: str, edit: int) -> PostRulings:
    """A later ruling on a post wins over an earlier one."""
    dismissed, given_in = statement.kind == "dismiss", (*ruled.given_in, label)
    voided = dismissed or statement.kind == "void"
    ruled = replace(ruled, voided=voided, dismissed=dismissed, given_in=given_in)
    match statement.kind:
        case "allow":
            return replace(ruled, allowed=True)
        case "confirm":
            return replace(ruled, confirmed=True)
        case "read":
            return replace(ruled, reading=statement.rest)
        case "edit":
            return replace(ruled, edit=edit)
    return ruled
