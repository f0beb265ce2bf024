from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.orders.order import Circumstances, MetroOrder, Timing
from adjudicator.games.metro.rules import geography, holdings, water
from adjudicator.games.metro.rules.battles import WON, Defence
from adjudicator.games.metro.rules.raids import AimedRaid
from adjudicator.games.metro.state.context import D2, MetroMove
from adjudicator.games.metro.state.position import ABANDONED, Position, Station
from adjudicator.reading.frames import Fit, Slot
from adjudicator.text.phrases import Phrase, say


class BlastTunnel(MetroOrder, frozen=True):
    verb = "blast_tunnel"
    words = ("blast",)
    frame = (Slot("ends", "station", many=True),)

    a: Station
    b: Station

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        ends = [given.stations(ids) for ids in fit.each("ends")]
        if len(ends) == 2:
            return [cls(a, b) for a in ends[0] for b in ends[1]]
        named = [] if len(ends) > 2 else ends[0] if ends else given.own
        near = ((a, b) for a in named for b, _ in geography.neighbours(given.position, a))
        return [cls(a, b) for a, b in near]

    @property
    def gist(self) -> object:
        return frozenset((self.a, self.b))

    def told(self, position: Position) -> Phrase:
        return say("order.blast_tunnel", a=position.told(self.a), b=position.told(self.b))

    def judge(self, move: MetroMove) -> None:
        link, rule = move.position.links[self.a.id].get(self.b.id), "blast.tunnel"
        if not link or not link.usable:
            raise Refusal("blast.target", "no.blast_nothing")
        move.require(
            move.faction.name in (self.a.owner, self.b.owner), "blast.target", "no.blast_far"
        )
        move.require(link.kind != "service", "map.service-blast", "no.blast_service")
        move.require(link.kind != "surface", "blast.target", "no.blast_track")
        paid = move.charge(move.rules.goods("price.tunnel_blast"), rule)
        condition = (
            ("flooded" if link.river else "destroyed") if move.succeeds(rule) else "unstable"
        )
        state = say(f"blast.{'wading' if link.river and condition == 'unstable' else condition}")
        move.announce(
            rule, "blast.tunnel", a=move.told(self.a), b=move.told(self.b), state=state, paid=paid
        )
        if link.threats and condition != "unstable":
            move.announce("threat.blast", "threat.ended")
            move.set(link, threats=())
        if condition == "flooded":
            water.flood_link(move, link)
        else:
            holdings.set_link(move, link, condition)


class BlastStation(MetroOrder, frozen=True):
    """An action, an answer to an attack, or a victor's razing."""

    verb = "blast"
    frame = (Slot("station", "station", after=("",)),)
    dice = (D2,)

    station: Station

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        return [cls(one) for one in given.named(fit, "station") or _pressing(given)]

    @classmethod
    def when(cls, fit: Fit, given: Circumstances) -> Timing:
        named, pressing = given.stations(fit.values("station")), _pressing(given)
        return Timing.ANY if any(one in pressing for one in named or pressing) else Timing.ACTION

    def told(self, position: Position) -> Phrase:
        return say("order.blast", station=position.told(self.station))

    def judge(self, move: MetroMove) -> None:
        station, position, faction = self.station, move.position, move.faction
        name, razing = move.told(station), f"{WON} {station.id}" in faction.used
        rule = "combat.raze" if razing else "blast.station"
        if station.owner != faction.name:
            move.refuse(
                Refusal("blast.target", "no.not_yours", station=name).citing("order.not-yours")
            )
        move.require(station.special != "polis", "map.polis", "no.polis")
        move.require(len(position.holdings(faction.name)) > 1, "blast.target", "no.last_station")
        paid = move.charge(move.rules.goods("price.station_blast"), rule)
        destroyed = razing or move.succeeds(rule)
        move.announce(
            rule,
            "blast.destroyed_station" if destroyed else "blast.stripped",
            station=name,
            paid=paid,
        )
        if _under_attack(position) is station:
            move.set(position, dialogue=None)
            move.announce("blast.station", "blast.no_battle")
        if destroyed:
            holdings.ruin(move, station, "destroyed")
        else:
            holdings.strip(move, station)
            holdings.hand_over(move, station, ABANDONED)
            water.seep(move, station)


def _under_attack(position: Position) -> Station | None:
    fight = position.dialogue
    if isinstance(fight, AimedRaid):
        return fight.way.station
    return fight.station if isinstance(fight, Defence) else None


def _pressing(given: Circumstances) -> list[Station]:
    """Own stations whose blasting spends no slot."""
    used, attacked = given.faction.used, _under_attack(given.position)
    return [one for one in given.own if one is attacked or f"{WON} {one.id}" in used]
