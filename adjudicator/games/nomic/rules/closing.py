"""A close, step by step, and the opening that follows it."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from datetime import datetime

from adjudicator.games.nomic.output.view import Score, Summary
from adjudicator.games.nomic.rules import amending, payouts, roster, tally
from adjudicator.games.nomic.state import settings
from adjudicator.games.nomic.state.context import Scene
from adjudicator.games.nomic.state.position import Position, Turn, alphabetical
from adjudicator.kit import timers
from adjudicator.text.phrases import say


def close(
    scene: Scene,
    place: int,
    cut_off: datetime,
    deaths: Mapping[str, int],
    assumed: Collection[str] = (),
) -> None:
    position, turn = scene.position, scene.turn
    _resolve(scene, deaths, assumed)
    posted = [turn.mights[cast] for cast in turn.casts if cast in turn.mights]
    queue = [one for one in (*turn.queue, *posted) if position.plays(one.author)]
    if not (position.over or queue):
        roster.admit_due(scene, cut_off)
    summary = Summary(scene.title, turn.news, scores(position))
    earlier = (*position.earlier, position.last) if turn.ballot and position.last else ()
    scene.set(position, last=summary, last_turn=turn, earlier=earlier)
    if position.over:
        scene.set(position, turn=Turn(turn.leader, position.now, place))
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
        _open(scene, ballot)
    else:
        open_turn(scene, place)


def _resolve(scene: Scene, deaths: Mapping[str, int], assumed: Collection[str]) -> None:
    turn = scene.turn
    payouts.convert(scene)
    if _is_won(scene):
        return
    payouts.strike(scene)
    for number, duel in enumerate(turn.duels, 1):
        payouts.duel(scene, duel, number)
    payouts.bets(scene)
    payouts.income(scene)
    adopted = tally.settle(scene)
    if not turn.ballot:
        payouts.house_rules(scene)
        payouts.death(scene, deaths)
        amending.thaw(scene)
    amending.adopt(scene, adopted, assumed)
    _is_won(scene)


def _is_won(scene: Scene) -> bool:
    position = scene.position
    goal = position.param(106, "win_authority")
    winners = [player.name for player in position.active if player.authority >= goal]
    if winners and position.runs(106) and not position.over:
        scene.tell(say("news.won", players=winners, n=goal))
        scene.record(None, "106.win", say("news.winners", players=winners))
        roster.finish(scene, winners)
    return position.over


def open_turn(scene: Scene, place: int) -> None:
    position = scene.position
    leader = _next_in_cycle(position) if position.number else None
    scene.set(position, number=position.number + 1)
    if position.next_settings is not None:
        settings.apply(scene, position.next_settings)
    if leader is None:
        scene.set(position, cycle=position.cycle + 1, order=position.formation)
        scene.set(position, formation=(), marshals=())
        for player in position.active:
            scene.set(player, used={})
        roster.deal(scene)
        leader = next(iter(position.lineup), position.leader)
    scene.set(position, leader=leader)
    _open(scene, Turn(leader, position.now, place))
    roster.watch_survivor(scene)


def _open(scene: Scene, turn: Turn) -> None:
    scene.set(scene.position, turn=turn)
    for player in scene.position.active:
        scene.set(player, opening=player.points)


def _next_in_cycle(position: Position) -> str | None:
    """The leader may have left, and still marks the place."""
    everyone = sorted({*position.names, position.leader}, key=alphabetical)
    seats = [*position.order, *(name for name in everyone if name not in position.order)]
    later = seats[seats.index(position.leader) + 1 :]
    return next((name for name in later if position.plays(name)), None)


def scores(position: Position) -> list[Score]:
    return [
        Score(player.name, player.points, player.authority, player.points - player.opening)
        for player in position.active
    ]
