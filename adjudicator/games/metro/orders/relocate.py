from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.orders.order import HERE, Circumstances, MetroOrder, Timing
from adjudicator.games.metro.rules import geography, vehicles
from adjudicator.games.metro.rules.vehicles import TANKS
from adjudicator.games.metro.state.context import MetroMove
from adjudicator.games.metro.state.position import Link, Position, Station
from adjudicator.reading.frames import Fit, Slot
from adjudicator.text.phrases import Phrase, say


class Relocate(MetroOrder, frozen=True):
    verb = "relocate"
    needs = ("what", "to")
    frame = (
        Slot("what", "vehicle"),
        Slot("to", "station", after=HERE),
        Slot("from", "station", after=("from",)),
    )
    timing = Timing.FREE

    kind: str
    number: int
    origin: Station
    goal: Station

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        for kind, number in fit.counts("what"):
            parked = [one for one in given.own if vehicles.count(one, kind)]
            for origin in given.named(fit, "from") or parked or given.own[:1]:
                goals = [goal for goal in given.named(fit, "to") if goal is not origin]
                yield from (cls(kind, max(1, number or 1), origin, goal) for goal in goals)

    def told(self, position: Position) -> Phrase:
        return say("order.relocate", what=self._told(position))

    def _told(self, position: Position) -> Phrase:
        what = say(f"amount.{self.kind}", n=self.number)
        return say(
            "vehicle.trip",
            what=what,
            origin=position.told(self.origin),
            goal=position.told(self.goal),
        )

    def judge(self, move: MetroMove) -> None:
        position, faction, kind = move.position, move.faction, self.kind
        move.own(self.origin)
        move.own(self.goal)
        if (parked := vehicles.count(self.origin, kind)) < self.number:
            raise Refusal("order.not-yours", "no.vehicles", station=move.told(self.origin))
        if parked - faction.used.count(f"{kind} at {self.origin.id}") < self.number:
            move.refuse(Refusal("order.free-timing", "no.moved").citing("tech.range"))
        reach = (
            move.rules.number("tank.move")
            if kind == TANKS
            else vehicles.car_range(position, self.origin)
        )
        near = geography.spread(position, [self.origin], self._crosses, reach)
        move.require(self.goal in near, "tech.range", "no.range", reach=reach)
        fits = vehicles.room(position, self.goal, kind) >= self.number
        move.require(fits, "tech.cap", f"no.room_{kind}", station=move.told(self.goal))
        vehicles.add(move, self.origin, kind, -self.number)
        vehicles.add(move, self.goal, kind, self.number)
        move.set(faction, used=(*faction.used, *[f"{kind} at {self.goal.id}"] * self.number))
        move.announce("tech.range", "vehicle.moved", what=self._told(position))

    def _crosses(self, here: Station, link: Link, there: Station) -> bool:
        """Cars go overland, whatever the tunnels are like."""
        wide = link.kind != "service" and not link.half_flooded
        return self.kind != TANKS or (
            wide and there.owner == here.owner and geography.clear(here, link, there)
        )
