"""The one gate from the position to the public view."""

from __future__ import annotations

import re
from collections.abc import Iterator

from adjudicator.engine import hidden
from adjudicator.games.nomic.orders import abilities, rolls
from adjudicator.games.nomic.output.view import Ballot, View
from adjudicator.games.nomic.rules import closing, grounds, roster
from adjudicator.games.nomic.rules.house import NomicWorld
from adjudicator.games.nomic.state import book
from adjudicator.games.nomic.state.context import NomicContext
from adjudicator.games.nomic.state.position import Cast
from adjudicator.kit import timers
from adjudicator.kit.house import standings
from adjudicator.text.phrases import Phrase, say


def view(context: NomicContext) -> View:
    position, turn = context.position, context.turn
    hours, marks, later = [], [], position.seated(position.seating)
    if turn.voting_ends and turn.opened:
        hours, marks = (
            [int((turn.voting_ends - turn.opened).total_seconds()) // 3600],
            [turn.voting_ends],
        )
    elif position.number and position.runs(205) and position.clock:
        hours, marks = (
            [position.param(205, wait) for wait in grounds.WAITS],
            grounds.marks(position),
        )
    return View(
        seed_hash=hidden.commitment(context.court.seed),
        turn=position.number,
        cycle=position.cycle,
        title=context.title,
        leader=turn.leader,
        might_ballot=turn.ballot,
        lineup=position.lineup,
        later_lineup=later if position.seating and later != position.lineup else [],
        scores=closing.scores(position),
        ballots=[
            Ballot(slot, one.outcome.label, one.change.told)
            for slot, one in sorted(turn.proposals.items())
            if one.change.told
        ],
        hours=hours,
        marks=[timers.shown(mark, context.court.zone) for mark in marks],
        awaited=list(_awaited(context)),
        clocks=list(_clocks(context)),
        news=turn.news,
        last=position.last,
        over=position.over,
        winners=position.winners,
        held=standings.held(NomicWorld(context)),
    )


def mechanics(context: NomicContext) -> dict[int, Phrase]:
    world, rules = NomicWorld(context), context.position.book
    told = {number: standings.told(world, number) for number in world.programs()}
    return {n: one for n, one in told.items() if book.catalogue().text(one) != rules[n].wording()}


def announcement(cast: Cast) -> Phrase:
    """A ruling, so the nick goes without marks that would end the sentence."""
    nick = " ".join(re.findall(r"[^\W_]+", cast.player))
    result = abilities.outcome(cast.effect)
    return say("ability.result", what=say(f"ability.{cast.ability}"), who=nick, result=result)


def _awaited(context: NomicContext) -> Iterator[Phrase]:
    """Never who has yet to vote."""
    position, turn = context.position, context.turn
    if position.over:
        if choosers := roster.choosers(position):
            yield say("awaited.winners", players=choosers)
        return
    if not position.number or position.survivor_due or not position.plays(turn.leader):
        return
    for duty in grounds.duties(position):
        yield say(f"awaited.{duty}", who=turn.leader, dice=str(rolls.income_dice(position)))
    for fight in turn.duels:
        late = (name for name in fight.fighters if name not in fight.rolls)
        die = str(rolls.duel_die(position))
        yield from (say("awaited.roll", who=name, dice=die) for name in late)
    for cast in turn.casts:
        if cast.effect == "might" and cast not in turn.mights and position.plays(cast.player):
            yield say("awaited.might", who=cast.player)
    if turn.proposals:
        yield say("awaited.votes")


def _clocks(context: NomicContext) -> Iterator[Phrase]:
    position, zone = context.position, context.court.zone
    if position.end_vote:
        yield say("clock.end_vote", due=timers.shown(position.end_vote.due, zone))
    for one in position.applications:
        yield say("clock.application", who=one.name, due=timers.shown(one.due, zone))
    if position.survivor_due:
        yield say(
            "clock.survivor", who=position.names, due=timers.shown(position.survivor_due, zone)
        )
