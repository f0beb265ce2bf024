"""A trained table of weights, by feature and column, and the file that holds a game's tables."""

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
_STRENGTH = {
    "y": 1.6,
    "S": 0.7,
    "c": 0.35,
    "P": 0.3,
    "W": 0.5,
    "l": 0.5,
    "r": 0.5,
    "a": 0.5,
    "f": 0.7,
    "b": 0.7,
}


def incidence(
    items: Sequence[Sequence[str]], known: Mapping[str, int]
) -> tuple[NDArray[np.intp], Floats]:
    """The known features that the items have, and a matrix of items by those features."""
    places: dict[int, int] = {}
    rows, columns, values = [], [], []
    for row, item in enumerate(items):
        for feature in item:
            # A feature such as "=gap 1.5" is the feature "=gap" with a value.
            name, _, value = feature.rpartition(" ") if feature[0] == "=" else (feature, "", "")
            if (number := known.get(name)) is not None:
                rows.append(row)
                columns.append(places.setdefault(number, len(places)))
                values.append(float(value) if value else _STRENGTH.get(feature[0], 1.0))
    matrix = np.zeros((len(items), len(places)), np.float32)
    matrix[rows, columns] = values
    return np.fromiter(places, np.intp, len(places)), matrix


@dataclass(frozen=True, slots=True)
class Weights:
    """Sparse: feature n has the entries from `starts[n]` up to `starts[n + 1]`."""

    features: Mapping[str, int]
    columns: Mapping[str, int]
    starts: NDArray[np.int32]
    places: NDArray[np.int16]
    # In 256ths. Whole numbers are stored exactly, so every machine has the same table.
    values: NDArray[np.int16]

    def scores(self, items: Sequence[Sequence[str]]) -> Floats:
        """Items by columns, with one more column of zeros for any that was never trained."""
        numbers, matrix = incidence(items, self.features)
        first = self.starts[numbers]
        sizes = self.starts[numbers + 1] - first
        entries = np.repeat(first - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum())
        table = np.zeros((len(numbers), len(self.columns) + 1), np.float32)
        rows = np.repeat(np.arange(len(numbers)), sizes)
        table[rows, self.places[entries]] = self.values[entries] / 256
        scores: Floats = np.einsum("if,fc->ic", matrix, table)
        return scores


def packed(tables: Mapping[str, Weights]) -> bytes:
    arrays: dict[str, NDArray[np.generic]] = {"format": np.array([FORMAT])}
    for name, table in tables.items():
        for part, names in ("features", table.features), ("columns", table.columns):
            arrays[f"{name}.{part}"] = np.frombuffer("\0".join(names).encode(), np.uint8)
        arrays |= {
            f"{name}.{part}": getattr(table, part) for part in ("starts", "places", "values")
        }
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
        rest = (arrays[f"{name}.{part}"] for part in ("starts", "places", "values"))
        return Weights(features, columns, *rest)
