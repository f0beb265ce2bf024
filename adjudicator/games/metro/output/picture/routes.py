"""The way each tunnel takes on paper: level, upright or at 45°, and round for a ring line."""

from __future__ import annotations

import cmath
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import copysign, pi
from typing import NamedTuple

from adjudicator.games.metro.output.picture import layout
from adjudicator.games.metro.output.picture.layout import Places
from adjudicator.games.metro.state.position import Link, Position

# In pixels: how near a tunnel may pass a station, and the shortest stretch beside a bend.
_CLEAR, _SHORTEST_LEG = 34, 20


class Track(NamedTuple):
    """From the link's end `a` to its end `b`."""

    points: Sequence[complex]

    @property
    def length(self) -> float:
        return sum(abs(end - start) for start, end in pairwise(self.points))

    def backwards(self) -> Track:
        return Track(self.points[::-1])

    def at(self, far: float) -> tuple[complex, complex]:
        """The point that far along, and the unit heading there."""
        for start, end in pairwise(self.points):
            heading = (end - start) / abs(end - start)
            if far <= abs(end - start):
                return start + heading * far, heading
            far -= abs(end - start)
        return end, heading


def routes(position: Position, places: Places) -> Mapping[Link, Track]:
    rings = dict(_rings(position, places))
    found: dict[Link, Track] = {}
    bent = []
    for link in position.each_link():
        start, end = places[link.a], places[link.b]
        line = position.stations[link.a].line
        if link.kind in ("transfer", "service") or line != position.stations[link.b].line:
            found[link] = Track([start, end])
        elif line in rings:
            found[link] = _arc(start, end, rings[line])
        elif bends := _bends(start, end):
            bent.append((link, bends))
        else:
            found[link] = Track([start, end])
    for link, bends in bent:
        start, end = places[link.a], places[link.b]
        ways = [*(Track([start, bend, end]) for bend in bends), Track([start, end])]
        found[link] = min(ways, key=lambda way: _awkwardness(position, places, found, link, way))
    return found


def _bends(start: complex, end: complex) -> list[complex]:
    span = end - start
    side = min(abs(span.real), abs(span.imag))
    slant = complex(copysign(side, span.real), copysign(side, span.imag))
    return (
        [start + slant, end - slant] if min(abs(slant), abs(span - slant)) > _SHORTEST_LEG else []
    )


def _awkwardness(
    position: Position, places: Places, found: Mapping[Link, Track], link: Link, way: Track
) -> float:
    """Worst is to graze a station, then to turn sharply at one, then to run at an odd angle."""
    others = [point for id, point in places.items() if id not in (link.a, link.b)]
    grazed = sum(
        layout.gap(point, *leg) < _CLEAR for leg in pairwise(way.points) for point in others
    )
    cost = 20.0 * grazed + 3 * (len(way.points) == 2)
    for id, leaving in ((link.a, way), (link.b, way.backwards())):
        for other in position.links[id].values():
            if route := found.get(other):
                heading = (route if other.a == id else route.backwards()).at(0)[1]
                angle = abs(cmath.phase(leaving.at(0)[1] / heading))
                cost += 10 * (angle < 0.15)
                cost += (pi - angle) * (other.kind not in ("transfer", "service"))
    return cost


def _rings(position: Position, places: Places) -> Iterator[tuple[object, complex]]:
    """Each line whose stations lie on a circle, with its centre."""
    lines: dict[object, list[complex]] = {}
    for station in position.stations.values():
        lines.setdefault(station.line, []).append(places[station.id])
    for line, points in lines.items():
        if len(points) < 6:
            continue
        first, second, third = (points[len(points) * at // 3] for at in range(3))
        ratio = (third - first) / (second - first)
        if abs(ratio.imag) > 0.3:
            centre = first + (second - first) * (ratio - abs(ratio) ** 2) / (2j * ratio.imag)
            if all(abs(abs((point - centre) / (first - centre)) - 1) < 0.01 for point in points):
                yield line, centre


def _arc(start: complex, end: complex, centre: complex) -> Track:
    turn = (end - centre) / (start - centre)
    return Track([centre + (start - centre) * turn ** (at / 16) for at in range(17)])
