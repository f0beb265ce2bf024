"""All that an order can change, in a shape that is the same for every wording of that order."""

from __future__ import annotations

from adjudicator.games.nomic.state.position import Position, Proposal


def of(position: Position) -> dict[str, object]:
    turn, ending = position.turn, position.end_vote
    return {
        "players": {name: (one.points, one.out) for name, one in position.players.items()},
        "proposals": {slot: _proposal(one) for slot, one in turn.proposals.items()},
        "votes": {slot: dict(one.votes) for slot, one in turn.proposals.items()},
        "mights": [_proposal(one) for one in (*turn.mights.values(), *turn.queue)],
        "income": turn.income,
        "conversions": dict(turn.conversions),
        "strikes": {
            name: (one.kind, sorted(one.amounts.items())) for name, one in turn.strikes.items()
        },
        "duels": [(sorted(one.fighters), sorted(one.rolls.items())) for one in turn.duels],
        # What was named, and never whether it was right: that is another player's secret.
        "picks": [(one.player, one.target) for one in turn.picks],
        "guesses": [(one.player, one.target, one.role) for one in turn.guesses],
        "casts": sorted((one.player, one.ability) for one in turn.casts),
        "asking": sorted(turn.asking),
        "formation": position.formation,
        "applications": [(one.name, one.points, one.authority) for one in position.applications],
        "end vote": ending and sorted(ending.votes.items()),
        "end": (position.over, sorted(position.winners)),
    }


def _proposal(proposal: Proposal) -> tuple[object, ...]:
    change = proposal.change
    text = (change.text, change.rewrites) if change.has_text else ()
    numbers = sorted(change.numbers.items())
    return change.kind, change.rule, text, numbers, change.immutable, sorted(change.shifts)
