"""The pace of requests to a site, shared by all of one user's processes and games."""

from __future__ import annotations

import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import click

_HOST_SECONDS = 1
# Sites whose rules also set the least time between two readings of one thread.
_THREAD_SECONDS = dict.fromkeys(("a.4cdn.org", "boards.4chan.org", "boards.4channel.org"), 10)
# No queue is this long, so a later booking was made before the clock was set back.
_LONGEST_QUEUE = 120
# This process's own bookings, which serve alone if the file cannot be used.
_booked: dict[str, float] = {}


def path() -> Path:
    """SQLite, for its locks. The number is the format's, and the file may be deleted."""
    return Path(click.get_app_dir("adjudicator")) / "pace-1.db"


@contextmanager
def turn(host: str, page: str) -> Iterator[None]:
    """Wait until the site may be asked for that page."""
    pauses = {host: _HOST_SECONDS}
    if host in _THREAD_SECONDS:
        pauses[host + page] = _THREAD_SECONDS[host]
    with _bookings() as free_at:
        start = max(time.time(), *(free_at.get(key, 0) for key in pauses))
        free_at |= {key: start + pause for key, pause in pauses.items()}
    wait = max(0, start - time.time())
    if wait > 2 * _HOST_SECONDS and sys.stderr and sys.stderr.isatty():
        print(f"Waiting {wait:.0f} s to keep the pace that {host} asks for.", file=sys.stderr)
    time.sleep(wait)
    try:
        yield
    finally:
        # Connecting takes time, so the site may have got the request only now.
        with _bookings() as free_at:
            for key, pause in pauses.items():
                free_at[key] = max(free_at.get(key, 0), time.time() + pause)


@contextmanager
def _bookings() -> Iterator[dict[str, float]]:
    """When each host and thread may next be asked for. Other processes wait while it is changed."""
    with closing(_locked()) as db:
        now, free_at = time.time(), dict[str, float]()
        for key, until in (*db.execute("SELECT key, until FROM bookings"), *_booked.items()):
            if free_at.get(key, now) < until < now + _LONGEST_QUEUE:
                free_at[key] = until
        yield free_at
        _booked.update(free_at)
        with suppress(sqlite3.Error):
            db.execute("DELETE FROM bookings")
            db.executemany("INSERT INTO bookings VALUES (?, ?)", free_at.items())
            db.commit()


def _locked() -> sqlite3.Connection:
    try:
        path().parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        return _begun(path())
    except (OSError, sqlite3.Error):
        return _begun(":memory:")


def _begun(file: Path | str) -> sqlite3.Connection:
    db = sqlite3.connect(file, isolation_level=None)
    try:
        db.execute("PRAGMA synchronous = off")
        db.execute("BEGIN IMMEDIATE")
        db.execute("CREATE TABLE IF NOT EXISTS bookings (key TEXT PRIMARY KEY, until REAL)")
        db.execute("SELECT count(until) FROM bookings")
    except sqlite3.Error:
        db.close()
        raise
    return db
