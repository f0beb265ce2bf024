"""What is Nomic's own in hearing a house rule's action."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.nomic.rules import foresight
from adjudicator.games.nomic.rules.house import NomicWorld
from adjudicator.games.nomic.state.context import GM_RULE, NomicMove
from adjudicator.kit.dice import Cup
from adjudicator.kit.house import orders
from adjudicator.kit.reader import Text
from adjudicator.text.phrases import say

if TYPE_CHECKING:
    from adjudicator.kit.house.fitting import Call


class NomicHouseJudge(orders.HouseJudge):
    def hear_calls(self, text: Text, calls: Sequence[Call], cup: Cup) -> None:
        for call in calls:
            hearing = self.court.open(text.message, call.words, secret=text.secret)
            move = self.judge.move(text, hearing, cup)
            move.read_as(say("text", text=call.plain))
            move.decide(partial(_judge, move, call))


def _judge(move: NomicMove, call: Call) -> None:
    position = move.position
    if position.over:
        raise Refusal("106.game-over", "no.game_over")
    if move.player.out:
        raise Refusal("217.not-player", "no.wrong_trip" if move.message.claims else "no.not_player")
    if not position.number:
        raise Refusal("201.order", "no.not_started")
    move.require(not position.survivor_due, "218.survivor", "no.paused")
    if not move.has_leave and foresight.is_late(move, move.message):
        raise Question(GM_RULE, "ask_gm.late")
    orders.perform(NomicWorld(move), call, move.player.name)
