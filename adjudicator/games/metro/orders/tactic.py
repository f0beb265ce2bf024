from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Self

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.orders.order import Circumstances, MetroOrder, Timing, counted
from adjudicator.games.metro.rules.battles import Defence
from adjudicator.games.metro.state.context import MetroMove
from adjudicator.games.metro.state.position import Position
from adjudicator.reading.frames import Fit, Slot
from adjudicator.text.phrases import Phrase, say

TACTIC = Slot("tactic", "tactic", only=lambda chunk: chunk.count is None or counted(chunk))


def told_tactic(digit: int | None) -> list[Phrase]:
    return [] if digit is None else [say("order.tactic_detail", digit=digit)]


class Tactic(MetroOrder, frozen=True):
    """The attacker names a battle type other than his best."""

    verb = "tactic"
    frame = (TACTIC,)
    timing = Timing.ANY

    digit: int

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        digit = fit.number("tactic")
        return [] if digit is None else [cls(digit)]

    @classmethod
    def implied(cls, fit: Fit, given: Circumstances) -> bool:
        return fit.number("tactic") is not None

    def told(self, position: Position) -> Phrase:
        return say("order.choose", what=told_tactic(self.digit))

    def judge(self, move: MetroMove) -> None:
        battle = move.position.dialogue
        if not isinstance(battle, Defence) or battle.actor is not move.faction:
            raise Refusal("order.unasked", "no.no_battle")
        if self.digit % 10 not in battle.attack.digits:
            raise Refusal("combat.type", "no.tactic", digits=list(battle.attack.digits))
        side = battle.attack.picking(move, "attack", self.digit)
        move.set(move.position, dialogue=replace(battle, attack=side))
        move.announce("combat.type", "battle.repicked", strength=side.strength.told())
