"""The GM's own files, however they were saved."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from adjudicator.errors import CannotRunError
from parsers.decoding import decode

MOST_BYTES = 64 * 2**20
_FREE_IT = "Free it and run again."


class WriteError(CannotRunError):
    """Some file could not be written or removed. It is as it was."""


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


def write_text(path: Path, text: str, *, private: bool = False) -> None:
    """The same text is left be, unless it is secret and others could read it."""
    if not holds(path, text) or (private and os.name == "posix" and path.stat().st_mode & 0o077):
        write_bytes(path, _encoded(text.replace("\n", os.linesep)), private=private)


def write_bytes(path: Path, data: bytes, *, private: bool = False) -> None:
    """Whole or not at all, so that nobody copies half a draft. `private` is for its owner alone."""
    unfinished = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(mode=0o700 if private else 0o777, parents=True, exist_ok=True)
        opener = partial(os.open, mode=0o600 if private else 0o666)
        with open(unfinished, "wb", opener=opener) as file:
            file.write(data)
        if path.exists() and not private:
            unfinished.chmod(path.stat().st_mode)
        unfinished.replace(path)
    except OSError as error:
        raise WriteError(f"Cannot write {path}: {error.strerror}. {_FREE_IT}") from error
    finally:
        with suppress(OSError):
            # Windows removes no file that is read-only.
            unfinished.chmod(0o600)
        with suppress(OSError):
            unfinished.unlink()


def remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise WriteError(f"Cannot replace {path}: {error.strerror}. {_FREE_IT}") from error


def each(*writes: Callable[[], object]) -> None:
    """A file that another program holds open must not cost the GM the others."""
    faults = []
    for write in writes:
        try:
            write()
        except WriteError as error:
            faults.append(str(error).removesuffix(_FREE_IT))
    if faults:
        raise WriteError("".join(faults) + _FREE_IT)


def write_parts(folder: Path, name: str, parts: Sequence[str]) -> None:
    """NAME-1.txt and so on, with none left over from a longer draft."""
    texts = {folder / f"{name}-{number}.txt": part for number, part in enumerate(parts, 1)}
    left_over = (
        path
        for path in folder.glob(f"{name}-*.txt")
        if (number := path.stem.removeprefix(f"{name}-")).isdecimal() and int(number) > len(parts)
    )
    each(
        *(partial(write_text, path, f"{text}\n") for path, text in texts.items()),
        *(partial(remove, path) for path in left_over),
    )
