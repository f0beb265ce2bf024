"""The moment that an order names, in the board's zone."""

from __future__ import annotations

from datetime import UTC, date, datetime, time, timedelta

from adjudicator.engine.court import Question
from adjudicator.games.ravnica.state.context import RavnicaMove

_MOST_HOURS = 24 * 365


def named(move: RavnicaMove) -> datetime:
    """«Завтра в 20:00», «3.03 в 20:00», «3 марта в 20:00», «через 14 часов», or the next 18:00."""
    try:
        return _named(move).astimezone(UTC).astimezone(move.now.tzinfo)
    except (ValueError, OverflowError):
        raise Question("war.schedule", "ask_gm.time") from None


def _named(move: RavnicaMove) -> datetime:
    clock, number, month = move.one("clock"), move.one("number"), move.one("month")
    if number and move.deed.has("hours") and "via" in move.deed.each("number")[0].roles:
        if clock or not 0 < int(number) <= _MOST_HOURS:
            raise ValueError(number)
        return move.now + timedelta(hours=int(number))
    if not clock or bool(number) != bool(month):
        raise ValueError(clock)
    now = move.now.astimezone(move.court.zone)
    hour = time.fromisoformat(clock.zfill(5)).replace(tzinfo=now.tzinfo)
    written = f"{number}.{month}" if month else move.one("fraction")
    if written:
        day, month_number = map(int, written.split("."))
        # In December, «3.01» is next year's.
        year = now.year + (now.month - month_number > 6)
        return datetime.combine(date(year, month_number, day), hour)
    today = datetime.combine(now.date(), hour)
    return today + timedelta(days=int(move.one("day") or today <= now))
