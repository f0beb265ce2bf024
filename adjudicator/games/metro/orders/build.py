from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.orders.order import Circumstances, MetroOrder
from adjudicator.games.metro.orders.works import CHECKPOINT, PREVIOUS, TOP_LEVEL, WORK, Work, works
from adjudicator.games.metro.rules import geography, holdings
from adjudicator.games.metro.state.context import D2, MetroMove
from adjudicator.games.metro.state.position import BRANCHES, OUTPOSTS, SURFACE, Position
from adjudicator.reading.frames import Fit
from adjudicator.text.phrases import Phrase, say


class Build(MetroOrder, frozen=True):
    verb = "build"
    needs = ("what", "where|side")
    frame = WORK
    dice = (D2,)

    work: Work

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        return [cls(work) for work in works(fit, given, standing=False)]

    @classmethod
    def implied(cls, fit: Fit, given: Circumstances) -> bool:
        return "what" in fit.slots and given.has(D2)

    @property
    def subjects(self) -> tuple[str, ...]:
        item = self.work.item
        return item, *(branch for branch, steps in BRANCHES.items() if item in steps)

    def told(self, position: Position) -> Phrase:
        return say("order.build", work=self.work.told(position))

    def judge(self, move: MetroMove) -> None:
        work, told = self.work, self.work.told(move.position)
        move.own(work.station)
        if work.item == CHECKPOINT:
            self._check_checkpoint(move)
        else:
            self._check_building(move)
        cost, rule = move.rules.goods(*work.price), rule_of(work)
        move.afford(move.faction, cost, rule)
        if not move.succeeds("build.roll"):
            move.announce("build.roll", "build.failed", work=told)
            return
        if work.item == CHECKPOINT:
            holdings.set_checkpoint(move, work.station, work.mouth, work.level)
        else:
            holdings.remove_buildings(move, work.station, OUTPOSTS if work.item in OUTPOSTS else ())
            holdings.add_buildings(move, work.station, [work.item])
        move.announce(rule, "build.done", work=told, paid=move.pay(move.faction, cost, rule))

    def _check_building(self, move: MetroMove) -> None:
        station, item = self.work.station, self.work.item
        covering = OUTPOSTS[OUTPOSTS.index(item) :] if item in OUTPOSTS else (item,)
        if there := next((name for name in covering if name in station.buildings), None):
            raise Refusal(
                "build.exists", "no.exists", work=Work(station, there).told(move.position)
            )
        if (first := PREVIOUS.get(item)) and first not in station.buildings:
            move.refuse(Refusal("build.requires", "no.requires", first=say(f"building.{first}")))

    def _check_checkpoint(self, move: MetroMove) -> None:
        station, _, mouth, level = self.work
        position, site = move.position, "build.checkpoint-site"
        if mouth == SURFACE or mouth not in geography.mouths(position, station):
            raise Refusal(
                site, "no.mouth", station=move.told(station), mouth=position.told_mouth(mouth)
            )
        if not 1 <= level <= TOP_LEVEL:
            raise Refusal("build.checkpoint", "no.level", top=TOP_LEVEL)
        if (built := station.checkpoints.get(mouth, 0)) >= level:
            raise Refusal(
                "build.exists", "no.exists", work=self.work._replace(level=built).told(position)
            )
        if bar := checkpoint_bar(position, self.work):
            move.refuse(bar)
        first = say("building.checkpoint_level", level=built + 1)
        move.require(level == built + 1, "build.requires", "no.requires", first=first)


def checkpoint_bar(position: Position, work: Work) -> Refusal | None:
    link, site = position.links[work.station.id].get(work.mouth), "build.checkpoint-site"
    if work.station.gates.get(work.mouth) == "welded":
        return Refusal(site, "no.site_welded")
    if link and (link.condition == "flooded" or link.half_flooded):
        return Refusal(site, "no.site_flooded").citing(*["map.half-flooded"] * link.half_flooded)
    if link and "ghost_train" in link.threats:
        return Refusal("threat.ghost-train", "no.site_haunted").citing(site)
    return None


def rule_of(work: Work) -> str:
    if work.item == CHECKPOINT:
        return "build.checkpoint"
    return "build.surface" if work.item in OUTPOSTS else "build.upgrades"
