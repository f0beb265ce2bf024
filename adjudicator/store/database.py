"""The game's database: opening it, its transactions and its queries."""

from __future__ import annotations

import os
import re
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import DecodeError
from msgspec.json import Decoder, encode

from adjudicator.engine.stored import DamagedError, packed, unpacked
from adjudicator.errors import CannotRunError
from adjudicator.store import backups, schema
from adjudicator.store.log_entries import BODIES, Text
from parsers.post import Span

VERSION = 2
_LOCK_WAIT_SECONDS = 60


_DECODERS = {kind: Decoder(body) for kind, body in BODIES.items()}
_TEXT_DECODER = Decoder(Text)
# As bytes it need not be made a string first.
_BODY = "CAST(body AS BLOB)"
# Kind, body, thread, post, and the text as served.
Entry = tuple[str, Any, int | None, int | None, str | None]


class Row(NamedTuple):
    seq: int
    kind: str
    thread: int
    post: int
    body: Any
    encoded: bytes

    def spans(self) -> tuple[Span, ...]:
        """Those of a post or an edit."""
        text: Text = _decoded(self.seq, _TEXT_DECODER, self.encoded)
        return text["spans"]


@dataclass(slots=True)
class Decoded:
    """What has been decoded of a log. It is append-only, so this may outlive a connection."""

    # The rows of each kind as last read, with the log's last entry at that time.
    rows: dict[tuple[object, ...], tuple[int, list[Row]]] = field(default_factory=dict)
    # What `log.posts` last gave, after what it was made from.
    posts: tuple[object, list[Any]] = field(default_factory=lambda: (None, []))
    # The last entry that it may hold, to tell a database that was put back from a backup.
    tip: tuple[object, ...] = (0,)

    def forget_after(self, seq: int) -> None:
        for key, (last, rows) in self.rows.items():
            if last > seq:
                self.rows[key] = seq, [row for row in rows if row.seq <= seq]
                if any(row.post is not None for row in rows[len(self.rows[key][1]) :]):
                    self.posts = None, []


class Store:
    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self.db, self.path = db, path
        self.decoded = Decoded()

    @contextmanager
    def reusing(self, decoded: Decoded) -> Iterator[None]:
        """For one who opens the game again and again, and in one thread at a time."""
        if decoded.tip != self._tip(decoded.tip[0]):
            decoded.rows, decoded.posts = {}, (None, [])
        self.decoded = decoded
        try:
            yield
        finally:
            decoded.tip = self._tip(self.last_entry)

    def _tip(self, seq: object) -> tuple[object, ...]:
        found = self.db.execute("SELECT logged, body FROM log WHERE seq = ?", (seq,)).fetchone()
        return seq, found, self.note("seed")

    @classmethod
    @contextmanager
    def open(cls, path: Path) -> Iterator[Store]:
        """The database at `path`, made if need be. Any failure inside leaves it as it was."""
        try:
            if not path.exists():
                # It holds the game's secrets.
                os.close(os.open(path, os.O_CREAT, 0o600))
            connection = sqlite3.connect(path, timeout=_LOCK_WAIT_SECONDS, isolation_level=None)
        except (OSError, sqlite3.Error) as error:
            raise _failure(path, error) from error
        try:
            # Without this, INSERT OR REPLACE would get past the log's triggers.
            connection.execute("PRAGMA recursive_triggers = on")
            store = cls(connection, path)
            store._check(path)
            yield store
        except (sqlite3.DatabaseError, DamagedError) as error:
            raise _failure(path, error) from error
        finally:
            connection.close()

    def _check(self, path: Path) -> None:
        if self._is_empty():
            # A post as served fills most of a usual page, and leaves the rest of it empty.
            self.db.execute("PRAGMA page_size = 16384")
            with self.writing():
                if self._is_empty():
                    self._create()
        if self._pragma("application_id") != schema.APPLICATION:
            raise CannotRunError(
                f"{path} is another program's database. Set `database` to a new path."
            )
        if (version := self.version) > VERSION:
            raise CannotRunError(
                f"{path} has format {version}, and this release reads up to {VERSION}. "
                "Upgrade adjudicator."
            )

    def _is_empty(self) -> bool:
        return not self.db.execute("SELECT 1 FROM sqlite_master WHERE type = 'table'").fetchone()

    def _create(self) -> None:
        for statement in schema.FORMAT_1:
            self.db.execute(statement)
        self.db.execute(f"PRAGMA application_id = {schema.APPLICATION}")
        self.add_format_2_tables()
        self.set_note("seed", os.urandom(32).hex())

    def add_format_2_tables(self) -> None:
        for statement in schema.ADDED_IN_FORMAT_2:
            self.db.execute(statement)
        self.db.execute("PRAGMA user_version = 2")

    @property
    def version(self) -> int:
        return self._pragma("user_version")

    def _pragma(self, name: str) -> int:
        return int(self.db.execute(f"PRAGMA {name}").fetchone()[0])

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One writer at a time, from its first read on, so that nothing is logged twice."""
        if self.db.in_transaction:
            yield
            return
        self.db.execute("BEGIN IMMEDIATE")
        before = 0
        try:
            before = self.last_entry if self.decoded.rows else 0
            yield
            self.db.commit()
        except BaseException:
            self.db.rollback()
            self.decoded.forget_after(before)
            raise

    @property
    def seed(self) -> str:
        if not (seed := self.note("seed")):
            raise DamagedError("the seed of its hidden dice is missing")
        return seed

    def note(self, key: str) -> str | None:
        found = self.db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
        return str(found[0]) if found else None

    def set_note(self, key: str, value: str) -> None:
        with self.writing():
            self.db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))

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
        self.db.executemany(
            "INSERT INTO log (logged, kind, thread, post, body, raw) VALUES (?, ?, ?, ?, ?, ?)",
            (
                (
                    logged,
                    kind,
                    thread,
                    post,
                    encode(body).decode(),
                    None if raw is None else packed(raw.encode()),
                )
                for kind, body, thread, post, raw in entries
            ),
        )

    @property
    def last_entry(self) -> int:
        return int(self.db.execute("SELECT coalesce(max(seq), 0) FROM log").fetchone()[0])

    def rows(self, *kinds: str, thread: int | None = None) -> list[Row]:
        """Those in force. They are shared between callers, and not to be changed."""
        chosen = f"kind IN ({', '.join('?' * len(kinds))})"
        chosen += "" if thread is None else f" AND thread = {thread:d}"
        last, rows = self.decoded.rows.get((kinds, thread), (0, []))
        if last != (latest := self.last_entry):
            # Rows come by kind from the index, and an order by `seq` would have SQLite scan all.
            query = f"SELECT seq, kind, thread, post, {_BODY} FROM log WHERE {chosen} AND +seq > ?"
            if last:
                # Few rows are new, so it is quicker to go by their numbers.
                query = query.replace("+seq", "seq").replace("FROM log", "FROM log NOT INDEXED")
            found = sorted(self.db.execute(query, (*kinds, last)))
            rows = [
                *rows,
                *(
                    Row(seq, kind, of, post, _decoded(seq, _DECODERS[kind], data), data)
                    for seq, kind, of, post, data in found
                ),
            ]
            self.decoded.rows[kinds, thread] = max([latest, *(row.seq for row in rows[-1:])]), rows
        for undo in () if kinds == ("undo",) else self.rows("undo"):
            rows = [row for row in rows if not undo.body["first"] <= row.seq <= undo.body["last"]]
        return rows

    def first_copy(self, thread: int, post: int) -> Row:
        found = self.db.execute(
            f"SELECT seq, {_BODY} FROM log WHERE kind = 'post' AND thread = ? AND post = ? "
            "ORDER BY seq",
            (thread, post),
        ).fetchone()
        if not found:
            raise DamagedError(f"post {post} is missing from its log")
        seq, data = found
        return Row(seq, "post", thread, post, _decoded(seq, _DECODERS["post"], data), data)

    def count_posts(self, thread: int) -> int:
        query = "SELECT count(DISTINCT post) FROM log WHERE kind = 'post' AND thread = ?"
        return int(self.db.execute(query, (thread,)).fetchone()[0])

    def last_post(self, thread: int) -> int:
        query = "SELECT max(post) FROM log WHERE kind = 'post' AND thread = ?"
        return int(self.db.execute(query, (thread,)).fetchone()[0])

    def has_post(self, thread: int, post: int) -> bool:
        query = "SELECT 1 FROM log WHERE kind = 'post' AND thread = ? AND post = ?"
        return bool(self.db.execute(query, (thread, post)).fetchone())

    def has_post_by(self, trip: str) -> bool:
        query = (
            "SELECT 1 FROM log WHERE kind = 'post' "
            "AND CASE WHEN json_valid(body) THEN json_extract(body, '$.trip') END = ?"
        )
        return bool(self.db.execute(query, (trip,)).fetchone())

    def raw(self, row: Row) -> str:
        [data] = self.db.execute("SELECT raw FROM log WHERE seq = ?", (row.seq,)).fetchone()
        return unpacked(data, f"entry {row.seq} of its log").decode()

    def threads(self, *, dropped_too: bool = False) -> list[dict[str, Any]]:
        dropped = () if dropped_too else self.dropped_threads()
        found = self._query("SELECT * FROM threads ORDER BY rank")
        return [thread for thread in found if thread["number"] not in dropped]

    def dropped_threads(self) -> list[int]:
        return next((list(row.body["threads"]) for row in self.rows("dropped")[-1:]), [])

    def sources(self) -> dict[str, dict[str, Any]]:
        found = self._query(
            "SELECT source, thread, url, etag, modified, digest, fetched, gone FROM sources"
        )
        return {row["source"]: row for row in found}

    def snapshot(self, source: str) -> bytes:
        """The source's page as it was last served."""
        query = "SELECT snapshot FROM sources WHERE source = ?"
        return unpacked(self.db.execute(query, (source,)).fetchone()[0], f"its copy of {source}")

    def put(self, table: str, row: Mapping[str, object]) -> None:
        """In place of any row with its key."""
        marks = ", ".join("?" * len(row))
        statement = f"INSERT OR REPLACE INTO {table} ({', '.join(row)}) VALUES ({marks})"
        self.db.execute(statement, list(row.values()))

    def update(self, table: str, values: Mapping[str, object], **key: object) -> None:
        changes, [name] = ", ".join(f"{column} = ?" for column in values), key
        statement = f"UPDATE {table} SET {changes} WHERE {name} = ?"
        self.db.execute(statement, [*values.values(), key[name]])

    def _query(self, statement: str) -> list[dict[str, Any]]:
        cursor = self.db.cursor()
        cursor.row_factory = sqlite3.Row
        return [dict(row) for row in cursor.execute(statement)]


def _decoded(seq: int, decoder: Decoder[Any], data: bytes) -> Any:
    try:
        return decoder.decode(data)
    except (DecodeError, TypeError, UnicodeError) as error:
        raise DamagedError(f"entry {seq} of its log is damaged ({error})") from error


def now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def _failure(path: Path, error: Exception) -> CannotRunError:
    cause = getattr(error, "strerror", None) or str(error)
    advice = "Check the path, its permissions and the free space, then run again."
    if "locked" in cause:
        advice = "Another run is using it; try again."
    elif isinstance(error, DamagedError) or re.search(
        "not a database|malformed|decode|no such", cause
    ):
        backup = backups.latest(path)
        advice = (
            f"Copy the backup {backup} over it; the next `sync` fetches the later posts again, "
            "but rulings made off the thread since then must be repeated."
            if backup
            else "Restore it from a backup, or set `database` to a new path."
        )
    return CannotRunError(f"Cannot use the database {path}: {cause}. Nothing was changed. {advice}")
