"""`watch` beside the desk: the same polls and files, and how the last poll went."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future, wait
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from adjudicator.app.session import Session
from adjudicator.app.sync import Synced
from adjudicator.app.watch import Watcher
from adjudicator.desk import watch_files
from adjudicator.desk.page_process import PageKeeper
from adjudicator.desk.snapshots import Snapshots
from adjudicator.errors import CannotRunError
from adjudicator.store import flags
from adjudicator.store.database import now

_KEPT_WARNINGS = 5
# Nothing at the desk waits longer than this for a board.
PATIENCE_SECONDS = 3.0
# After a change the page is served first, and the files wait this many ticks.
_TICKS_BEFORE_FILING = 3
# A file that could not be written is tried again after this many more.
_TICKS_BEFORE_RETRY = 10


class Health(NamedTuple):
    polled: datetime | None = None
    succeeded: datetime | None = None
    failures: tuple[str, ...] = ()
    # A poll gives each only once, and the GM may be away just then.
    warnings: tuple[str, ...] = ()
    # These are shown only while their cause lasts.
    reminders: tuple[str, ...] = ()
    unwritten: tuple[str, ...] = ()
    # When the poll began that the board has left unanswered for too long.
    waiting_since: datetime | None = None

    @property
    def unread(self) -> bool:
        return bool(self.failures or self.waiting_since)


class _Poll(NamedTuple):
    began: datetime
    # By the monotonic clock.
    deadline: float
    found_news: Future[bool]


class DeskWatcher(Watcher):
    def __init__(
        self, config: Path, snapshots: Snapshots, tell: Callable[[Iterable[str]], None]
    ) -> None:
        super().__init__(config, tell)
        self._health = Health()
        self.page = PageKeeper(config)
        self._poll: _Poll | None = None
        self._snapshots, self._one_poll = snapshots, threading.Lock()
        self._synced: Synced | None = None
        self._filed: object = None
        self._unfiled_ticks = 0

    @property
    def health(self) -> Health:
        poll = self._poll
        if poll and not poll.found_news.done() and time.monotonic() >= poll.deadline:
            return self._health._replace(waiting_since=poll.began)
        return self._health

    def tick(self, time: datetime) -> None:
        if self._snapshots.has_game:
            super().tick(time)
            self._keep_files()
            self.page.tick()

    def _keep_files(self) -> None:
        # A game that cannot be opened is the poll's to report.
        with suppress(CannotRunError):
            with self._snapshots.current() as (_, snapshot):
                state = snapshot.version, self.health.failures
                self.note_game(snapshot.replay)
            self._unfiled_ticks = 0 if state == self._filed else self._unfiled_ticks + 1
            if self._unfiled_ticks > _TICKS_BEFORE_FILING:
                self._filed = state if self._file() else None
                self._unfiled_ticks = -_TICKS_BEFORE_RETRY if self._filed is None else 0

    def poll_when_due(self) -> bool:
        poll = self._begun()
        return self._awaited(poll) and poll.found_news.result()

    def check(self) -> None:
        """Poll out of turn. A failure, or a board that keeps us waiting, shows in `health`."""
        # A poll that is under way may have read the thread before the GM asked.
        if self._snapshots.has_game and (not self._poll or self._awaited(self._poll)):
            with suppress(CannotRunError):
                self.poll_when_due()

    def check_unless_down(self) -> None:
        """Before an entry, look at the thread as `rule` does, but wait on no board that is down."""
        if not self.health.unread:
            self.check()

    def await_first_poll(self) -> None:
        if self._snapshots.has_game and not self._health.polled:
            self._awaited(self._begun())

    def _awaited(self, poll: _Poll) -> bool:
        return bool(wait([poll.found_news], max(0, poll.deadline - time.monotonic())).done)

    def _begun(self) -> _Poll:
        """The poll under way, or a new one. It has a thread of its own, since a board may hang."""
        with self._one_poll:
            if not self._poll or self._poll.found_news.done():
                self._poll = _Poll(now(), time.monotonic() + PATIENCE_SECONDS, Future())
                threading.Thread(target=self._run, args=[self._poll], daemon=True).start()
            return self._poll

    def _run(self, poll: _Poll) -> None:
        try:
            if found := self.poll():
                self.note_news()
            poll.found_news.set_result(found)
        except Exception as error:
            self._health = self._health._replace(polled=now(), failures=(str(error),))
            poll.found_news.set_exception(error)

    def after_sync(self, session: Session) -> None:
        """Only notes the poll: the files are written from the desk's own snapshot."""
        self._synced = synced = session.synced
        succeeded = self._health.succeeded if synced.failures else now()
        failures = tuple(map(str, synced.failures))
        warnings = tuple(dict.fromkeys((*self._health.warnings, *synced.warnings)))[
            -_KEPT_WARNINGS:
        ]
        reminders = tuple(synced.reminders)
        self._health = Health(
            now(), succeeded, failures, warnings, reminders, self._health.unwritten
        )

        if session.rulebook.has_flags and session.is_live and _may_have_flags(session):
            # A replay just after a sync fetches them, here where a slow board holds up no click.
            session.replay()

    def _file(self) -> bool:
        """Whether every file was written."""
        self.page.is_due = True
        try:
            watch_files.write(self._snapshots, self._synced or Synced())
        except CannotRunError as error:
            if str(error) not in self._health.unwritten:
                self.tell([f"Error: {error}"])
            self._health = self._health._replace(unwritten=(str(error),))
            return False
        self._health = self._health._replace(unwritten=())
        return True


def _may_have_flags(session: Session) -> bool:
    new = (post for changes in session.synced.changes for post in changes.posts)
    retries = (one.fault and one.tries_left for one in flags.load(session.store))
    return any(post.files for post in new) or any(retries)
