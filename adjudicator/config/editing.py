"""Changing the config file, with its comments kept."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from adjudicator.config import config_file
from adjudicator.config.config_file import Config
from adjudicator.disk import files


@contextmanager
def edited(path: Path, check: Callable[[Config], object] = id) -> Iterator[Any]:
    """The document is written back only if it loads, and `check` does not raise."""
    import tomlkit

    document = tomlkit.parse(files.read_text(path))
    yield document
    text = tomlkit.dumps(document).replace("\r\n", "\n")
    check(config_file.load(path, text))
    files.write_text(path, text)


def remove(table: Any, dotted: str) -> None:
    """A dotted name may be written whole in quotes, or as tables within tables."""
    for key in list(table):
        if key == dotted:
            del table[key]
        elif dotted.startswith(f"{key}.") and isinstance(table[key], dict):
            remove(table[key], dotted.removeprefix(f"{key}."))
