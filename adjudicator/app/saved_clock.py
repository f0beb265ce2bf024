"""The clock of a game that is read from a saved page. It stands at the last post until moved."""

from __future__ import annotations

from datetime import datetime, timedelta

from adjudicator.errors import CannotRunError
from adjudicator.store import log
from adjudicator.store.database import Store, now

_NOTE = "clock moved to"
# A mistyped year would run every timer out; a wrong zone should not be refused.
SLACK = timedelta(days=1)


def last_post_time(store: Store) -> datetime:
    thread = store.threads()[-1]["number"]
    return log.decode(store.first_copy(thread, store.last_post(thread))).time


def moved_to(store: Store) -> datetime | None:
    """None once a later post has overtaken it."""
    time = datetime.fromisoformat(note) if (note := store.note(_NOTE)) else None
    return time if time and time > last_post_time(store) else None


def move(store: Store, time: datetime | None) -> None:
    """None puts it back at the last post."""
    last = last_post_time(store)
    if time and not last.replace(second=0) <= time <= max(now(), last) + SLACK:
        raise CannotRunError("The clock must stand between the last post and today.")
    store.set_note(_NOTE, time.isoformat() if time else "")
