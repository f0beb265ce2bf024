"""A faction changes its ideology or its symbols."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Self

from adjudicator.games.metro.orders.order import Circumstances, MetroOrder, Timing
from adjudicator.games.metro.rules import diplomacy, naming
from adjudicator.games.metro.state.context import MetroMove
from adjudicator.games.metro.state.position import ANARCHIC, Faction, Position, Station
from adjudicator.reading.frames import Fit, Slot
from adjudicator.text.phrases import Phrase, say

SYMBOLS = "vote.symbols"


def _label(name: str) -> Slot:
    return Slot("label", "field", only=lambda chunk: chunk.term.means("field", name))


def _carried(move: MetroMove) -> bool:
    """An anarchic faction must put a new symbol to the vote."""
    if move.faction.ideology not in ANARCHIC:
        return True
    move.once_a_turn("symbols", SYMBOLS)
    return move.vote_passes(SYMBOLS)


class ChangeIdeology(MetroOrder, frozen=True):
    verb = "ideology"
    needs = ("new",)
    words = ("change",)
    frame = (_label("ideology"), Slot("old", "ideology", after=("from",)), Slot("new", "ideology"))

    ideology: str

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        return map(cls, fit.values("new"))

    def told(self, position: Position) -> Phrase:
        return say("order.ideology", ideology=say(f"ideology.{self.ideology}"))

    def judge(self, move: MetroMove) -> None:
        faction = move.faction
        fits = faction.ideology != self.ideology and diplomacy.compatible(
            faction.ideology, self.ideology
        )
        move.require(fits, "ideology.change", "no.ideology")
        if move.vote_passes("vote.ideology"):
            move.set(faction, ideology=self.ideology)
            move.announce(
                "vote.ideology", "reform.ideology", ideology=say(f"ideology.{self.ideology}")
            )
            diplomacy.drop_illegal(move, faction)


class Recolour(MetroOrder, frozen=True):
    verb = "recolour"
    words = ("change",)
    frame = (_label("colour"), Slot("old", "colour", after=("from",)), Slot("new", "colour"))
    timing = Timing.FREE

    colour: str

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        return [cls(colour.lower()) for colour in fit.values("new")]

    def told(self, position: Position) -> Phrase:
        return say("order.recolour", colour=naming.told_colour(self.colour))

    def judge(self, move: MetroMove) -> None:
        naming.check_colour(move, self.colour)
        if _carried(move):
            move.set(move.faction, colour=self.colour)
            move.announce(SYMBOLS, "reform.colour", colour=naming.told_colour(self.colour))


class Rename(MetroOrder, frozen=True):
    verb = "rename"
    words = ("change",)
    frame = (_label("name"), Slot("station", "station"), Slot("name", "text"))
    timing = Timing.FREE

    # None renames the faction.
    station: Station | None
    name: str

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        stations: list[Station | None] = [*given.named(fit, "station")]
        return [cls(station, name) for name in fit.values("name") for station in stations or [None]]

    def told(self, position: Position) -> Phrase:
        if self.station:
            return say("order.rename_station", station=position.told(self.station), name=self.name)
        return say("order.rename", name=self.name)

    def judge(self, move: MetroMove) -> None:
        station = self.station
        if station:
            move.own(station)
        (naming.check_station if station else naming.check_faction)(move, self.name, SYMBOLS)
        if not _carried(move):
            return
        move.announce(
            SYMBOLS,
            "reform.name",
            old=station.name if station else move.faction.name,
            name=self.name,
        )
        if station:
            # Players will go on using the old name, unless it now means a namesake alone.
            others = (one.name for one in move.position.stations.values() if one is not station)
            kept = () if station.name in others else (station.name,)
            move.set(station, name=self.name, aliases=(*station.aliases, *kept))
        else:
            _rename_faction(move, move.faction, self.name)


def _rename_faction(move: MetroMove, faction: Faction, name: str) -> None:
    position, old = move.position, faction.name

    def new(one: str) -> str:
        return name if one == old else one

    for station in position.holdings(old):
        move.set(station, owner=name)
    move.set(faction, name=name)
    keyed = {
        key: {new(k): v for k, v in getattr(position, key).items()}
        for key in ("factions", "done", "unread", "ledger")
    }
    named = {
        key: getattr(position, key) and new(getattr(position, key))
        for key in ("leader", "last_actor")
    }
    move.set(
        position,
        queue=tuple(map(new, position.queue)),
        relations={frozenset(map(new, pair)): ties for pair, ties in position.relations.items()},
        lapse=position.lapse
        and replace(position.lapse, names=tuple(map(new, position.lapse.names))),
        **keyed,
        **named,
    )
