"""Where each station stands in the picture."""

from __future__ import annotations

import cmath
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import count

from adjudicator.games.metro.rules import geography
from adjudicator.games.metro.state.position import Position

Places = Mapping[str, complex]

# In pixels: a short tunnel, and the least room between two stations.
STEP, APART = 60, 52
# A tunnel of a map that is laid out here, which leaves room for names on any side.
_LOOSE_STEP = 105
_WIDEST = 150 * STEP
_ROUNDS = 40


def places(position: Position) -> Places:
    """The map's own coordinates where they make a diagram; otherwise, an even spread."""
    given = _given(position)
    if not given:
        given = _evened(position, _by_distances(position))
    elif _crowded(given := _scaled(position, given)):
        given = _evened(position, given)
    return _parted(position, given)


def gap(point: complex, start: complex, end: complex) -> float:
    """From a point to a stretch of line."""
    along = ((point - start) / (end - start)).real if end != start else 0
    return abs(point - start - min(max(along, 0), 1) * (end - start))


def _given(position: Position) -> Places:
    """A station without coordinates goes beside the nearest that has them."""
    points = {
        id: complex(one.x, one.y)
        for id, one in position.stations.items()
        if abs(one.x) < 1e15 and abs(one.y) < 1e15
    }
    if sum(not point for point in points.values()) > 1:
        points = {id: point for id, point in points.items() if point}
    if len(set(points.values())) * 2 <= len(position.stations):
        return {}
    anywhere = next(iter(points))

    def beside(id: str) -> complex:
        near = geography.spread(position, [position.stations[id]])
        return points[next((one.id for one in near if one.id in points), anywhere)]

    return {id: points[id] if id in points else beside(id) for id in position.stations}


def _scaled(position: Position, points: Places) -> Places:
    spans = [
        abs(points[one.a] - points[one.b]) for one in position.each_link() if one.kind != "transfer"
    ]
    spans = sorted(span for span in spans if span > 1e-9)
    short = spans[len(spans) // 5] if spans else 1
    # A small map can afford the room.
    step = STEP if len(points) > 100 else _LOOSE_STEP
    return {id: point * step / short for id, point in points.items()}


def _crowded(points: Places) -> bool:
    spots = list(points.values())
    if any(abs(spot - spots[0]) > _WIDEST for spot in spots):
        return True
    close = sum(any(abs(a - b) < APART / 2 for b in spots[:at]) for at, a in enumerate(spots))
    return close > max(5, len(spots) // 10)


def _hops(position: Position) -> list[list[float]]:
    """Between every two stations. Parts that no tunnel joins keep a little apart."""
    stations = list(position.stations.values())
    reached = [geography.spread(position, [station]) for station in stations]
    depths = [max(near.values()) for near in reached]
    return [
        [
            near.get(other, (depth + far) / 2 + 2)
            for other, far in zip(stations, depths, strict=True)
        ]
        for near, depth in zip(reached, depths, strict=True)
    ]


def _by_distances(position: Position) -> Places:
    """A first guess: each axis runs between two stations that are far from each other."""
    hops = _hops(position)
    everyone = range(len(hops))
    poles = [max(everyone, key=hops[0].__getitem__)]
    while len(poles) < 4:
        poles.append(max(everyone, key=lambda at: min(hops[pole][at] for pole in poles)))
    west, east, north, south = (hops[pole] for pole in poles)
    return {
        id: complex(west[at] - east[at], north[at] - south[at])
        for at, id in enumerate(position.stations)
    }


def _evened(position: Position, start: Places) -> Places:
    spread = _relaxed(tuple(start.values()), tuple(map(tuple, _hops(position))))
    return {id: point * _LOOSE_STEP for id, point in zip(start, spread, strict=True)}


@lru_cache(maxsize=1)
def _relaxed(start: Sequence[complex], hops: Sequence[Sequence[float]]) -> list[complex]:
    """Stress majorisation: distances on paper come to match distances by rail."""
    size = max(abs(point - start[0]) for point in start) or 1
    scale = max(hops[0]) / size
    # The nudge parts stations that start on one spot.
    points = [(one - start[0]) * scale + cmath.rect(0.1, at) for at, one in enumerate(start)]
    for _ in range(_ROUNDS if len(points) > 1 else 0):
        for at, row in enumerate(hops):
            here, pull, weight = points[at], 0j, 0.0
            for there, far in zip(points, row, strict=True):
                if far:
                    pull += (there + (here - there) * far / (abs(here - there) or 1)) / far**2
                    weight += far**-2
            points[at] = pull / weight
    return points


def _parted(position: Position, wanted: Places) -> Places:
    """The later of two close stations gives way, so a newly dug one moves no other."""
    placed: dict[str, complex] = {}
    for id, point in wanted.items():
        if any(abs(point - other) < APART for other in placed.values()):
            tracks = [
                (placed[link.a], placed[link.b])
                for link in position.each_link()
                if link.a in placed and link.b in placed
            ]
            point = _free_spot(point, list(placed.values()), tracks)
        placed[id] = point
    return placed


def _free_spot(
    near: complex, taken: Sequence[complex], tracks: Sequence[tuple[complex, complex]]
) -> complex:
    spots = (near + cmath.rect(far, at * cmath.pi / 6) for far in count(15, 15) for at in range(12))
    return next(
        spot
        for spot in spots
        if all(abs(spot - other) >= STEP for other in taken)
        and all(gap(spot, *track) > APART / 2 for track in tracks)
    )
