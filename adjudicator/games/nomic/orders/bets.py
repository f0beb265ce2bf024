"""Guessing a role and picking a faction (219, 220). Both are paid at the close."""

from __future__ import annotations

from adjudicator.engine.court import Question
from adjudicator.games.nomic.reading.order import Order
from adjudicator.games.nomic.rules import foresight
from adjudicator.games.nomic.state.context import Move
from adjudicator.games.nomic.state.position import Bet
from adjudicator.text.phrases import say


def guess(move: Move, order: Order) -> None:
    hearing, turn, player, [target] = move.hearing, move.turn, move.player, order.players
    own = [bet for bet in turn.guesses if bet.player == player.name]
    made = len(own) + turn.guessed.count(player.name)
    hearing.require(made < move.position.param(219, "guesses_per_turn"), "219.once", "no.guesses")
    hearing.require(target != player.name, "219.self", "no.self")
    solved = target in player.solved or Bet(player.name, target, True) in own
    hearing.require(not solved, "219.solved", "no.solved", who=target)
    role = foresight.role(move, target)
    if role is None:
        raise Question("219.guess", "ask_gm.no_class", who=target)
    move.append(turn, "guesses", Bet(player.name, target, role == order.detail))
    hearing.note("219.guess", "done.guessed", who=target, role=say(f"role.{order.detail}"))


def pick(move: Move, order: Order) -> None:
    position, player, [target] = move.position, move.player, order.players
    unspent = player.used.get(220, 0) < position.param(220, "picks_per_cycle")
    move.hearing.require(unspent, "220.once", "no.cycle_spent")
    move.hearing.require(target != player.name, "220.self", "no.self")
    move.spend_use(player, 220)
    opposed = position.players[target].faction != player.faction
    move.append(move.turn, "picks", Bet(player.name, target, opposed))
    move.hearing.announce("220.pick", "done.picked", who=target)
