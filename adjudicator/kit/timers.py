"""Deadlines. Time comes from posts, never from a clock."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta, tzinfo
from typing import NamedTuple


class Timer(NamedTuple):
    due: datetime
    ring: Callable[[], object]


def after(start: datetime, hours: int) -> datetime:
    """The end of a window, which is the first moment outside it."""
    return start + timedelta(hours=hours)


def run(
    running: Callable[[], Iterable[Timer]],
    until: datetime,
    set_clock: Callable[[datetime], object] | None = None,
) -> None:
    """Ring what is due, earliest first. A timer must stop itself, and may start or stop others."""
    while due := [timer for timer in running() if timer.due <= until]:
        first = min(due, key=lambda timer: timer.due)
        if set_clock:
            set_clock(first.due)
        first.ring()


def shown(time: datetime, zone: tzinfo) -> str:
    local = time.astimezone(zone)
    return f"{local:%d.%m %H:%M} UTC{local.isoformat(timespec='seconds')[19:].removesuffix(':00')}"
