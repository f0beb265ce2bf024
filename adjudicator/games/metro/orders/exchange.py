from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.metro.orders.order import Circumstances, MetroOrder, Timing
from adjudicator.games.metro.orders.trade import Lot, amounts, lots
from adjudicator.games.metro.rules import deals
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.context import MetroMove
from adjudicator.games.metro.state.position import Position
from adjudicator.reading.frames import Fit, Slot
from adjudicator.text.phrases import Phrase, say


class ExchangeTrophies(MetroOrder, frozen=True):
    verb = "exchange"
    words = ("change", "trade")
    frame = (
        Slot(
            "goods",
            "goods",
            many=True,
            only=lambda c: c.term.values("goods")[0] in ("trophies", "food"),
        ),
        Slot("sides", "side", many=True),
    )
    timing = Timing.ANY
    absorbs = ("choose",)
    priced = False

    give: Lot
    take: Lot

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        give, take = lots(fit, "give")
        return [cls(give, take)] if "trophies" in dict(give + take) else []

    def told(self, position: Position) -> Phrase:
        give, take = (deals.told(amounts(lot)) for lot in (self.give, self.take))
        backwards = "trophies" in dict(self.take)
        return say("order.swap" if backwards else "order.exchange", give=give, take=take)

    def judge(self, move: MetroMove) -> None:
        rule, faction = "exchange.trophy", move.faction
        if [kind for kind, _ in self.give] != ["trophies"] or "trophies" in dict(self.take):
            raise Refusal(rule, "no.exchange_way")
        [(_, number)] = self.give
        if number is None and faction.has("trophies") > 1:
            likely = [
                say("order.exchange", give=goods.told({"trophies": n}))
                for n in (1, faction.has("trophies"))
            ]
            move.doubt(Question("order.unclear", "ask.how_many_trophies").suggesting(likely))
        price = amounts(self.give)
        move.afford(faction, price, rule)
        bought = goods.times(
            move.rules.goods(rule), min(price.get("trophies", 0), faction.has("trophies"))
        )
        gained = move.gain(faction, goods.total([goods.times(price, -1), bought]), rule)
        move.announce(rule, "trade.trophies", gained=gained)
