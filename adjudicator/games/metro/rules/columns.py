"""Troops on their way to a fight."""

from __future__ import annotations

from msgspec import Struct

from adjudicator.games.metro.rules import army, vehicles
from adjudicator.games.metro.rules.army import Strength
from adjudicator.games.metro.rules.vehicles import TANKS
from adjudicator.games.metro.state.context import MetroContext
from adjudicator.games.metro.state.position import Faction, Station


class Column(Struct, frozen=True):
    faction: Faction
    origin: Station
    platoons: int
    tanks: int = 0
    # It has come over a surface station, so a defeat costs more.
    exposed: bool = False

    def strength(self, context: MetroContext, against: str) -> Strength:
        """`against` is `attack` for a faction and `explore` for mutants."""
        force = army.strength(context, self.faction, self.platoons)
        if self.tanks:
            context.note("tech.tank", "vehicle.in_battle", n=self.tanks)
        return force.plus(tanks=self.tanks * context.rules.number(f"tank.{against}"))

    def rout(self, context: MetroContext, rule: str) -> None:
        loss, rule = ("loss.surface", "explore.surface") if self.exposed else ("loss.battle", rule)
        army.lose(context, self.faction, context.rules.number(loss), rule)
        if self.tanks:
            vehicles.add(context, self.origin, TANKS, -self.tanks)
            context.announce("tech.tank", "vehicle.lost", n=self.tanks)

    def occupy(self, context: MetroContext, station: Station) -> None:
        moving = min(self.tanks, self.origin.tanks)
        vehicles.add(context, self.origin, TANKS, -moving)
        context.set(station, tanks=moving, armoured_cars=0)
