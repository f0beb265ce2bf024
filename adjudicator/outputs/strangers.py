"""A wipe: more posts by people who do not play than are worth a line each."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from adjudicator.engine.record import post_number
from adjudicator.engine.replay import Replay
from adjudicator.engine.verdicts import Verdict
from adjudicator.outputs.told import PLAIN
from adjudicator.text.phrases import Phrase, PostLink, named_posts, say

_MOST_POSTS, _MOST_ORDERS = 3, 12


def crowd(replay: Replay, verdicts: Iterable[Verdict]) -> list[Verdict]:
    """The strangers among these, if they are many. A few that may be a newcomer's or a
    forgetful player's stay apart from the rest.
    """
    found = [one for one in verdicts if one.by_stranger]
    if _are_few(found):
        return []
    claiming = [one for one in found if _may_be_a_players(replay, one)]
    signed = [one for one in found if one in claiming or replay.messages[one.label].post.trip]
    apart = next(filter(_are_few, (signed, claiming)), [])
    return [one for one in found if one not in apart]


def _are_few(verdicts: Sequence[Verdict]) -> bool:
    orders = sum(len(one.outcomes) for one in verdicts)
    return len(verdicts) <= _MOST_POSTS and orders <= _MOST_ORDERS


def _may_be_a_players(replay: Replay, verdict: Verdict) -> bool:
    claims = any(step.warning == "impostor" for step in verdict.remarks)
    return claims or any(replay.messages[verdict.label].letters)


def subject(verdict: Verdict) -> str:
    """Under which the thread is known to have been told of it as one of a crowd."""
    return f"{PLAIN}stranger {verdict.label}"


def told(key: str, labels: Sequence[str]) -> Phrase:
    ends = {"first": PostLink(labels[0]), "last": post_number(labels[-1])}
    return say(f"strangers.{key}", posts=named_posts(labels), n=len(labels), **ends)
