"""Who is in the game, and the clocks that admit players or end the game."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import partial

from adjudicator.engine import statements
from adjudicator.games.nomic.reading import lexing
from adjudicator.games.nomic.rules import factions
from adjudicator.games.nomic.state.book import Shift
from adjudicator.games.nomic.state.context import NomicContext, signed, without
from adjudicator.games.nomic.state.position import Application, Player, Position
from adjudicator.kit import timers
from adjudicator.kit.house import parsing, words
from adjudicator.kit.house.state import happen
from adjudicator.kit.timers import Timer
from adjudicator.reading.tokens import spelling
from adjudicator.text import resources
from adjudicator.text.phrases import say

_NICK = re.compile(r"[^\W\d_][\w -]{1,29}")
# «Слава» and «Совет» are words that no order needs.
_IDLE_SENSES = {"chat", "role", "vague"}
_NOBODY = resources.table("adjudicator.games.nomic", "nicks.ru.toml")["nobody"]


def is_usable(nick: str) -> bool:
    """Whether other players' orders and the GM's rulings can name it without being misread."""
    terms = lexing.vocabulary().read(nick)
    return bool(
        _NICK.fullmatch(nick)
        and nick.casefold() not in _NOBODY
        and any({sense.kind for sense in term.senses} <= _IDLE_SENSES for term in terms)
        and not any(statement.kind for statement in statements.statements(nick))
    )


def admit(context: NomicContext, application: Application) -> None:
    position, (name, trip, points, authority, _) = context.position, application
    # The dead come back as someone new.
    kept = {old: one for old, one in position.players.items() if spelling(old) != spelling(name)}
    role = position.promised_roles.get(name)
    former = [one for one in position.players.values() if one.out and one.trip == trip]
    former += [one for old, one in position.players.items() if old not in kept]
    counters = _lasting(position, former[-1]) if former else {}
    player = Player(name, trip, points, authority, role, opening=points, counters=counters)
    happen(context, "join", player=name)
    context.set(position, players=kept | {name: player})
    context.put(position, "promised_roles", name, None)
    context.set(position, applications=tuple(a for a in position.applications if a != application))
    for other in position.players.values():
        context.set(other, solved=tuple(one for one in other.solved if one != name))
    if position.number:
        context.tell(say("news.admitted", who=name))
        factions.deal_one(context, player)
        factions.balance(context)
    watch_survivor(context)


def _lasting(position: Position, player: Player) -> dict[str, int]:
    """The counters that a house rule keeps for one who comes back."""
    programs = (parsing.parse(one.source) for one in position.house.rules.values())
    lasting = {key for one in programs for key, thing in one.things.items() if thing.lasting}
    return {name: n for name, n in player.counters.items() if words.key(name) in lasting}


def admit_due(context: NomicContext, until: datetime) -> None:
    for application in context.position.applications:
        if application.due <= until:
            admit(context, application)


def remove(context: NomicContext, name: str) -> None:
    """Pending orders by or at the player lapse and are refunded."""
    position, turn = context.position, context.turn
    context.set(position.players[name], out=True)
    happen(context, "leave", player=name)
    for pick in turn.picks:
        if pick.target == name:
            picker = position.players[pick.player]
            context.put(picker, "used", 220, picker.used.get(220, 1) - 1)
    strikes = {}
    for author, strike in without(turn.strikes, name).items():
        if amounts := without(strike.amounts, name):
            cost = strike.cost * sum(amounts.values()) // sum(strike.amounts.values())
            strikes[author] = strike._replace(amounts=amounts, cost=cost)
    for proposal in turn.proposals.values():
        context.put(proposal, "votes", name, None)
    context.set(
        turn,
        strikes=strikes,
        conversions=without(turn.conversions, name),
        duels=tuple(duel for duel in turn.duels if name not in duel.fighters),
        picks=tuple(bet for bet in turn.picks if name not in bet[:2]),
        guesses=tuple(bet for bet in turn.guesses if name not in bet[:2]),
        asking=tuple(one for one in turn.asking if one != name),
    )
    if name == turn.leader:
        context.set(turn, proposals={}, income=None, duels=())
    if position.number:
        factions.balance(context)
        count_end_vote(context)
        watch_survivor(context)


def shift(context: NomicContext, shifts: Iterable[Shift], rule: str) -> None:
    for name, points, authority, out, counter, amount in shifts:
        if context.position.plays(name):
            player = context.position.players[name]
            context.pay(name, points, rule)
            context.count(name, counter, amount, rule)
            if authority:
                context.set(player, authority=max(0, player.authority + authority))
                context.record(name, rule, say("shift.authority", who=name, n=signed(authority)))
            if out:
                remove(context, name)


def count_end_vote(context: NomicContext) -> None:
    """It passes early once everyone has said yes."""
    vote, names = context.position.end_vote, context.position.names
    if vote and names and all(vote.votes.get(name) for name in names):
        _close_end_vote(context)


def _close_end_vote(context: NomicContext) -> None:
    position, vote = context.position, context.position.end_vote
    assert vote
    context.set(position, end_vote=None)
    if all(vote.votes.get(name, True) for name in position.names):
        context.tell(say("news.ended_by_vote"))
        finish(context, ())
    else:
        context.tell(say("news.end_vote_failed"))


def choosers(position: Position) -> list[str]:
    """Who may name the winners: more than one is a tie."""
    ranks = {player.name: (player.authority, player.points) for player in position.active}
    if not position.over or position.winners:
        return []
    return [name for name, rank in ranks.items() if rank == max(ranks.values())]


def finish(context: NomicContext, winners: Iterable[str]) -> None:
    """The open turn is dropped."""
    context.set(context.position, over=True, winners=tuple(winners), end_vote=None)
    context.set(context.position, applications=(), survivor_due=None)


def watch_survivor(context: NomicContext) -> None:
    position = context.position
    alone = (
        len(position.active) == 1 and position.runs(218) and position.number and not position.over
    )
    if not alone:
        context.set(position, survivor_due=None)
    elif not position.survivor_due:
        due = timers.after(position.now, position.param(218, "survivor_hours"))
        context.set(position, survivor_due=due)


def running(context: NomicContext) -> Iterator[Timer]:
    position = context.position

    def ring(due: datetime, action: partial[None]) -> None:
        context.set(position, clock=max(due, position.now))
        action()

    def timer(due: datetime, action: partial[None]) -> Timer:
        return Timer(due, partial(ring, due, action))

    if position.end_vote:
        yield timer(position.end_vote.due, partial(_close_end_vote, context))
    # With turns paused, no opening will come to admit an applicant.
    if position.survivor_due or not position.active:
        yield from (timer(one.due, partial(admit, context, one)) for one in position.applications)
    if position.survivor_due and not position.applications:
        yield timer(position.survivor_due, partial(_survivor_wins, context))


def _survivor_wins(context: NomicContext) -> None:
    context.tell(say("news.survivor", who=context.position.names))
    finish(context, context.position.names)
