"""A close, step by step, and the opening that follows it."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from datetime import datetime

from adjudicator.games.nomic.output.view import Score, Summary
from adjudicator.games.nomic.rules import amending, factions, house, payouts, roster, tally
from adjudicator.games.nomic.rules.house import NomicWorld
from adjudicator.games.nomic.state import settings
from adjudicator.games.nomic.state.context import NomicContext
from adjudicator.games.nomic.state.position import Position, Turn, alphabetical
from adjudicator.kit import timers
from adjudicator.kit.house import events
from adjudicator.text.phrases import say


def close(
    context: NomicContext,
    place: int,
    cut_off: datetime,
    deaths: Mapping[str, int],
    assumed: Collection[str] = (),
) -> None:
    position, turn = context.position, context.turn
    _resolve(context, deaths, assumed)
    posted = [turn.mights[cast] for cast in turn.casts if cast in turn.mights]
    queue = [one for one in (*turn.queue, *posted) if position.plays(one.author)]
    if not (position.over or queue):
        roster.admit_due(context, cut_off)
    events.catch_up(NomicWorld(context))
    summary = Summary(context.title, turn.news, scores(position))
    earlier = (*position.earlier, position.last) if turn.ballot and position.last else ()
    context.set(position, last=summary, last_turn=turn, earlier=earlier)
    if position.over:
        context.set(position, turn=Turn(turn.leader, position.now, place))
    elif queue:
        ballot = Turn(
            queue[0].author,
            position.now,
            place,
            ballot=True,
            voting_ends=timers.after(position.now, position.param(213, "might_hours")),
            proposals={1: queue[0]},
            queue=tuple(queue[1:]),
            guessed=(*turn.guessed, *(bet.player for bet in turn.guesses)),
        )
        _open(context, ballot)
    else:
        open_turn(context, place)


def _resolve(context: NomicContext, deaths: Mapping[str, int], assumed: Collection[str]) -> None:
    position, turn, world = context.position, context.turn, NomicWorld(context)
    payouts.convert(context)
    if _is_won(context, final=False):
        return
    if not turn.ballot:
        events.fire(world, "closing")
    payouts.strike(context)
    for number, duel in enumerate(turn.duels, 1):
        payouts.duel(context, duel, number)
    payouts.bets(context)
    payouts.income(context)
    adopted = tally.settle(context)
    if not turn.ballot:
        payouts.house_rules(context)
        events.end_turn(world)
        if position.house.rules and _next_in_cycle(position) is None:
            events.fire(world, "cycle_end")
        if position.over:
            return
        payouts.death(context, deaths)
        events.catch_up(world)
        amending.thaw(context)
    amending.adopt(context, adopted, assumed)
    _is_won(context, final=not turn.ballot)
    if not turn.ballot:
        house.end_if_due(context)
        events.expire(world)


def _is_won(context: NomicContext, *, final: bool) -> bool:
    position = context.position
    goal = position.param(106, "win_authority")
    ahead = [one.name for one in position.active if one.authority >= goal and position.runs(106)]
    if not position.over and (winners := house.winners(context, ahead, final=final)):
        is_printed = set(winners) <= set(ahead)
        context.tell(say("news.won" if is_printed else "house.winners", players=winners, n=goal))
        context.record(None, "106.win", say("news.winners", players=winners))
        roster.finish(context, winners)
    return position.over


def open_turn(context: NomicContext, place: int) -> None:
    position, world = context.position, NomicWorld(context)
    leader, cycle = _next_in_cycle(position) if position.number else None, position.cycle
    context.set(position, number=position.number + 1)
    if position.next_settings is not None:
        settings.apply(context, position.next_settings)
    events.forget_uses(world, "turn")
    context.set(position, leader=leader or _open_cycle(context))
    skipped: list[str] = []
    # If a house rule skips everyone, the last of them leads.
    while len(skipped) < len(position.active) - 1 and house.skips(world, position.leader):
        skipped.append(position.leader)
        context.set(position, leader=_next_in_cycle(position) or _open_cycle(context))
    _open(context, Turn(position.leader, position.now, place))
    for name in skipped:
        context.tell(say("house.skipped", who=name))
        events.fire(world, "skip", player=name)
    if position.cycle != cycle:
        events.fire(world, "cycle_start")
    events.fire(world, "turn_start")
    events.catch_up(world)
    roster.watch_survivor(context)


def _open_cycle(context: NomicContext) -> str:
    """Returns who leads first."""
    position = context.position
    events.forget_uses(NomicWorld(context), "cycle")
    context.set(position, cycle=position.cycle + 1)
    order = position.formation or house.lineup(context, position.seated(position.seating))
    context.set(position, order=order or position.seating, formation=(), marshals=())
    for player in position.active:
        context.set(player, used={})
    factions.deal(context)
    return next(iter(position.lineup), position.leader)


def _open(context: NomicContext, turn: Turn) -> None:
    context.set(context.position, turn=turn)
    for player in context.position.active:
        context.set(player, opening=player.points)


def _next_in_cycle(position: Position) -> str | None:
    """The leader may have left, and still marks the place."""
    everyone = sorted({*position.names, position.leader}, key=alphabetical)
    seats = [*position.order, *(name for name in everyone if name not in position.order)]
    later = seats[seats.index(position.leader) + 1 :]
    return next((name for name in later if position.plays(name)), None)


def scores(position: Position) -> list[Score]:
    return [
        Score(
            player.name,
            player.points,
            player.authority,
            player.points - player.opening,
            tuple(position.counters_of(player).items()),
        )
        for player in position.active
    ]
