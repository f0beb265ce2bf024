"""Files that only their owner may read."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path

from adjudicator.errors import CannotRunError


def write(path: Path, text: str) -> None:
    """Private from its first byte, and whole or not at all."""
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        handle = os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
        with os.fdopen(handle, "w", encoding="utf-8", errors="replace") as file:
            file.write(text)
        partial.replace(path)
    except OSError as error:
        raise CannotRunError(
            f"Cannot write {path}: {error.strerror}. Free it and run again."
        ) from error


def write_folder(folder: Path, texts: Mapping[str, str]) -> None:
    """With no note left over for a player who has gone."""
    for name, text in texts.items():
        write(folder / name, text)
    for path in folder.glob("note-*.txt") if texts else ():
        if path.name not in texts:
            path.unlink(missing_ok=True)
