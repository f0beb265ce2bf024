"""The ways by which a trade train can go."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from adjudicator.games.metro.rules import diplomacy, geography, ways_out
from adjudicator.games.metro.state.position import (
    INDEPENDENT,
    METRO2,
    TUNNEL1,
    Faction,
    Position,
    Station,
)
from adjudicator.text.phrases import Phrase, say

FEES = ("trade.fee", "trade.fee_surface", "trade.fee_anomaly", "price.metro2_train")


class Haul(NamedTuple):
    """What matters of a way. The first one is a walk over transfers alone."""

    # The settings of the fees that it meets.
    fees: frozenset[str] = frozenset()
    half_flooded: bool = False
    surface_stations: int = 0


def origins(position: Position, faction: Faction) -> list[Station]:
    """The stations that its trains start from."""
    if faction.ideology == "ancap" or not faction.capital:
        return position.holdings(faction.name)
    return geography.group(position, position.stations[faction.capital])


def routes(
    position: Position, faction: Faction, starts: Collection[Station], ends: Collection[Station]
) -> list[Haul]:
    seen = [(station, Haul()) for station in starts]
    known = set(seen)
    found: dict[Haul, None] = {}
    for here, route in seen:
        for there, onward in _steps(position, faction, here, route):
            if there in ends:
                found[onward] = None
            elif (there, onward) not in known and _open_to(position, faction, there, onward):
                known.add((there, onward))
                seen.append((there, onward))
    return list(found)


def obstacle(position: Position, faction: Faction, ends: Collection[Station]) -> Phrase:
    """All that stands in the way where there is least of it."""
    order, done = count(), set()
    ways: list[tuple[int, int, Station, tuple[Phrase, ...]]]
    ways = [(0, next(order), one, ()) for one in origins(position, faction)]
    while ways:
        _, _, here, met = heappop(ways)
        if here in ends:
            return say("way_out.route", what=list(met)) if met else say("way_out.no_route")
        if here not in done:
            done.add(here)
            for there, link in geography.neighbours(position, here):
                if link.usable and there.condition == "intact":
                    more = (*met, *_obstacles(position, faction, here, there, there in ends))
                    heappush(ways, (len(more), next(order), there, more))
    return say("way_out.no_route")


def _obstacles(
    position: Position, faction: Faction, here: Station, there: Station, is_end: bool
) -> Iterator[Phrase]:
    for station, other in ((here, there), (there, here)):
        if not station.passable(other.id):
            yield ways_out.gate(position, station, other.id)
    if not (is_end or _open_to(position, faction, there, Haul())):
        yield say("way_out.passage", station=position.told(there))


def _steps(
    position: Position, faction: Faction, here: Station, route: Haul
) -> Iterator[tuple[Station, Haul]]:
    for there, link in geography.neighbours(position, here):
        if geography.clear(here, link, there) and there.condition == "intact":
            fees = {"trade.fee"} if link.kind != "transfer" else set()
            fees |= {"trade.fee_surface"} if link.open_air else set()
            fees |= {"trade.fee_anomaly"} if "anomaly" in link.threats else set()
            surface = route.surface_stations + (there.kind == "surface")
            yield there, Haul(route.fees | fees, route.half_flooded or link.half_flooded, surface)
    for network in (METRO2, TUNNEL1) if here.owner == faction.name else ():
        if (
            network in here.gates
            and here.passable(network)
            and geography.controlled(position, here, network)
        ):
            for there in geography.exits(position, network):
                if there.passable(network):
                    yield there, route._replace(fees=route.fees | {"price.metro2_train"})


def _open_to(position: Position, faction: Faction, station: Station, route: Haul) -> bool:
    if station.kind == "surface":
        return route.surface_stations <= position.rules.number("route.surface_stations")
    return station.owner in (faction.name, INDEPENDENT) or diplomacy.lets_through(
        position, faction, station
    )
