from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.metro.orders.order import Circumstances, MetroOrder
from adjudicator.games.metro.orders.strike import use_up
from adjudicator.games.metro.rules import digging, geography, holdings
from adjudicator.games.metro.state.context import MetroMove
from adjudicator.games.metro.state.position import ABANDONED, Position, Station
from adjudicator.reading.frames import Fit, Slot
from adjudicator.text.phrases import Phrase, say

RULE = "super.shield"


class Shield(MetroOrder, frozen=True):
    verb = "restore"
    words = ("use",)
    frame = (
        Slot("shield", "superweapon", only=lambda chunk: chunk.term.means("superweapon", "shield")),
        Slot("ends", "station", many=True),
    )

    origin: Station
    # None digs a new tunnel to a new station.
    goal: Station | None

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        position, own = given.position, given.own
        named = given.stations([id for ids in fit.each("ends") for id in ids])
        origins = [one for one in named if one in own]
        if len(fit.each("ends")) == 1 and origins:
            near = [(a, b, link) for a in origins for b, link in geography.neighbours(position, a)]
            broken = [
                cls(a, b) for a, b, link in near if "destroyed" in (link.condition, b.condition)
            ]
            return broken or [cls(origins[0], None)]
        return [
            cls(a, b)
            for a in origins or own
            for b in named
            if a is not b and (origins or b.id in position.links[a.id])
        ] or [cls(a, b) for a in named[:1] for b in named[-1:]]

    @property
    def gist(self) -> object:
        return frozenset((self.origin, self.goal))

    def told(self, position: Position) -> Phrase:
        goal = position.told(self.goal) if self.goal else None
        return say("order.restore" if goal else "order.dig", a=position.told(self.origin), b=goal)

    def judge(self, move: MetroMove) -> None:
        use_up(move, "shield")
        move.own(self.origin)
        goal, link = (
            self.goal,
            move.position.links[self.origin.id].get(self.goal.id if self.goal else ""),
        )
        if not goal or not link:
            move.doubt(Question(RULE, "ask.dig").suggesting([self.told(move.position)]))
            digging.dig(move, self.origin, goal)
            return
        if link.open_air or goal.kind == "surface":
            raise Refusal(RULE, "no.shield_open_air")
        if link.condition not in ("destroyed", "unstable") and goal.condition != "destroyed":
            raise Refusal(RULE, "no.shield_nothing").citing("super.target")
        if link.condition != "flooded":
            holdings.set_link(move, link, "intact")
        if goal.condition == "destroyed":
            move.set(goal, condition="intact", gates=dict.fromkeys(goal.gates, "open"))
            holdings.hand_over(move, goal, ABANDONED)
        move.announce(RULE, "super.restored", a=move.told(self.origin), b=move.told(goal))
