"""The last draft, kept beside the database. It can be deleted at any time with no loss."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from importlib.util import find_spec
from typing import Any

from msgspec import DecodeError, Raw, Struct, json

from adjudicator import __version__
from adjudicator.app import seals
from adjudicator.config import rulebooks
from adjudicator.config.config_file import Config
from adjudicator.disk import secret_files
from adjudicator.engine import stored
from adjudicator.errors import CannotRunError
from adjudicator.store import threads
from adjudicator.store.database import Store
from adjudicator.text.declined_names import KNOWN
from adjudicator.text.resources import PARSED

_FORMAT = "adjudicator-cache/2"


class _Prepared(Struct):
    """What a draft takes long to make and the next will need again, whatever the log."""

    declined: dict[str, str | None]
    tables: dict[str, Raw]


class _Kept(Struct):
    format: str
    key: str
    value: Any
    # Left undecoded while the draft stands.
    prepared: Raw
    # Of that and the code. Readings are logged for good, so damaged words must not make any.
    prepared_digest: str


class Cache:
    """Holds for one state of the log, one config and one copy of the code."""

    def __init__(self, config: Config, store: Store) -> None:
        self._path = config.database.with_name(f"{config.database.name}.cache")
        last = (store.last_entry,)
        last_row = store.db.execute("SELECT logged, body FROM log WHERE seq = ?", last).fetchone()
        key = seals.key_path(config)
        self._code = stored.digest(ascii(code()).encode())
        basis = [_FORMAT, self._code, config, store.seed, last, last_row, store.threads()]
        basis += [threads.closed(store), key.exists() and key.stat().st_mtime_ns]
        self._key = stored.digest(ascii(basis).encode())
        self._names = 0

    @property
    def lacked_names(self) -> bool:
        """Whether some name has had to be declined that the file does not hold."""
        return len(KNOWN) > self._names

    def get(self) -> Any:
        with suppress(OSError, ValueError, RecursionError, DecodeError):
            kept = json.decode(self._path.read_bytes(), type=_Kept)
            if kept.key == self._key:
                return kept.value
            if kept.prepared_digest == self._digest(kept.prepared):
                prepared = json.decode(kept.prepared, type=_Prepared)
                KNOWN.update(prepared.declined)
                PARSED.update(prepared.tables)
                self._names = len(prepared.declined)
        return None

    def put(self, value: Any) -> None:
        # A full disk must not cost the GM the draft itself.
        with suppress(CannotRunError, UnicodeError):
            prepared = Raw(json.encode(_Prepared(KNOWN, PARSED)))
            kept = _Kept(_FORMAT, self._key, value, prepared, self._digest(prepared))
            secret_files.write(self._path, json.encode(kept).decode())

    def _digest(self, prepared: Raw) -> str:
        return stored.digest(self._code.encode() + bytes(prepared))


def code() -> object:
    """What tells this copy of the program and its plug-ins from any other."""
    packages = "parsers", *rulebooks.packages()
    return __version__, sorted(one for package in packages for one in _files(package))


def _files(package: str) -> Iterator[tuple[str, int, int]]:
    """An edited plug-in or checkout judges differently under the same version."""
    spec = find_spec(package)
    places = [*(spec.submodule_search_locations or [spec.origin or ""])] if spec else []
    while places:
        place = places.pop()
        with suppress(OSError):
            if os.path.isdir(place):  # noqa: PTH112 - pathlib is several times slower here
                places += [one.path for one in os.scandir(place) if one.name != "__pycache__"]
            else:
                found = os.stat(place)  # noqa: PTH116
                yield place, found.st_mtime_ns, found.st_size
