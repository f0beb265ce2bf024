"""Questions about the map."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from adjudicator.games.metro.state.position import (
    ABANDONED,
    BRANCHES,
    CULT,
    HANSA,
    METRO2,
    STATION_THREATS,
    TUNNEL1,
    Faction,
    Link,
    Position,
    Station,
)


def neighbours(position: Position, station: Station) -> Iterator[tuple[Station, Link]]:
    for other, link in position.links[station.id].items():
        yield position.stations[other], link


def spread(
    position: Position,
    starts: Iterable[Station],
    crosses: Callable[[Station, Link, Station], bool] = lambda *_: True,
    reach: int | None = None,
) -> dict[Station, int]:
    """Stations within `reach` links of the starts, nearest first, with their distances."""
    distances = dict.fromkeys(starts, 0)
    frontier = list(distances)
    for here in frontier:
        if distances[here] == reach:
            break
        for there, link in neighbours(position, here):
            if there not in distances and crosses(here, link, there):
                distances[there] = distances[here] + 1
                frontier.append(there)
    return distances


def clear(here: Station, link: Link, there: Station) -> bool:
    """A usable tunnel with both gates passable."""
    return link.usable and here.passable(there.id) and there.passable(here.id)


def group(position: Position, station: Station) -> list[Station]:
    """The owner's stations that troops and trains can reach from this one."""

    def joins(here: Station, link: Link, there: Station) -> bool:
        return there.owner == station.owner and clear(here, link, there)

    return list(spread(position, [station], joins))


def army_limit(position: Position, faction: Faction, stations: Iterable[Station]) -> int:
    rules, limit = position.rules, 0
    for station in stations:
        built = set(station.buildings)
        if "industry" in built:
            limit += rules.number("limit.industry")
            continue
        best = next((step for step in BRANCHES["amenities"][::-1] if step in built), None)
        limit += rules.number(f"limit.{best}") if best else 0
        for branch in ("maintenance", "power") if faction.ideology == "fascism" else ():
            limit += rules.number(f"limit.fascism_{branch}") * built.issuperset(BRANCHES[branch])
    return limit


def controlled(position: Position, station: Station, mouth: str) -> bool:
    """Whether nothing can come at the station through this mouth."""
    if mouth in (METRO2, TUNNEL1):
        return "power2" in station.buildings and station.checkpoints.get(mouth, 0) > 0
    link = position.links[station.id].get(mouth)
    if not link or link.open_air or "ghost_train" in link.threats:
        return False
    other = position.stations[mouth]
    return (
        all(_held_and_lit(end) for end in (station, other))
        and "welded" not in (station.gates.get(mouth), other.gates.get(station.id))
        and "war" not in position.relation(station.owner or "", other.owner or "")
    )


def _held_and_lit(station: Station) -> bool:
    held = station.owner not in (None, ABANDONED, CULT)
    return held and (station.owner == HANSA or "power2" in station.buildings)


def mouths(position: Position, station: Station) -> list[str]:
    return list(dict.fromkeys([*station.gates, *position.links[station.id]]))


def zones(position: Position, station: Station) -> list[str]:
    """The threats whose zone covers the station."""
    reach = {name: position.rules.number(f"zone.{name}") for name in STATION_THREATS}
    near = spread(position, [station], reach=max(reach.values()))
    return [
        name
        for name in reach
        if any(name in other.threats and far <= reach[name] for other, far in near.items())
    ]


def checkpoint_bonus(position: Position, station: Station, mouth: str) -> int:
    level = station.checkpoints.get(mouth, 0)
    return position.rules.number("checkpoint.bonus", level - 1) if level else 0


def exits(position: Position, network: str) -> list[Station]:
    """The stations on Metro-2 or tunnel 1. D6 is not among them until it is found."""
    return [
        station
        for station in position.stations.values()
        if network in station.gates and station.condition == "intact"
        if station.special != "d6" or position.links[station.id]
    ]


def on_river(position: Position, station: Station) -> bool:
    return any(link.river for link in position.links[station.id].values())
