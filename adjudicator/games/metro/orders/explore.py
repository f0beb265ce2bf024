from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Self

from adjudicator.games.metro.orders.advance import WAY, Advance, advances
from adjudicator.games.metro.orders.expedition import Faces, send
from adjudicator.games.metro.orders.order import Circumstances, MetroOrder
from adjudicator.games.metro.orders.troops import TROOPS, troops, with_troops
from adjudicator.games.metro.rules import holdings, scores, threats
from adjudicator.games.metro.rules.army import Troops
from adjudicator.games.metro.rules.clearing import Clearing
from adjudicator.games.metro.rules.columns import Column
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.context import BATTLE, MetroContext, MetroMove
from adjudicator.games.metro.state.position import ABANDONED, CULT, Position, Station
from adjudicator.reading.frames import Fit, Slot
from adjudicator.text.phrases import Phrase, say


def _suits(station: Station) -> bool:
    return station.owner in (ABANDONED, CULT)


class Explore(MetroOrder, frozen=True):
    verb = "explore"
    needs = ("target", "platoons")
    frame = (*WAY, *TROOPS, Slot("settling", "settling"))
    dice = (BATTLE,)
    absorbs = ("mobilise", "arm", "choose", "blast_gate", "hack", "ram")

    way: Advance
    asked: Troops
    settles: bool

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        for way in advances(fit, given, _suits):
            yield from (cls(way, asked, fit.value("settling") != "no") for asked in troops(fit))

    @classmethod
    def implied(cls, fit: Fit, given: Circumstances) -> bool:
        return given.has(BATTLE) and given.aims_at(fit, _suits) and not given.attacked

    def told(self, position: Position) -> Phrase:
        details = [*([] if self.settles else [say("order.no_settling")]), *self.way.details()]
        return with_troops(self.way.told(position, "order.explore"), self.asked, *details)

    def judge(self, move: MetroMove) -> None:
        way = self.way
        way.check_target(move, _suits(way.target), "no.explore_target")
        allied = way.target.owner == CULT and move.faction.cult_ally
        move.require(not allied, "diplo.cult-ally", "no.own_cult")
        links = way.set_out(move)
        send(move, way, links, self.asked, barring=("welded",), dice=self.dice, arrive=self._arrive)

    def _arrive(self, context: MetroContext, column: Column, faces: Faces) -> None:
        target = self.way.target
        force, throw = scores.with_roll(context, column.strength(context, "explore"), faces[0])
        fight = Clearing(
            column, target, force, throw, context.outcome, partial(self._move_in, column)
        )
        context.set(context.position, dialogue=fight)
        context.announce(
            "explore.roll", "explore.begun", station=context.told(target), strength=force.told()
        )

    def _move_in(self, column: Column, context: MetroContext) -> None:
        target, faction, rule = self.way.target, column.faction, "explore.settle"
        price = goods.total(
            [context.rules.goods("price.settle"), threats.price(context.position, target)]
        )
        if self.settles and goods.covers(faction.stock, price) and _suits(target):
            context.announce(rule, "explore.settled", paid=context.pay(faction, price, rule))
            threats.protect(context, target)
            column.occupy(context, target)
            holdings.hand_over(context, target, faction.name)
            return
        context.announce(
            rule,
            "explore.too_poor" if self.settles else "explore.declined",
            price=goods.told(price),
        )
        if target.owner == CULT:
            holdings.hand_over(context, target, ABANDONED)
