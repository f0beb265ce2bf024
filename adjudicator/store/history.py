"""Closed turns and readings in the database."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import replace

from msgspec import Raw

from adjudicator import __version__
from adjudicator.engine import stored
from adjudicator.engine.history import ClosedTurn, History, Packed
from adjudicator.engine.record import LoggedPost, Record, Route
from adjudicator.engine.stored import DamagedError
from adjudicator.store import log
from adjudicator.store.database import Store


class StoredHistory(History):
    def __init__(self, store: Store, earlier: History | None = None) -> None:
        """What `earlier` has loaded from the same database is not loaded again."""
        self.store = store
        earlier = earlier if isinstance(earlier, StoredHistory) else None
        # For each start, the last row of readings that was there, and all up to it.
        self._readings: dict[str, tuple[int, dict[str, Raw]]] = {}
        self._readings |= earlier._readings if earlier else {}
        last, turns = earlier._loaded if earlier else (0, [])
        query = "SELECT seq, head FROM turns WHERE seq > ? ORDER BY seq"
        rows = store.db.execute(query, (last,)).fetchall()
        heads = ",".join([str(head) for _, head in rows])
        turns = turns + stored.decode(f"[{heads}]", list[ClosedTurn], "a closed turn")
        # The last row that was there, and the turns up to it.
        self._loaded: tuple[int, list[ClosedTurn]] = rows[-1][0] if rows else last, turns
        super().__init__(str(log.terms(store)[0].seq), turns, __version__)

    def stored_turn(self, key: str) -> Packed:
        query = "SELECT judged, base, state FROM turns WHERE key = ?"
        if not (found := self.store.db.execute(query, (key,)).fetchone()):
            raise DamagedError("a closed turn is missing")
        return Packed(*found)

    def stored_readings(self, start: str) -> Mapping[str, Raw]:
        (last, known), what = self._readings.get(start, (0, {})), "a reading"
        query = "SELECT seq, body FROM readings WHERE start = ? AND seq > ? ORDER BY seq DESC"
        rows = self.store.db.execute(query, (start, last)).fetchall()
        bodies = [stored.unpacked(body, what) for _, body in rows]
        found: dict[str, Raw] = {}
        # Where two runs read a post at once, the first stands.
        for some in stored.decode(b"[%s]" % b",".join(bodies), list[dict[str, Raw]], what):
            found |= some
        found |= known
        self._readings[start] = rows[0][0] if rows else last, found
        return found

    def save(self) -> None:
        readings = [
            (start, stored.packed(stored.encode(some.fresh)))
            for start, some in self.fresh_readings.items()
            if some.fresh
        ]
        if not (readings or self.fresh_turns):
            return
        with self.store.writing():
            connection = self.store.db
            connection.executemany("INSERT INTO readings (start, body) VALUES (?, ?)", readings)
            connection.executemany(
                "INSERT OR IGNORE INTO turns (key, head, judged, base, state) "
                "VALUES (?, ?, ?, ?, ?)",
                (
                    (key, stored.encode(turn).decode(), *packed)
                    for key, (turn, packed) in self.fresh_turns.items()
                ),
            )


def with_late_posts(record: Record, history: History) -> Record:
    """Mark each post that was first seen after a later post had closed its turn."""
    logged = [entry.logged for entry in record.entries if type(entry) is LoggedPost]
    if logged == sorted(logged):
        return record
    closes = {
        turn.closed_by: turn.seen for turn in history.turns[::-1] if turn.origin == history.origin
    }
    entries, earliest = list(record.entries), math.inf
    later: list[tuple[str, int]] = []
    for at in range(len(entries) - 1, -1, -1):
        if not isinstance(entry := entries[at], LoggedPost):
            continue
        if entry.logged > earliest and entry.route is Route.THREAD:
            after = next(label for label, seen in later if seen < entry.logged)
            entries[at] = replace(entry, late_after=after)
        elif entry.label in closes:
            later.append((entry.label, closes[entry.label]))
            earliest = min(earliest, closes[entry.label])
    return replace(record, entries=entries)
