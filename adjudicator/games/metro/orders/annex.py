from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from adjudicator.games.metro.orders.advance import WAY, Advance, advances
from adjudicator.games.metro.orders.expedition import Faces, send
from adjudicator.games.metro.orders.order import Circumstances, MetroOrder
from adjudicator.games.metro.orders.troops import TROOPS, troops, with_troops
from adjudicator.games.metro.rules import holdings, threats
from adjudicator.games.metro.rules.army import Troops
from adjudicator.games.metro.rules.columns import Column
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.context import MetroContext, MetroMove
from adjudicator.games.metro.state.goods import Goods
from adjudicator.games.metro.state.position import INDEPENDENT, Position, Station
from adjudicator.reading.frames import Fit
from adjudicator.text.phrases import Phrase


def _suits(station: Station) -> bool:
    return station.owner == INDEPENDENT


class Annex(MetroOrder, frozen=True):
    verb = "annex"
    needs = ("target",)
    frame = (*WAY, *TROOPS)
    absorbs = ("blast_gate", "hack", "ram")

    way: Advance
    asked: Troops

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        return [cls(way, troops(fit)[0]) for way in advances(fit, given, _suits)]

    @classmethod
    def implied(cls, fit: Fit, given: Circumstances) -> bool:
        """«Рижская моя, −1о −2е», or a platoon sent there."""
        means = "platoons" in fit.slots or "price" in fit.slots
        return means and given.aims_at(fit, _suits) and not given.attacked

    @property
    def gist(self) -> object:
        """Which own station they come from does not matter, unless there is a fight on the way."""
        return self.way if self.way.via else replace(self.way, origin=None)

    def told(self, position: Position) -> Phrase:
        way = self.way if self.way.via else replace(self.way, origin=None)
        asked = self.asked if way.via else Troops()
        return with_troops(way.told(position, "order.annex"), asked, *way.details())

    def judge(self, move: MetroMove) -> None:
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

    def _price(self, context: MetroContext) -> Goods:
        factors = {"kuznetsky": "kuznetsky.factor", "polis": "polis_annex_factor"}
        special = self.way.target.special or ""
        factor = context.rules.factor(factors[special]) if special in factors else 1
        return goods.times(context.rules.goods("price.annex"), factor)

    def _arrive(self, context: MetroContext, column: Column, faces: Faces) -> None:
        target, price, rule = self.way.target, self._price(context), "combat.annex"
        if self.way.via and not (_suits(target) and goods.covers(column.faction.stock, price)):
            context.announce(rule, "annex.fell_through", station=context.told(target))
            return
        context.afford(column.faction, price, rule)
        paid = context.pay(column.faction, price, rule)
        context.announce(rule, "annex.done", station=context.told(target), paid=paid)
        holdings.hand_over(context, target, column.faction.name)
