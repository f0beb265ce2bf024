"""The position and a verdict per post, for the GM."""

from __future__ import annotations

from typing import Any

from adjudicator.engine import admission
from adjudicator.engine.replay import Replay
from adjudicator.engine.verdicts import Verdict
from adjudicator.text.phrases import PostLink, say


def position(replay: Replay) -> dict[str, Any]:
    """The game's, with what the GM's common rulings have added to it."""
    taught = replay.glossary.added_to(replay.game.position())
    return admission.added_to(taught, replay.court.most_players)


def as_json(replay: Replay) -> dict[str, Any]:
    return position(replay) | {
        "waiting": replay.game.waiting()._asdict(),
        "verdicts": {label: verdict.summary() for label, verdict in replay.verdicts.items()},
    }


def text(replay: Replay) -> list[str]:
    verdicts = [
        say(
            "state.verdict",
            post=PostLink(verdict.label),
            who=verdict.author,
            status=say(f"status.{verdict.status}"),
            rules=_cited(verdict),
        )
        for verdict in replay.verdicts.values()
    ]
    lines = [say("state.verdicts"), *verdicts, "", *replay.game.standings()]
    return [replay.catalogue.text(line) for line in lines]


def _cited(verdict: Verdict) -> str:
    summary = verdict.summary()
    names = [*summary["rules"], *summary["warnings"]]
    return f" ({', '.join(names)})" if names else ""
