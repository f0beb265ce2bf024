"""A game that has stood still for too long."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import timedelta
from typing import Protocol, runtime_checkable

from adjudicator.core.game import GM
from adjudicator.core.phrases import Phrase, Series, say
from adjudicator.core.record import Route
from adjudicator.core.replay import Replay
from adjudicator.core.verdicts import Status
from adjudicator.outputs import evidence
from adjudicator.outputs.evidence import audit
from adjudicator.outputs.report import Finding

_HOUR = timedelta(hours=1)


@runtime_checkable
class NamesTheAwaited(Protocol):
    """Without this a game's report names nobody: whom it awaits may be a secret."""

    def openly_awaited(self) -> Sequence[Phrase]:
        """As the thread may know it. Empty while no move is owed."""


def findings(replay: Replay, hours: int, *, private: bool) -> list[Finding]:
    """The clock runs from the last public move: a secret order must not show by stopping it."""
    game, record = replay.game, replay.record
    posts = [one for one in replay.messages.values() if one.route is Route.THREAD]
    if not hours or not posts:
        return []
    moves = [
        replay.messages[label]
        for label, verdict in replay.verdicts.items()
        if label == record.start_after
        or any(one.status is Status.ACCEPTED for one in verdict.public().outcomes)
    ]
    last = max(reversed(moves), key=lambda one: one.time, default=posts[0])
    now = record.until or max(post.time for post in posts)
    if (now - last.time) / _HOUR <= hours or not (awaited := _awaited(replay)):
        return []
    since = evidence.when(last.time, record.zone)
    message = audit("overdue", hours=hours, since=since, awaited=Series("; ", awaited))
    until = evidence.when(now, record.zone)
    grounds = [audit("silence", until=until, hours=(now - last.time) // _HOUR)]
    if private:
        who, what = game.waiting()
        grounds.append(audit("awaited_secretly", who=say("gm") if who == GM else who, what=what))
    # A ruling's number would count the secret ones too.
    post = next((one for one in reversed(posts) if one.place <= last.place), posts[0])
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
