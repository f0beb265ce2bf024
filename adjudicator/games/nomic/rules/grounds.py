"""When the GM may close (205), and when a Might ballot's voting has stopped (213)."""

from __future__ import annotations

from datetime import datetime

from adjudicator.games.nomic.state.position import Position
from adjudicator.kit import timers

WAITS = ("majority_hours", "timeout_hours")


def ground(position: Position) -> str | None:
    """The id of the first ground that holds."""
    turn, names = position.turn, position.names
    if not position.plays(turn.leader):
        return "217.leave"
    if turn.leader in turn.skipped:
        return "107.intervene"
    if turn.ballot:
        return "213.might" if ballot_over(position) else None
    if not position.runs(205):
        return None
    by_majority, outright = marks(position)
    if not duties(position) and not silent(position):
        return "205.all-done"
    if position.now >= outright:
        return "205.timeout"
    if turn.proposals and turn.leader in turn.asking:
        return "205.consent"
    enough = len(turn.asking) > len(names) * position.share(205, "majority_share")
    return "205.majority" if enough and position.now >= by_majority else None


def marks(position: Position) -> list[datetime]:
    opened = position.turn.opened or position.now
    return [timers.after(opened, position.param(205, wait)) for wait in WAITS]


def duties(position: Position) -> list[str]:
    """What the leader still owes."""
    turn = position.turn
    if turn.ballot or not position.runs(202):
        return []
    few = len(turn.proposals) < position.param(202, "min_proposals") and position.in_force(102)
    return [*(["proposal"] if few else []), *(["roll"] if turn.income is None else [])]


def silent(position: Position) -> list[str]:
    """Who has yet to vote on some proposal. A secret."""
    turn = position.turn
    return [
        name
        for name in position.names
        if name != turn.leader and name not in turn.skipped
        if any(name not in proposal.votes for proposal in turn.proposals.values())
    ]


def ballot_over(position: Position) -> bool:
    ends = position.turn.voting_ends
    return not silent(position) or (ends is not None and position.now >= ends)
