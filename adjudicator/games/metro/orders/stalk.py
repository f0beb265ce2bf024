from __future__ import annotations

from collections.abc import Iterable
from itertools import islice, product
from typing import Self

from msgspec.structs import replace

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.orders.order import Circumstances, MetroOrder, not_price
from adjudicator.games.metro.rules import choices, geography, scores, ways_out
from adjudicator.games.metro.rules.choices import Wish
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.context import BATTLE, MetroMove
from adjudicator.games.metro.state.loot import Loot
from adjudicator.games.metro.state.position import (
    DEPOT,
    OUTPOSTS,
    SURFACE,
    Choice,
    Position,
    Station,
)
from adjudicator.reading.frames import Chunk, Fit, Slot
from adjudicator.text.phrases import Phrase, say

_TABLES = ("none", *OUTPOSTS)
_BANDS = ("low",) * 4 + ("mid",) * 3 + ("high",) * 3
_MOST_READINGS = 16


def _outpost(chunk: Chunk) -> bool:
    return any(name in OUTPOSTS for name in chunk.term.values("building"))


class Stalk(MetroOrder, frozen=True):
    verb = "stalk"
    needs = ("stations",)
    frame = (
        Slot("outposts", "building", many=True, only=_outpost),
        Slot("stations", "station", many=True),
        Slot("ways", "mouth", many=True),
        Slot("bare", "table", many=True),
        Slot("wish", "goods", many=True, only=not_price),
        Slot("luck", "luck"),
        Slot("party", "platoons", only=lambda chunk: chunk.number in (None, 1)),
    )
    dice = (BATTLE,)
    absorbs = ("choose",)

    stations: tuple[Station, ...]
    # As named: tables, and `surface` for any of those above ground.
    tables: tuple[str, ...]
    wish: Wish

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        named = [names[0] for slot in ("outposts", "ways", "bare") for names in fit.each(slot)]
        tables, wish = tuple(dict.fromkeys(named)), tuple(fit.counts("wish"))
        if fit.slots.keys() == {"wish"} and choices.loot_due(given.position, given.faction):
            # «Лут: еда» chooses from what has been found.
            return
        options = [given.stations(ids) for ids in fit.each("stations")] or [given.own]
        for stations in islice(product(*options), _MOST_READINGS if fit.each("stations") else None):
            yield cls(tuple(dict.fromkeys(stations)), tables, wish)

    @classmethod
    def implied(cls, fit: Fit, given: Circumstances) -> bool:
        named = [given.stations(ids) for ids in fit.each("stations")]
        own = all(any(one in given.own for one in stations) for stations in named)
        placed = bool(fit.slots.keys() & {"stations", "ways", "outposts"})
        return (
            placed
            and "party" not in fit.slots
            and own
            and given.has(BATTLE)
            and not given.position.dialogue
        )

    def told(self, position: Position) -> Phrase:
        tables = [say(f"stalk.table.{table}") for table in self.tables]
        order = say("order.stalk", stations=[position.told(one) for one in self.stations])
        details = [
            *tables,
            *([say("order.choose", what=choices.told(self.wish))] if self.wish else []),
        ]
        return say("order.with", order=order, details=details) if details else order

    def judge(self, move: MetroMove) -> None:
        for station in self.stations:
            move.own(station)
        table = self._table(move)
        for station in self.stations:
            self._check_way(move, station, table)
        most = move.rules.number(f"stalk.max.{table}")
        move.require(len(self.stations) <= most, "stalk.limit", "no.stalk_limit", most=most)
        # Stations left without dice stay home, and risk nothing.
        rolled = len(self.stations) - len(move.cup.missing([BATTLE] * len(self.stations)))
        going = self.stations[: rolled or 1]
        self._check_reserve(move, table, len(self.stations))
        for station, faces in zip(going, move.throw(*[BATTLE] * len(going)), strict=True):
            self._go(move, station, table, scores.read(faces, move.rules))
        if home := self.stations[len(going) :]:
            move.announce("order.dice", "stalk.home", stations=[move.told(one) for one in home])
        choices.grant_ahead(move, self.wish)

    def _table(self, move: MetroMove) -> str:
        named = [table for table in self.tables if table != SURFACE]
        mixed = len(named) > 1 or (DEPOT in named and SURFACE in self.tables)
        move.require(not mixed, "stalk.one-kind", "no.stalk_tables")
        lowest = min((_own_table(one) for one in self.stations), key=_TABLES.index)
        if not named or named[0] == DEPOT:
            return named[0] if named else lowest
        if named[0] not in _TABLES:
            raise Refusal("stalk.gate", "no.stalk_way")
        if _TABLES.index(named[0]) > _TABLES.index(lowest):
            what = say(f"building.{named[0]}")
            move.refuse(
                Refusal("stalk.one-kind", "no.stalk_table", what=what).citing("order.not-yours")
            )
        return named[0]

    def _check_way(self, move: MetroMove, station: Station, table: str) -> None:
        name = move.told(station)
        if poisoned := [zone for zone in geography.zones(move.position, station) if zone != "bio"]:
            move.refuse(
                Refusal(
                    "stalk.zone", "no.stalk_zone", station=name, zone=say(f"zone.{poisoned[0]}")
                )
            )
        exit = DEPOT if table == DEPOT else SURFACE
        ways = [exit] if exit in station.gates else []
        if table == "none":
            links = move.position.links[station.id]
            ways += [mouth for mouth, link in links.items() if link.open_air and link.usable]
        if not any(map(station.passable, ways)):
            shut = [ways_out.gate(move.position, station, mouth) for mouth in ways[:1]]
            advice = say("way_out.open", gate=shut) if shut else None
            move.refuse(Refusal("stalk.gate", f"no.stalk_{exit}", station=name, advice=advice))

    def _check_reserve(self, move: MetroMove, table: str, trips: int) -> None:
        costs = [move.rules.loot(f"stalk.{table}.{band}").cost for band in (*_BANDS, "double")]
        worst = {
            kind: max(cost.get(kind, 0) for cost in costs) * trips for kind in goods.total(costs)
        }
        if not goods.covers(move.faction.stock, worst):
            held = goods.told({kind: move.faction.has(kind) for kind in worst})
            move.refuse(Refusal("stalk.reserve", "no.reserve", worst=goods.told(worst), held=held))

    def _go(self, move: MetroMove, station: Station, table: str, throw: scores.Throw) -> None:
        rule = "stalk.no-building" if table == "none" else f"stalk.{table}"
        loot = move.rules.loot(f"stalk.{table}.{'double' if throw.combo else _BANDS[throw.digit]}")
        late = station.inside_ring and move.position.turn > move.rules.number("stalk.book_turns")
        offered = _without_books(loot) if late else loot
        paid = move.pay(move.faction, loot.cost, rule) if loot.cost else []
        found = [say("stalk.found", what=offered.told())] if offered.gives else []
        results = [*paid, *found] or [say("stalk.nothing")]
        key = "stalk.depot" if table == DEPOT else "stalk.surface"
        move.announce(rule, key, station=move.told(station), throw=throw.told(), results=results)
        if offered.gives:
            choice = Choice(move.faction, rule, offered, book_barred=offered != loot)
            move.set(move.position, choices=(*move.position.choices, choice))
        scores.award(move, move.faction, throw)


def _own_table(station: Station) -> str:
    """With the way up shut, stalkers leave by a bridge or a track, where no building helps."""
    return (
        station.outpost if SURFACE in station.gates and station.passable(SURFACE) else None
    ) or "none"


def _without_books(loot: Loot) -> Loot:
    return replace(loot, lots=tuple(lot for lot in loot.lots if "books" not in lot))
