"""How a bot goes after a crown: what it wants next, and what it must get first."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from adjudicator.games.metro.orders import advance, gates
from adjudicator.games.metro.orders.advance import Advance
from adjudicator.games.metro.orders.blast import BlastTunnel
from adjudicator.games.metro.orders.build import Build
from adjudicator.games.metro.orders.clean import Clean
from adjudicator.games.metro.orders.exchange import ExchangeTrophies
from adjudicator.games.metro.orders.gather import Gather, output
from adjudicator.games.metro.orders.landmark import Landmark
from adjudicator.games.metro.orders.make import Make
from adjudicator.games.metro.orders.mobilise import Mobilise
from adjudicator.games.metro.orders.order import MetroOrder
from adjudicator.games.metro.orders.search import Search
from adjudicator.games.metro.orders.stalk import Stalk
from adjudicator.games.metro.orders.trade import Trade
from adjudicator.games.metro.orders.treaty import JoinCult
from adjudicator.games.metro.orders.works import CHECKPOINT, Work
from adjudicator.games.metro.rules import geography, raids, threats
from adjudicator.games.metro.rules.army import ALL, Troops
from adjudicator.games.metro.state.goods import BASIC
from adjudicator.games.metro.state.position import (
    ABANDONED,
    CULT,
    DEPOT,
    HANSA,
    INDEPENDENT,
    METRO2,
    OUTPOSTS,
    SURFACE,
    UPGRADES,
    Station,
)
from benchmarks.metro_bots.options import Options

# The six crowns, and one aim that wins none but needs machines, Metro-2 and war.
AIMS = ("warrior", "tsar", "abode", "founder", "hunter", "priest", "warlord")
_EVERYONE = Troops(ALL, ALL)


class Plan:
    """Orders come best first. The bot gives the first that is legal."""

    def __init__(self, options: Options, aim: str) -> None:
        self.options, self.aim = options, aim
        self.position, self.faction, self.own = options.position, options.faction, options.own
        self.home = self.position.stations[self.faction.capital or ""]

    def wishes(self) -> Iterator[MetroOrder]:
        yield from self._emergencies()
        if self.aim not in self.faction.crowns:
            yield from getattr(self, f"_{self.aim}")()
        yield from self._warrior() if self.aim not in self.faction.crowns else self._warlord()
        yield from (Gather((kind,)) for kind in sorted(BASIC, key=self.faction.has))

    def sources(self, kind: str) -> Iterator[MetroOrder]:
        """Ways to get more of these goods."""
        if kind == "food" and self.faction.has("trophies") and self.aim != "hunter":
            yield ExchangeTrophies((("trophies", 1),), ())
        if kind in BASIC:
            yield from self._basic(kind)
        elif kind == "books":
            yield from self._books()
        else:
            yield from self._stock(kind)

    def _basic(self, kind: str) -> Iterator[MetroOrder]:
        spare = max(BASIC, key=self.faction.has)
        mined = sum(output(self.position.rules, one, kind) for one in self.own)
        for number in (6, 3) if spare != kind else ():
            if mined < number < self.faction.has(spare):
                yield Trade(HANSA, ((spare, number),), ((kind, number),), None)
        yield Gather((kind,))
        if not self.position.rules.goods(f"income.{self.faction.ideology}").get(kind):
            yield from self._towards(lambda one: kind in one.yields)

    def _books(self) -> Iterator[MetroOrder]:
        early = self.position.turn <= self.position.rules.number("stalk.book_turns")
        sites = [one for one in self.own if early or not one.inside_ring]
        for site in sorted(sites, key=lambda one: (not one.outpost, one is not self.home))[:1]:
            yield from self._building(site, OUTPOSTS[:2])
            yield Stalk((site,), (), ())
        yield from () if sites else self._towards(lambda one: not one.inside_ring)

    def _stock(self, kind: str) -> Iterator[MetroOrder]:
        if kind == "spare_gates":
            yield Make(kind, self.home, None)
            for station in self.own:
                inner = [m for m in station.gates if m in (one.id for one in self.own)]
                yield from (gates.RemoveGate(station, (mouth,)) for mouth in inner)
        depots = [one for one in self.own if DEPOT in one.gates]
        yield from (Stalk((one,), (DEPOT,), ()) for one in depots)
        yield from () if depots else self._towards(lambda one: DEPOT in one.gates)

    def _emergencies(self) -> Iterator[MetroOrder]:
        for station in self.own:
            shut = [
                *station.leaks,
                *[SURFACE] * (SURFACE in threats.lacking(self.position, station)),
            ]
            mouths = tuple(mouth for mouth in shut if station.passable(mouth))
            for verb in (gates.CloseGate, gates.WeldGate):
                yield from [verb(station, mouths)] if mouths else []
            if "chemical" in station.threats:
                yield from [Clean(station, "chemical"), Mobilise(Troops(1))]
        yield from self._moats()
        end = advance.march_end(self.position, self.faction)
        yield from self._taking(way for way in self.options.ways if way.origin is end)

    def _moats(self) -> Iterator[MetroOrder]:
        """In a war, water behind a closed gate is a last defence."""
        position, name = self.position, self.faction.name
        at_war = any("war" in position.relation(name, one.name) for one in self.options.rivals)
        for station in self.own if at_war and len(self.own) > 1 else ():
            for other, link in geography.neighbours(position, station):
                safe = {"pumps", "sealing"} <= {*station.buildings} and not station.special
                if link.river and link.usable and safe and other not in self.own:
                    yield BlastTunnel(station, other)

    def _warrior(self) -> Iterator[MetroOrder]:
        mined = {kind for one in self.own for kind in one.yields}
        yield from self._towards(lambda one: not mined.issuperset(one.yields))
        yield from self._towards(lambda one: one.owner == INDEPENDENT)

    def _priest(self) -> Iterator[MetroOrder]:
        yield JoinCult()

    def _tsar(self) -> Iterator[MetroOrder]:
        yield from self._towards(lambda one: one.special == "polis")
        for way in raids.entrances(self.position, self.faction):
            if way.station.special == "polis":
                yield gates.CloseGate(way.station, (way.mouth,))

    def _abode(self) -> Iterator[MetroOrder]:
        best = max(self.own, key=lambda one: len(set(UPGRADES) & set(one.buildings)))
        near = geography.spread(self.position, [best], lambda _, __, there: there in self.own)
        close = geography.spread(self.position, self.own, reach=4)
        if sum(one.special == "polis" for one in self.own) < 3:
            yield from self._towards(lambda one: one.special == "polis" and one in close)
        home = sorted(near, key=lambda one: one.special != "polis")[:3]
        for station in home if len(home) == 3 else ():
            yield from self._building(station, UPGRADES)
            for mouth, state in station.gates.items():
                yield from [gates.FitGate(station, (mouth,))] * (state == "broken")
                if mouth not in (SURFACE, *(one.id for one in home), *station.checkpoints):
                    yield Build(Work(station, CHECKPOINT, mouth, 1))

    def _founder(self) -> Iterator[MetroOrder]:
        site = max(
            self.own, key=lambda one: (one.landmark_steps, bool(one.outpost), one is self.home)
        )
        if len(self.own) > 2 or self.position.turn > 8:
            if not site.landmark_steps and self.faction.has("books") < 2:
                yield from self._books()
            yield from self._building(site, OUTPOSTS)
            yield Landmark(site)

    def _hunter(self) -> Iterator[MetroOrder]:
        if len(self.own) > 2 or self.position.turn > 8:
            lairs = (way for way in self.options.ways if way.target.owner == ABANDONED)
            yield from (self.options.taking(way, _EVERYONE, settles=False) for way in lairs)
            yield from self._towards(lambda one: one.owner == ABANDONED)

    def _warlord(self) -> Iterator[MetroOrder]:
        rivals = {one.name for one in self.options.rivals}
        for exit in (one for one in self.own if METRO2 in one.gates):
            yield Search(exit, METRO2)
            yield from self._building(exit, ("power1", "power2"))
            yield from [Build(Work(exit, CHECKPOINT, METRO2, 1))] * (METRO2 not in exit.checkpoints)
        yield from self._taking(way for way in self.options.ways if way.target.special == "d6")
        if len(self.own) > 2:
            yield from self._taking(way for way in self.options.ways if way.target.owner in rivals)
            if any("library" in one.buildings for one in self.own):
                yield from [Make("tanks", self.home, None)] * (not self.home.tanks)
            yield from self._towards(lambda one: one.owner in rivals)

    def _building(self, station: Station, items: tuple[str, ...]) -> Iterator[MetroOrder]:
        done = items.index(station.outpost) + 1 if station.outpost in items else 0
        wanted = [item for item in items[done:] if item not in station.buildings]
        return (Build(Work(station, item)) for item in wanted)

    def _towards(self, suits: Callable[[Station], bool]) -> Iterator[MetroOrder]:
        """Take the next station on the way to the nearest that suits."""
        foreign = (one for one in self.position.stations.values() if one not in self.own)
        goals = [one for one in foreign if one.owner not in (None, HANSA) and suits(one)]
        far = geography.spread(
            self.position,
            goals,
            lambda _, link, there: link.usable and there.owner != HANSA and there not in self.own,
        )
        ways = sorted(
            (way for way in self.options.ways if way.target in far),
            key=lambda way: far[way.target] + (way.target.owner != INDEPENDENT) + bool(way.via),
        )
        return self._taking(ways[:3])

    def _taking(self, ways: Iterable[Advance]) -> Iterator[MetroOrder]:
        for way in ways:
            if way.target.owner in (ABANDONED, CULT) and self.faction.has("tech") < 2:
                yield Gather(("tech",))
            shut = not way.target.passable(way.mouth)
            barred = shut and (
                self.position.holder(way.target) or way.target.gates[way.mouth] == "welded"
            )
            tanks = way.origin.tanks if way.origin and way.origin in self.own else 0
            way = replace(way, tanks=0 if way.target.owner == INDEPENDENT else tanks)
            for breach in (advance.RAM, advance.HACK, advance.BLAST) if barred else (None,):
                yield self.options.taking(replace(way, breach=breach), _EVERYONE)
