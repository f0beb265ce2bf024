"""Closed turns and readings in the database."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import replace

from msgspec import Raw
from msgspec.structs import asdict

from adjudicator import __version__
from adjudicator.engine import stored
from adjudicator.engine.history import ClosedTurn, History
from adjudicator.engine.record import Json, LoggedPost, Record, Route
from adjudicator.engine.stored import DamagedError
from adjudicator.store import deltas, log
from adjudicator.store.database import Store, packed, unpacked

# A checkpoint is stored whole after so many that hold only their changes.
_MOST_DELTAS = 31


class StoredHistory(History):
    def __init__(self, store: Store) -> None:
        self.store = store
        heads = [head for (head,) in store.db.execute("SELECT head FROM turns ORDER BY seq")]
        turns = stored.decode(f"[{','.join(map(str, heads))}]", list[ClosedTurn], "a closed turn")
        super().__init__(str(log.terms(store)[0].seq), turns, __version__)
        # The checkpoint last put together: its turn's key, itself, and how many deltas it took.
        self._last: tuple[str, Json, int] = "", None, 0

    def stored_judged(self, turn: ClosedTurn) -> bytes:
        query = "SELECT judged FROM turns WHERE key = ?"
        found = self.store.db.execute(query, (turn.key,)).fetchone()
        return unpacked(found and found[0], f"the turn that post {turn.closed_by} closed")

    def stored_checkpoint(self, turn: ClosedTurn) -> Json:
        what = f"the position after post {turn.closed_by}"
        changes: list[dict[str, Json]] = []
        key: str | None = turn.key
        while key and key != self._last[0] and len(changes) <= _MOST_DELTAS:
            query = "SELECT base, state FROM turns WHERE key = ?"
            key, data = self.store.db.execute(query, (key,)).fetchone() or (None, None)
            changes.append(stored.decode(unpacked(data, what), dict[str, Json], what))
        _, state, depth = self._last if key else ("", None, -1)
        try:
            for change in reversed(changes):
                state = deltas.applied(state, change)
        except (KeyError, TypeError, AttributeError) as error:
            raise DamagedError(f"{what} is damaged") from error
        self._last = turn.key, state, depth + len(changes)
        return state

    def stored_readings(self, start: str) -> Mapping[str, Raw]:
        query, what = "SELECT body FROM readings WHERE start = ? ORDER BY seq DESC", "a reading"
        bodies = [unpacked(body, what) for (body,) in self.store.db.execute(query, (start,))]
        found: dict[str, Raw] = {}
        # Where two runs read a post at once, the first stands.
        for some in stored.decode(b"[%s]" % b",".join(bodies), list[dict[str, Raw]], what):
            found |= some
        return found

    def save(self) -> None:
        readings = [
            (start, packed(stored.encode(some.fresh)))
            for start, some in self.fresh_readings.items()
            if some.fresh
        ]
        if not (readings or self.fresh_turns):
            return
        with self.store.writing():
            connection = self.store.db.conn
            connection.executemany("INSERT INTO readings (start, body) VALUES (?, ?)", readings)
            for key, (turn, judged, checkpoint, after) in self.fresh_turns.items():
                base, changes = self._changes(key, asdict(checkpoint), after)
                connection.execute(
                    "INSERT OR IGNORE INTO turns (key, head, base, judged, state) "
                    "VALUES (?, ?, ?, ?, ?)",
                    (key, stored.encode(turn).decode(), base, packed(judged), packed(changes)),
                )

    def _changes(self, key: str, state: Json, after: ClosedTurn | None) -> tuple[str | None, bytes]:
        base = self.stored_checkpoint(after) if after else None
        if after and self._last[2] < _MOST_DELTAS:
            self._last = key, state, self._last[2] + 1
            return after.key, stored.encode(deltas.between(base, state))
        self._last = key, state, 0
        return None, stored.encode(deltas.whole(state))


def with_late_posts(record: Record, history: History) -> Record:
    """Mark each post that was first seen after a later post had closed its turn."""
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
