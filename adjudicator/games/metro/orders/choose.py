from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.orders.order import Circumstances, MetroOrder, Timing, not_price
from adjudicator.games.metro.orders.strike import SABOTAGE, Strike
from adjudicator.games.metro.rules import choices
from adjudicator.games.metro.rules.choices import Wish
from adjudicator.games.metro.state.context import MetroMove
from adjudicator.games.metro.state.position import Position, Station
from adjudicator.reading.frames import Fit, Slot
from adjudicator.text.phrases import Phrase, say


class Choose(MetroOrder, frozen=True):
    verb = "choose"
    needs = ("wish|superweapon",)
    frame = (
        Slot("wish", "goods", many=True, only=not_price),
        Slot("superweapon", "superweapon"),
        Slot("luck", "luck"),
        Slot("target", "station", after=("at", "to")),
    )
    timing = Timing.ANY

    wish: Wish
    superweapon: str | None
    # Sabotage is used at once: on this target, or by the post's next order.
    target: Station | None
    used_next: bool

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        wish, superweapon = tuple(fit.counts("wish")), fit.value("superweapon")
        if "target" in fit.slots and superweapon != SABOTAGE:
            return []
        targets: list[Station | None] = [*given.named(fit, "target")]
        used_next = any("use" in said.fits for said in given.post)
        return [
            cls(wish, superweapon, one, used_next)
            for one in targets or [None]
            if wish or superweapon
        ]

    @classmethod
    def implied(cls, fit: Fit, given: Circumstances) -> bool:
        """«+2е +1т» chooses; an unsigned list is the whole stock, unless the loot can give it."""
        due = choices.loot_due(given.position, given.faction)
        wish = fit.slots.get("wish", ())
        marked = all(one.signed or one.count is None for one in wish)
        return bool(due and wish) and (marked or choices.can_give(due, tuple(fit.counts("wish"))))

    def told(self, position: Position) -> Phrase:
        weapon = [say(f"super.{self.superweapon}")] if self.superweapon else []
        if self.target:
            weapon = [say("work.at", what=weapon, station=position.told(self.target))]
        return say("order.choose", what=[*choices.told(self.wish), *weapon])

    def judge(self, move: MetroMove) -> None:
        if self.wish:
            choices.take(move, self.wish)
        if not self.superweapon:
            return
        choice = choices.offering(move, self.superweapon)
        if self.superweapon != SABOTAGE:
            choices.grant_superweapon(move, choice, self.superweapon)
        elif self.target:
            Strike(SABOTAGE, (self.target,)).judge(move)
        elif not self.used_next:
            raise Refusal("super.sabotage-now", "no.sabotage_target")
