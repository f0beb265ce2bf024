"""Finding room for every station's label. No label covers another, or a station."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, product
from math import inf
from typing import NamedTuple

from adjudicator.games.metro.output.picture.layout import Places
from adjudicator.text.drawing import Box

# In pixels from a station's centre: its own sign, and where its label starts.
_SIGN, NEAR = 16, 21
_FURTHER = 14
_CELL = 64
# Where a label may stand, best first: the direction, and how much of its width and height
# lies before that point.
_SIDES = (
    *((1, 0, 0.5), (-1, 1, 0.5), (-1j, 0.5, 1), (1j, 0.5, 0)),
    *((0.8 - 0.6j, 0, 1), (0.8 + 0.6j, 0, 0), (-0.8 - 0.6j, 1, 1), (-0.8 + 0.6j, 1, 0)),
    *((1, 0, 0.2), (1, 0, 0.8), (-1, 1, 0.2), (-1, 1, 0.8)),
    *((-1j, 0.15, 1), (-1j, 0.85, 1), (1j, 0.15, 0), (1j, 0.85, 0)),
)
_COST_OF_FURTHER, _COST_OF_WRAPPING, _COST_OF_DOUBT = 6, 1.2, 5


class Spot(NamedTuple):
    box: Box
    # Which of the label's shapes, and how its rows line up: 0 left, 1 right.
    shape: int
    align: float
    cost: float


class _Sheet:
    """What is on the paper, by squares, so that a box is checked only against its neighbours."""

    def __init__(self) -> None:
        self._cells: dict[tuple[int, int], dict[object, Box]] = defaultdict(dict)

    def add(self, key: object, box: Box) -> None:
        for cell in self._under(box):
            self._cells[cell][key] = box

    def remove(self, key: object, box: Box) -> None:
        for cell in self._under(box):
            del self._cells[cell][key]

    def met(self, box: Box) -> set[object]:
        cells = (self._cells[cell] for cell in self._under(box))
        return {key for cell in cells for key, other in cell.items() if box.meets(other)}

    @staticmethod
    def _under(box: Box) -> Iterator[tuple[int, int]]:
        left, top, right, bottom = (int(side // _CELL) for side in box)
        return product(range(left, right + 1), range(top, bottom + 1))


class _Placer:
    def __init__(
        self,
        places: Places,
        shapes: Mapping[str, Sequence[complex]],
        ink: Iterable[tuple[Box, float]],
    ) -> None:
        self.places, self.shapes = places, shapes
        self.spots: dict[str, Spot] = {}
        self.signs, self.labels, self.ink = _Sheet(), _Sheet(), _Sheet()
        for id, point in places.items():
            self.signs.add(id, Box.around(point, _SIGN))
        self.weights: dict[object, float] = {}
        for key, (box, weight) in enumerate(ink):
            self.ink.add(key, box)
            self.weights[key] = weight

    def put(self, id: str, spot: Spot) -> None:
        self.spots[id] = spot
        self.labels.add(id, spot.box)

    def lift(self, id: str) -> Spot:
        self.labels.remove(id, self.spots[id].box)
        return self.spots.pop(id)

    def ring(self, id: str, step: int) -> Iterator[Spot]:
        """The spots at one distance, each with the cost of its side and shape alone."""
        for shape, size in enumerate(self.shapes[id]):
            for rank, (way, across, down) in enumerate(_SIDES):
                anchor = self.places[id] + way * (NEAR + step * _FURTHER)
                left, top = anchor.real - size.real * across, anchor.imag - size.imag * down
                cost = step * _COST_OF_FURTHER + shape * _COST_OF_WRAPPING + rank / 8
                box = Box(left, top, left + size.real, top + size.imag)
                yield Spot(box, shape, round(across * 2) / 2, cost)

    def priced(self, id: str, spot: Spot) -> Spot:
        rivals = self.signs.met(spot.box.grown(NEAR - _SIGN + 4)) - {id}
        if rivals and self.signs.met(spot.box) - {id}:
            return spot._replace(cost=inf)
        covered = sum(map(self.weights.__getitem__, self.ink.met(spot.box)))
        return spot._replace(cost=spot.cost + covered + len(rivals) * _COST_OF_DOUBT)

    def blockers(self, spot: Spot) -> list[str]:
        # Names side by side need more room than names one above the other.
        box = spot.box.grown(3)
        return sorted(
            map(str, self.labels.met(box._replace(left=box.left - 9, right=box.right + 9)))
        )

    def best(self, id: str) -> Spot:
        """There always is one: the paper has no edge."""
        best = Spot(Box(0, 0, 0, 0), 0, 0, inf)
        for step in count():
            if best.cost <= step * _COST_OF_FURTHER:
                break
            for spot in self.ring(id, step):
                if spot.cost < best.cost and not self.blockers(spot):
                    best = min(best, self.priced(id, spot), key=lambda one: one.cost)
        return best

    def improve(self, id: str) -> None:
        """Take a better spot from a neighbour, if the two then do better in sum."""
        for wanted in self.ring(id, 0):
            others = [other for other in self.blockers(wanted) if other != id]
            if len(others) > 1 or (wanted := self.priced(id, wanted)).cost >= self.spots[id].cost:
                continue
            before = {one: self.lift(one) for one in (id, *others)}
            self.put(id, wanted)
            for other in others:
                self.put(other, self.best(other))
            if sum(self.spots[one].cost - spot.cost for one, spot in before.items()) >= 0:
                for one in before:
                    self.lift(one)
                for one, spot in before.items():
                    self.put(one, spot)


def place(
    places: Places, shapes: Mapping[str, Sequence[complex]], ink: Iterable[tuple[Box, float]]
) -> Mapping[str, Spot]:
    """`shapes` are each label's possible sizes; `ink` is what it costs to cover each box."""
    placer = _Placer(places, shapes, ink)
    crowd = {id: len(placer.signs.met(Box.around(point, 90))) for id, point in places.items()}
    for id in sorted(places, key=lambda id: -crowd[id]):
        placer.put(id, placer.best(id))
    for id in places:
        if placer.spots[id].cost > _COST_OF_DOUBT:
            placer.improve(id)
    return placer.spots
