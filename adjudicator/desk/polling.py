"""`watch` beside the desk: the same polls and files, and how the last poll went."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from adjudicator.app.session import Session
from adjudicator.app.sync import Synced
from adjudicator.app.watch import Watcher
from adjudicator.desk import filing
from adjudicator.desk.snapshots import Snapshots
from adjudicator.errors import CannotRunError
from adjudicator.store.database import now

_KEPT_WARNINGS = 5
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


class DeskWatcher(Watcher):
    def __init__(
        self, config: Path, snapshots: Snapshots, tell: Callable[[Iterable[str]], None]
    ) -> None:
        super().__init__(config, tell)
        self.health = Health()
        self.has_polled = threading.Event()
        self._snapshots, self._one_poll = snapshots, threading.Lock()
        self._synced: Synced | None = None
        self._filed: object = None
        self._unfiled_ticks = 0

    def tick(self, time: datetime) -> None:
        super().tick(time)
        # A game that cannot be opened is the poll's to report.
        with suppress(CannotRunError):
            with self._snapshots.current() as (_, snapshot):
                state = snapshot.version, self.health.failures
                self.note_game(snapshot.replay)
            self._unfiled_ticks = 0 if state == self._filed else self._unfiled_ticks + 1
            if self._unfiled_ticks > _TICKS_BEFORE_FILING:
                self._filed = state if self._file() else None
                self._unfiled_ticks = -_TICKS_BEFORE_RETRY if self._filed is None else 0

    def poll(self) -> bool:
        with self._one_poll:
            try:
                return super().poll()
            except CannotRunError as error:
                self.health = self.health._replace(polled=now(), failures=(str(error),))
                raise
            finally:
                self.has_polled.set()

    def check(self) -> None:
        """Poll out of turn. A failure shows in `health`."""
        with suppress(CannotRunError):
            self.poll()

    def after_sync(self, session: Session) -> None:
        """Only notes the poll: the files are written from the desk's own snapshot."""
        self._synced = synced = session.synced
        succeeded = self.health.succeeded if synced.failures else now()
        failures = tuple(map(str, synced.failures))
        warnings = tuple(dict.fromkeys((*self.health.warnings, *synced.warnings)))[-_KEPT_WARNINGS:]
        reminders = tuple(synced.reminders)
        self.health = Health(now(), succeeded, failures, warnings, reminders, self.health.unwritten)

    def _file(self) -> bool:
        """Whether every file was written."""
        try:
            filing.write(self._snapshots, self._synced or Synced())
        except CannotRunError as error:
            if str(error) not in self.health.unwritten:
                self.tell([f"Error: {error}"])
            self.health = self.health._replace(unwritten=(str(error),))
            return False
        self.health = self.health._replace(unwritten=())
        return True
