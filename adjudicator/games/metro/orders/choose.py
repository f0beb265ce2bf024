from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.core.court import Question, Refusal
from adjudicator.core.phrases import Phrase, say
from adjudicator.core.reading.frames import Fit, Slot
from adjudicator.games.metro import choices
from adjudicator.games.metro.choices import Wish
from adjudicator.games.metro.orders.order import Context, Order, Timing, not_price
from adjudicator.games.metro.position import Position
from adjudicator.games.metro.scene import Move


@dataclass(frozen=True)
class Choose(Order):
    verb = "choose"
    frame = (
        Slot("wish", "goods", many=True, only=not_price),
        Slot("superweapon", "superweapon"),
        Slot("luck", "luck"),
    )
    timing = Timing.ANY

    wish: Wish
    superweapon: str | None

    @classmethod
    def readings(cls, fit: Fit, context: Context) -> Iterable[Self]:
        wish, superweapon = tuple(fit.counts("wish")), fit.value("superweapon")
        return [cls(wish, superweapon)] if wish or superweapon else []

    @classmethod
    def implied(cls, fit: Fit, context: Context) -> bool:
        """«+2е +1т» chooses; an unsigned list may be the whole stock."""
        due = choices.loot_due(context.position, context.faction)
        wish = fit.slots.get("wish", ())
        return bool(due and wish) and all(one.signed or one.count is None for one in wish)

    def told(self, position: Position) -> Phrase:
        weapon = [say(f"super.{self.superweapon}")] if self.superweapon else []
        return say("order.choose", what=[*choices.told(self.wish), *weapon])

    def judge(self, move: Move) -> None:
        if self.wish:
            choices.take(move, self.wish)
        if not self.superweapon:
            return
        own = [choice for choice in move.position.choices if choice.faction is move.faction]
        choice = next((one for one in own if self.superweapon in one.superweapons), None)
        if not choice:
            raise Refusal("order.unasked", "no.super_not_offered").citing("super.award")
        if self.superweapon == "sabotage":
            raise Question("super.sabotage", "ask.by_hand")
        choices.grant_superweapon(move, choice, self.superweapon)
