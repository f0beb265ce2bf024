"""Fits a network to examples: a softmax over each choice, by AdaGrad with dropout."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from adjudicator.reading.model.weights import Floats, Weights, valued
from training.examples import Example

_Indices = NDArray[np.int32]
_BATCH, _MOST_EPOCHS = 32, 24
_LEAST_SHIPPED = 0.06


class Settings(NamedTuple):
    hidden: int
    # How many examples are shown in all. A small corpus is gone through more often.
    lessons: int
    rate: float
    # The shares of features and of hidden units that each step goes without.
    dropout: float
    hidden_dropout: float
    # A feature of fewer examples is left out.
    least_seen: int = 4
    # Where AdaGrad's sums begin. The more, the less a rare feature is trusted.
    caution: float = 2.0
    output_rate: float = 0.03
    spread: float = 0.15


class _Compiled(NamedTuple):
    # How many features each item has, and then all of them with their values.
    lengths: _Indices
    features: _Indices
    values: Floats
    # Each cell's option, item and column.
    cells: _Indices
    # For each option of each choice: the choice, the option, and whether it is right.
    members: _Indices
    priors: Floats
    # Of options, of items and of choices.
    sizes: tuple[int, int, int]


class Course:
    """Examples made ready once, so that several networks can be fitted to parts of them."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._features: dict[str, int] = {}
        self._columns: dict[str, int] = {}
        self._compiled: list[_Compiled] = []

    def add(self, example: Example) -> None:
        features, columns = self._features, self._columns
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
        numbers = [features.setdefault(name, len(features)) for item in items for name in item]
        self._compiled.append(
            _Compiled(
                np.array([len(item) for item in items], np.int32),
                np.array(numbers, np.int32),
                np.array([value for item in items for value in item.values()], np.float32),
                np.array(cells, np.int32).reshape(-1, 3),
                np.array(members, np.int32).reshape(-1, 3),
                np.array(example.priors or [0] * len(example.options), np.float32),
                (len(example.options), len(items), len(example.choices)),
            )
        )

    def fitted(self, chosen: Sequence[int], seed: int) -> Weights:
        settings, chance = self.settings, np.random.default_rng(seed)
        examples = [self._compiled[at] for at in chosen]
        seen = np.bincount(
            np.concatenate([np.unique(one.features) for one in examples]),
            minlength=len(self._features),
        )
        # A writer's habits make a feature of the family "?" too good to be true.
        kept = [0.3 if name[0] == "?" else 1 - settings.dropout for name in self._features]
        odds = np.where(seen >= settings.least_seen, kept, 0).astype(np.float32)
        network = _Network(settings, odds, len(self._columns), chance)
        epochs = min(math.ceil(settings.lessons / len(self._compiled)), _MOST_EPOCHS)
        for epoch in range(epochs):
            order = chance.permutation(len(examples))
            for at in range(0, len(order), _BATCH):
                # The steps shrink to nothing, so that the last examples count no more than others.
                left = 1 - (epoch + at / len(order)) / epochs
                network.step(_joined([examples[n] for n in order[at : at + _BATCH]]), left)
        return self._rounded(network)

    def _rounded(self, network: _Network) -> Weights:
        largest = np.abs(network.inputs).max(axis=1)
        alive = largest > 0.02
        steps = np.maximum(largest[alive] / 23, 1 / 56).astype(np.float32)
        inputs = np.round(network.inputs[alive] / steps[:, None]).astype(np.int8)
        names = [name for name, at in self._features.items() if alive[at]]
        features = {name: at for at, name in enumerate(names)}
        outputs = np.pad(network.outputs, ((0, 0), (0, 1)))
        return Weights(features, dict(self._columns), inputs, steps, outputs)


def pruned(network: Weights) -> Weights:
    """Without the features that weigh least, so that the models fit in the package."""
    kept = np.abs(network.inputs).max(axis=1) * network.steps > _LEAST_SHIPPED
    names = (name for name, at in network.features.items() if kept[at])
    features = {name: at for at, name in enumerate(names)}
    inputs, steps = network.inputs[kept], network.steps[kept]
    return Weights(features, network.columns, inputs, steps, network.outputs)


def _joined(batch: Sequence[_Compiled]) -> _Compiled:
    starts = np.cumsum([(0, 0, 0), *(one.sizes for one in batch)], axis=0, dtype=np.int32)
    placed = list(zip(batch, starts, strict=False))
    return _Compiled(
        np.concatenate([one.lengths for one in batch]),
        np.concatenate([one.features for one in batch]),
        np.concatenate([one.values for one in batch]),
        np.concatenate([one.cells + np.array([at[0], at[1], 0]) for one, at in placed]),
        np.concatenate([one.members + np.array([at[2], at[0], 0]) for one, at in placed]),
        np.concatenate([one.priors for one in batch]),
        tuple(starts[-1]),
    )


class _Network:
    def __init__(
        self, settings: Settings, odds: Floats, columns: int, chance: np.random.Generator
    ) -> None:
        """`odds` are each feature's chances of being seen in a step."""
        self._settings, self._odds, self._chance = settings, odds, chance
        self.inputs = np.zeros((len(odds), settings.hidden), np.float32)
        shape = settings.hidden, columns
        self.outputs = chance.normal(0, settings.spread, shape).astype(np.float32)
        self._input_squares = np.full(len(odds), settings.caution / settings.hidden, np.float32)
        self._output_squares = np.full(shape, 0.1, np.float32)
        # With no inputs a unit that passes only a gain would never wake.
        common = odds > 0
        self.inputs[common] = chance.normal(0, 0.002, (common.sum(), settings.hidden))

    def step(self, batch: _Compiled, pace: float) -> None:
        settings, chance = self._settings, self._chance
        rows, matrix = self._seen(batch)
        sums = matrix @ self.inputs[rows]
        awake = chance.random(sums.shape, np.float32) >= settings.hidden_dropout
        gates = ((sums > 0) & awake) / np.float32(1 - settings.hidden_dropout)
        hidden = sums * gates
        options, items, columns = batch.cells.T
        scores = np.bincount(options, (hidden @ self.outputs)[items, columns], batch.sizes[0])
        slopes = _slopes(batch, scores + batch.priors)[options]
        width = self.outputs.shape[1]
        by_cell = np.bincount(items * width + columns, slopes, len(hidden) * width)
        by_item = by_cell.astype(np.float32).reshape(-1, width)
        inward = matrix.T @ ((by_item @ self.outputs.T) * gates)
        self._input_squares[rows] += np.einsum("fh,fh->f", inward, inward) / settings.hidden
        strides = np.float32(pace * settings.rate) / np.sqrt(self._input_squares[rows])
        self.inputs[rows] -= inward * strides[:, None]
        outward = hidden.T @ by_item
        self._output_squares += outward * outward
        self.outputs -= pace * settings.output_rate * outward / np.sqrt(self._output_squares)

    def _seen(self, batch: _Compiled) -> tuple[_Indices, csr_matrix]:
        """The features that this step sees, and the matrix of items by those features."""
        odds = self._odds[batch.features]
        kept = self._chance.random(len(odds), np.float32) < odds
        rows, places = np.unique(batch.features[kept], return_inverse=True)
        ends = np.cumsum(np.append(0, kept))[np.cumsum(np.append(0, batch.lengths))]
        values = batch.values[kept] / np.float32(1 - self._settings.dropout)
        return rows, csr_matrix((values, places, ends), (len(batch.lengths), len(rows)))


def _slopes(batch: _Compiled, scores: NDArray[np.floating]) -> NDArray[np.floating]:
    """Of the loss by each option's score: its chance among all, less that among the right ones."""
    choices, options, right = batch.members.T
    firsts = np.flatnonzero(np.diff(choices, prepend=-1))

    def chances(own: NDArray[np.floating]) -> NDArray[np.floating]:
        odds = np.exp(own - np.maximum.reduceat(own, firsts)[choices])
        shares: NDArray[np.floating] = odds / np.bincount(choices, odds)[choices]
        return shares

    own = scores[options]
    slopes = np.bincount(options, chances(own) - chances(own - 1e4 * (1 - right)), len(scores))
    return slopes.astype(np.float32)
