from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.orders.order import Circumstances, MetroOrder
from adjudicator.games.metro.rules import army
from adjudicator.games.metro.state.context import MetroMove
from adjudicator.games.metro.state.position import Position, Station
from adjudicator.reading.frames import Fit, Slot
from adjudicator.text.phrases import Phrase, say

RULE = "threat.clean"


class Clean(MetroOrder, frozen=True):
    verb = "clean"
    needs = ("where",)
    frame = (Slot("zone", "zone"), Slot("where", "station"))

    station: Station
    threat: str

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        threat = fit.value("zone") or "chemical"
        return [cls(station, threat) for station in given.named(fit, "where") or given.own]

    def told(self, position: Position) -> Phrase:
        return say("order.clean", station=position.told(self.station))

    def judge(self, move: MetroMove) -> None:
        station, faction, name = self.station, move.faction, move.told(self.station)
        if self.threat != "chemical" or "chemical" not in station.threats:
            raise Refusal(RULE, "no.nothing_to_clean", station=name)
        if station.owner != faction.name:
            move.refuse(Refusal("order.not-yours", "no.not_yours", station=name).citing(RULE))
        loss = move.rules.number("loss.cleaning")
        move.require(faction.platoons >= loss, RULE, "no.cleaners", n=loss)
        paid = move.charge(move.rules.goods("price.cleaning"), RULE)
        move.set(station, threats=tuple(one for one in station.threats if one != "chemical"))
        move.announce(RULE, "threat.cleaned", station=name, paid=paid)
        army.lose(move, faction, loss, RULE)
