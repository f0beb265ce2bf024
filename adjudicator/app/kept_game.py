"""The game as last judged, kept between polls, so that an idle poll judges nothing."""

from __future__ import annotations

from datetime import datetime

from adjudicator.app import seals
from adjudicator.app.session import Session
from adjudicator.engine.game import Waiting
from adjudicator.engine.record import LoggedPost
from adjudicator.engine.replay import Replay
from adjudicator.outputs import overdue
from adjudicator.store import flags, threads
from adjudicator.store.history import StoredHistory


class KeptGame:
    def __init__(self) -> None:
        self._replay: Replay | None = None
        self._basis: object = None
        self._overdue_at: datetime | None = None
        # What the last post left the game waiting for, and the time of the post that began it.
        self._wait: tuple[Waiting, datetime] | None = None

    def current(self, session: Session) -> Replay:
        """The same object as before, unless the log, the config or a timer has changed the game."""
        if self._replay and self._basis == _basis(session) and not self._has_aged(session.clock):
            assert isinstance(self._replay.history, StoredHistory)
            self._replay.history.store = session.store
            return self._replay
        self._replay = self._wait = None
        basis, replay = _basis(session), session.replay(on_post=self._note_wait)
        if not self._wait and replay.turns:
            self._note_wait(replay, replay.ruling_index.post(replay.turns[-1].closed_by))
        self._overdue_at = overdue.due(replay, session.config.overdue_hours)
        self._replay, self._basis = replay, basis
        return replay

    @property
    def awaited_since(self) -> datetime | None:
        """None where a timer began the wait, at a moment that no post marks."""
        wait = self._wait
        return wait[1] if wait and self._replay and wait[0] == self._replay.game.waiting() else None

    def _has_aged(self, clock: datetime | None) -> bool:
        assert self._replay
        judged = self._replay.record.until
        if not (clock and judged) or clock <= judged:
            return clock != judged
        is_overdue_now = self._overdue_at is not None and judged <= self._overdue_at < clock
        return is_overdue_now or self._replay.moves_by(clock)

    def _note_wait(self, replay: Replay, entry: LoggedPost) -> None:
        waiting = replay.game.waiting()
        if not self._wait or self._wait[0] != waiting:
            self._wait = waiting, entry.post.time


def _basis(session: Session) -> object:
    store, key = session.store, seals.key_path(session.config)
    key_made = key.exists() and key.stat().st_mtime_ns
    closed = threads.closed(store)
    return (
        session.config,
        store.seed,
        store.last_entry,
        store.threads(),
        closed,
        key_made,
        flags.load(store),
    )
