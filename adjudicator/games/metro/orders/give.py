from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.orders.order import Context, Order, Timing
from adjudicator.games.metro.orders.trade import WARES, Lot, amounts, lots
from adjudicator.games.metro.rules import deals, holdings
from adjudicator.games.metro.state.context import Move
from adjudicator.games.metro.state.position import INDEPENDENT, Faction, Position, Station
from adjudicator.reading.frames import Fit, Slot
from adjudicator.text.phrases import Phrase, say


@dataclass(eq=False, repr=False)
class Give(Order):
    """A station or goods for nothing, which only the GM can allow."""

    verb = "give"
    frame = (*WARES, Slot("station", "station"), Slot("to", "player"), Slot("sides", "side"))
    timing = Timing.ANY
    priced = False

    to: Faction
    station: Station | None
    lot: Lot

    @classmethod
    def readings(cls, fit: Fit, context: Context) -> Iterable[Self]:
        lot, asked = lots(fit, "give")
        stations: list[Station | None] = [None] if lot else [*context.named(fit, "station")]
        takers = [] if asked or "to" not in fit.slots else context.factions(fit, "to")
        return [cls(to, station, lot) for to in takers for station in stations]

    @classmethod
    def implied(cls, fit: Fit, context: Context) -> bool:
        return fit.value("sides") == "give" and "to" in fit.slots and not lots(fit, "give")[1]

    def told(self, position: Position) -> Phrase:
        what = (
            [say("order.a_station", station=position.told(self.station))]
            if self.station
            else deals.told(amounts(self.lot))
        )
        return say("order.give", what=what, who=self.to.name)

    def judge(self, move: Move) -> None:
        if not self.station:
            lot = amounts(self.lot)
            move.refuse(Refusal("game.give-goods", "no.gift"))
            deals.check_lot(move, move.faction, lot, self.to, None)
            deals.transfer(move, move.faction, self.to, lot, None)
            move.announce("game.give-goods", "gift.goods", what=deals.told(lot), who=self.to.name)
            return
        name = move.told(self.station)
        if self.station.owner != move.faction.name:
            raise Refusal("order.not-yours", "no.not_yours", station=name)
        move.refuse(Refusal("game.give-station", "no.station_gift"))
        move.announce("game.give-station", "gift.station", station=name, who=self.to.name)
        holdings.hand_over(move, self.station, self.to.name, spoils=False)


@dataclass(eq=False, repr=False)
class Leave(Order):
    verb = "leave"
    timing = Timing.ANY

    @classmethod
    def readings(cls, fit: Fit, context: Context) -> Iterable[Self]:
        return [cls()]

    def told(self, position: Position) -> Phrase:
        return say("order.leave")

    def judge(self, move: Move) -> None:
        for station in move.position.holdings(move.faction.name):
            move.set(
                station, owner=INDEPENDENT, tanks=0, armoured_cars=0, landmark_steps=0, closes=0
            )
        holdings.eliminate(move, move.faction)
