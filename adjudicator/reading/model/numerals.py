"""Numbers that are spelt out, in any form and in several words."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from adjudicator.reading.morphology import analyse
from adjudicator.reading.terms import Sense, Term
from adjudicator.text import resources


@cache
def _values() -> dict[str, str]:
    table = resources.table("adjudicator.reading", "numerals.ru.toml")
    return {word: value for value, words in table.items() for word in words}


def number(term: Term) -> int | None:
    return next(map(int, term.values("number")), None)


def whole(terms: Iterable[Term]) -> list[Term]:
    """Each numeral has its number, and a compound one is a single term."""
    found: list[Term] = []
    for term in map(_with_value, terms):
        units, so_far = number(term), number(found[-1]) if found else None
        spelt = bool(found) and (found[-1].head + term.head).isalpha()
        if units and so_far and spelt and _has_room(so_far, units):
            found[-1] = replace(found[-1].only("number", str(so_far + units)), end=term.end)
        else:
            found.append(term)
    return found


def _with_value(term: Term) -> Term:
    if term.means("number") or term.end - term.start != len(term.head) or not term.head.isalpha():
        return term
    value = _values().get(term.head) or _values().get(analyse(term.head).lemma)
    return replace(term, senses=(*term.senses, Sense("number", value))) if value else term


def _has_room(so_far: int, more: int) -> bool:
    return so_far > 10 and so_far % (10 if more < 10 else 100) == 0 and more < min(so_far, 100)
