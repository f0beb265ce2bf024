from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.core.phrases import Phrase
from adjudicator.core.reading.frames import Fit
from adjudicator.games.metro import goods, holdings
from adjudicator.games.metro.orders.advance import WAY, Advance, advances
from adjudicator.games.metro.orders.order import Context, Order
from adjudicator.games.metro.orders.troops import TROOPS
from adjudicator.games.metro.position import INDEPENDENT, Position, Station
from adjudicator.games.metro.scene import Move


def _suits(station: Station) -> bool:
    return station.owner == INDEPENDENT


@dataclass(frozen=True)
class Annex(Order):
    verb = "annex"
    frame = (*WAY, *TROOPS)

    way: Advance
    with_troops: bool

    @classmethod
    def readings(cls, fit: Fit, context: Context) -> Iterable[Self]:
        return [cls(way, "platoons" in fit.slots) for way in advances(fit, context, _suits)]

    @property
    def gist(self) -> object:
        return self.way.target

    def told(self, position: Position) -> Phrase:
        return self.way._replace(origin=None).told(position, "order.annex")

    def judge(self, move: Move) -> None:
        target, rules = self.way.target, move.rules
        self.way.check_target(move, _suits(target), "no.annex_target")
        if target.special == "kuznetsky":
            safe = rules.number("kuznetsky.turns")
            move.require(move.position.turn > safe, "map.kuznetsky", "no.kuznetsky", turns=safe)
        self.way.set_out(move)
        self.way.check_gate(move, "welded")
        factors = {"kuznetsky": "kuznetsky.factor", "polis": "polis_annex_factor"}
        factor = rules.factor(factors[target.special]) if target.special in factors else 1
        paid = move.charge(goods.times(rules.goods("price.annex"), factor), "combat.annex")
        move.announce("combat.annex", "annex.done", station=move.told(target), paid=paid)
        if self.with_troops:
            move.announce("combat.annex", "annex.no_troops")
        holdings.hand_over(move, target, move.faction.name)
