"""The checks that every order of Ravnica passes."""

from __future__ import annotations

from collections.abc import Iterator

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.ravnica.orders.order import RavnicaOrder
from adjudicator.games.ravnica.state.context import RavnicaMove
from adjudicator.games.ravnica.state.position import Character, Position
from adjudicator.kit.turnless.judge import TurnlessJudge
from adjudicator.text.phrases import say


class RavnicaJudge(TurnlessJudge):
    secret_rules = frozenset({"device.parts", "device.design", "duel.card", "spell.no-card"})

    def answers(self, actor: Character) -> Iterator[str]:
        """Not a duel's cards: they are sent in secret, and so is whether he has sent them."""
        world: Position = self.context.position
        if any(one.on == actor.name and not one.assault for one in world.offers):
            yield from ("accept", "decline")
        for case in world.cases.values():
            if case.state == "filed" and case.judge == actor.name:
                yield "decide"
            elif case.state == "filed" and actor.name in set(case.parties) - set(case.pleaded):
                yield "plead"
        for war in world.wars.values():
            if war.state == "ultimatum" and actor.guild in set(war.sides) - {war.challenger}:
                yield from ("comply", "defy")

    def act(self, move: RavnicaMove, order: RavnicaOrder) -> None:
        in_agony = move.actor.dies_at
        if order.chapter and not move.numbers[order.chapter]:
            raise Refusal(None, "no.chapter", chapter=say(f"setting.{order.chapter}"))
        order.judge(move)
        if in_agony:
            move.doubt(Question("duel.wound", "ask_gm.agony"))
