from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.court import Question
from adjudicator.games.metro.orders.order import Context, Order
from adjudicator.games.metro.state.context import Move
from adjudicator.games.metro.state.position import Position
from adjudicator.reading.frames import Fit
from adjudicator.text.phrases import Phrase, say


@dataclass(eq=False, repr=False)
class ByHand(Order):
    """A special project, which the GM prices. Allowed, it spends the slot and nothing else."""

    verb = "by_hand"

    @classmethod
    def readings(cls, fit: Fit, context: Context) -> Iterable[Self]:
        return [cls()]

    def told(self, position: Position) -> Phrase:
        return say("order.by_hand")

    def judge(self, move: Move) -> None:
        if not move.waived:
            raise Question("gm.final", "ask.by_hand")
        move.announce("gm.final", "slot.by_hand")
