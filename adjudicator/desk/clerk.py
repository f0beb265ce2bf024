"""Keeps the game judged for the desk, and takes the GM's rulings."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from adjudicator.bench import Judged, Judges
from adjudicator.core.record import Record
from adjudicator.desk.running import RunningReplay
from adjudicator.desk.sitting import KeptSession, Sitting, differences
from adjudicator.intake.history import History

_REMEMBERED_DRAFTS = 64


class StaleDraftError(Exception):
    """`changes` is empty where the draft that the GM saw is no longer remembered."""

    def __init__(self, changes: list[tuple[bool, str]]) -> None:
        self.changes = changes


class NoAnswerError(Exception):
    """The ruling would leave its question exactly as it stands."""


class Clerk:
    def __init__(self, config: Path) -> None:
        self._config = config
        # Even drafting moves the position and takes it back, so readers take turns too.
        self._lock = threading.RLock()
        self._sitting: Sitting | None = None
        self._replay: RunningReplay | None = None
        self._grounds: dict[str, list[str]] = {}

    @contextmanager
    def sitting(self) -> Iterator[tuple[KeptSession, Sitting]]:
        """The game as the log now has it, whichever program wrote to it last."""
        with self._lock, KeptSession.open(self._config) as session:
            assert isinstance(session, KeptSession)
            yield session, self._current(session)

    def act(
        self, basis: str, action: Callable[[KeptSession, Judges], object], answers: str = ""
    ) -> None:
        """Log a ruling or a withdrawal, unless the draft is no longer the one named by `basis`.

        `answers` is the post whose question it is meant to settle.
        """
        with self.sitting() as (session, sitting):
            if basis != sitting.basis:
                seen = self._grounds.get(basis)
                raise StaleDraftError(differences(seen, sitting.grounds) if seen else [])
            made: list[RunningReplay] = []

            def judge(record: Record) -> Judged:
                made.append(self._replayed(session, record))
                asked = _asked(sitting.replay, answers)
                if asked and asked == _asked(made[-1], answers):
                    raise NoAnswerError
                return made[-1].judged

            action(session, Judges(sitting.replay.judged, judge))
            self._replay = made[-1]

    def _current(self, session: KeptSession) -> Sitting:
        last, logged = self._sitting, _last_entry(session)
        if last and last.config != session.config:
            last = self._replay = None
        if last and logged == last.logged:
            if last.replay.record.until == session.clock:
                session.kept = last.replay
                return last
            record = replace(last.replay.record, until=session.clock)
        else:
            record = session.record()
        # Should anything below fail, no half-moved replay is left to be shown.
        self._sitting = None
        session.kept = self._caught_up(session, record)
        session.kept.history.save()
        self._sitting = Sitting(session, logged, last)
        self._remember(self._sitting)
        return self._sitting

    def _caught_up(self, session: KeptSession, record: Record) -> RunningReplay:
        try:
            if self._replay:
                self._replay.history.store = session.store
            if not (self._replay and self._replay.catch_up(record)):
                self._replay = self._replayed(session, record)
        except BaseException:
            self._replay = None
            raise
        return self._replay

    def _replayed(self, session: KeptSession, record: Record) -> RunningReplay:
        # Only another release or config can change history, so a clean audit is not repeated.
        audit = not self._replay or bool(self._replay.history.divergences)
        return RunningReplay(session.rulebook, record, History(session.store, audit))

    def _remember(self, sitting: Sitting) -> None:
        self._grounds.pop(sitting.basis, None)
        self._grounds[sitting.basis] = sitting.grounds
        if len(self._grounds) > _REMEMBERED_DRAFTS:
            del self._grounds[next(iter(self._grounds))]


def _asked(replay: RunningReplay, label: str) -> list[tuple[str, str]]:
    outcomes = replay.verdicts[label].outcomes if label in replay.verdicts else ()
    return [
        (one.words, replay.catalogue.text(one.reason.phrase))
        for one in outcomes
        if one.open_question and one.reason
    ]


def _last_entry(session: KeptSession) -> int:
    """The log only grows. A closed turn's entry is a replay's result, and no cause for one."""
    query = "SELECT seq FROM log WHERE kind != 'turn' ORDER BY seq DESC LIMIT 1"
    return next((int(seq) for (seq,) in session.store.db.execute(query)), 0)
