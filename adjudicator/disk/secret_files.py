"""Files that only their owner may read."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from adjudicator.disk import files


def write(path: Path, text: str) -> None:
    """Private from its first byte, and whole or not at all."""
    files.write_text(path, text, private=True)


def write_folder(folder: Path, texts: Mapping[str, str]) -> None:
    """With no note left over for a player who has gone."""
    notes = folder.glob("note-*.txt") if texts else ()
    files.each(
        *(partial(write, folder / name, text) for name, text in texts.items()),
        *(partial(files.remove, path) for path in notes if path.name not in texts),
    )
