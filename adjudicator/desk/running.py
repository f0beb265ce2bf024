"""A replay that is kept between polls and hears new posts without starting over."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime

from adjudicator.bench import ClosedTurns, Judged
from adjudicator.core.consents import is_gm
from adjudicator.core.game import Game, Waiting
from adjudicator.core.record import LoggedPost, Record, Route
from adjudicator.core.replay import Replay
from adjudicator.intake.history import History


class RunningReplay(Replay):
    def __init__(self, rulebook: type[Game], record: Record, history: History) -> None:
        self.closed, self.history = ClosedTurns(), history
        # What the last post left the game waiting for, and the time of the post that began it.
        self._wait: tuple[Waiting, datetime] | None = None
        super().__init__(rulebook, record, lambda _, turn: self._close(turn))

    @property
    def judged(self) -> Judged:
        return Judged(self, self.closed)

    @property
    def awaited_since(self) -> datetime | None:
        """None where a timer began the wait, at a moment that no post marks."""
        return self._wait[1] if self._wait and self._wait[0] == self.game.waiting() else None

    def catch_up(self, record: Record) -> bool:
        """Become the replay of `record`, if it only adds players' posts and moves the clock."""
        posts = self._added(record)
        if posts is None:
            return False
        # All that is uncommitted is the timers' run past the last post.
        self.court.journal.undo(0)
        self.court.closing.clear()
        first, self.record = len(self.record.entries), record
        for place, post in enumerate(posts, first):
            self._hear(post, place, True)
            self.court.journal.commit()
            while self.court.closing:
                self._close(self.court.closing.pop(0))
        if record.until:
            self.game.advance(record.until)
        return True

    def _added(self, record: Record) -> list[LoggedPost] | None:
        """The GM's words may act on any earlier post, so they always need a whole replay."""
        heard = len(self.record.entries)
        added = record.entries[heard:]
        posts = [
            entry
            for entry in added
            if isinstance(entry, LoggedPost)
            and entry.route is Route.THREAD
            and not is_gm(entry, self.settings)
        ]
        earlier = replace(record, entries=record.entries[:heard], until=self.record.until)
        return posts if len(posts) == len(added) and earlier == self.record else None

    def _hear(self, entry: LoggedPost, place: int, started: bool) -> None:
        super()._hear(entry, place, started)
        waiting = self.game.waiting()
        if not self._wait or self._wait[0] != waiting:
            self._wait = waiting, entry.post.time

    def _close(self, turn: int) -> None:
        self.closed.note(self, turn)
        self.history.closed(self, turn)
