from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.orders.order import CAPITAL, HERE, Circumstances, MetroOrder, Timing
from adjudicator.games.metro.state.context import MetroMove
from adjudicator.games.metro.state.position import Faction, Position, Station
from adjudicator.reading.frames import Chunk, Fit, Slot
from adjudicator.text.phrases import Phrase, say


def _the_word(chunk: Chunk) -> bool:
    return chunk.term.means("station", CAPITAL)


class MoveCapital(MetroOrder, frozen=True):
    verb = "capital"
    needs = ("to",)
    frame = (
        Slot("capital", "station", only=_the_word),
        Slot("to", "station", after=HERE),
        Slot("from", "station", after=("from",)),
    )

    station: Station

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        return [cls(station) for station in given.named(fit, "to")]

    @classmethod
    def implied(cls, fit: Fit, given: Circumstances) -> bool:
        named = "capital" in fit.slots and "to" in fit.slots
        return named and _replacing(given.position, given.faction)

    @classmethod
    def when(cls, fit: Fit, given: Circumstances) -> Timing:
        if _replacing(given.position, given.faction):
            return Timing.ANY
        return Timing.FREE if given.faction.ideology == "stalinism" else Timing.ACTION

    def told(self, position: Position) -> Phrase:
        return say("order.capital", station=position.told(self.station))

    def judge(self, move: MetroMove) -> None:
        faction, name = move.faction, move.told(self.station)
        if self.station.owner != faction.name:
            raise Refusal("order.not-yours", "no.not_yours", station=name)
        if _replacing(move.position, faction):
            rule = "map.capital-lost"
        elif self.station.id == faction.capital:
            raise Refusal("vote.capital", "no.same_capital", station=name)
        elif faction.ideology == "stalinism":
            rule = "ideology.stalinism"
        elif not move.vote_passes(rule := "vote.capital"):
            move.announce(rule, "capital.stays")
            return
        move.set(faction, capital=self.station.id, naming_until=0)
        move.announce(rule, "capital.moved", station=name)


def _replacing(position: Position, faction: Faction) -> bool:
    return 0 < position.turn <= faction.naming_until
