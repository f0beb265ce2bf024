"""Metro as a house rule sees it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from adjudicator.engine import hidden
from adjudicator.games.metro.state.context import MetroContext
from adjudicator.games.metro.state.goods import KINDS
from adjudicator.games.metro.state.position import Faction, Position, Station
from adjudicator.kit.house import events, words
from adjudicator.kit.house.program import Program
from adjudicator.kit.house.values import Value
from adjudicator.kit.house.world import World
from adjudicator.text import resources
from adjudicator.text.phrases import Phrase

_PACKAGE = "adjudicator.games.metro"


def _worded(table: str, key: str) -> str:
    return str(resources.table(_PACKAGE, "say.ru.toml")[table][key])


@dataclass
class MetroWorld(World[MetroContext]):
    """A bundle must replay with no seed, so dice derive from what the thread shows: the opening's
    dice, and for an order its post as well.
    """

    package = _PACKAGE

    stamp: str = ""

    @property
    def position(self) -> Position:
        return self.context.position

    @property
    def turn(self) -> int:
        return self.position.turn

    def owners(self, kind: str) -> Sequence[str]:
        named = {words.PLAYER: self.position.factions, words.STATION: self.position.stations}
        return list(named.get(kind, ()))

    def players(self) -> list[str]:
        return [faction.name for faction in self.position.living]

    def naming(self, value: str) -> str:
        station = self.position.stations.get(value)
        return station.name if station and value not in self.position.factions else value

    def station(self, id: Value, player: str) -> Value:
        bunker = next((one.id for one in self.position.special("d6")), None)
        return {"@capital": self.position.factions[player].capital, "@d6": bunker}.get(id, id)

    def fact(self, id: str, owner: str) -> Value:
        position = self.position
        if not owner:
            return position.leader if id == "leader" else list(position.stations)
        if self.dialect.facts[self.dialect.name_of(id)].owner == words.STATION:
            return self._of_station(id, position.stations[owner])
        return self._of_faction(id, position.factions[owner])

    def _of_faction(self, id: str, faction: Faction) -> Value:
        position = self.position
        if id in KINDS:
            return faction.has(id)
        if id == "stations":
            return [one.id for one in position.holdings(faction.name)]
        if id in ("war", "alliance"):
            return [one for one in self.players() if id in position.relation(faction.name, one)]
        if id == "ideology":
            return _worded("ideology", faction.ideology)
        return not faction.out if id == "plays" else getattr(faction, id)

    def _of_station(self, id: str, station: Station) -> Value:
        if id == "owner":
            return station.owner if station.owner in self.position.factions else None
        if id == "buildings":
            return [_worded("building", one) for one in station.buildings]
        return list(self.position.links[station.id]) if id == "neighbours" else getattr(station, id)

    def change(self, id: str, owner: str, value: int, rule: int) -> None:
        faction = self.position.factions[owner]
        self.context.gain(faction, {id: value - faction.has(id)}, self.cited(rule))

    def roll(self, sides: int, *event: object) -> int:
        return hidden.face(f"{self.house.luck} {self.stamp}", hidden.event_id(*event), sides)

    def tell(self, rule: int, news: Phrase) -> None:
        self.context.announce(self.cited(rule), "text", text=news)

    def cited(self, rule: int) -> str:
        return f"house.{rule}"

    def entered(self, rule: int, program: Program, plain: str, was: str) -> None:
        if not self.house.luck:
            self.context.set(self.house, luck=f"{self.turn} {self.context.outcome.label}")

    def adopted_text(self, rule: int | None) -> str | None:
        """A law with no numbers, until a rule has been entered for it."""
        position, period = self.position, max(1, self.position.rules.number("law.period"))
        voted = (position.turn - 1) // period * period
        is_done = any(one.since >= voted for one in self.house.rules.values())
        return None if rule or is_done or position.rules.effects else position.law


def hooked(context: MetroContext, hook: str, usual: int, faction: Faction, **given: Value) -> int:
    if not context.position.house.rules:
        return usual
    world = MetroWorld(context)
    if "resource" in given:
        given["resource"] = world.dialect.name_of(given["resource"])
    return events.hook(world, hook, usual, events.count, player=faction.name, **given)
