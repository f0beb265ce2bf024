"""«Ордену +2е», «снимаю с Веры три очка»: who gains or loses how much of what."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from adjudicator.reading.gm.cues import COMMON
from adjudicator.reading.gm.numbers import Number
from adjudicator.reading.gm.passage import Passage
from adjudicator.reading.gm.stretch import Hit, Stretch, is_covered, only_kind

_MOST_WORDS_BETWEEN = 3


class Amount(NamedTuple):
    unit: Hit
    number: Number
    # 1 to add, -1 to take away, 0 to set.
    sign: int
    # False where nothing says which of the three is meant.
    clear: bool
    used: tuple[Stretch, ...]

    @property
    def text(self) -> str:
        return ("", "+", "-")[self.sign] + self.number.text


def find(passage: Passage, units: Sequence[Hit], besides: Sequence[Stretch] = ()) -> list[Amount]:
    """Each number with its unit. A lone unit that is given or taken counts as one."""
    numbers = [one for one in passage.numbers if not is_covered(one, besides)]
    pairs = _paired(passage, numbers, units)
    ways = passage.among(COMMON, "way")
    is_dealt = only_kind(ways) in ("gain", "lose") or any(
        passage.follows(COMMON, "each", unit) for unit in units
    )
    if not numbers and len(units) == 1 and is_dealt:
        if passage.follows(COMMON, "everyone", units[0]):
            # «Теряет все вагоны».
            return []
        alone = Number(1, units[0].start, units[0].end, spelt=True)
        return [_amount(passage, units[0], alone, ways)._replace(clear=False)]
    found = [_amount(passage, unit, number, ways) for number, unit in pairs]
    # «Тяж и три вагона».
    for unit in (one for one in units if not is_covered(one, [pair[1] for pair in pairs])):
        joints = (passage.between(unit, number).split() for number, _ in pairs)
        if any(words and COMMON.pattern("cue.and").fullmatch(words[0]) for words in joints):
            alone = Number(1, unit.start, unit.end, spelt=True)
            found.append(_amount(passage, unit, alone, ways)._replace(clear=False))
    return sorted(found, key=lambda one: one.unit.start)


def _paired(
    passage: Passage, numbers: Sequence[Number], units: Sequence[Hit]
) -> list[tuple[Number, Hit]]:
    if len(numbers) == 1 and only_kind(units):
        return [(numbers[0], units[0])]
    left, pairs = list(units), []
    # «Еда +2, оружие -1» has each unit before its number.
    leads = bool(units and numbers) and not passage.distance(units[0], numbers[0])
    leads = leads and units[0].start < numbers[0].start
    for number in numbers:
        near = [
            ((unit.start < number.start) != leads, passage.distance(number, unit), unit)
            for unit in left
            if passage.in_one_clause(number, unit) or not passage.distance(number, unit)
        ]
        if near := [one for one in near if one[1] <= _MOST_WORDS_BETWEEN]:
            unit = min(near, key=lambda one: (one[1], one[0]))[2]
            left.remove(unit)
            pairs.append((number, unit))
    return pairs


def _amount(passage: Passage, unit: Hit, number: Number, ways: Sequence[Hit]) -> Amount:
    ways = [hit for hit in ways if not re.search(r"[.!?]\s", passage.between(hit, number))]
    moves = [hit for hit in ways if hit.kind != "set"]
    before = [hit for hit in moves if hit.start < number.start][-1:]
    way = only_kind(moves) or only_kind(before) or only_kind(ways)
    said = {"gain": 1, "lose": -1}.get(way or "", 0)
    used = (unit, number, *ways)
    if passage.follows(COMMON, "up_to", number):
        return Amount(unit, number, 0, bool(way), used)
    if number.sign:
        # «Снимаю +2» and «теперь -3» could be either.
        return Amount(unit, number, number.sign, not (said < 0 < number.sign), used)
    clear = bool(way) and len({hit.kind for hit in moves}) < 2
    return Amount(unit, number, said if way else 1, clear, used)
