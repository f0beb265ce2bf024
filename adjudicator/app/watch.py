"""`watch`: polling on a schedule, with the draft, the report and the page kept current in files."""

from __future__ import annotations

import signal
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta, tzinfo
from functools import partial
from pathlib import Path
from types import FrameType
from urllib.parse import urlsplit

from apscheduler.executors.debug import DebugExecutor
from apscheduler.jobstores.base import JobLookupError
from apscheduler.schedulers.blocking import BlockingScheduler

from adjudicator.app import outbox, players_page, verifying
from adjudicator.app.kept_game import KeptGame
from adjudicator.app.session import Session
from adjudicator.config import cron
from adjudicator.config.config_file import Config
from adjudicator.disk import files
from adjudicator.engine.game import GM
from adjudicator.engine.replay import Replay
from adjudicator.errors import CannotRunError
from adjudicator.fetch.http import is_loopback
from adjudicator.fetch.sources import is_url
from adjudicator.store import threads
from adjudicator.store.database import now
from parsers.boards import BOARDS

# For a file or a board on this machine, which nobody minds being asked often.
_LOCAL_SECONDS = 2
_UNKNOWN_BOARD_SECONDS = 30
_SLOWDOWN = 1.5


class _Stop(BaseException):
    """Raised by a signal wherever the poll is: an open transaction rolls back."""


class Watcher:
    def __init__(self, config: Path, tell: Callable[[Iterable[str]], None]) -> None:
        self._config, self.tell = config, tell
        self._pace, self._slowest = _UNKNOWN_BOARD_SECONDS, 600
        self._rest = 0.0
        self._awaits_player = self._failed = self._closed = False
        # What this poll and the one before it have had to say.
        self._said, self._said_before = set[str](), set[str]()
        self.due = self._ticked = now()
        self._schedule: tuple[str | None, tzinfo] | None = None
        self.report_due: datetime | None = None
        self._game = KeptGame()
        # The game and the failed fetches that the files now tell of.
        self._written: tuple[Replay | None, list[str]] = None, []
        # The game that the page shows, once it has the map of every turn.
        self._on_page: Replay | None = None

    def tick(self, time: datetime) -> None:
        """Poll if it is time by the wall clock, which unlike a timer runs on through sleep."""
        self._ticked = time
        if self._is_hurried and self._rest > self._pace:
            # A ruling has handed the move to a player during a long rest.
            self.due -= timedelta(seconds=self._rest - self._pace)
            self._rest = self._pace
        # The clock may also have been set back.
        if self.due <= time or self.due - time > timedelta(seconds=self._rest):
            try:
                busy = self.poll_when_due()
            except CannotRunError as error:
                self._say([f"Error: {error}"])
                busy, self._failed = False, True
            slower = min(self._rest * _SLOWDOWN, self._slowest)
            self._rest = self._pace if busy or self._is_hurried else max(self._pace, slower)
            if self.report_due:
                # A report is made from a fresh poll, but the board's pace comes first.
                wait = (self.report_due - max(time, now())).total_seconds()
                self._rest = max(self._pace, min(self._rest, wait))
            self.due = max(time, now()) + timedelta(seconds=self._rest)

    def note_news(self) -> None:
        """A poll out of turn has found posts, so the thread is not quiet."""
        self._rest = self._pace
        self.due = min(self.due, now() + timedelta(seconds=self._pace))

    @property
    def _is_hurried(self) -> bool:
        """A roll that is deleted between two polls is never seen. A failing board is spared."""
        return self._awaits_player and not (self._failed or self._closed)

    def note_game(self, replay: Replay) -> None:
        self._awaits_player = replay.game.waiting().who != GM

    def poll_when_due(self) -> bool:
        return self.poll()

    def poll(self) -> bool:
        """Whether the threads had anything new. The config is read anew each time."""
        self._said_before, self._said = self._said, set()
        with Session.open(self._config) as session:
            synced = session.sync()
            self._failed, self._closed = bool(synced.failures), bool(threads.closed(session.store))
            self._pace, self._slowest = _pace(session), session.config.slowest_seconds
            troubles = *synced.warnings, *synced.reminders, *synced.failures
            self._say(f"Warning: {trouble}" for trouble in troubles)
            if any(synced.counts):
                self.tell([f"{now().astimezone():%H:%M:%S} {synced.summary()}"])
            try:
                files.each(lambda: self.after_sync(session), lambda: self._keep_schedule(session))
            except files.WriteError as error:
                # It is no fault of the board's, so the pace stays. The next poll writes it.
                self._say([f"Error: {error}"])
        return any(synced.counts)

    def _keep_schedule(self, session: Session) -> None:
        """Times that passed while the machine slept give one report, and not one each."""
        config, time = session.config, max(self._ticked, now())
        zone = config.options.timezone
        if self._schedule != (config.report_schedule, zone):
            self._schedule = config.report_schedule, zone
            self.report_due = _next_report(config, time)
        elif self.report_due and self.report_due <= time:
            folder, name = config.out / "reports", f"{time.astimezone(zone):%Y-%m-%d-%H%M}"
            outbox.write_report(folder, name, verifying.verify(session), session.catalogue)
            self.tell([f"Wrote the report {folder / name}.html"])
            self.report_due = _next_report(config, time)

    def _say(self, lines: Iterable[str]) -> None:
        """A trouble that lasts is told once."""
        fresh = set(lines) - self._said
        self._said |= fresh
        self.tell(sorted(fresh - self._said_before))

    def after_sync(self, session: Session) -> None:
        """Bring the files up to date, if anything has changed."""
        if not session.store.threads():
            return
        out, replay = session.config.out, self._game.current(session)
        self.note_game(replay)
        failures = list(map(str, session.synced.failures))
        is_new = replay is not self._written[0] or not (out / "draft-1.txt").exists()
        if is_new or failures != self._written[1] or replay is not self._on_page:
            checked, writes = verifying.verify(session, replay=replay), []
            if is_new:
                drafted = session.draft(replay)
                writes.append(partial(outbox.write_questions, out, drafted))
                writes.append(partial(outbox.write_draft, out, replay, drafted))
            writes.append(partial(outbox.write_report, out, "report", checked, session.catalogue))
            if replay is not self._on_page:
                writes.append(partial(self._write_page, session, replay, checked))
            self._written = None, []
            files.each(*writes)
        self._written = replay, failures

    def _write_page(self, session: Session, replay: Replay, checked: verifying.Report) -> None:
        if players_page.keep_current(session, replay, checked, self._config):
            self._on_page = replay


def _next_report(config: Config, after: datetime) -> datetime | None:
    expression = config.report_schedule
    return cron.following(expression, after, config.options.timezone) if expression else None


def _pace(session: Session) -> int:
    source, stored = session.config.threads[-1], session.store.threads()
    urls = [one for one in session.config.threads if is_url(one)]
    if all(is_loopback(urlsplit(url).hostname or "") for url in urls):
        return _LOCAL_SECONDS
    return (
        BOARDS[stored[-1]["board"]].poll_seconds
        if stored and is_url(source)
        else _UNKNOWN_BOARD_SECONDS
    )


def watch(config: Path, tell: Callable[[Iterable[str]], None]) -> None:
    """Poll until SIGINT or SIGTERM."""
    with Session.open(config) as session:
        tell(f"Warning: {warning}" for warning in session.sync(offline=True).warnings)
        tell([f"Watching. The draft and the report are in {session.config.out}. Ctrl+C stops."])
    watcher = Watcher(config, tell)
    faults: list[BaseException] = []
    # Polls run in the main thread, where a signal can break into a slow one.
    scheduler = BlockingScheduler(executors={"default": DebugExecutor()}, timezone=UTC)

    def tick() -> None:
        try:
            watcher.tick(now())
        except BaseException as fault:
            faults.append(fault)
        if faults:
            scheduler.shutdown(wait=False)

    def stop(number: int, frame: FrameType | None) -> None:
        faults.append(_Stop())
        raise faults[-1]

    scheduler.add_job(
        tick, "interval", seconds=1, coalesce=True, misfire_grace_time=None, next_run_time=now()
    )
    try:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, stop)
        scheduler.start()
    except (_Stop, JobLookupError):
        # After a shutdown from inside the job, the scheduler finds no job to reschedule.
        pass
    if faults and not isinstance(faults[0], _Stop):
        raise faults[0]
    tell(["Stopped."])
