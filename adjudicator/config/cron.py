"""Cron expressions, read as cron reads them. APScheduler's own would start the week on Monday."""

from __future__ import annotations

from datetime import UTC, datetime, tzinfo

_SHORTHANDS = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
}


def following(expression: str, after: datetime, zone: tzinfo) -> datetime:
    """The first time later than `after`. Raises ValueError, saying what is wrong."""
    from cronsim import CronSim, CronSimError

    expression = _SHORTHANDS.get(expression.strip(), expression)
    if len(expression.split()) != 5:
        raise ValueError("it needs five fields")
    try:
        times = CronSim(expression, after.astimezone(zone))
        # In the hour that the clocks repeat, a time may come out that has already passed.
        return next(time for one in times if (time := one.astimezone(UTC)) > after)
    except CronSimError as error:
        raise ValueError(str(error).lower()) from error
    except StopIteration:
        raise ValueError("that time never comes") from None
