"""Orders that bring, move or reserve points (106, 202, 214)."""

from __future__ import annotations

import re
from collections import Counter

from adjudicator.engine.court import Question, Refusal
from adjudicator.engine.messages import own_words
from adjudicator.games.nomic.reading.order import Order
from adjudicator.games.nomic.state import context
from adjudicator.games.nomic.state.context import Move
from adjudicator.games.nomic.state.position import Conversion, Position, Strike
from adjudicator.text.phrases import Dice, say

_TYPED_NUMBER = re.compile(r"(?<![\w>])[0-9]+\b")


def income_dice(position: Position) -> Dice:
    return Dice(position.param(202, "dice_count"), position.param(202, "dice_sides"))


def thrown(move: Move, dice: Dice, rule: str, wrong_dice: str) -> int:
    """The total of the board's roll of those dice."""
    journal, post = move.court.journal, move.message.post
    if roll := move.cup.take(journal, dice):
        return roll.total
    if move.cup.rolls:
        roll = move.cup.rolls[0]
        move.hearing.refuse(Refusal(wrong_dice, "no.dice", wanted=str(dice), got=roll.dice))
        journal.set(move.cup, rolls=move.cup.rolls[1:])
        return roll.total
    if post.imitated_roll or _TYPED_NUMBER.search(own_words(post, bold_only=False)):
        raise Question(rule, "ask_gm.typed_roll")
    raise Refusal(wrong_dice, "no.no_dice", wanted=str(dice))


def roll(move: Move, order: Order) -> None:
    hearing, turn = move.hearing, move.turn
    hearing.require(move.leads, "202.not-leader", "no.not_leader", who=turn.leader)
    total = thrown(move, income_dice(move.position), "202.roll", "202.dice")
    hearing.require(turn.income is None, "202.reroll", "no.reroll")
    move.set(turn, income=total)
    hearing.announce("202.roll", "done.rolled", n=total)


def transfer(move: Move, order: Order) -> None:
    hearing, turn, name = move.hearing, move.turn, move.player.name
    gifts = _summed(order)
    hearing.require(move.leads, "202.not-leader", "no.not_leader", who=turn.leader)
    hearing.require(name not in gifts, "202.transfer-self", "no.self")
    hearing.require(not turn.transferred and len(gifts) == 1, "202.transfer-limit", "no.transfers")
    _afford(move, sum(gifts.values()), "202.transfer-funds")
    move.set(turn, transferred=True)
    for target, amount in gifts.items():
        move.pay(name, -amount, "202.transfer")
        move.pay(target, amount, "202.transfer")
        hearing.announce("202.transfer", "done.transferred", who=target, n=amount)


def convert(move: Move, order: Order) -> None:
    price, gain = (move.position.param(106, f"convert_{what}") for what in ("points", "authority"))
    points, authority = order.amounts
    release(move, "conversions")
    if points is None and authority is None:
        if move.position.free(move.player) >= 2 * price:
            raise Question("106.convert", "ask_gm.how_many")
        points = price
    elif points is None:
        assert authority is not None
        if authority % gain:
            raise Refusal("106.convert-multiple", "no.multiple", n=authority, step=gain)
        points = authority // gain * price
    move.hearing.require(
        points % price == 0, "106.convert-multiple", "no.multiple", n=points, step=price
    )
    conversion = Conversion(points // price * price, points // price * gain)
    if authority not in (None, conversion.authority):
        move.hearing.doubt(Question("106.convert", "ask_gm.rate", price=price, gain=gain))
    _afford(move, conversion.points, "106.convert-funds")
    move.put(move.turn, "conversions", move.player.name, conversion)
    move.hearing.announce("106.convert", "done.converting", **conversion._asdict())


def strike(move: Move, order: Order) -> None:
    position, player, amounts = move.position, move.player, _summed(order)
    release(move, "strikes")
    unspent = player.used.get(214, 0) < position.param(214, "uses_per_cycle")
    move.hearing.require(unspent, "214.once", "no.cycle_spent")
    move.hearing.require(player.name not in amounts, "214.self", "no.self")
    cost = sum(amounts.values()) * position.param(214, f"{order.verb}_cost")
    _afford(move, cost, "214.funds")
    move.put(move.turn, "strikes", player.name, Strike(order.verb, amounts, cost))
    what, shares = say(f"strike.{order.verb}"), context.shares(amounts.items())
    move.hearing.announce(f"214.{order.verb}", "done.striking", what=what, shares=shares, cost=cost)


def release(move: Move, field: str) -> bool:
    """Free the player's standing reservation of that kind, if he has one."""
    name = move.player.name
    if name not in getattr(move.turn, field):
        return False
    move.hearing.require((name, field) not in move.turn.final, "104.final", "no.taxed")
    move.put(move.turn, field, name, None)
    move.hearing.announce("104.replace", "done.released")
    return True


def _summed(order: Order) -> dict[str, int]:
    amounts: Counter[str] = Counter()
    for name, amount in zip(order.players, order.amounts, strict=True):
        amounts[name] += amount or 0
    return dict(amounts)


def _afford(move: Move, cost: int, rule: str) -> None:
    free = move.position.free(move.player)
    move.hearing.require(cost <= max(0, free), rule, "no.funds", cost=cost, free=free)
