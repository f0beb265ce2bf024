from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.orders.make import ITEM, item_of
from adjudicator.games.metro.orders.order import Circumstances, MetroOrder, Timing
from adjudicator.games.metro.orders.works import CHECKPOINT, PREVIOUS, WORK, Work, works
from adjudicator.games.metro.rules import holdings, water
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.context import MetroMove
from adjudicator.games.metro.state.position import BRANCHES, OUTPOSTS, UPGRADES, Position
from adjudicator.reading.frames import Fit, Slot
from adjudicator.text.phrases import Phrase, say


class Demolish(MetroOrder, frozen=True):
    """Takes off one step: a fort becomes the camp that it replaced."""

    verb = "demolish"
    needs = ("what", "where|side")
    frame = WORK
    timing = Timing.FREE

    work: Work

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        return [cls(work) for work in works(fit, given, standing=True)]

    def told(self, position: Position) -> Phrase:
        return say("order.demolish", work=self.work.told(position))

    def judge(self, move: MetroMove) -> None:
        station, item, mouth, level = self.work
        told = self.work.told(move.position)
        move.own(station)
        built = station.checkpoints.get(mouth, 0)
        if not (1 <= level <= built if item == CHECKPOINT else item in station.buildings):
            raise Refusal("order.not-yours", "no.not_built", work=told).citing("build.demolish")
        move.require(station.special != "polis" or item not in UPGRADES, "map.polis", "no.polis")
        if level < built:
            above = say("building.checkpoint_level", level=built)
            raise Refusal("build.demolish-needed", "no.relied_on", what=above)
        if needs := self._relied_on():
            move.refuse(Refusal("build.demolish-needed", "no.relied_on", what=needs))
        share = 0 if item in station.unrefundable else move.rules.factor("refund.share")
        refund = goods.times(move.rules.lowest(*self.work.price), share)
        if item == CHECKPOINT:
            holdings.set_checkpoint(move, station, mouth, level - 1)
        else:
            holdings.remove_buildings(move, station, [item])
            if item in OUTPOSTS[1:]:
                holdings.add_buildings(move, station, [PREVIOUS[item]])
            water.seep(move, station)
        gained = move.gain(move.faction, refund, "build.demolish")
        move.announce("build.demolish", "demolish.done", work=told, gained=gained)

    def _relied_on(self) -> Phrase | None:
        station, item = self.work.station, self.work.item
        above = [step for step, first in PREVIOUS.items() if first == item]
        above += ["industry"] if item in BRANCHES["maintenance"] else []
        above += ["landmark"] if item == "base" else []
        if standing := next((name for name in above if name in station.buildings), None):
            return say(f"building.{standing}")
        if item == "sealing" and "closed" in station.gates.values():
            return say("building.closed_gate")
        return say("building.cars") if item == "camp" and station.armoured_cars else None


class Scrap(MetroOrder, frozen=True):
    """An attempt to demolish a technology."""

    verb = "scrap"
    words = ("demolish",)
    frame = (*ITEM, Slot("where", "station"))
    timing = Timing.FREE

    item: str

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        return [cls(item)] if (item := item_of(fit)) else []

    def told(self, position: Position) -> Phrase:
        return say("order.with", order=say("order.scrap"), details=say(f"technology.{self.item}"))

    def judge(self, move: MetroMove) -> None:
        raise Refusal("tech.no-demolish", "no.scrap")
