"""The free text after an order's colon: a claim's fields, a verdict's sense, a list of parts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from adjudicator.games.ravnica.state.position import Case, Position
from adjudicator.kit.turnless.reader import vocabulary
from adjudicator.kit.turnless.world import with_roster
from adjudicator.reading.deeds.verbatim import is_glue, quotes, unquoted
from adjudicator.reading.lexicon import Lexicon, Sense, Term
from adjudicator.reading.nicks import with_names

_LONGEST_QUOTE = 200
_LISTING = ("part", "number", "change")
_EDGES = " \n\t.,;:—–-"


def _words() -> Lexicon:
    return vocabulary("adjudicator.games.ravnica", "speeches.ru.toml")


def brief(text: str) -> str:
    text = " ".join(text.split()).strip(_EDGES)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"


def claim(text: str) -> tuple[dict[str, str], bool]:
    """The labelled fields; and whether the rest may hold one in other words."""
    spans = list(quotes(text))
    terms = [t for t in _words().read(text) if not any(a < t.start < b for a, b in spans)]
    labels = [
        term
        for before, term in pairwise([None, *terms])
        if term
        and (term.means("reason") or term.means("field"))
        and (term.means("reason") or not before or before.means("stop") or before.head == ",")
    ]
    ends = [*(label.start for label in labels), len(text)]
    fields = {"demand": text[: ends[0]]}
    for label, end in zip(labels, ends[1:], strict=True):
        name = "arguments" if label.means("reason") else label.values("field")[0]
        fields[name] = f"{fields.get(name, '').strip(_EDGES)} {text[label.end : end].strip(_EDGES)}"
    fields = {name: kept for name, one in fields.items() if (kept := unquoted(one.strip(_EDGES)))}
    rest = [term for value in fields.values() for term in _words().read(value)]
    counts = "value" not in fields and any(term.means("number") for term in rest)
    return fields, counts or any(term.means("stop") or term.head == "," for term in rest)


class Sentence(NamedTuple):
    # None where the claim is dismissed and nothing is owed.
    beneficiary: str | None
    is_clear: bool


def verdict(position: Position, case: Case, text: str) -> Sentence:
    terms = with_roster(position, _words()).read(text)
    by_role = {"claimant": case.claimant, "defendant": case.defendant}

    def parties(term: Term) -> list[str]:
        return [*term.values("player"), *(by_role[role] for role in term.values("party"))]

    dismisses, awards = (any(t.means("outcome", k) for t in terms) for k in ("dismiss", "award"))
    denied = any(term.means("negation") for term in terms)
    favoured = {name for a, b in pairwise(terms) if a.means("favour") for name in parties(b)}
    if dismisses and not awards:
        return Sentence(None, not denied)
    if len(favoured) == 1 and favoured <= set(case.parties):
        return Sentence(favoured.pop(), not denied)
    # Whoever is named first pays: «взыскать с истца» turns the debt round.
    payer = next((name for term in terms for name in parties(term)), case.defendant)
    is_plain = awards and not (dismisses or denied or favoured) and payer == case.defendant
    return Sentence(case.defendant if payer == case.claimant else case.claimant, is_plain)


def device(head: str) -> str:
    """The words that follow the verb, without the quotes and the colon around them."""
    terms = vocabulary("adjudicator.games.ravnica", "words.ru.toml").read(head)
    verb = next((at for at, term in enumerate(terms) if term.means("verb")), 0)
    name = [term for term in terms[verb + 1 :] if not is_glue(term)]
    return head[name[0].start : name[-1].end] if name else ""


class Listed(NamedTuple):
    """One item of a list of parts. An unknown part is None."""

    words: str
    part: str | None
    role: str
    number: int
    removed: bool
    unclear: bool


def parts(position: Position, text: str) -> Iterator[Listed]:
    names = [(name, Sense("part", name)) for name in position.parts]
    names += [(role, Sense("role", role)) for roles in position.parts.values() for role in roles]
    removed = False
    for item in _items(with_names(tuple(dict.fromkeys(names)), _words()).read(text)):
        cut = next((at for at, term in enumerate(item) if _opens_role(term, at)), len(item))
        head, tail = item[:cut], item[cut + 1 :]
        found = [name for term in head for name in term.values("part")]
        if changes := [change for term in head for change in term.values("change")]:
            removed = changes[0] == "remove"
        known = [role for term in tail for role in term.values("role")] if len(tail) == 1 else []
        role = known[0] if known else text[tail[0].start : tail[-1].end] if tail else ""
        numbers = [int(number) for term in head for number in term.values("number")] or [1]
        strays = [t for t in head if not (is_glue(t) or any(map(t.means, _LISTING)))]
        unclear = bool(found[1:] or (strays and (found or not tail))) or numbers[0] < 1
        words = text[item[0].start : item[-1].end]
        yield Listed(words, found[0] if found else None, role, numbers[0], removed, unclear)


def _opens_role(term: Term, at: int) -> bool:
    return term.means("as") or (at > 0 and term.means("joint", "label"))


def _items(terms: Sequence[Term]) -> list[list[Term]]:
    items: list[list[Term]] = [[]]
    for term in terms:
        if term.means("stop") or term.means("joint", "and"):
            items.append([])
        else:
            items[-1].append(term)
    return [item for item in items if not all(map(is_glue, item))]
