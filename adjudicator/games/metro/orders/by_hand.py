from __future__ import annotations

from adjudicator.engine.court import Question
from adjudicator.games.metro.orders.order import MetroOrder
from adjudicator.games.metro.state.context import MetroMove


class ByHand(MetroOrder, frozen=True):
    """A special project, which the GM prices. Allowed, it spends the slot and nothing else."""

    verb = "by_hand"

    def judge(self, move: MetroMove) -> None:
        if not move.has_leave:
            raise Question("gm.final", "ask.by_hand")
        move.announce("gm.final", "slot.by_hand")
