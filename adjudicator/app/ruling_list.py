"""The rulings of a game as `rule --list` numbers them, and the posts that they are about."""

from __future__ import annotations

from collections.abc import Iterator

from adjudicator.engine.record import Route
from adjudicator.engine.replay import Replay
from adjudicator.engine.statements import abridged
from adjudicator.text.phrases import PostLink, say


def named_posts(replay: Replay, label: str) -> Iterator[str]:
    """The posts that the rulings in that entry are about."""
    index = replay.ruling_index
    for statement in index.spoken.get(label, ()):
        posts = index.targets(statement, index.post(label)) if statement.kind else None
        yield from (post for post in posts or () if post in replay.verdicts)


def lines(replay: Replay, only: str | None = None) -> list[str]:
    """`only` is the one entry whose rulings are wanted."""
    found = []
    for number, ruling in enumerate(replay.rulings, 1):
        if only in (None, ruling.label):
            entry, outcome = replay.ruling_index.post(ruling.label), replay.outcome_of(ruling)
            listed = say(
                "off_thread.listed",
                number=number,
                post=PostLink(entry.label) if entry.route is Route.THREAD else entry.label,
                words=abridged(ruling.words),
                status=say(
                    f"status.{outcome.status}" if outcome else "off_thread.status_withdrawn"
                ),
                why=say("off_thread.why", text=entry.why) if entry.why else "",
            )
            found.append(listed)
    return [replay.catalogue.text(line) for line in found]
