"""The kinds of game that the bots play."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any


@dataclass(frozen=True)
class Style:
    rules: Mapping[str, Any] = field(default_factory=dict)
    # The share of slots given to a whim rather than to the plan.
    whims: float = 0.15
    # The share of players' 5d10 and 4d10 throws that are made into a triple or better.
    luck: float = 0
    # The share of factions that start near another.
    crowding: float = 0.3
    # The share of steps at which a player or the GM does something out of place.
    disorder: float = 0
    # Each action or defence with dice comes with a trick.
    cheating: bool = False
    # In place of each trick, what an honest player would post with the same first rolls.
    honest_twin: bool = False


FAIR = Style()
# Rich, lucky and crowded, so that rules which a fair game seldom reaches are played often.
LAVISH = Style(
    {
        "start.goods": "30f 30w 30t 4b 3H 12C 2G",
        "income.extra": "3f 3w 3t 1C",
        "roll.d2_success": 1,
        "law.period": 3,
    },
    whims=0.6,
    luck=0.1,
    crowding=1,
)
# Orders out of turn, a GM who allows anything, any switches, and laws on any number.
UNRULY = replace(LAVISH, rules={**LAVISH.rules, "roll.d2_success": 2}, disorder=0.3)
# Re-rolls, half rolls, typed results, impostors and wipes, among rich neighbours.
CHEATING = replace(LAVISH, rules=UNRULY.rules, cheating=True)
STYLES = {"fair": FAIR, "lavish": LAVISH, "unruly": UNRULY, "cheating": CHEATING}
