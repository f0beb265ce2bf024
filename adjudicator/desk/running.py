"""The replay that the desk keeps between polls, with its closed turns and who is awaited."""

from __future__ import annotations

from datetime import datetime

from adjudicator.bench import ClosedTurns, Judged
from adjudicator.core.game import Game, Waiting
from adjudicator.core.record import LoggedPost, Record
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

    def heard(self, entry: LoggedPost) -> None:
        waiting = self.game.waiting()
        if not self._wait or self._wait[0] != waiting:
            self._wait = waiting, entry.post.time

    def _close(self, turn: int) -> None:
        self.closed.note(self, turn)
        self.history.closed(self, turn)
