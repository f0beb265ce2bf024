"""Floods."""

from __future__ import annotations

from adjudicator.games.metro.rules import geography, holdings
from adjudicator.games.metro.state.context import Scene
from adjudicator.games.metro.state.position import HANSA, Link, Station


def flood_link(scene: Scene, link: Link) -> None:
    holdings.set_link(scene, link, "flooded")
    for end, other in ((link.a, link.b), (link.b, link.a)):
        reach(scene, scene.position.stations[end], other)


def reach(scene: Scene, station: Station, mouth: str) -> None:
    """Let in whatever water stands at this mouth."""
    link = scene.position.links[station.id].get(mouth)
    if not (
        link and link.condition == "flooded" and station.passable(mouth) and can_flood(station)
    ):
        return
    if "pumps" not in station.buildings:
        flood_station(scene, station)
    elif mouth not in station.leaks:
        until = scene.position.turn + scene.rules.number("turns.pumps") - 1
        scene.set(station, leaks={**station.leaks, mouth: until})
        way = scene.position.told_mouth(mouth)
        scene.announce(
            "map.pumps", "water.pumped", station=scene.told(station), mouth=way, until=until
        )


def seep(scene: Scene, station: Station) -> None:
    """After its pumps or its sealing may have gone."""
    for mouth in scene.position.links[station.id]:
        reach(scene, station, mouth)


def can_flood(station: Station) -> bool:
    immune = station.owner == HANSA or station.special == "polis"
    return station.condition == "intact" and station.kind == "underground" and not immune


def flood_station(scene: Scene, station: Station) -> None:
    scene.announce("map.flood", "water.flooded", station=scene.told(station))
    holdings.ruin(scene, station, "flooded")
    for other, link in geography.neighbours(scene.position, station):
        underground = not link.open_air and other.kind == "underground"
        if link.usable and underground and station.passable(other.id):
            flood_link(scene, link)


def run_out(scene: Scene) -> None:
    """At the close: pumps hold no longer."""
    position = scene.position
    for station in [one for one in position.stations.values() if one.leaks]:
        leaks = {
            mouth: until
            for mouth, until in station.leaks.items()
            if station.passable(mouth) and position.links[station.id][mouth].condition == "flooded"
        }
        scene.set(station, leaks=leaks)
        if any(until <= position.turn for until in leaks.values()):
            flood_station(scene, station)
