"""Fits a network to lessons: a softmax over each choice, by AdaGrad with dropout."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from adjudicator.reading.model.weights import Floats, Weights
from training.lessons import Course, Indices, Lesson, joined

_BATCH = 32
# A cell whose slope is less than this teaches nothing that is worth its time.
_LEAST_SLOPE = 1e-4


class Settings(NamedTuple):
    hidden: int
    epochs: int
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


def fitted(course: Course, lessons: Sequence[Lesson], settings: Settings, seed: int) -> Weights:
    """To some of the course's lessons."""
    chance = np.random.default_rng(seed)
    used = np.concatenate([np.unique(one.features) for one in lessons])
    seen = np.bincount(used, minlength=len(course.features))
    # A writer's habits make a feature of the family "?" too good to be true.
    kept = [0.3 if name[0] == "?" else 1 - settings.dropout for name in course.features]
    odds = np.where(seen >= settings.least_seen, kept, 0).astype(np.float32)
    network = _Network(settings, odds, len(course.columns), chance)
    order = np.concatenate([chance.permutation(len(lessons)) for _ in range(settings.epochs)])
    for at in range(0, len(order), _BATCH):
        # The steps shrink to nothing, so that the last examples count no more than others.
        network.step(joined([lessons[n] for n in order[at : at + _BATCH]]), 1 - at / len(order))
    return _rounded(network, course)


def _rounded(network: _Network, course: Course) -> Weights:
    largest = np.abs(network.inputs).max(axis=1)
    alive = largest > 0.02
    steps = np.maximum(largest[alive] / 23, 1 / 56).astype(np.float32)
    inputs = np.round(network.inputs[alive] / steps[:, None]).astype(np.int8)
    names = [name for name, at in course.features.items() if alive[at]]
    features = {name: at for at, name in enumerate(names)}
    outputs = np.pad(network.outputs.T, ((0, 0), (0, 1)))
    return Weights(features, dict(course.columns), inputs, steps, outputs)


def pruned(network: Weights, most: int) -> Weights:
    """With only so many features, those that weigh most."""
    weight = np.linalg.norm(network.inputs, axis=1) * network.steps
    kept = weight >= np.sort(weight)[-most:][0]
    names = (name for name, at in network.features.items() if kept[at])
    features = {name: at for at, name in enumerate(names)}
    inputs, steps = network.inputs[kept], network.steps[kept]
    return Weights(features, network.columns, inputs, steps, network.outputs)


class _Network:
    def __init__(
        self, settings: Settings, odds: Floats, columns: int, chance: np.random.Generator
    ) -> None:
        """`odds` are each feature's chances of being seen in a step."""
        self._settings, self._odds, self._chance = settings, odds, chance
        self.inputs = np.zeros((len(odds), settings.hidden), np.float32)
        shape = columns, settings.hidden
        self.outputs = chance.normal(0, settings.spread, shape).astype(np.float32)
        self._input_squares = np.full(len(odds), settings.caution / settings.hidden, np.float32)
        self._output_squares = np.full(shape, 0.1, np.float32)
        # With no inputs a unit that passes only a gain would never wake.
        common = odds > 0
        self.inputs[common] = chance.normal(0, 0.002, (common.sum(), settings.hidden))

    def step(self, batch: Lesson, pace: float) -> None:
        settings = self._settings
        rows, matrix = self._seen(batch)
        inputs = self.inputs[rows]
        sums = matrix @ inputs
        awake = self._chance.random(sums.shape, np.float32) >= settings.hidden_dropout
        gates = ((sums > 0) & awake) / np.float32(1 - settings.hidden_dropout)
        inward = matrix.T @ (self._teach_outputs(batch, sums * gates, pace) * gates)
        self._input_squares[rows] += np.einsum("fh,fh->f", inward, inward) / settings.hidden
        inward *= (np.float32(pace * settings.rate) / np.sqrt(self._input_squares[rows]))[:, None]
        self.inputs[rows] = inputs - inward

    def _teach_outputs(self, batch: Lesson, hidden: Floats, pace: float) -> Floats:
        """Gives the loss's slopes by the hidden units."""
        options, items, columns = batch.cells.T
        is_used = np.bincount(columns) > 0
        used, columns = np.flatnonzero(is_used), (np.cumsum(is_used) - 1)[columns]
        outputs = self.outputs[used]
        scores = np.bincount(options, (hidden @ outputs.T)[items, columns], len(batch.priors))
        slopes = _slopes(batch, scores + batch.priors)[options]
        steep = np.abs(slopes) > _LEAST_SLOPE
        cells = slopes[steep], (items[steep], columns[steep])
        by_cell = csr_matrix(cells, (len(hidden), len(used)))
        outward = by_cell.T @ hidden
        self._output_squares[used] += outward * outward
        stride = np.float32(pace * self._settings.output_rate)
        self.outputs[used] -= stride * outward / np.sqrt(self._output_squares[used])
        by_hidden: Floats = by_cell @ outputs
        return by_hidden

    def _seen(self, batch: Lesson) -> tuple[Indices, csr_matrix]:
        """The features that this step sees, and the matrix of items by those features."""
        odds = self._odds[batch.features]
        kept = self._chance.random(len(odds), np.float32) < odds
        rows, places = np.unique(batch.features[kept], return_inverse=True)
        ends = np.cumsum(np.append(0, kept))[np.cumsum(np.append(0, batch.lengths))]
        values = batch.values[kept] / np.float32(1 - self._settings.dropout)
        return rows, csr_matrix((values, places, ends), (len(batch.lengths), len(rows)))


def _slopes(batch: Lesson, scores: NDArray[np.floating]) -> NDArray[np.floating]:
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
