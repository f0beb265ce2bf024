from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.games.metro.orders.order import Context, Order
from adjudicator.games.metro.state.context import Move
from adjudicator.games.metro.state.position import Position
from adjudicator.reading.frames import Fit
from adjudicator.text.phrases import Phrase, say


@dataclass(eq=False, repr=False)
class Pass(Order):
    verb = "pass"

    @classmethod
    def readings(cls, fit: Fit, context: Context) -> Iterable[Self]:
        return [cls()]

    def told(self, position: Position) -> Phrase:
        return say("order.pass")

    def judge(self, move: Move) -> None:
        move.announce("order.rotation", "slot.passed")
