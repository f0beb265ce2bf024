"""Orders that move or reserve points (106, 202, 214)."""

from __future__ import annotations

from collections import Counter

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.nomic.orders.order import NomicOrder
from adjudicator.games.nomic.state import context
from adjudicator.games.nomic.state.context import NomicMove
from adjudicator.games.nomic.state.position import Conversion, Position, Strike
from adjudicator.text.phrases import Phrase, Series, say


class Transfer(NomicOrder, frozen=True):
    verb = "transfer"
    rule = 202

    def judge(self, move: NomicMove) -> None:
        turn, name = move.turn, move.player.name
        gifts = _summed(self)
        move.require(move.leads, "202.not-leader", "no.not_leader", who=turn.leader)
        move.require(name not in gifts, "202.transfer-self", "no.self")
        move.require(not turn.transferred and len(gifts) == 1, "202.transfer-limit", "no.transfers")
        _afford(move, sum(gifts.values()), "202.transfer-funds")
        move.set(turn, transferred=True)
        for target, amount in gifts.items():
            move.pay(name, -amount, "202.transfer")
            move.pay(target, amount, "202.transfer")
            move.announce("202.transfer", "done.transferred", who=target, n=amount)


class Convert(NomicOrder, frozen=True):
    verb = "convert"
    rule = 106

    def told(self, position: Position) -> Phrase:
        sums = zip(("points", "authority"), self.amounts, strict=True)
        named = [say(f"order.sum.{unit}", n=n) for unit, n in sums if n is not None]
        return say("order.convert", sums=Series(" = ", named or [say("order.sum.unnamed")]))

    def judge(self, move: NomicMove) -> None:
        price = move.position.param(106, "convert_points")
        gain = move.position.param(106, "convert_authority")
        points, authority = self.amounts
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
        whole = points % price == 0
        move.require(whole, "106.convert-multiple", "no.multiple", n=points, step=price)
        conversion = Conversion(points // price * price, points // price * gain)
        if authority not in (None, conversion.authority):
            move.doubt(Question("106.convert", "ask_gm.rate", price=price, gain=gain))
        _afford(move, conversion.points, "106.convert-funds")
        move.put(move.turn, "conversions", move.player.name, conversion)
        move.announce("106.convert", "done.converting", **conversion._asdict())


class Damage(NomicOrder, frozen=True):
    verb = "damage"
    rule = 214

    def judge(self, move: NomicMove) -> None:
        position, player, amounts = move.position, move.player, _summed(self)
        release(move, "strikes")
        unspent = player.used.get(214, 0) < position.param(214, "uses_per_cycle")
        move.require(unspent, "214.once", "no.cycle_spent")
        move.require(player.name not in amounts, "214.self", "no.self")
        cost = sum(amounts.values()) * position.param(214, f"{self.verb}_cost")
        _afford(move, cost, "214.funds")
        move.put(move.turn, "strikes", player.name, Strike(self.verb, amounts, cost))
        what, shares = say(f"strike.{self.verb}"), context.shares(amounts.items())
        move.announce(f"214.{self.verb}", "done.striking", what=what, shares=shares, cost=cost)


class Defence(Damage, frozen=True):
    verb = "defence"


def release(move: NomicMove, field: str) -> bool:
    """Free the player's standing reservation of that kind, if he has one."""
    name = move.player.name
    if name not in getattr(move.turn, field):
        return False
    move.require((name, field) not in move.turn.final, "104.final", "no.taxed")
    move.put(move.turn, field, name, None)
    move.announce("104.replace", "done.released")
    return True


def _summed(order: NomicOrder) -> dict[str, int]:
    amounts: Counter[str] = Counter()
    for name, amount in zip(order.players, order.amounts, strict=True):
        amounts[name] += amount or 0
    return dict(amounts)


def _afford(move: NomicMove, cost: int, rule: str) -> None:
    free = move.position.free(move.player)
    move.require(cost <= max(0, free), rule, "no.funds", cost=cost, free=free)
