"""Copies of the database, kept beside it."""

from __future__ import annotations

import glob
import os
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from adjudicator.engine import hidden
from adjudicator.errors import CannotRunError

_FRESH_SECONDS = 3600


def before_migration(database: Path, connection: sqlite3.Connection, version: int) -> Path:
    path = database.with_name(f"{database.name}.format-{version}")
    try:
        _copy(connection, path)
    except (OSError, sqlite3.Error) as error:
        raise CannotRunError(
            f"Cannot back up {database} as {path} before bringing it up to date: {error}. "
            "Nothing was changed. Check the folder's permissions and the free space."
        ) from error
    return path


def refresh(database: Path, connection: sqlite3.Connection, seed: str) -> None:
    """At most once an hour. It is named by the seed, so a new game never replaces it."""
    path = database.with_name(f"{database.name}.backup-{hidden.commitment(seed)[:8]}")
    # A full disk must not cost the GM his draft.
    with suppress(OSError, sqlite3.Error):
        is_old = path.exists() and time.time() - path.stat().st_mtime > _FRESH_SECONDS
        if not path.exists() or (is_old and _is_sound(connection)):
            _copy(connection, path)


def latest(database: Path) -> Path | None:
    patterns = (f"{glob.escape(database.name)}.{kind}-*" for kind in ("backup", "format"))
    found = (path for pattern in patterns for path in database.parent.glob(pattern))
    return max(found, key=lambda path: path.stat().st_mtime_ns, default=None)


def _is_sound(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")


def _copy(connection: sqlite3.Connection, path: Path) -> None:
    """Private from its first byte, and whole or not at all."""
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        os.close(os.open(partial, os.O_CREAT | os.O_TRUNC | os.O_WRONLY, 0o600))
        with closing(sqlite3.connect(partial)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            connection.backup(copy)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
