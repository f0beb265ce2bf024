"""What commands that read a game do first."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from adjudicator.cli.terminal import tell
from adjudicator.errors import CannotRunError

if TYPE_CHECKING:
    from adjudicator.app.session import Session
    from adjudicator.fetch.network import Network
    from adjudicator.fetch.threads import Thread
    from parsers.options import Options


@contextmanager
def synced(
    config: Path, *, offline: bool, warn: bool = True, remind: bool = True
) -> Iterator[Session]:
    from adjudicator.app.session import Session

    with Session.open(config) as session:
        result = session.sync(offline=offline)
        tell(f"Warning: {warning}" for warning in result.warnings)
        if warn and session.store.threads():
            tell(f"Warning: {failure} Going on from what is stored." for failure in result.failures)
        yield session
        tell(f"Warning: {reminder}" for reminder in result.reminders if remind)


def thread(source: str, options: Options, network: Network) -> Thread:
    """For commands that need no game. Whatever could not be read is told."""
    from adjudicator.fetch.threads import read_thread

    read = read_thread(source, options, network)
    tell(f"Warning: {gap}" for gap in read.gaps)
    return read


def moment(session: Session, text: str | None) -> datetime | None:
    try:
        at = datetime.fromisoformat(text) if text else None
    except ValueError:
        raise CannotRunError(f"--at {text} is no time. Write it like 2026-03-01T12:00.") from None
    return at.replace(tzinfo=session.config.options.timezone) if at and not at.tzinfo else at
