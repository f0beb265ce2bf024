"""The game's database: its schema, its version and its transactions."""

from __future__ import annotations

import json
import os
import secrets
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from sqlite_utils import Database

from adjudicator.core.errors import CannotRunError

VERSION = 1
_APPLICATION = 0x41444A55
_LOCK_WAIT_SECONDS = 60
_WORTH_PACKING = 4096
_SCHEMA = (
    # Never changed once written. `kind` is start, settings, post, edit, deletion or turn.
    """CREATE TABLE log (
        seq INTEGER PRIMARY KEY, logged TEXT NOT NULL, kind TEXT NOT NULL,
        thread INTEGER, post INTEGER, body TEXT NOT NULL, raw BLOB)""",
    "CREATE INDEX log_by_kind ON log (kind, thread, post)",
    *(
        f"CREATE TRIGGER log_no_{verb} BEFORE {verb} ON log "
        "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"
        for verb in ("update", "delete")
    ),
    """CREATE TABLE threads (
        number INTEGER PRIMARY KEY, rank REAL NOT NULL, opener INTEGER NOT NULL,
        board TEXT NOT NULL, post_limit INTEGER, bump_limit INTEGER)""",
    # The latest copy of each source, and how to ask whether it has changed.
    """CREATE TABLE sources (
        source TEXT PRIMARY KEY, thread INTEGER NOT NULL, url TEXT, etag TEXT, modified TEXT,
        digest TEXT NOT NULL, fetched TEXT NOT NULL, gone INTEGER NOT NULL DEFAULT 0,
        snapshot BLOB NOT NULL)""",
    "CREATE TABLE reported (finding TEXT PRIMARY KEY)",
    "CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
)

_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
# Kind, body, thread, post, and the text as served.
Entry = tuple[str, Any, int | None, int | None, str | None]


class Row(NamedTuple):
    seq: int
    kind: str
    thread: int
    post: int
    body: Any


class Store:
    def __init__(self, db: Database) -> None:
        self.db = db

    @classmethod
    @contextmanager
    def open(cls, path: Path) -> Iterator[Store]:
        """The database at `path`, made if need be. Any failure inside leaves it as it was."""
        try:
            if not path.exists():
                # It holds the game's secrets.
                os.close(os.open(path, os.O_CREAT, 0o600))
            connection = sqlite3.connect(path, timeout=_LOCK_WAIT_SECONDS)
        except (OSError, sqlite3.Error) as error:
            raise _failure(path, error) from error
        try:
            store = cls(Database(connection, execute_plugins=False))
            store._check(path)
            yield store
        except sqlite3.DatabaseError as error:
            raise _failure(path, error) from error
        finally:
            connection.close()

    def _check(self, path: Path) -> None:
        if not self.db.table_names():
            # A post as served fills most of a usual page, and leaves the rest of it empty.
            self.db.execute("PRAGMA page_size = 16384")
            with self.writing():
                if not self.db.table_names():
                    self._create()
        if self._pragma("application_id") != _APPLICATION:
            raise CannotRunError(
                f"{path} is another program's database. Set `database` to a new path."
            )
        if (version := self._pragma("user_version")) > VERSION:
            raise CannotRunError(
                f"{path} has format {version}, and this release reads up to {VERSION}. "
                "Upgrade adjudicator."
            )

    def _create(self) -> None:
        for statement in _SCHEMA:
            self.db.execute(statement)
        self.db.execute(f"PRAGMA application_id = {_APPLICATION}")
        self.db.execute(f"PRAGMA user_version = {VERSION}")
        self.set_note("seed", secrets.token_hex(32))

    def _pragma(self, name: str) -> int:
        return int(self.db.execute(f"PRAGMA {name}").fetchone()[0])

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One writer at a time, from its first read on, so that nothing is logged twice."""
        self.db.execute("BEGIN IMMEDIATE")
        try:
            yield
            self.db.conn.commit()
        except BaseException:
            self.db.conn.rollback()
            raise

    @property
    def seed(self) -> str:
        return self.note("seed") or ""

    def note(self, key: str) -> str | None:
        found = self.db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
        return str(found[0]) if found else None

    def set_note(self, key: str, value: str) -> None:
        self.db.table("meta").insert({"key": key, "value": value}, replace=True)

    def append(
        self,
        kind: str,
        body: Any,
        thread: int | None = None,
        post: int | None = None,
        raw: str | None = None,
    ) -> None:
        self.append_all([(kind, body, thread, post, raw)])

    def append_all(self, entries: Iterable[Entry]) -> None:
        logged = now().isoformat()
        self.db.conn.executemany(
            "INSERT INTO log (logged, kind, thread, post, body, raw) VALUES (?, ?, ?, ?, ?, ?)",
            (
                (logged, kind, thread, post, _to_json(body), None if raw is None else _packed(raw))
                for kind, body, thread, post, raw in entries
            ),
        )

    def rows(self, *kinds: str, thread: int | None = None) -> list[Row]:
        marks = ", ".join("?" * len(kinds))
        found = self.db.execute(
            f"SELECT seq, kind, thread, post, body FROM log WHERE kind IN ({marks}) "
            "AND (? IS NULL OR thread = ?) ORDER BY seq",
            (*kinds, thread, thread),
        )
        rows = found.fetchall()
        # One long document parses faster than many short ones.
        bodies = json.loads(f"[{','.join([row[4] for row in rows])}]")
        return [
            Row(seq, kind, of, post, body)
            for (seq, kind, of, post, _), body in zip(rows, bodies, strict=True)
        ]

    def first_copy(self, thread: int, post: int) -> Row:
        [seq, body] = self.db.execute(
            "SELECT seq, body FROM log WHERE kind = 'post' AND thread = ? AND post = ? "
            "ORDER BY seq",
            (thread, post),
        ).fetchone()
        return Row(seq, "post", thread, post, json.loads(body))

    def count_posts(self, thread: int) -> int:
        query = "SELECT count(DISTINCT post) FROM log WHERE kind = 'post' AND thread = ?"
        return int(self.db.execute(query, (thread,)).fetchone()[0])

    def raw(self, row: Row) -> str:
        [packed] = self.db.execute("SELECT raw FROM log WHERE seq = ?", (row.seq,)).fetchone()
        return zlib.decompress(packed).decode()

    def threads(self) -> list[dict[str, Any]]:
        return list(self.db.query("SELECT * FROM threads ORDER BY rank"))

    def sources(self) -> dict[str, dict[str, Any]]:
        found = self.db.query(
            "SELECT source, thread, url, etag, modified, digest, fetched, gone FROM sources"
        )
        return {row["source"]: row for row in found}


def _packed(text: str) -> bytes:
    """Packing a short post would halve it, at a tenth of the time of a whole import."""
    data = text.encode()
    packer = zlib.compressobj(int(len(data) > _WORTH_PACKING), wbits=12, memLevel=4)
    return packer.compress(data) + packer.flush()


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def _failure(path: Path, error: Exception) -> CannotRunError:
    cause = getattr(error, "strerror", None) or str(error)
    advice = "Check the path, its permissions and the free space, then run again."
    if "locked" in cause:
        advice = "Another run is using it; try again."
    elif "not a database" in cause or "malformed" in cause:
        advice = "Restore it from a backup, or set `database` to a new path."
    return CannotRunError(f"Cannot use the database {path}: {cause}. Nothing was changed. {advice}")
