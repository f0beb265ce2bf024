from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from adjudicator.games.metro.orders.order import Circumstances, MetroOrder, counted, not_price
from adjudicator.games.metro.rules.house import hooked
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.context import MetroMove
from adjudicator.games.metro.state.goods import BASIC
from adjudicator.games.metro.state.numbers import MetroNumbers
from adjudicator.games.metro.state.position import Position, Station
from adjudicator.reading.frames import Fit, Slot
from adjudicator.text.phrases import Phrase, say


class Gather(MetroOrder, frozen=True):
    verb = "gather"
    needs = ("what",)
    frame = (
        Slot("what", "goods", many=True, only=not_price),
        Slot("where", "station", many=True),
        Slot("purpose", "building", after=("to",), many=True),
        Slot("hands", "platoons", only=lambda chunk: chunk.term.means("platoons", "all")),
        Slot("amount", "number", only=counted),
    )

    kinds: tuple[str, ...]

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        if what := fit.counts("what"):
            return [cls(tuple(dict.fromkeys(kind for kind, _ in what)))]
        stations = given.named(fit, "where") or given.own
        rules = given.position.rules
        kinds = [kind for kind in BASIC if any(output(rules, one, kind) for one in stations)]
        return [cls((kind,)) for kind in kinds or BASIC]

    @property
    def subjects(self) -> tuple[str, ...]:
        return self.kinds

    def told(self, position: Position) -> Phrase:
        return say("order.gather", what=[say(f"object.{kind}") for kind in self.kinds])

    def judge(self, move: MetroMove) -> None:
        move.require(len(self.kinds) == 1, "gather.one-kind", "no.gather_kinds")
        for kind in self.kinds:
            stations = move.position.holdings(move.faction.name)
            mined = {one: n for one in stations if (n := _mined(move, one, kind))}
            move.require(mined, "gather.none", "no.gather_none", what=say(f"object.{kind}"))
            shares = [say("gather.share", station=one.name, n=n) for one, n in mined.items()]
            move.note("gather.yield", "gather.shares", shares=shares or goods.told({}))
            total = sum(mined.values())
            gained = move.gain(move.faction, {kind: total}, "gather.yield")
            move.announce("gather.yield", "gather.done", gained=gained)


def _mined(move: MetroMove, station: Station, kind: str) -> int:
    usual = output(move.rules, station, kind)
    if kind not in goods.RESOURCES:
        return usual
    return hooked(move, "yield", usual, move.faction, station=station.id, resource=kind)


def output(rules: MetroNumbers, station: Station, kind: str) -> int:
    mapped = station.yields.get(kind, 0)
    amount = {1: rules.number("yield.normal"), 2: rules.number("yield.rich")}.get(mapped, mapped)
    if not mapped and station.special in ("polis", "d6") and kind in BASIC:
        amount = rules.number("yield.any_kind")
    return (
        max(amount, rules.number("yield.industry"))
        if amount and "industry" in station.buildings
        else amount
    )
