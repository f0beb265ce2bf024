"""Fits a table of weights to examples: a softmax over each choice, by AdaGrad with dropout."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from adjudicator.reading.model.weights import Floats, Weights, incidence
from training.examples import Example

_Indices = NDArray[np.intp]
# Where AdaGrad's sums begin. The more, the less a rare feature is trusted.
_CAUTION = 2.0


class Settings(NamedTuple):
    epochs: int
    rate: float
    dropout: float
    # A feature of fewer examples is left out, and so is a smaller weight.
    least_seen: int
    least_weight: float


class _Compiled(NamedTuple):
    features: _Indices
    columns: _Indices
    shape: tuple[int, int]
    # Where the matrix of items by features is not zero, and what it holds there.
    entries: _Indices
    values: Floats
    # For each cell, its option and its place among items by columns.
    cell_options: _Indices
    cell_places: _Indices
    # Choices by options: zero where an option counts, and far below where it does not.
    among: Floats
    right: Floats
    # Features that a writer's habits make too good to be true.
    doubtful: NDArray[np.bool_]


class Course:
    """Examples made ready once, so that several tables can be fitted to parts of them."""

    def __init__(self, examples: Sequence[Example], settings: Settings) -> None:
        self._settings = settings
        seen = Counter(name for one in examples for name in _names(one))
        common = sorted(name for name, n in seen.items() if n >= settings.least_seen)
        self._features = {name: at for at, name in enumerate(common)}
        self._doubtful = np.array([name[0] == "?" for name in common])
        self._columns: dict[str, int] = {}
        self._compiled = [self._compile(one) for one in examples]

    def fitted(self, chosen: Sequence[int], seed: int) -> Weights:
        settings, chance = self._settings, np.random.default_rng(seed)
        size = len(self._features), len(self._columns)
        table, squares = np.zeros(size, np.float32), np.full(size, _CAUTION, np.float32)
        for _ in range(settings.epochs):
            for at in chance.permutation(chosen):
                self._step(self._compiled[at], table.ravel(), squares.ravel(), chance)
        return self._pruned(table)

    def _step(
        self, one: _Compiled, table: Floats, squares: Floats, chance: np.random.Generator
    ) -> None:
        dropout = self._settings.dropout
        matrix = np.zeros(one.shape, np.float32)
        matrix.ravel()[one.entries] = one.values
        kept = chance.random(one.shape[1]) >= np.where(one.doubtful, 0.7, dropout)
        matrix = matrix[:, kept] / np.float32(1 - dropout)
        places = one.features[kept, None] * len(self._columns) + one.columns
        weights = table[places]
        cells = (matrix @ weights).ravel()[one.cell_places]
        scores = np.bincount(one.cell_options, cells, one.among.shape[1])
        slope = (_softmax(scores + one.among) - _softmax(scores + one.right)).sum(axis=0)
        if np.abs(slope).max() < 1e-3:
            return
        by_cell = np.bincount(
            one.cell_places, slope[one.cell_options], len(matrix) * len(one.columns)
        )
        gradient = matrix.T @ by_cell.reshape(len(matrix), -1).astype(np.float32)
        squares[places] = total = squares[places] + gradient * gradient
        table[places] = weights - self._settings.rate * gradient / np.sqrt(total)

    def _compile(self, example: Example) -> _Compiled:
        features, matrix = incidence(example.items, self._features)
        own: dict[str, int] = {}
        cells = [
            (at, item, own.setdefault(column, len(own)))
            for at, option in enumerate(example.options)
            for item, column in option
        ]
        options, items, columns = np.array(cells, np.intp).reshape(-1, 3).T
        masks = np.full((2, len(example.choices), len(example.options)), -1e9, np.float32)
        for at, choice in enumerate(example.choices):
            masks[0, at, choice.among], masks[1, at, choice.right] = 0, 0
        entries = np.flatnonzero(matrix)
        return _Compiled(
            features,
            np.array([self._columns.setdefault(one, len(self._columns)) for one in own], np.intp),
            (len(example.items), len(features)),
            entries,
            matrix.ravel()[entries],
            options,
            items * len(own) + columns,
            masks[0],
            masks[1],
            self._doubtful[features],
        )

    def _pruned(self, table: Floats) -> Weights:
        large = np.abs(table) >= self._settings.least_weight
        alive = large.any(axis=1)
        names = [name for name, at in self._features.items() if alive[at]]
        table, large = table[alive], large[alive]
        starts = np.concatenate([[0], np.cumsum(large.sum(axis=1))]).astype(np.int32)
        places = np.nonzero(large)[1].astype(np.int16)
        values = np.round(table[large] * 256).astype(np.int16)
        return Weights(
            {one: at for at, one in enumerate(names)}, self._columns, starts, places, values
        )


def _names(example: Example) -> set[str]:
    every = {feature for item in example.items for feature in item}
    return {one.rpartition(" ")[0] if one[0] == "=" else one for one in every}


def _softmax(scores: NDArray[np.floating]) -> NDArray[np.floating]:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    chances: NDArray[np.floating] = odds / odds.sum(axis=1, keepdims=True)
    return chances
