from __future__ import annotations

from adjudicator.games.metro.orders.order import MetroOrder
from adjudicator.games.metro.state.context import MetroMove


class Pass(MetroOrder, frozen=True):
    verb = "pass"

    def judge(self, move: MetroMove) -> None:
        move.announce("order.rotation", "slot.passed")
