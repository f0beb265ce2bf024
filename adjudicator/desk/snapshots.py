"""Keeps the desk's snapshot of the game current, and takes the GM's rulings."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from difflib import SequenceMatcher
from pathlib import Path

from adjudicator.app.gm_entries import Check
from adjudicator.app.kept_game import KeptGame
from adjudicator.app.session import Session
from adjudicator.desk.snapshot import Snapshot
from adjudicator.engine.replay import Replay
from adjudicator.store.database import Decoded

_REMEMBERED_DRAFTS = 64


class StaleDraftError(Exception):
    """`changes` is empty where the draft that the GM saw is no longer remembered."""

    def __init__(self, changes: list[tuple[bool, str]]) -> None:
        self.changes = changes


class NoAnswerError(Exception):
    """The ruling would leave its question exactly as it stands."""


class Snapshots:
    def __init__(self, config: Path) -> None:
        self._config = config
        # Even drafting moves the position and takes it back, so readers take turns too.
        self._lock = threading.RLock()
        self._game, self._decoded = KeptGame(), Decoded()
        self._snapshot: Snapshot | None = None
        # What the thread that has the lock was given, should it ask again.
        self._held: tuple[Session, Snapshot] | None = None
        self._grounds: dict[str, list[str]] = {}

    @property
    def has_game(self) -> bool:
        return self._config.exists()

    @contextmanager
    def current(self) -> Iterator[tuple[Session, Snapshot]]:
        """The game as the log now has it, whichever program wrote to it last."""
        with self._lock:
            if self._held:
                yield self._held
                return
            with Session.open(self._config) as session, session.store.reusing(self._decoded):
                replay, last = self._game.current(session), self._snapshot
                if not last or last.replay is not replay:
                    last = self._snapshot = Snapshot(
                        session, replay, self._game.awaited_since, last
                    )
                    self._remember(last)
                last.session, self._held = session, (session, last)
                try:
                    yield session, last
                finally:
                    self._held = None

    def forget(self) -> None:
        """After a change that the log does not show."""
        with self._lock:
            self._game = KeptGame()

    def act(
        self, basis: str, action: Callable[[Session, Check], object], answers: str = ""
    ) -> None:
        """Log a ruling or a withdrawal, unless the draft is no longer the one named by `basis`.

        `answers` is the post whose question it is meant to settle.
        """
        with self.current() as (session, snapshot):
            self.require(basis)
            settles, judged = answering(snapshot.replay, answers), list[Replay]()

            def check(after: Replay) -> None:
                settles(after)
                judged.append(after)

            action(session, check)
            for after in judged[-1:]:
                self._game.adopt(session, after)

    def require(self, basis: str) -> None:
        """Raises unless that is still the draft."""
        with self.current() as (_, snapshot):
            if basis != snapshot.basis:
                seen = self._grounds.get(basis)
                raise StaleDraftError(_differences(seen, snapshot.grounds) if seen else [])

    def _remember(self, snapshot: Snapshot) -> None:
        self._grounds.pop(snapshot.basis, None)
        self._grounds[snapshot.basis] = snapshot.grounds
        if len(self._grounds) > _REMEMBERED_DRAFTS:
            del self._grounds[next(iter(self._grounds))]


def answering(before: Replay, label: str) -> Check:
    """A check that a ruling does not leave that post's questions as they stand."""
    questions = asked(before, label)

    def check(after: Replay) -> None:
        if questions and questions == asked(after, label):
            raise NoAnswerError

    return check


def asked(replay: Replay, label: str) -> list[tuple[str, str]]:
    outcomes = replay.verdicts[label].outcomes if label in replay.verdicts else ()
    return [
        (one.words, replay.catalogue.text(one.reason.phrase))
        for one in outcomes
        if one.open_question and one.reason
    ]


def _differences(then: list[str], now: list[str]) -> list[tuple[bool, str]]:
    """Each line that went or came, with whether it came."""
    found: list[tuple[bool, str]] = []
    for kind, start, end, new_start, new_end in SequenceMatcher(None, then, now).get_opcodes():
        if kind != "equal":
            found += [(False, line) for line in then[start:end]]
            found += [(True, line) for line in now[new_start:new_end]]
    return found
