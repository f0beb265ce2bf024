"""The GM's own files, however they were saved."""

from __future__ import annotations

import json
import os
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from adjudicator.errors import CannotRunError
from parsers.decoding import decode

MOST_BYTES = 64 * 2**20


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            megabytes = iter(lambda: file.read(2**20), b"")
            data = b"".join(islice(megabytes, (MOST_BYTES >> 20) + 1))
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise CannotRunError(f"Cannot read {path}: {cause}. Check the path.") from error
    if len(data) > MOST_BYTES:
        raise CannotRunError(f"{path} is over the limit of {MOST_BYTES >> 20} MB. Check the path.")
    return data


def read_text(path: Path) -> str:
    return decode(read_bytes(path))


def read_json(path: Path) -> Any:
    try:
        return json.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise CannotRunError(f"{path} is not valid JSON: {error}. Correct it there.") from error


def holds(path: Path, text: str) -> bool:
    try:
        return path.is_file() and path.read_bytes().replace(b"\r\n", b"\n") == _encoded(text)
    except OSError:
        return False


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")


def write_text(path: Path, text: str) -> None:
    """The same text is left be."""
    if not holds(path, text):
        write_bytes(path, _encoded(text.replace("\n", os.linesep)))


def write_bytes(path: Path, data: bytes) -> None:
    """Whole or not at all, so that nobody copies half a draft."""
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(data)
        if path.exists():
            partial.chmod(path.stat().st_mode)
        partial.replace(path)
    except OSError as error:
        if partial.exists():
            partial.unlink()
        raise CannotRunError(
            f"Cannot write {path}: {error.strerror}. Free it and run again."
        ) from error


def remove(*paths: Path) -> None:
    for path in paths:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise CannotRunError(
                f"Cannot replace {path}: {error.strerror}. Free it and run again."
            ) from error


def write_parts(folder: Path, name: str, parts: Sequence[str]) -> None:
    """NAME-1.txt and so on, with none left over from a longer draft."""
    for number, part in enumerate(parts, 1):
        write_text(folder / f"{name}-{number}.txt", f"{part}\n")
    for path in folder.glob(f"{name}-*.txt"):
        number_text = path.stem.removeprefix(f"{name}-")
        if number_text.isdecimal() and int(number_text) > len(parts):
            remove(path)
