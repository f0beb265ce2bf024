"""A game that has stood still for too long."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Protocol, runtime_checkable

from adjudicator.engine.game import GM
from adjudicator.engine.record import LoggedPost, Route
from adjudicator.engine.replay import Replay
from adjudicator.engine.verdicts import Status
from adjudicator.outputs import evidence
from adjudicator.outputs.evidence import audit
from adjudicator.outputs.report import Finding
from adjudicator.text.phrases import Phrase, Series, say

_HOUR = timedelta(hours=1)


@runtime_checkable
class NamesTheAwaited(Protocol):
    """Without this a game's report names nobody: whom it awaits may be a secret."""

    def openly_awaited(self) -> Sequence[Phrase]:
        """As the thread may know it. Empty while no move is owed."""


def due(replay: Replay, hours: int) -> datetime | None:
    """When the game will have stood still for too long."""
    last = _last_move(replay)
    try:
        return last.post.time + hours * _HOUR if hours and last else None
    except OverflowError:
        return None


def _last_move(replay: Replay) -> LoggedPost | None:
    """The clock runs from the last public move: a secret order must not show by stopping it."""
    for entry in reversed(replay.ruling_index.posts_by_time()):
        outcomes = replay.verdicts[entry.label].public().outcomes
        accepted = any(one.status is Status.ACCEPTED for one in outcomes)
        if accepted or entry.label == replay.record.start_after:
            return entry
    return next(iter(replay.ruling_index.thread_posts()), None)


def findings(replay: Replay, hours: int, *, private: bool) -> list[Finding]:
    game, record, places = replay.game, replay.record, replay.ruling_index.places
    posts = replay.ruling_index.thread_posts()
    if not (hours and posts and (last := _last_move(replay))):
        return []
    latest = reversed(replay.ruling_index.posts_by_time())
    now = record.until or next(one.post.time for one in latest if one.route is Route.THREAD)
    if (now - last.post.time) / _HOUR <= hours or not (awaited := _awaited(replay)):
        return []
    since = evidence.when(last.post.time, record.zone)
    message = audit("overdue", hours=hours, since=since, awaited=Series("; ", awaited))
    until = evidence.when(now, record.zone)
    grounds = [audit("silence", until=until, hours=(now - last.post.time) // _HOUR)]
    if private:
        who, what = game.waiting()
        grounds.append(audit("awaited_secretly", who=say("gm") if who == GM else who, what=what))
    # A ruling's number would count the secret ones too.
    post = next(
        (one for one in reversed(posts) if places[one.label] <= places[last.label]), posts[0]
    )
    catalogue = replay.catalogue
    return [
        Finding("overdue", post.label, catalogue.text(message), evidence.lines(grounds, catalogue))
    ]


def _awaited(replay: Replay) -> Sequence[Phrase]:
    game = replay.game
    if isinstance(game, NamesTheAwaited):
        return game.openly_awaited()
    ended = game.waiting().what == "nothing" or game.position().get("over")
    return [] if ended or not game.players() else [audit("somebody")]
