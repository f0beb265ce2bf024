from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.orders.order import Circumstances, MetroOrder
from adjudicator.games.metro.orders.works import Work
from adjudicator.games.metro.rules import holdings
from adjudicator.games.metro.state.context import D2, MetroMove
from adjudicator.games.metro.state.position import Position, Station
from adjudicator.reading.frames import Fit, Slot
from adjudicator.text.phrases import Phrase, say

RULE = "build.landmark"


class Landmark(MetroOrder, frozen=True):
    verb = "landmark"
    needs = ("what", "where")
    words = ("build",)
    frame = (
        Slot("what", "building", only=lambda chunk: chunk.term.means("building", "landmark")),
        Slot("where", "station"),
        Slot("step", "level"),
    )
    dice = (D2,)

    station: Station

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        begun = [station for station in given.own if station.landmark_steps]
        stations = given.named(fit, "where") or begun or given.own
        return [cls(station) for station in stations if "what" in fit.slots]

    @classmethod
    def implied(cls, fit: Fit, given: Circumstances) -> bool:
        return "what" in fit.slots and given.has(D2)

    @property
    def subjects(self) -> tuple[str, ...]:
        return ("landmark",)

    def told(self, position: Position) -> Phrase:
        return say("order.build", work=Work(self.station, "landmark").told(position))

    def judge(self, move: MetroMove) -> None:
        station, work = self.station, Work(self.station, "landmark").told(move.position)
        move.own(station)
        if "landmark" in station.buildings:
            raise Refusal("build.exists", "no.exists", work=work)
        if "base" not in station.buildings:
            move.refuse(
                Refusal(RULE, "no.requires", first=say("building.base")).citing("build.requires")
            )
        price = {} if station.landmark_steps else move.rules.goods("price.landmark")
        move.afford(move.faction, price, RULE)
        if not move.succeeds("build.roll"):
            move.announce("build.roll", "build.failed", work=work)
            return
        step, steps = station.landmark_steps + 1, move.rules.number("landmark.steps")
        move.set(station, landmark_steps=step if step < steps else 0)
        holdings.add_buildings(move, station, ["landmark"] * (step >= steps))
        paid = move.pay(move.faction, price, RULE)
        move.announce(RULE, "build.step", work=work, step=step, steps=max(step, steps), paid=paid)
