from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.core.court import Question
from adjudicator.core.phrases import Phrase, say
from adjudicator.core.reading.frames import Fit, Slot
from adjudicator.games.metro import geography, scores
from adjudicator.games.metro.army import Troops
from adjudicator.games.metro.clearing import Clearing
from adjudicator.games.metro.orders.advance import WAY, Advance, advances
from adjudicator.games.metro.orders.order import Context, Order
from adjudicator.games.metro.orders.troops import TROOPS, troops, with_troops
from adjudicator.games.metro.position import ABANDONED, CULT, Position, Station
from adjudicator.games.metro.scene import BATTLE, Move


def _suits(station: Station) -> bool:
    return station.owner in (ABANDONED, CULT)


@dataclass(frozen=True)
class Explore(Order):
    verb = "explore"
    frame = (*WAY, *TROOPS, Slot("settling", "settling"))
    dice = (BATTLE,)
    absorbs = ("mobilise", "arm", "choose")

    way: Advance
    asked: Troops
    settles: bool

    @classmethod
    def readings(cls, fit: Fit, context: Context) -> Iterable[Self]:
        for way in advances(fit, context, _suits):
            yield from (cls(way, asked, fit.value("settling") != "no") for asked in troops(fit))

    def told(self, position: Position) -> Phrase:
        declined = [] if self.settles else [say("order.no_settling")]
        return with_troops(self.way.told(position, "order.explore"), self.asked, *declined)

    def judge(self, move: Move) -> None:
        target = self.way.target
        self.way.check_target(move, _suits(target), "no.explore_target")
        link = self.way.set_out(move)
        self.way.check_gate(move, "welded")
        if target.owner == CULT or geography.zones(move.position, target):
            raise Question("explore.roll", "ask.by_hand")
        force = self.way.march(move, link, self.asked)
        force, throw = scores.with_roll(move, force, move.throw(BATTLE)[0])
        clearing = Clearing(move.faction, target, force, throw, self.settles, move.outcome)
        move.set(move.position, dialogue=clearing)
        move.announce(
            "explore.roll", "explore.begun", station=move.told(target), strength=force.told()
        )
