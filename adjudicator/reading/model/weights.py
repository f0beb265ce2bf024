"""A trained network with one hidden layer, and the file that holds a game's networks."""

from __future__ import annotations

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pkgutil import get_data

import numpy as np
from numpy.typing import NDArray

from adjudicator.errors import CannotRunError

FILE, FORMAT = "model.npz", 1
Floats = NDArray[np.float32]
# How much a feature of each family counts. Letters are many, and each says little.
_STRENGTH = {"y": 1.6, "c": 0.35, "P": 0.3} | dict.fromkeys("Sfb", 0.7) | dict.fromkeys("Alra", 0.5)


def valued(feature: str) -> tuple[str, float]:
    """A feature such as "=gap 1.5" is the feature "=gap" with a value."""
    if feature[0] == "=":
        name, _, value = feature.rpartition(" ")
        return name, float(value)
    return feature, _STRENGTH.get(feature[0], 1.0)


@dataclass(frozen=True, slots=True)
class Weights:
    features: Mapping[str, int]
    columns: Mapping[str, int]
    # Features by hidden units, in whole steps, and each feature's step.
    inputs: NDArray[np.int8]
    steps: Floats
    # Hidden units by columns, with one more column of zeros for any that was never trained.
    outputs: Floats

    def scores(self, items: Sequence[Sequence[str]]) -> Floats:
        """Items by columns."""
        sums = np.zeros((len(items), len(self.outputs)), np.float32)
        known = self.features
        for at, item in enumerate(items):
            found = {known[name]: value for name, value in map(valued, item) if name in known}
            rows = list(found)
            sums[at] = (self.steps[rows] * list(found.values())) @ self.inputs[rows]
        scores: Floats = np.einsum("ih,hc->ic", np.maximum(sums, 0), self.outputs)
        return scores


_ARRAYS = ("inputs", "steps", "outputs")


def packed(networks: Mapping[str, Weights]) -> bytes:
    arrays: dict[str, NDArray[np.generic]] = {"format": np.array([FORMAT])}
    for name, network in networks.items():
        for part, names in ("features", network.features), ("columns", network.columns):
            arrays[f"{name}.{part}"] = np.frombuffer("\0".join(names).encode(), np.uint8)
        arrays |= {f"{name}.{part}": getattr(network, part) for part in _ARRAYS}
    np.savez_compressed(file := io.BytesIO(), allow_pickle=False, **arrays)
    return file.getvalue()


@cache
def of(package: str, name: str) -> Weights:
    with np.load(io.BytesIO(get_data(package, f"data/{FILE}") or b"")) as arrays:
        if arrays["format"][0] != FORMAT:
            raise CannotRunError(f"The model of {package} is of another format. Train it again.")
        features, columns = (
            {one: at for at, one in enumerate(bytes(arrays[f"{name}.{part}"]).decode().split("\0"))}
            for part in ("features", "columns")
        )
        return Weights(features, columns, *(arrays[f"{name}.{part}"] for part in _ARRAYS))
