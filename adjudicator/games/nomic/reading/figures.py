"""The numbers of a post that may be a rule's old or new ones."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from adjudicator.games.nomic.reading import topics
from adjudicator.games.nomic.state import book
from adjudicator.games.nomic.state.book import Value
from adjudicator.games.nomic.state.position import Position
from adjudicator.reading.model.passage import Passage, Word
from adjudicator.reading.morphology import analyse

_DICE = re.compile(r"(\d{0,2})[^\W\d](\d{1,3})")


class Figure(NamedTuple):
    # Its first word's place and text, by which the model finds it in the post.
    at: int
    token: str
    value: Value
    # How the names of the parameters end that it may be, such as "pct"; empty for any.
    units: tuple[str, ...]
    # «Вместо 15», «было 15»
    given_up: bool


def figures(passage: Passage, position: Position) -> Iterator[Figure]:
    skipped = -1
    for word in passage.words:
        if word.opens_term and word.at > skipped:
            before = [one.text for one in passage.around(word.at, -1, 3) if not one.is_mark][:1]
            given_up = not set(before).isdisjoint(topics.listed("cue")["old"])
            for value, units in _values(passage, word, position):
                yield Figure(word.at, word.text, value, units, given_up)
                skipped = word.at + 2 * (isinstance(value, Fraction) and word.number is not None)


def _values(
    passage: Passage, word: Word, position: Position
) -> Iterator[tuple[Value, tuple[str, ...]]]:
    number, after = word.number, list(passage.around(passage.end_of_term(word), 1, 2))
    if dice := _DICE.fullmatch(word.text.strip("#")):
        yield from [(int(dice[1]), ("count",))] if dice[1] else ()
        yield int(dice[2]), ("sides",)
    elif named := _begun("sides", word):
        yield int(named), ("sides",)
    elif named := _begun("share", word):
        yield Fraction(named), ("share",)
    elif number is None:
        spelt = _begun("figure", word)
        yield from [(int(spelt), _units([word, *after]))] if spelt else ()
    elif "/" in (written := book.NUMBER.match(passage.text, word.token.start) or [""])[0]:
        yield book.value(written[0]) or number, ("share",)
    elif parts := next(filter(None, (_begun("parts", one) for one in after[:1])), None):
        yield Fraction(number, int(parts)), ("share",)
    elif number not in position.book and not _counts_proposals(passage, word):
        yield number, _units(after)


def _begun(table: str, word: Word) -> str | None:
    found = topics.listed(table).items()
    return next((value for value, some in found if word.text.startswith(tuple(some))), None)


def _units(words: list[Word]) -> tuple[str, ...]:
    return tuple(next(filter(None, (_begun("unit", one) for one in words)), "").split())


def _counts_proposals(passage: Passage, word: Word) -> bool:
    """«Второе», «1)», «пункт 2», «две правки»."""
    before, after = (next(passage.around(word.at, step, 1), None) for step in (-1, 1))
    listing = tuple(topics.listed("cue")["listing"])
    is_bullet = not before and word.at + 1 < len(passage.words)
    is_bullet = is_bullet and passage.words[word.at + 1].text in ".):"
    is_ordinal = word.is_word and analyse(word.text).lemma in topics.listed("cue")["ordinal"]
    beside = (one for one in (before, after) if one and (word.number or 0) < 3)
    return is_bullet or is_ordinal or any(one.text.startswith(listing) for one in beside)
