"""Post times as pages print them."""

from __future__ import annotations

import re
from datetime import datetime, tzinfo

from parsers.board import UnreadableError

_MONTHS = {
    name: number
    for names in (
        "янв фев мар апр май июн июл авг сен окт ноя дек",
        "jan feb mar apr may jun jul aug sep oct nov dec",
    )
    for number, name in enumerate(names.split(), 1)
} | {"мая": 5}
_CLOCK = r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d))?"
_FORMS = [
    re.compile(form + _CLOCK)
    for form in (
        r"(?P<year>\d{4}) (?P<month>[^\W\d]{3})\w* (?P<day>\d\d?) ",
        r"(?P<day>\d\d?) (?P<month>[^\W\d]{3})\w* (?P<year>\d{4}),? ",
        r"(?P<day>\d\d)/(?P<month>\d\d)/(?P<year>\d\d) \w+ ",
        r"(?P<year>\d\d)/(?P<month>\d\d)/(?P<day>\d\d)\(\w+\)",
        r"(?P<day>\d\d?)\.(?P<month>\d\d)\.(?P<year>\d{4}),? ",
        r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)[ T]",
    )
]


def read_time(text: str, zone: tzinfo) -> datetime:
    for form in _FORMS:
        if found := form.search(text):
            name = found["month"].lower()
            month = int(name) if name.isdigit() else _MONTHS.get(name, 0)
            year, day, hour, minute, second = (
                int(found[part] or 0) for part in ("year", "day", "hour", "minute", "second")
            )
            year += 2000 if year < 100 else 0
            return datetime(year, month, day, hour, minute, second, tzinfo=zone)
    raise UnreadableError(f"its time {text!r:.60} is in no known form")
