"""Working one's own gates. All such orders of one post are one action."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product
from typing import ClassVar, Self

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.orders.order import HERE, Circumstances, MetroOrder, Timing
from adjudicator.games.metro.rules import holdings, water
from adjudicator.games.metro.rules.battles import Defence
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.context import MetroMove
from adjudicator.games.metro.state.position import Position, Station
from adjudicator.reading.frames import Fit, Slot
from adjudicator.text.phrases import Phrase, say

GATE = Slot("gate", "goods", many=True, only=lambda chunk: chunk.term.means("goods", "spare_gates"))
_MOST_READINGS = 32


class Operate(MetroOrder, frozen=True):
    frame = (
        GATE,
        Slot("where", "station", after=(*HERE, "from")),
        Slot("sides", "station", many=True),
        Slot("mouths", "mouth", many=True),
        Slot("all", "all"),
        Slot("state", "gate"),
        Slot("faction", "player", after=("side",)),
        Slot("neutral", "owner", after=("side",)),
    )
    joins = "gates"
    needs = ("where", "sides|mouths|all")
    # The states that it works on, and the one that it leaves.
    before: ClassVar[tuple[str, ...]]
    after: ClassVar[str]
    # Spare gates gained, if it is paid work.
    spares: ClassVar[int | None] = None

    station: Station
    mouths: tuple[str, ...]

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        where = given.named(fit, "where")
        sides = [[one.id for one in given.stations(ids)] for ids in fit.each("sides")]
        if where and not any(one.owner == given.faction.name for one in where) and not sides:
            # «Закрываю герму на Рижскую» names the mouth.
            where, sides = [], [[one.id for one in where]]
        for station in where or given.own:
            fitting = [mouth for mouth, state in station.gates.items() if state in cls.before]
            owners = (*fit.values("faction"), *fit.values("neutral"))
            links, stations = given.position.links[station.id], given.position.stations
            facing = [[id for id in links if stations[id].owner in owners]] if owners else []
            if named := [*sides, *facing, *map(list, fit.each("mouths"))]:
                options = list(product(*named))[:_MOST_READINGS]
            else:
                options = [tuple(fitting)] if "all" in fit.slots else [(one,) for one in fitting]
            yield from (cls(station, mouths) for mouths in options if mouths)

    def told(self, position: Position) -> Phrase:
        mouths = [position.told_mouth(mouth) for mouth in self.mouths]
        return say(
            "order.gate",
            verb=say(f"order.{self.verb}"),
            station=position.told(self.station),
            mouths=mouths,
        )

    def judge(self, move: MetroMove) -> None:
        move.own(self.station)
        for mouth in self.mouths:
            self._check(move, mouth)
            paid = []
            if self.spares is not None:
                price = goods.total(
                    [move.rules.goods("price.gate_work"), {"spare_gates": int(self.spares < 0)}]
                )
                paid = move.charge(price, "tech.gate")
                paid += (
                    move.gain(move.faction, {"spare_gates": 1}, "tech.gate")
                    if self.spares > 0
                    else []
                )
            holdings.set_gate(move, self.station, mouth, self.after)
            way, done = move.position.told_mouth(mouth), [say(f"gate.done.{self.verb}"), *paid]
            move.announce(
                "gate.operate", "gate.worked", station=move.told(self.station), mouth=way, done=done
            )
            water.reach(move, self.station, mouth)

    def _check(self, move: MetroMove, mouth: str) -> None:
        station, faction, way = self.station, move.faction, move.position.told_mouth(mouth)
        if mouth not in station.gates:
            raise Refusal("order.not-yours", "no.no_gate", station=move.told(station), mouth=way)
        mark, state = f"gate {station.id} {mouth}", station.gates[mouth]
        move.require(mark not in faction.used, "gate.once", "no.gate_once")
        move.require(
            state in self.before,
            "gate.state",
            "no.gate_state",
            mouth=way,
            state=say(f"gate.{state}"),
        )
        if self.after in ("closed", "welded"):
            until = station.hacked.get(mouth, 0)
            move.require(until < move.position.turn, "gate.hacked", "no.gate_hacked", until=until)
        if self.after == "closed":
            move.require("sealing" in station.buildings, "gate.sealing", "no.gate_sealing")
        move.set(faction, used=(*faction.used, mark))


class OpenGate(Operate, frozen=True):
    verb = "open"
    before, after = ("closed",), "open"

    @classmethod
    def when(cls, fit: Fit, given: Circumstances) -> Timing:
        battle = given.position.dialogue
        attacked = isinstance(battle, Defence) and battle.holder is given.faction
        return Timing.ANY if attacked else Timing.ACTION

    def judge(self, move: MetroMove) -> None:
        battle = move.position.dialogue
        if isinstance(battle, Defence) and battle.holder is move.faction:
            battle.drown(move, self.station, self.mouths)
        else:
            super().judge(move)


class CloseGate(Operate, frozen=True):
    verb = "close"
    before, after = ("open",), "closed"


class WeldGate(Operate, frozen=True):
    verb = "weld"
    before, after = ("open", "closed"), "welded"


class CutWeld(Operate, frozen=True):
    verb = "cut"
    before, after, spares = ("welded",), "open", 0


class RemoveGate(Operate, frozen=True):
    verb = "remove"
    before, after, spares = ("open", "closed"), "broken", 1


class FitGate(Operate, frozen=True):
    verb = "fit"
    words = ("build",)
    before, after, spares = ("broken",), "open", -1

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        return super().readings(fit, given) if "gate" in fit.slots else []


class Drown(MetroOrder, frozen=True):
    """The defender lets the water in."""

    verb = "flood"
    frame = Operate.frame
    timing = Timing.ANY
    absorbs = ("open",)

    station: Station | None
    mouths: tuple[str, ...]

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        stations: list[Station | None] = [*given.named(fit, "where")]
        mouths = tuple(one.id for one in given.named(fit, "sides"))
        return [cls(station, mouths) for station in stations or [None]]

    def judge(self, move: MetroMove) -> None:
        battle = move.position.dialogue
        if not isinstance(battle, Defence) or battle.holder is not move.faction:
            raise Refusal("order.unasked", "no.not_attacked").citing("combat.flood-answer")
        battle.drown(move, self.station or battle.station, self.mouths)
