"""Wild Magic and the Knight (213, 215)."""

from __future__ import annotations

from typing import ClassVar

from adjudicator.engine.court import Question
from adjudicator.games.nomic.orders.order import NomicOrder
from adjudicator.games.nomic.reading.rulings import EFFECTS
from adjudicator.games.nomic.rules import foresight
from adjudicator.games.nomic.rules.house import NomicWorld
from adjudicator.games.nomic.state import context
from adjudicator.games.nomic.state.context import NomicMove
from adjudicator.games.nomic.state.position import Cast
from adjudicator.kit.house import events
from adjudicator.text.phrases import Phrase, say

_CITED = {"magic": "213.cast", "knight": "215.decree"}


class Magic(NomicOrder, frozen=True):
    verb = "magic"
    rule: ClassVar[int] = 213

    def judge(self, move: NomicMove) -> None:
        ability, rule, player = self.verb, self.rule, move.player
        unspent = player.used.get(rule, 0) < move.position.param(rule, "uses_per_cycle")
        move.require(unspent, f"{rule}.once", "no.cycle_spent")
        move.spend_use(player, rule)
        effect = _effect(move, ability, rule)
        move.append(move.turn, "casts", Cast(player.name, ability, effect))
        move.note(_CITED[ability], "done.cast", what=say(f"ability.{ability}"))
        if effect == "wealth":
            gain = move.position.param(213, "wealth_points")
            move.pay(player.name, gain, "213.wealth")
            move.announce("213.wealth", "effect_does.wealth", n=context.signed(gain))
        elif effect == "tax":
            _tax(move)
        elif effect:
            if effect == "formation":
                move.append(move.position, "marshals", player.name)
            bonus = move.position.book[rule].params.get(f"{effect}_bonus")
            move.announce(f"{rule}.{effect}", f"effect_does.{effect}", n=bonus)


class Knight(Magic, frozen=True):
    verb = "knight"
    rule = 215


def _effect(move: NomicMove, ability: str, rule: int) -> str | None:
    """The die is cast even if the GM states a result, so that players can compare them later."""
    player, position = move.player, move.position
    stated, role = foresight.result(move, ability), foresight.role(move, player.name)
    about = say(
        "check.about", turn=position.number, who=player.name, what=say(f"ability.{ability}")
    )
    if role is None:
        if not stated:
            raise Question(_CITED[ability], "ask_gm.no_class", who=player.name)
        move.append(position, "checks", say("check.stated", about=about))
        return stated.effect
    event = (ability, f"cycle{position.cycle}", player.name, player.used[rule])
    roll, chance = move.court.roll(100, *event), position.param(rule, f"{role}_pct")
    chance = events.hook(NomicWorld(move), "chance", chance, events.count, player=player.name)
    effect = EFFECTS[ability][move.court.roll(3, *event, "effect") - 1] if roll <= chance else None
    key = "check.overruled" if stated and stated.effect != effect else "check.rolled"
    check = say(key, about=about, roll=roll, chance=chance, result=outcome(effect))
    move.append(position, "checks", check)
    move.record(None, _CITED[ability], check)
    return stated.effect if stated else effect


def outcome(effect: str | None) -> Phrase:
    return (
        say("ability.success", effect=say(f"effect.{effect}")) if effect else say("ability.failure")
    )


def _tax(move: NomicMove) -> None:
    position, turn, knight = move.position, move.turn, move.player
    others = [player for player in position.active if player is not knight]
    rate = position.param(215, "tax_pct")
    dues = {player.name: max(0, position.free(player)) * rate // 100 for player in others}
    for name, due in dues.items():
        move.pay(name, -due, "215.tax")
        for field in ("conversions", "strikes"):
            if name in getattr(turn, field):
                move.append(turn, "final", (name, field))
    move.pay(knight.name, sum(dues.values()), "215.tax")
    paid = context.shares((name, due) for name, due in dues.items() if due) or say("nobody")
    move.announce("215.tax", "effect_does.tax", n=sum(dues.values()), shares=paid)


class Formation(NomicOrder, frozen=True):
    verb = "formation"
    rule = 215

    def judge(self, move: NomicMove) -> None:
        position = move.position
        move.require(move.player.name in position.marshals, "215.no-formation", "no.formation")
        complete = sorted(self.players) == sorted(position.names)
        move.require(complete, "215.bad-order", "no.bad_order", players=position.names)
        move.set(position, formation=tuple(dict.fromkeys(self.players)))
        move.announce("215.formation", "done.formation", players=list(position.formation))
