"""Examples as arrays of numbers, made ready once so that several networks can learn from them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from adjudicator.reading.model.weights import Floats, valued
from training.examples import Example

Indices = NDArray[np.int32]


class Lesson(NamedTuple):
    """One example, or a batch of them."""

    # How many features each item has, and then all of them with their values.
    lengths: Indices
    features: Indices
    values: Floats
    # Each cell's option, item and column.
    cells: Indices
    # For each option of each choice: the choice, the option, and whether it is right.
    members: Indices
    priors: Floats


class Course:
    """Lessons, and the names of the features and columns that their numbers stand for."""

    def __init__(self) -> None:
        self.features: dict[str, int] = {}
        self.columns: dict[str, int] = {}
        self.lessons: list[Lesson] = []

    def add(self, example: Example) -> None:
        columns = self.columns
        items = [dict(map(valued, item)) for item in example.items]
        cells = [
            (at, item, columns.setdefault(column, len(columns)))
            for at, option in enumerate(example.options)
            for item, column in option
        ]
        members = [
            (at, option, option in choice.right)
            for at, choice in enumerate(example.choices)
            for option in choice.among
        ]
        self.lessons.append(
            Lesson(
                np.array([len(item) for item in items], np.int32),
                _numbered(chain.from_iterable(items), self.features),
                np.fromiter(chain.from_iterable(item.values() for item in items), np.float32),
                np.fromiter(chain.from_iterable(cells), np.int32).reshape(-1, 3),
                np.fromiter(chain.from_iterable(members), np.int32).reshape(-1, 3),
                np.array(example.priors or [0] * len(example.options), np.float32),
            )
        )

    def take_over(self, other: Course) -> None:
        """Its lessons are numbered anew, and it is of no more use."""
        features = _numbered(other.features, self.features)
        columns = _numbered(other.columns, self.columns)
        for one in other.lessons:
            one.features[:], one.cells[:, 2] = features[one.features], columns[one.cells[:, 2]]
        self.lessons += other.lessons


def _numbered(names: Iterable[str], numbers: dict[str, int]) -> Indices:
    return np.array([numbers.setdefault(name, len(numbers)) for name in names], np.int32)


def joined(batch: Sequence[Lesson]) -> Lesson:
    sizes = np.array([(len(x.priors), len(x.lengths), x.members[-1, 0] + 1, 0) for x in batch])
    starts = np.cumsum(sizes, axis=0) - sizes
    whole = Lesson(*map(np.concatenate, zip(*batch, strict=True)))
    whole.cells[:] += np.repeat(starts[:, [0, 1, 3]], [len(one.cells) for one in batch], axis=0)
    whole.members[:] += np.repeat(starts[:, [2, 0, 3]], [len(one.members) for one in batch], axis=0)
    return whole
