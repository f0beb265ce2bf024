"""Guessing a role and picking a faction (219, 220). Both are paid at the close."""

from __future__ import annotations

from adjudicator.engine.court import Question
from adjudicator.games.nomic.orders.order import NomicOrder
from adjudicator.games.nomic.rules import foresight
from adjudicator.games.nomic.state.context import NomicMove
from adjudicator.games.nomic.state.position import Bet, Position
from adjudicator.text.phrases import Phrase, say


class Guess(NomicOrder, frozen=True):
    verb = "guess"
    rule = 219
    private = True

    def told(self, position: Position) -> Phrase:
        return self.told_as("guess", say(f"role.{self.detail}"))

    def judge(self, move: NomicMove) -> None:
        turn, player, [target] = move.turn, move.player, self.players
        own = [bet for bet in turn.guesses if bet.player == player.name]
        made = len(own) + turn.guessed.count(player.name)
        move.require(made < move.position.param(219, "guesses_per_turn"), "219.once", "no.guesses")
        move.require(target != player.name, "219.self", "no.self")
        solved = target in player.solved or any(bet.hit and bet.target == target for bet in own)
        move.require(not solved, "219.solved", "no.solved", who=target)
        role = foresight.role(move, target)
        if role is None:
            raise Question("219.guess", "ask_gm.no_class", who=target)
        move.append(turn, "guesses", Bet(player.name, target, role == self.detail, self.detail))
        move.note("219.guess", "done.guessed", who=target, role=say(f"role.{self.detail}"))


class Pick(NomicOrder, frozen=True):
    verb = "pick"
    rule = 220

    def judge(self, move: NomicMove) -> None:
        position, player, [target] = move.position, move.player, self.players
        unspent = player.used.get(220, 0) < position.param(220, "picks_per_cycle")
        move.require(unspent, "220.once", "no.cycle_spent")
        move.require(target != player.name, "220.self", "no.self")
        move.spend_use(player, 220)
        opposed = position.players[target].faction != player.faction
        move.append(move.turn, "picks", Bet(player.name, target, opposed))
        move.announce("220.pick", "done.picked", who=target)
