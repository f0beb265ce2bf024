from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.orders.order import HERE, Circumstances, MetroOrder
from adjudicator.games.metro.rules import holdings, vehicles
from adjudicator.games.metro.rules.vehicles import VEHICLES
from adjudicator.games.metro.state.context import D2, MetroMove
from adjudicator.games.metro.state.position import BRANCHES, Position, Station
from adjudicator.reading.frames import Chunk, Fit, Slot
from adjudicator.text.phrases import Phrase, say

# Each thing that can be made and sold, with the name of its price.
TECHNOLOGIES = {
    "armoured_trains": "armoured_train",
    "spare_gates": "gate",
    "armoured_cars": "armoured_car",
    "tanks": "tank",
    "boats": "boat",
}
INDUSTRY = "industry"


def _one_technology(chunk: Chunk) -> bool:
    made = any(sense.value in (*TECHNOLOGIES, INDUSTRY) for sense in chunk.term.senses)
    return made and chunk.number in (None, 1)


ITEM = tuple(Slot(kind, kind, only=_one_technology) for kind in ("goods", "vehicle", "building"))


def item_of(fit: Fit) -> str | None:
    named = [value for slot in ITEM for value in fit.values(slot.name)]
    return named[0] if len(named) == 1 else None


class Make(MetroOrder, frozen=True):
    verb = "make"
    needs = ("goods|vehicle|building",)
    words = ("build", "gather", "explore")
    frame = (
        *ITEM,
        Slot("where", "station", after=HERE),
        Slot("side", "station"),
        Slot("mouth", "mouth"),
    )
    dice = (D2,)

    item: str
    station: Station
    # Where a new gate is fitted at once.
    mouth: str | None

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        item, named = item_of(fit), given.named(fit, "where")
        mouths: list[str | None] = [
            *(one.id for one in given.named(fit, "side")),
            *fit.values("mouth"),
        ]
        if not item or (mouths and item != "spare_gates"):
            return []
        stations = named or given.stations([given.faction.capital or ""])
        if item == "spare_gates" and named and not mouths:
            mouths = [
                mouth for one in named for mouth, state in one.gates.items() if state == "broken"
            ]
        return [cls(item, station, mouth) for station in stations for mouth in mouths or [None]]

    @classmethod
    def implied(cls, fit: Fit, given: Circumstances) -> bool:
        return item_of(fit) is not None and given.has(D2)

    @property
    def subjects(self) -> tuple[str, ...]:
        return (self.item,)

    def told(self, position: Position) -> Phrase:
        return say("order.make", what=self._product(position))

    def _product(self, position: Position) -> Phrase:
        what = say(f"technology.{self.item}")
        if self.item not in (*VEHICLES, INDUSTRY) and not self.mouth:
            return what
        placed = say("work.at", what=what, station=position.told(self.station))
        return (
            say("work.facing", work=placed, mouth=position.told_mouth(self.mouth))
            if self.mouth
            else placed
        )

    def judge(self, move: MetroMove) -> None:
        faction, station, item = move.faction, self.station, self.item
        name = TECHNOLOGIES.get(item, item)
        rule, price = f"tech.{name.replace('_', '-')}", move.rules.goods(f"price.{name}")
        learned = any("library" in one.buildings for one in move.position.holdings(faction.name))
        move.require(learned, "tech.library", "no.library")
        move.own(station)
        self._check_site(move)
        move.afford(faction, price, rule)
        product = self._product(move.position)
        if not move.succeeds("tech.roll"):
            move.announce("tech.roll", "make.failed", what=product)
            return
        move.announce(rule, "make.done", what=product, paid=move.pay(faction, price, rule))
        if item in VEHICLES:
            vehicles.add(move, station, item, 1)
        elif item == INDUSTRY:
            holdings.add_buildings(move, station, [INDUSTRY])
        elif self.mouth:
            holdings.set_gate(move, station, self.mouth, "open")
        else:
            move.gain(faction, {item: 1}, rule)

    def _check_site(self, move: MetroMove) -> None:
        station, name = self.station, move.told(self.station)
        if self.item in VEHICLES:
            fits = vehicles.room(move.position, station, self.item) > 0
            move.require(fits, "tech.cap", f"no.room_{self.item}", station=name)
        elif self.mouth and station.gates.get(self.mouth) != "broken":
            raise Refusal("gate.state", "no.gate_in_place").citing("tech.gate")
        elif self.item == INDUSTRY:
            if INDUSTRY in station.buildings:
                raise Refusal("build.exists", "no.exists", work=self._product(move.position))
            serviced = set(BRANCHES["maintenance"]) <= set(station.buildings)
            move.require(serviced, "tech.industry", "no.industry")
