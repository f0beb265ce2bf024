"""Appointing a duel and rolling in it (216)."""

from __future__ import annotations

from adjudicator.engine.court import Refusal
from adjudicator.games.nomic.orders import points
from adjudicator.games.nomic.reading.order import Order
from adjudicator.games.nomic.state.context import Move
from adjudicator.games.nomic.state.position import Duel, Position
from adjudicator.text.phrases import Dice


def die(position: Position) -> Dice:
    return Dice(1, position.param(216, "die_sides"))


def appoint(move: Move, order: Order) -> None:
    hearing, turn, pair = move.hearing, move.turn, order.players
    if order.replaces and move.leads and turn.duels:
        call_off(move)
    hearing.require(move.leads, "216.not-leader", "no.not_leader", who=turn.leader)
    unspent = len(turn.duels) < move.position.param(216, "duels_per_turn")
    hearing.require(unspent, "216.once", "no.duels")
    if len(pair) != 2 or pair[0] == pair[1]:
        raise Refusal("216.pair", "no.pair")
    hearing.require(turn.leader not in pair, "216.pair", "no.pair")
    move.append(turn, "duels", Duel(pair))
    hearing.announce(
        "216.duel", "done.duel", one=pair[0], other=pair[1], die=str(die(move.position))
    )


def call_off(move: Move) -> None:
    move.hearing.require(not move.turn.duels[-1].rolls, "104.final", "no.duel_begun")
    move.set(move.turn, duels=move.turn.duels[:-1])
    move.hearing.announce("104.replace", "done.released")


def fight(move: Move, order: Order) -> None:
    name = move.player.name
    own = [duel for duel in move.turn.duels if name in duel.fighters]
    if not own:
        raise Refusal("216.not-fighter", "no.not_fighter")
    face = points.thrown(move, die(move.position), "216.duel", "216.dice")
    duel = next((one for one in own if name not in one.rolls), own[-1])
    move.hearing.require(name not in duel.rolls, "216.reroll", "no.reroll")
    move.put(duel, "rolls", name, face)
    move.hearing.announce("216.duel", "done.fought", n=face)
