"""What the game remembers just after a close, and a saved position leaves out."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from msgspec import Struct

from adjudicator.engine import stored
from adjudicator.engine.court import Court, OutcomeName
from adjudicator.engine.history import Checkpoint
from adjudicator.engine.record import Json
from adjudicator.games.nomic.output.view import Summary
from adjudicator.games.nomic.state import saved
from adjudicator.games.nomic.state.position import (
    Application,
    Cast,
    EndVote,
    Entry,
    Position,
    Turn,
    Unsettled,
)
from adjudicator.text.phrases import Phrase


class _Closed(Struct):
    """The turn that has just closed, as far as notes and late orders need it."""

    summary: Summary
    leader: str
    place: int
    casts: tuple[Cast, ...]
    ledger: tuple[Entry, ...]


class _Rest(Struct, omit_defaults=True):
    clock: datetime | None
    last_post: str | None
    leader: str
    settings: Mapping[str, Json]
    next_settings: Mapping[str, Json] | None
    applications: tuple[Application, ...]
    promised_roles: Mapping[str, str]
    end_vote: EndVote | None
    survivor_due: datetime | None
    checks: tuple[Phrase, ...]
    unsettled: list[tuple[OutcomeName, int | None, bool]]
    unanswered: tuple[int, ...]
    # Of the turn that has just opened.
    news: tuple[Phrase, ...] = ()
    ledger: tuple[Entry, ...] = ()
    opening: Mapping[str, int] = {}
    closed: _Closed | None = None


def dump(court: Court, position: Position, *, open_only: bool) -> Json:
    rest = _Rest(
        position.clock,
        position.last_post,
        position.leader,
        position.settings,
        position.next_settings,
        position.applications,
        position.promised_roles,
        position.end_vote,
        position.survivor_due,
        position.checks,
        [(court.name_of(one.outcome), one.rule, one.routine) for one in position.unsettled],
        position.unanswered,
    )
    if open_only:
        rest.leader = ""
        return stored.as_json(rest)
    rest.news, rest.ledger = position.turn.news, position.turn.ledger
    rest.opening = {name: player.opening for name, player in position.players.items()}
    if position.last and (last := position.last_turn):
        rest.closed = _Closed(position.last, last.leader, last.place, last.casts, last.ledger)
    return stored.as_json(rest)


def load(court: Court, checkpoint: Checkpoint) -> Position:
    rest = checkpoint.rest_as(_Rest)
    position, closed = saved.load(checkpoint.settled_position(), rest.settings), rest.closed
    return replace(
        position,
        players={
            name: replace(player, opening=rest.opening.get(name, player.opening))
            for name, player in position.players.items()
        },
        turn=replace(position.turn, place=checkpoint.place, news=rest.news, ledger=rest.ledger),
        clock=rest.clock,
        last_post=rest.last_post,
        leader=rest.leader or position.leader,
        next_settings=rest.next_settings,
        applications=rest.applications,
        promised_roles=rest.promised_roles,
        end_vote=rest.end_vote,
        survivor_due=rest.survivor_due,
        checks=rest.checks,
        unsettled=tuple(Unsettled(court.outcome(one[0]), *one[1:]) for one in rest.unsettled),
        unanswered=rest.unanswered,
        last=closed.summary if closed else None,
        last_turn=Turn(closed.leader, None, closed.place, casts=closed.casts, ledger=closed.ledger)
        if closed
        else None,
    )
