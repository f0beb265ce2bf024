"""The database's tables, by the format that brought them."""

from __future__ import annotations

APPLICATION = 0x41444A55


def _append_only(table: str) -> list[str]:
    return [
        f"CREATE TRIGGER {table}_no_{verb} BEFORE {verb} ON {table} "
        "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"
        for verb in ("update", "delete")
    ]


FORMAT_1 = (
    # What has happened. `log_entries` lists the kinds.
    """CREATE TABLE log (
        seq INTEGER PRIMARY KEY, logged TEXT NOT NULL, kind TEXT NOT NULL,
        thread INTEGER, post INTEGER, body TEXT NOT NULL, raw BLOB)""",
    "CREATE INDEX log_by_kind ON log (kind, thread, post)",
    *_append_only("log"),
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
ADDED_IN_FORMAT_2 = (
    # How it was read and judged. `state` is whole, or holds the changes from the turn `base`.
    "CREATE TABLE readings (seq INTEGER PRIMARY KEY, start TEXT NOT NULL, body BLOB NOT NULL)",
    "CREATE INDEX readings_by_start ON readings (start)",
    """CREATE TABLE turns (
        seq INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, head TEXT NOT NULL, base TEXT,
        judged BLOB NOT NULL, state BLOB NOT NULL)""",
    # What the GM's posts have told the thread, and his latest drafts, to know those posts by.
    """CREATE TABLE told (
        seq INTEGER PRIMARY KEY, subject TEXT NOT NULL, digests TEXT NOT NULL,
        post TEXT NOT NULL, words TEXT NOT NULL)""",
    "CREATE INDEX told_by_subject ON told (subject, seq, digests)",
    "CREATE TABLE offers (seq INTEGER PRIMARY KEY, seen INTEGER NOT NULL, body TEXT NOT NULL)",
    *(one for table in ("readings", "turns", "told") for one in _append_only(table)),
)
