"""What a finding rests on, so that a reader can check it against the board."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from datetime import datetime, tzinfo
from itertools import takewhile

from adjudicator.engine.record import LoggedPost, Route
from adjudicator.engine.results import cited
from adjudicator.engine.verdicts import Outcome
from adjudicator.text.phrases import Catalogue, Phrase, Series, say
from parsers.post import Post

# Of a long post: how much is quoted, and how much of that comes before the point.
_MOST_QUOTED, _LEAD_IN = 500, 100


def audit(key: str, /, **values: object) -> Phrase:
    """A phrase of `audit.LANGUAGE.toml`, which only reports load."""
    return say(f"audit.{key}", **values)


def lines(phrases: Iterable[Phrase], catalogue: Catalogue) -> tuple[str, ...]:
    """With no line breaks, by which a post could pass for a finding."""
    return tuple(" ".join(catalogue.text(phrase).split()) for phrase in phrases)


def when(time: datetime, zone: tzinfo) -> str:
    try:
        time = time.astimezone(zone)
    except OverflowError:
        return time.isoformat()
    return f"{time:%d.%m.%Y %H:%M %Z}"


def of_post(entry: LoggedPost, zone: tzinfo, *, private: bool) -> Iterator[Phrase]:
    post = entry.post
    if entry.route is Route.THREAD:
        name, trip = _excerpt(post.name, 0), post.trip or say("none")
        yield audit("signed", time=when(post.time, zone), name=name, trip=trip)
        if edited := entry.edited:
            pairs = zip(post.text, edited.text, strict=False)
            differs = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
            yield from _copy("first", post, differs)
            yield from _copy("now", edited, differs)
        else:
            point = post.imitated_roll or next(iter(post.bold), "")
            yield from _copy("text", post, post.text.find(point[:20]))
    if private and post.private:
        yield audit("private", text=_excerpt(post.private, 0))


def of_order(outcome: Outcome) -> list[Phrase]:
    return [
        *([audit("reading", reading=outcome.reading)] if outcome.reading else []),
        *(cited(step) for step in outcome.steps if not step.warning),
        *(audit("suggestion", reading=one) for one in outcome.suggestions),
    ]


def _copy(key: str, post: Post, point: int) -> Iterator[Phrase]:
    yield audit(key, text=_excerpt(post.text, point))
    rolls = [
        f"{roll.dice} = {' '.join(map(str, roll.faces or [roll.total]))}" for roll in post.rolls
    ]
    if rolls:
        yield audit("rolls", rolls=Series("; ", rolls))


def _excerpt(text: str, point: int) -> str:
    start = max(0, min(point - _LEAD_IN, len(text) - _MOST_QUOTED))
    end = start + _MOST_QUOTED
    return "…" * bool(start) + text[start:end].strip() + "…" * (end < len(text))
