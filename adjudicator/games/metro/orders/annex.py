from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from adjudicator.games.metro.orders.advance import WAY, Advance, advances
from adjudicator.games.metro.orders.expedition import Faces, send
from adjudicator.games.metro.orders.order import Context, Order
from adjudicator.games.metro.orders.troops import TROOPS, troops, with_troops
from adjudicator.games.metro.rules import holdings, threats
from adjudicator.games.metro.rules.army import Troops
from adjudicator.games.metro.rules.columns import Column
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.context import Move, Scene
from adjudicator.games.metro.state.goods import Goods
from adjudicator.games.metro.state.position import INDEPENDENT, Position, Station
from adjudicator.reading.frames import Fit
from adjudicator.text.phrases import Phrase


def _suits(station: Station) -> bool:
    return station.owner == INDEPENDENT


@dataclass(eq=False, repr=False)
class Annex(Order):
    verb = "annex"
    needs = ("target",)
    frame = (*WAY, *TROOPS)
    absorbs = ("blast_gate", "hack", "ram")

    way: Advance
    asked: Troops

    @classmethod
    def readings(cls, fit: Fit, context: Context) -> Iterable[Self]:
        return [cls(way, troops(fit)[0]) for way in advances(fit, context, _suits)]

    @classmethod
    def implied(cls, fit: Fit, context: Context) -> bool:
        """«Рижская моя, −1о −2е», or a platoon sent there."""
        means = "platoons" in fit.slots or "price" in fit.slots
        return means and context.aims_at(fit, _suits) and not context.attacked

    @property
    def gist(self) -> object:
        """Which own station they come from does not matter, unless there is a fight on the way."""
        return self.way if self.way.via else replace(self.way, origin=None)

    def told(self, position: Position) -> Phrase:
        way = self.way if self.way.via else replace(self.way, origin=None)
        asked = self.asked if way.via else Troops()
        return with_troops(way.told(position, "order.annex"), asked, *way.details())

    def judge(self, move: Move) -> None:
        way, target = self.way, self.way.target
        way.check_target(move, _suits(target), "no.annex_target")
        if target.special == "kuznetsky":
            safe = move.rules.number("kuznetsky.turns")
            move.require(move.position.turn > safe, "map.kuznetsky", "no.kuznetsky", turns=safe)
        move.require(
            not threats.lacking(move.position, target), "threat.protection", "no.unprotected"
        )
        links = way.set_out(move)
        move.afford(move.faction, self._price(move), "combat.annex")
        if self.asked.platoons and not way.via:
            move.announce("combat.annex", "annex.no_troops")
        send(
            move,
            way,
            links,
            self.asked if way.via else None,
            barring=("welded",),
            dice=(),
            arrive=self._arrive,
        )

    def _price(self, scene: Scene) -> Goods:
        factors = {"kuznetsky": "kuznetsky.factor", "polis": "polis_annex_factor"}
        special = self.way.target.special or ""
        factor = scene.rules.factor(factors[special]) if special in factors else 1
        return goods.times(scene.rules.goods("price.annex"), factor)

    def _arrive(self, scene: Scene, column: Column, faces: Faces) -> None:
        target, price, rule = self.way.target, self._price(scene), "combat.annex"
        if self.way.via and not (_suits(target) and goods.covers(column.faction.stock, price)):
            scene.announce(rule, "annex.fell_through", station=scene.told(target))
            return
        scene.afford(column.faction, price, rule)
        paid = scene.pay(column.faction, price, rule)
        scene.announce(rule, "annex.done", station=scene.told(target), paid=paid)
        holdings.hand_over(scene, target, column.faction.name)
