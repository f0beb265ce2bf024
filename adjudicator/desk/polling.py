"""`watch` beside the desk: the same polls and files, from the clerk's replay."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from adjudicator.core.errors import CannotRunError
from adjudicator.desk.clerk import Clerk
from adjudicator.intake.store import now
from adjudicator.intake.sync import Synced
from adjudicator.outputs import picture
from adjudicator.session import Session
from adjudicator.watch import Watcher

_KEPT_WARNINGS = 5


class Health(NamedTuple):
    polled: datetime | None = None
    succeeded: datetime | None = None
    failures: tuple[str, ...] = ()
    # A poll gives each only once, and the GM may be away just then.
    warnings: tuple[str, ...] = ()


class DeskWatcher(Watcher):
    def __init__(self, config: Path, clerk: Clerk, tell: Callable[[Iterable[str]], None]) -> None:
        super().__init__(config, tell)
        self.health = Health()
        self.has_polled = threading.Event()
        self._clerk, self._one_poll = clerk, threading.RLock()
        self._written: object = None

    def poll(self) -> bool:
        with self._one_poll:
            try:
                busy = super().poll()
                if self._written is None:
                    # With no post stored there is no `_write`, and only what was said tells why.
                    said = sorted(line.removeprefix("Warning: ") for line in self._said)
                    self.health = self.health._replace(polled=now(), failures=tuple(said))
                return busy
            except CannotRunError as error:
                self.health = self.health._replace(polled=now(), failures=(str(error),))
                raise
            finally:
                self.has_polled.set()

    def check(self) -> None:
        """Poll out of turn. A failure shows in `health`."""
        with suppress(CannotRunError):
            self.poll()

    def hurry(self) -> None:
        self.due = now()

    def _write(self, session: Session) -> None:
        self._note(session.synced)
        with self._clerk.sitting() as (_, sitting):
            svg = sitting.picture
        if svg:
            # Slow, and remembered: drawn here, it keeps no request waiting for the clerk.
            picture.png(svg)
        with self._clerk.sitting() as (kept, sitting):
            if self._written != (state := (sitting.version, self.health.failures)):
                kept.synced = session.synced
                super()._write(kept)
                self._written = state

    def _note(self, synced: Synced) -> None:
        warnings = tuple(dict.fromkeys((*self.health.warnings, *synced.warnings)))
        succeeded = self.health.succeeded if synced.failures else now()
        failures = tuple(map(str, synced.failures))
        self.health = Health(now(), succeeded, failures, warnings[-_KEPT_WARNINGS:])
