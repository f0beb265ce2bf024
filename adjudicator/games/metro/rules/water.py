"""Floods."""

from __future__ import annotations

from adjudicator.games.metro.rules import geography, holdings
from adjudicator.games.metro.state.context import MetroContext
from adjudicator.games.metro.state.position import HANSA, Link, Station


def flood_link(context: MetroContext, link: Link) -> None:
    holdings.set_link(context, link, "flooded")
    for end, other in ((link.a, link.b), (link.b, link.a)):
        reach(context, context.position.stations[end], other)


def reach(context: MetroContext, station: Station, mouth: str) -> None:
    """Let in whatever water stands at this mouth."""
    link = context.position.links[station.id].get(mouth)
    if not (
        link and link.condition == "flooded" and station.passable(mouth) and can_flood(station)
    ):
        return
    if "pumps" not in station.buildings:
        flood_station(context, station)
    elif mouth not in station.leaks:
        until = context.position.turn + context.rules.number("turns.pumps") - 1
        context.set(station, leaks={**station.leaks, mouth: until})
        way = context.position.told_mouth(mouth)
        context.announce(
            "map.pumps", "water.pumped", station=context.told(station), mouth=way, until=until
        )


def seep(context: MetroContext, station: Station) -> None:
    """After its pumps or its sealing may have gone."""
    for mouth in context.position.links[station.id]:
        reach(context, station, mouth)


def can_flood(station: Station) -> bool:
    immune = station.owner == HANSA or station.special == "polis"
    return station.condition == "intact" and station.kind == "underground" and not immune


def flood_station(context: MetroContext, station: Station) -> None:
    context.announce("map.flood", "water.flooded", station=context.told(station))
    holdings.ruin(context, station, "flooded")
    for other, link in geography.neighbours(context.position, station):
        underground = not link.open_air and other.kind == "underground"
        if link.usable and underground and station.passable(other.id):
            flood_link(context, link)


def run_out(context: MetroContext) -> None:
    """At the close: pumps hold no longer."""
    position = context.position
    for station in [one for one in position.stations.values() if one.leaks]:
        leaks = {
            mouth: until
            for mouth, until in station.leaks.items()
            if station.passable(mouth) and position.links[station.id][mouth].condition == "flooded"
        }
        context.set(station, leaks=leaks)
        if any(until <= position.turn for until in leaks.values()):
            flood_station(context, station)
