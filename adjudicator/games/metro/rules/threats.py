"""Radiation, chemical and biological zones, and what protects a station in one."""

from __future__ import annotations

from adjudicator.games.metro.rules import geography, holdings
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.context import MetroContext
from adjudicator.games.metro.state.goods import Goods
from adjudicator.games.metro.state.position import (
    ABANDONED,
    INDEPENDENT,
    STATION_THREATS,
    SURFACE,
    Position,
    Station,
)


def lacking(position: Position, station: Station) -> list[str]:
    """The upgrades that it needs where it stands, and `surface` if that gate must be shut."""
    zones = set(geography.zones(position, station))
    deadly = bool(zones - {"bio"})
    needed = ["ventilation"] * bool(zones) + ["sealing"] * deadly
    exposed = deadly and SURFACE in station.gates and station.passable(SURFACE)
    return [name for name in needed if name not in station.buildings] + [SURFACE] * exposed


def price(position: Position, station: Station) -> Goods:
    missing = lacking(position, station)
    gate = {"spare_gates": int(SURFACE in missing and station.gates[SURFACE] == "broken")}
    upgrades = [position.rules.goods(f"price.{name}") for name in missing if name != SURFACE]
    return goods.total([gate, *upgrades])


def protect(context: MetroContext, station: Station) -> None:
    missing = lacking(context.position, station)
    holdings.add_buildings(context, station, missing)
    if SURFACE in missing:
        holdings.set_gate(context, station, SURFACE, "closed")
    if missing:
        context.announce("threat.protection", "threat.protected")


def empty_unprotected(context: MetroContext) -> None:
    position = context.position
    sources = [station for station in position.stations.values() if station.threats]
    reach = max(context.rules.number(f"zone.{name}") for name in STATION_THREATS)
    for station in geography.spread(position, sources, reach=reach):
        peopled = station.owner == INDEPENDENT or position.holder(station)
        if peopled and lacking(position, station):
            context.note("threat.zone", "threat.covers", station=context.told(station))
            context.announce("threat.protection", "threat.emptied", station=context.told(station))
            context.set(station, tanks=0, armoured_cars=0)
            holdings.hand_over(context, station, ABANDONED)
