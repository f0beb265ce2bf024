from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Self

from adjudicator.games.metro.orders.advance import WAY, Advance, advances
from adjudicator.games.metro.orders.expedition import Faces, send
from adjudicator.games.metro.orders.order import Context, Order
from adjudicator.games.metro.orders.troops import TROOPS, troops, with_troops
from adjudicator.games.metro.rules import holdings, scores, threats
from adjudicator.games.metro.rules.army import Troops
from adjudicator.games.metro.rules.clearing import Clearing
from adjudicator.games.metro.rules.columns import Column
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.context import BATTLE, Move, Scene
from adjudicator.games.metro.state.position import ABANDONED, CULT, Position, Station
from adjudicator.reading.frames import Fit, Slot
from adjudicator.text.phrases import Phrase, say


def _suits(station: Station) -> bool:
    return station.owner in (ABANDONED, CULT)


@dataclass(eq=False, repr=False)
class Explore(Order):
    verb = "explore"
    needs = ("target", "platoons")
    frame = (*WAY, *TROOPS, Slot("settling", "settling"))
    dice = (BATTLE,)
    absorbs = ("mobilise", "arm", "choose", "blast_gate", "hack", "ram")

    way: Advance
    asked: Troops
    settles: bool

    @classmethod
    def readings(cls, fit: Fit, context: Context) -> Iterable[Self]:
        for way in advances(fit, context, _suits):
            yield from (cls(way, asked, fit.value("settling") != "no") for asked in troops(fit))

    @classmethod
    def implied(cls, fit: Fit, context: Context) -> bool:
        return context.has(BATTLE) and context.aims_at(fit, _suits) and not context.attacked

    def told(self, position: Position) -> Phrase:
        details = [*([] if self.settles else [say("order.no_settling")]), *self.way.details()]
        return with_troops(self.way.told(position, "order.explore"), self.asked, *details)

    def judge(self, move: Move) -> None:
        way = self.way
        way.check_target(move, _suits(way.target), "no.explore_target")
        allied = way.target.owner == CULT and move.faction.cult_ally
        move.require(not allied, "diplo.cult-ally", "no.own_cult")
        links = way.set_out(move)
        send(move, way, links, self.asked, barring=("welded",), dice=self.dice, arrive=self._arrive)

    def _arrive(self, scene: Scene, column: Column, faces: Faces) -> None:
        target = self.way.target
        force, throw = scores.with_roll(scene, column.strength(scene, "explore"), faces[0])
        fight = Clearing(
            column, target, force, throw, scene.outcome, partial(self._move_in, column)
        )
        scene.set(scene.position, dialogue=fight)
        scene.announce(
            "explore.roll", "explore.begun", station=scene.told(target), strength=force.told()
        )

    def _move_in(self, column: Column, scene: Scene) -> None:
        target, faction, rule = self.way.target, column.faction, "explore.settle"
        price = goods.total(
            [scene.rules.goods("price.settle"), threats.price(scene.position, target)]
        )
        if self.settles and goods.covers(faction.stock, price) and _suits(target):
            scene.announce(rule, "explore.settled", paid=scene.pay(faction, price, rule))
            threats.protect(scene, target)
            column.occupy(scene, target)
            holdings.hand_over(scene, target, faction.name)
            return
        scene.announce(
            rule,
            "explore.too_poor" if self.settles else "explore.declined",
            price=goods.told(price),
        )
        if target.owner == CULT:
            holdings.hand_over(scene, target, ABANDONED)
