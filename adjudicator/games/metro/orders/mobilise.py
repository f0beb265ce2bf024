from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.metro.orders.order import Circumstances, MetroOrder, Timing, counted
from adjudicator.games.metro.orders.troops import TROOPS, troops, with_troops
from adjudicator.games.metro.rules import army
from adjudicator.games.metro.rules.army import ALL, Troops
from adjudicator.games.metro.state.context import MetroMove
from adjudicator.games.metro.state.position import Position
from adjudicator.reading.frames import Fit, Slot
from adjudicator.text.phrases import Phrase, say


class Mobilise(MetroOrder, frozen=True):
    verb = "mobilise"
    needs = ("platoons",)
    frame = (*TROOPS, Slot("number", "number", only=counted), Slot("where", "station"))
    timing = Timing.DEFENSIVE
    absorbs = ("arm",)

    asked: Troops

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        for asked in troops(fit):
            yield cls(
                asked._replace(platoons=fit.number("number")) if asked.platoons is None else asked
            )

    def told(self, position: Position) -> Phrase:
        return with_troops(say("order.mobilise"), self.asked)

    def judge(self, move: MetroMove) -> None:
        faction, wanted = move.faction, self.asked.platoons
        may_add = not faction.platoons or move.rules.on("allow_top_up")
        move.require(may_add, "army.top-up", "no.top_up", until=faction.mobilised_until)
        limit = army.limit(move.position, faction)
        room = limit - faction.platoons
        most = max(1, min(room, army.affordable(faction, "food", move.rules.number("army.food"))))
        if wanted is None and most > 1:
            likely = Mobilise(self.asked._replace(platoons=most)).told(move.position)
            move.doubt(Question("order.unclear", "ask.how_many").suggesting([likely]))
        wanted = most if wanted in (None, ALL) else wanted
        if not wanted:
            raise Refusal("army.mobilise", "no.zero")
        move.require(wanted <= room, "army.limit", "no.limit", limit=limit, wanted=wanted)
        army.mobilise(move, wanted)
        army.arm(move, self.asked.weapons, faction.platoons)


class Arm(MetroOrder, frozen=True):
    verb = "arm"
    frame = (*TROOPS, Slot("number", "number", only=counted))
    timing = Timing.DEFENSIVE

    weapons: int

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        for asked in troops(fit):
            stated = (asked.weapons, asked.platoons, fit.number("number"))
            yield cls(next((number for number in stated if number is not None), ALL))

    def told(self, position: Position) -> Phrase:
        return with_troops(say("order.arm"), Troops(self.weapons))

    def judge(self, move: MetroMove) -> None:
        if not move.faction.platoons:
            raise Refusal("army.weapons", "no.nobody_to_arm")
        army.arm(move, self.weapons, move.faction.platoons)
