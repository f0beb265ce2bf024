"""The checks that every order of Ravnica passes."""

from __future__ import annotations

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.ravnica.orders.order import RavnicaOrder
from adjudicator.games.ravnica.state.context import RavnicaMove
from adjudicator.kit.turnless.judge import TurnlessJudge
from adjudicator.text.phrases import say


class RavnicaJudge(TurnlessJudge):
    secret_rules = frozenset({"device.parts", "device.design", "duel.card", "spell.no-card"})

    def act(self, move: RavnicaMove, order: RavnicaOrder) -> None:
        in_agony = move.actor.dies_at
        if order.chapter and not move.numbers[order.chapter]:
            raise Refusal(None, "no.chapter", chapter=say(f"setting.{order.chapter}"))
        order.judge(move)
        if in_agony:
            move.doubt(Question("duel.wound", "ask_gm.agony"))
