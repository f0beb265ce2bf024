"""Post times as pages print them."""

from __future__ import annotations

import re
import tomllib
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from pathlib import Path
from typing import Any

from parsers.board import UnreadableError

# An imageboard's page has thousands of times in one fixed form, and these skip the library.
_FIXED_FORMS = [
    re.compile(rf"(?:\w+ )?{day}(?P<hour>\d\d):(?P<minute>\d\d):(?P<second>\d\d)")
    for day in (
        r"(?P<year>\d{4}) (?P<month>[^\W\d]{3}) (?P<day>\d\d?) ",
        r"(?P<day>\d\d?) (?P<month>[^\W\d]{3}) (?P<year>\d{4}) ",
        r"(?P<day>\d\d)/(?P<month>\d\d)/(?P<year>\d\d) \w+ ",
    )
]
_CLOCK = re.compile(r"(?<![\d:])\d\d?:\d\d(?::\d\d)?(?P<half> ?[ap]\.?m\b)?", re.IGNORECASE)
_DIGITS = re.compile(
    r"(?<![\d:.])(?P<first>\d{1,4})(?P<sign>[-./])\d\d?(?P=sign)\d{1,4}(?P<weekday>\(\w+\))?"
)


@cache
def _words() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


@cache
def _months() -> dict[str, int]:
    names = enumerate(_words()["months"], 1)
    return {name: number for number, spellings in names for name in spellings.split()}


def _says(word: str, text: str) -> bool:
    return bool(re.search(rf"\b(?:{_words()[word]})\b", text, re.IGNORECASE))


def read_time(
    text: str, zone: tzinfo, *, day_first: bool | None = None, now: datetime | None = None
) -> datetime:
    """The time that stands somewhere in `text`. `now` is when the page was served."""
    try:
        time = _fixed(text) or _dated(text, day_first)
        if not time and now:
            time = _relative(text, now.astimezone(zone))
    except (ValueError, OverflowError):
        time = None
    if not time:
        raise UnreadableError(f"its time {text!r:.60} is in no known form")
    return time.replace(tzinfo=zone)


def is_relative(text: str) -> bool:
    return any(_says(word, text) for word in ("today", "yesterday", "ago", "just_now"))


def stated_zone(text: str) -> tzinfo | None:
    """The zone that a forum names in words like "All times are GMT +3"."""
    words = _words()
    found = re.search(
        rf"(?:{words['zone']}) (?:UTC|GMT)(?: ?(?P<sign>[-+−]) ?(?P<hours>[01]?\d(?:\.\d+)?)"
        rf"(?::(?P<minutes>\d\d))?)?(?P<summer>[\w ]{{0,9}}\[ ?(?:{words['summer']}))?",
        text,
        re.IGNORECASE,
    )
    if not found:
        return None
    offset = timedelta(hours=float(found["hours"] or 0), minutes=int(found["minutes"] or 0))
    summer = timedelta(hours=bool(found["summer"]))
    return timezone((offset if found["sign"] == "+" else -offset) + summer)


def _fixed(text: str) -> datetime | None:
    for form in _FIXED_FORMS:
        if found := form.fullmatch(text):
            name = found["month"].lower()
            month = int(name) if name.isdigit() else _months().get(name, 0)
            parts = found.group("year", "day", "hour", "minute", "second")
            year, day, hour, minute, second = map(int, parts)
            return datetime(year + 2000 * (year < 100), month, day, hour, minute, second)
    return None


@cache
def _named_day() -> re.Pattern[str]:
    month, day = rf"({'|'.join(_months())})[^\W\d]*\.?", r"\d\d?(?:st|nd|rd|th)?"
    forms = (
        rf"{day}[ -]{month},?[ -](?:\d{{4}}|\d\d(?![\d:]))",
        rf"{month} {day},? \d{{4}}",
        rf"\d{{4}} {month} {day}(?![\d:])",
    )
    return re.compile(rf"(?<![\w:])(?:{'|'.join(forms)})", re.IGNORECASE)


def _dated(text: str, day_first: bool | None) -> datetime | None:
    """The day and the clock are cut out first: the library would take a name's digits for them."""
    if not (clock := _CLOCK.search(text)):
        return None
    year_first = False
    if named := _named_day().search(text):
        name = next(filter(None, named.groups()))
        english = _words()["months"][_months()[name.lower()] - 1].split()[0]
        day, day_first = re.sub(rf"{name}[^\W\d]*\.?", english, named[0]), True
    elif digits := _DIGITS.search(text):
        day = digits[0].partition("(")[0]
        year_first = len(digits["first"]) == 4 or bool(digits["weekday"])
        if day_first is None:
            day_first = digits["sign"] == "." or (digits["sign"] == "/" and not clock["half"])
    else:
        return None
    return _parse(f"{day} {clock[0]}", dayfirst=day_first and not year_first, yearfirst=year_first)


def _relative(text: str, now: datetime) -> datetime | None:
    if _says("just_now", text):
        return now
    if clock := _CLOCK.search(text):
        days = 1 if _says("yesterday", text) else 0 if _says("today", text) else None
        return None if days is None else _parse(f"{now - timedelta(days):%Y-%m-%d} {clock[0]}")
    for unit in ("minutes", "hours"):
        ago = rf"(\d+) (?:{_words()[unit]})\w* (?:{_words()['ago']})"
        if found := re.search(ago, text, re.IGNORECASE):
            return now - timedelta(**{unit: int(found[1])})
    return None


def _parse(text: str, **order: Any) -> datetime:
    from dateutil.parser import parse

    time: datetime = parse(text, **order)
    return time
