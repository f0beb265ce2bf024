"""Data files that ship beside the code."""

from __future__ import annotations

import tomllib
from functools import cache
from pkgutil import get_data
from typing import Any

from msgspec import Raw, json

# Each table that has been parsed, by its package and name. The draft's cache keeps them, because
# TOML is many times slower to parse.
PARSED: dict[str, Raw] = {}


def text(package: str, name: str) -> str:
    data = get_data(package, f"data/{name}")
    assert data is not None
    return data.decode()


@cache
def exists(package: str, name: str) -> bool:
    try:
        return bool(text(package, name))
    except OSError:
        return False


@cache
def table(package: str, name: str) -> dict[str, Any]:
    if (key := f"{package} {name}") in PARSED:
        return json.decode(PARSED[key], type=dict[str, Any])
    parsed = tomllib.loads(text(package, name))
    # Nothing tells when another package's file changes. JSON has no dates and no infinity.
    if package.startswith("adjudicator.") and json.decode(encoded := json.encode(parsed)) == parsed:
        PARSED[key] = Raw(encoded)
    return parsed


def flatten(tree: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested tables as one table with dotted keys."""
    flat: dict[str, Any] = {}
    for key, value in tree.items():
        if isinstance(value, dict):
            flat |= flatten(value, f"{prefix}{key}.")
        else:
            flat[prefix + key] = value
    return flat
