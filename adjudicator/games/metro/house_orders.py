"""What is Metro's own in hearing a house rule's action: the slot, and waiting for a dialogue."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from adjudicator.engine.court import Question, Refusal, Wait
from adjudicator.games.metro.orders.order import Timing
from adjudicator.games.metro.rules import first_roll, slots
from adjudicator.games.metro.rules.house import MetroWorld
from adjudicator.games.metro.state.context import MetroMove
from adjudicator.games.metro.state.position import Postponed
from adjudicator.kit.dice import Cup
from adjudicator.kit.house import orders
from adjudicator.kit.reader import Text
from adjudicator.text.phrases import say

if TYPE_CHECKING:
    from adjudicator.kit.house.fitting import Call


def world_of(move: MetroMove) -> MetroWorld:
    post = move.court.messages[move.outcome.label].post
    return MetroWorld(move, f"{post.id} {int(post.time.timestamp())}")


class MetroHouseJudge(orders.HouseJudge):
    def hear_calls(self, text: Text, calls: Sequence[Call], cup: Cup) -> None:
        message, position = text.message, self.world.context.position
        if not (faction := position.factions.get(message.player or "")):
            self.judge.halt(text, Refusal("post.tripcode", "no.wrong_trip", who=message.claims))
            return
        for at, call in enumerate(calls):
            hearing = self.court.open(message, call.words)
            move = MetroMove.of(self.court, position, hearing, cup, faction=faction)
            move.read_as(say("text", text=call.plain))
            halt = move.decide(partial(_judge, move, call))
            if isinstance(halt, Question):
                self.judge.hold_open(text)
            elif isinstance(halt, Wait):
                rest = Postponed(message, faction, (), cup.rolls, move.outcome, calls=calls[at:])
                move.append(position, "held", rest)
                return


def _judge(move: MetroMove, call: Call) -> None:
    world = world_of(move)
    action = orders.find(world, call)
    spends = not (action and action.free)
    slots.check(move, Timing.ACTION if spends else Timing.FREE, second_action=False)
    first_roll.forget_unrolled(move, move.faction)
    with first_roll.guard(move, is_action=spends):
        orders.perform(world, call, move.faction.name)
    if spends:
        slots.spend(move)
