from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.orders.order import Circumstances, MetroOrder, Timing
from adjudicator.games.metro.orders.trade import WARES, Lot, amounts, lots
from adjudicator.games.metro.rules import deals, holdings
from adjudicator.games.metro.state.context import MetroMove
from adjudicator.games.metro.state.position import Faction, Position, Station
from adjudicator.reading.frames import Fit, Slot
from adjudicator.text.phrases import Phrase, say


class Give(MetroOrder, frozen=True):
    """A station or goods for nothing, which only the GM can allow."""

    verb = "give"
    frame = (*WARES, Slot("station", "station"), Slot("to", "player"), Slot("sides", "side"))
    timing = Timing.ANY
    priced = False

    to: Faction
    station: Station | None
    lot: Lot

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        lot, asked = lots(fit, "give")
        stations: list[Station | None] = [None] if lot else [*given.named(fit, "station")]
        takers = [] if asked or "to" not in fit.slots else given.factions(fit, "to")
        return [cls(to, station, lot) for to in takers for station in stations]

    @classmethod
    def implied(cls, fit: Fit, given: Circumstances) -> bool:
        return fit.value("sides") == "give" and "to" in fit.slots and not lots(fit, "give")[1]

    def told(self, position: Position) -> Phrase:
        what = (
            [say("order.a_station", station=position.told(self.station))]
            if self.station
            else deals.told(amounts(self.lot))
        )
        return say("order.give", what=what, who=self.to.name)

    def judge(self, move: MetroMove) -> None:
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


class Leave(MetroOrder, frozen=True):
    verb = "leave"
    timing = Timing.ANY

    def judge(self, move: MetroMove) -> None:
        holdings.give_up(move, move.faction)
