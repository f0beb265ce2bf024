"""«Передаю 2 золотых»: an amount of something that is not points."""

from __future__ import annotations

from itertools import pairwise

from adjudicator.games.nomic.reading import counters, lexing
from adjudicator.games.nomic.state.position import Position
from adjudicator.reading.lexicon import Term
from adjudicator.reading.morphology import Part, analyse


def foreign(text: str, position: Position) -> str | None:
    """The word that a number counts, if it is a counter, or a thing where points are not named."""
    terms = lexing.lexicon(position).read(text)
    names_points = any(one.means("word", "points") for one in terms)
    declared = {one.start for one in counters.mentions(text, position.counters)}
    for number, unit in pairwise(terms):
        if not number.means("number"):
            continue
        written = text[unit.start : unit.end]
        if unit.start in declared:
            return written
        if not names_points and written.islower() and _is_thing(unit):
            return written
    return None


def undeclared(text: str, position: Position) -> str | None:
    """The would-be counter of «Вера золото +3»."""
    terms = lexing.lexicon(position).read(text.rstrip(". "))
    things = [one for one in terms[-2:] if _is_thing(one)]
    is_known = any(one.means("word", unit) for one in terms for unit in ("points", "authority"))
    if is_known or len(terms) != 3 or not any(one.means("number") for one in terms[-2:]):
        return None
    written = [text[one.start : one.end] for one in things]
    return next((one for one in written if not counters.named(one, position.counters)), None)


def _is_thing(term: Term) -> bool:
    word = None if term.senses else analyse(term.head)
    return bool(word and word.listed and word.part in (Part.NOUN, Part.ADJECTIVE))
