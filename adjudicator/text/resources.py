"""Data files that ship beside the code."""

from __future__ import annotations

import tomllib
from functools import cache
from pkgutil import get_data
from typing import Any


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
    return tomllib.loads(text(package, name))


def flatten(tree: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested tables as one table with dotted keys."""
    flat: dict[str, Any] = {}
    for key, value in tree.items():
        if isinstance(value, dict):
            flat |= flatten(value, f"{prefix}{key}.")
        else:
            flat[prefix + key] = value
    return flat
