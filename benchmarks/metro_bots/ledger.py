"""How each faction of a game fares, turn by turn."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from adjudicator.engine.verdicts import Verdict
from adjudicator.games.metro.orders.gather import output
from adjudicator.games.metro.state.goods import BASIC
from adjudicator.games.metro.state.position import Faction, Position

_FATAL = {
    "battle.taken": "battle",
    "super.struck": "superweapon",
    "threat.emptied": "contamination",
    "water.flooded": "flood",
    "raid.fought": "raid",
    "adjust.owner": "ruling",
}


@dataclass
class Career:
    aim: str
    ideology: str
    inside_ring: bool
    turns: int = 0
    # Turns begun with no food, no army, and neither income, station nor trophy to bring food.
    starved: int = 0
    # The turn at whose close each crown came.
    crowns: dict[str, int] = field(default_factory=dict)
    stations: int = 0
    largest_stock: int = 0
    out: bool = False


class Ledger(dict[Faction, Career]):
    def note(self, position: Position, aims: Mapping[Faction, str]) -> None:
        """At a turn's start."""
        for faction, aim in aims.items():
            held = position.holdings(faction.name)
            inside = any(station.inside_ring for station in held)
            career = self.setdefault(faction, Career(aim, faction.ideology, inside))
            career.stations, career.out = len(held), faction.out
            career.largest_stock = max(career.largest_stock, *map(faction.has, BASIC))
            for crown in faction.crowns:
                career.crowns.setdefault(crown, position.turn - 1)
            if not faction.out:
                career.turns += 1
                career.starved += _starves(position, faction)


def events(verdicts: Iterable[Verdict]) -> Counter[str]:
    """How often each catalogue key was told. A faction's end counts as `out: CAUSE`."""
    counts = Counter[str]()
    for outcome in (outcome for verdict in verdicts for outcome in verdict.outcomes):
        cause = "left"
        for key in (step.phrase.key for step in outcome.steps):
            cause = _FATAL.get(key, cause)
            counts[f"out: {cause}" if key == "faction.out" else key] += 1
    return counts


def _starves(position: Position, faction: Faction) -> bool:
    rules = position.rules
    return not (
        faction.has("food")
        or faction.has("trophies")
        or faction.platoons
        or any("food" in rules.goods(f"income.{name}") for name in (faction.ideology, "extra"))
        or any(output(rules, station, "food") for station in position.holdings(faction.name))
    )
