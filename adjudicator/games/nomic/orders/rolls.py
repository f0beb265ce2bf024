"""The leader's income and duels, which take the board's dice (202, 216)."""

from __future__ import annotations

import re
from typing import Any

from adjudicator.engine.court import Question, Refusal
from adjudicator.engine.messages import Message, own_words
from adjudicator.engine.verdicts import Outcome
from adjudicator.games.nomic.orders.order import NomicOrder
from adjudicator.games.nomic.reading.said import Said
from adjudicator.games.nomic.state.context import NomicMove
from adjudicator.games.nomic.state.position import Duel, Position
from adjudicator.kit.dice import shape
from adjudicator.text.phrases import Dice

VERBS = ("roll", "fight")
_TYPED_NUMBER = re.compile(r"(?<![\w>])[0-9]+\b")


def income_dice(position: Position) -> Dice:
    return Dice(position.param(202, "dice_count"), position.param(202, "dice_sides"))


def duel_die(position: Position) -> Dice:
    return Dice(1, position.param(216, "die_sides"))


def owed(position: Position, message: Message) -> str | None:
    """What the post's dice are for, if only its author is asked for them."""
    turn, shapes = position.turn, [shape(roll) for roll in message.rolls]
    if shapes and message.ruled.amends(message.rolls[0].dice, secret=False):
        return None
    if any(message.player in one.fighters for one in turn.duels):
        return "fight" if duel_die(position) in shapes else None
    leads = message.player == turn.leader and not turn.ballot and not position.over
    return "roll" if leads and position.runs(202) and income_dice(position) in shapes else None


def is_roll(outcome: Outcome) -> bool:
    return outcome.reading is not None and outcome.reading.key.removeprefix("order.") in VERBS


def _thrown(move: NomicMove, dice: Dice, rule: str, wrong_dice: str) -> int:
    """The total of the board's roll of those dice."""
    journal, post = move.court.journal, move.message.post
    if roll := move.cup.take(journal, dice):
        return roll.total
    if move.cup.rolls:
        roll = move.cup.rolls[0]
        move.refuse(Refusal(wrong_dice, "no.dice", wanted=str(dice), got=roll.dice))
        journal.set(move.cup, rolls=move.cup.rolls[1:])
        return roll.total
    if post.imitated_roll or _TYPED_NUMBER.search(own_words(post, bold_only=False)):
        raise Question(rule, "ask_gm.typed_roll")
    raise Refusal(wrong_dice, "no.no_dice", wanted=str(dice))


class Roll(NomicOrder, frozen=True):
    verb = "roll"
    rule = 202

    @classmethod
    def readings(cls, said: Said, move: NomicMove) -> list[Any]:
        """A bare roll is for the duel if its author fights or its die is the duel's."""
        fights = any(move.player.name in one.fighters for one in move.turn.duels)
        shapes = [shape(roll) for roll in move.cup.rolls]
        for_income = income_dice(move.position) in shapes
        for_duel = duel_die(move.position) in shapes or (fights and not for_income)
        return [(Fight if for_duel and not (said.detail or move.leads) else cls).of(said)]

    def judge(self, move: NomicMove) -> None:
        turn = move.turn
        move.require(move.leads, "202.not-leader", "no.not_leader", who=turn.leader)
        total = _thrown(move, income_dice(move.position), "202.roll", "202.dice")
        move.require(turn.income is None, "202.reroll", "no.reroll")
        move.set(turn, income=total)
        move.announce("202.roll", "done.rolled", n=total)


class Appoint(NomicOrder, frozen=True):
    verb = "duel"
    rule = 216

    def judge(self, move: NomicMove) -> None:
        turn, pair = move.turn, self.players
        if self.replaces and move.leads and turn.duels:
            call_off(move)
        move.require(move.leads, "216.not-leader", "no.not_leader", who=turn.leader)
        unspent = len(turn.duels) < move.position.param(216, "duels_per_turn")
        move.require(unspent, "216.once", "no.duels")
        if len(pair) != 2 or pair[0] == pair[1]:
            raise Refusal("216.pair", "no.pair")
        move.require(turn.leader not in pair, "216.pair", "no.pair")
        move.append(turn, "duels", Duel(pair))
        die = str(duel_die(move.position))
        move.announce("216.duel", "done.duel", one=pair[0], other=pair[1], die=die)


def call_off(move: NomicMove) -> None:
    move.require(not move.turn.duels[-1].rolls, "104.final", "no.duel_begun")
    move.set(move.turn, duels=move.turn.duels[:-1])
    move.announce("104.replace", "done.released")


class Fight(NomicOrder, frozen=True):
    verb = "fight"
    rule = 216

    def judge(self, move: NomicMove) -> None:
        name = move.player.name
        own = [duel for duel in move.turn.duels if name in duel.fighters]
        if not own:
            raise Refusal("216.not-fighter", "no.not_fighter")
        face = _thrown(move, duel_die(move.position), "216.duel", "216.dice")
        duel = next((one for one in own if name not in one.rolls), own[-1])
        move.require(name not in duel.rolls, "216.reroll", "no.reroll")
        move.put(duel, "rolls", name, face)
        move.announce("216.duel", "done.fought", n=face)
