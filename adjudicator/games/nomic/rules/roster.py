"""Who is in the game, their factions, and the clocks that admit players or end the game."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import partial
from itertools import count

from adjudicator.engine import statements
from adjudicator.games.nomic.reading import lexing
from adjudicator.games.nomic.state.book import Shift
from adjudicator.games.nomic.state.context import Scene, signed, without
from adjudicator.games.nomic.state.position import FACTIONS, Application, Player, Position
from adjudicator.kit import timers
from adjudicator.kit.timers import Timer
from adjudicator.reading.tokens import spelling
from adjudicator.text.phrases import say

_NICK = re.compile(r"[^\W\d_][\w -]{1,29}")
# «Слава» and «Совет» are words that no order needs.
_IDLE_SENSES = {"chat", "role", "vague"}
_NOBODY = ("аноним", "anonymous", "anon", "анон", "gm")


def is_usable(nick: str) -> bool:
    """Whether other players' orders and the GM's rulings can name it without being misread."""
    terms = lexing.vocabulary().read(nick)
    return bool(
        _NICK.fullmatch(nick)
        and nick.casefold() not in _NOBODY
        and any({sense.kind for sense in term.senses} <= _IDLE_SENSES for term in terms)
        and not any(statement.kind for statement in statements.statements(nick))
    )


def admit(scene: Scene, application: Application) -> None:
    position, (name, trip, points, authority, _) = scene.position, application
    # The dead come back as someone new.
    kept = {old: one for old, one in position.players.items() if spelling(old) != spelling(name)}
    role = position.promised_roles.get(name)
    player = Player(name, trip, points, authority, role, opening=points)
    scene.set(position, players=kept | {name: player})
    scene.put(position, "promised_roles", name, None)
    scene.set(position, applications=tuple(a for a in position.applications if a != application))
    for other in position.players.values():
        scene.set(other, solved=tuple(one for one in other.solved if one != name))
    if position.number:
        scene.tell(say("news.admitted", who=name))
        _deal_one(scene, player)
        _balance(scene)
    watch_survivor(scene)


def admit_due(scene: Scene, until: datetime) -> None:
    for application in scene.position.applications:
        if application.due <= until:
            admit(scene, application)


def remove(scene: Scene, name: str) -> None:
    """Pending orders by or at the player lapse and are refunded."""
    position, turn = scene.position, scene.turn
    scene.set(position.players[name], out=True)
    for pick in turn.picks:
        if pick.target == name:
            picker = position.players[pick.player]
            scene.put(picker, "used", 220, picker.used.get(220, 1) - 1)
    strikes = {}
    for author, strike in without(turn.strikes, name).items():
        if amounts := without(strike.amounts, name):
            cost = strike.cost * sum(amounts.values()) // sum(strike.amounts.values())
            strikes[author] = strike._replace(amounts=amounts, cost=cost)
    for proposal in turn.proposals.values():
        scene.put(proposal, "votes", name, None)
    scene.set(
        turn,
        strikes=strikes,
        conversions=without(turn.conversions, name),
        duels=tuple(duel for duel in turn.duels if name not in duel.fighters),
        picks=tuple(bet for bet in turn.picks if name not in bet[:2]),
        guesses=tuple(bet for bet in turn.guesses if name not in bet[:2]),
        asking=tuple(one for one in turn.asking if one != name),
    )
    if name == turn.leader:
        scene.set(turn, proposals={}, income=None, duels=())
    if position.number:
        _balance(scene)
        count_end_vote(scene)
        watch_survivor(scene)


def shift(scene: Scene, shifts: Iterable[Shift], rule: str) -> None:
    for name, points, authority, out in shifts:
        if scene.position.plays(name):
            player = scene.position.players[name]
            scene.pay(name, points, rule)
            if authority:
                scene.set(player, authority=max(0, player.authority + authority))
                scene.record(name, rule, say("shift.authority", who=name, n=signed(authority)))
            if out:
                remove(scene, name)


def deal(scene: Scene) -> None:
    position = scene.position
    if not position.runs(220):
        return
    for attempt in count(1):
        for player in position.active:
            side = scene.court.roll(2, "faction", f"cycle{position.cycle}", attempt, player.name)
            scene.set(player, faction=FACTIONS[side - 1])
        if not _short_faction(position):
            return


def deal_missing(scene: Scene) -> None:
    """A start position may leave factions to the dice."""
    position = scene.position
    if not any(player.faction for player in position.active):
        deal(scene)
    for player in position.active:
        if not player.faction:
            _deal_one(scene, player)


def _deal_one(scene: Scene, player: Player) -> None:
    if scene.position.runs(220):
        side = scene.court.roll(2, "newcomer", f"turn{scene.position.number}", player.name)
        scene.set(player, faction=FACTIONS[side - 1])


def _short_faction(position: Position) -> str | None:
    sides = [player.faction for player in position.active]
    least = min(position.param(220, "min_members"), len(sides) // 2)
    return next((side for side in FACTIONS if sides.count(side) < least), None)


def _balance(scene: Scene) -> None:
    position = scene.position
    while position.runs(220) and (short := _short_faction(position)):
        others = [player for player in position.active if player.faction != short]
        face = scene.court.roll(
            len(others), "defector", f"turn{position.number}", len(position.active)
        )
        scene.set(others[face - 1], faction=short)


def count_end_vote(scene: Scene) -> None:
    """It passes early once everyone has said yes."""
    vote, names = scene.position.end_vote, scene.position.names
    if vote and names and all(vote.votes.get(name) for name in names):
        _close_end_vote(scene)


def _close_end_vote(scene: Scene) -> None:
    position, vote = scene.position, scene.position.end_vote
    assert vote
    scene.set(position, end_vote=None)
    if all(vote.votes.get(name, True) for name in position.names):
        scene.tell(say("news.ended_by_vote"))
        finish(scene, ())
    else:
        scene.tell(say("news.end_vote_failed"))


def choosers(position: Position) -> list[str]:
    """Who may name the winners: more than one is a tie."""
    ranks = {player.name: (player.authority, player.points) for player in position.active}
    if not position.over or position.winners:
        return []
    return [name for name, rank in ranks.items() if rank == max(ranks.values())]


def finish(scene: Scene, winners: Iterable[str]) -> None:
    """The open turn is dropped."""
    scene.set(scene.position, over=True, winners=tuple(winners), end_vote=None)
    scene.set(scene.position, applications=(), survivor_due=None)


def watch_survivor(scene: Scene) -> None:
    position = scene.position
    alone = (
        len(position.active) == 1 and position.runs(218) and position.number and not position.over
    )
    if not alone:
        scene.set(position, survivor_due=None)
    elif not position.survivor_due:
        due = timers.after(position.now, position.param(218, "survivor_hours"))
        scene.set(position, survivor_due=due)


def running(scene: Scene) -> Iterator[Timer]:
    position = scene.position

    def ring(due: datetime, action: partial[None]) -> None:
        scene.set(position, clock=max(due, position.now))
        action()

    def timer(due: datetime, action: partial[None]) -> Timer:
        return Timer(due, partial(ring, due, action))

    if position.end_vote:
        yield timer(position.end_vote.due, partial(_close_end_vote, scene))
    # With turns paused, no opening will come to admit an applicant.
    if position.survivor_due or not position.active:
        yield from (timer(one.due, partial(admit, scene, one)) for one in position.applications)
    if position.survivor_due and not position.applications:
        yield timer(position.survivor_due, partial(_survivor_wins, scene))


def _survivor_wins(scene: Scene) -> None:
    scene.tell(say("news.survivor", who=scene.position.names))
    finish(scene, scene.position.names)
