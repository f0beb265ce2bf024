"""Orders of every kind that a faction might think of, legal or not."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random

from msgspec.structs import replace

from adjudicator.games.metro.orders import (
    advance,
    annex,
    attack,
    blast,
    build,
    by_hand,
    capital,
    clean,
    demolish,
    exchange,
    explore,
    gather,
    give,
    landmark,
    make,
    march,
    mobilise,
    passing,
    reform,
    relocate,
    search,
    shield,
    stalk,
    strike,
    trade,
    treaty,
    war,
)
from adjudicator.games.metro.orders.advance import Advance
from adjudicator.games.metro.orders.order import MetroOrder
from adjudicator.games.metro.orders.works import CHECKPOINT, TOP_LEVEL, Work
from adjudicator.games.metro.output.candidates import BREACHES, GATE_WORK
from adjudicator.games.metro.rules import deals, geography, raids, vehicles
from adjudicator.games.metro.rules.army import ALL, Troops
from adjudicator.games.metro.state.goods import BASIC, KINDS
from adjudicator.games.metro.state.position import (
    ABANDONED,
    CULT,
    DEPOT,
    HANSA,
    IDEOLOGIES,
    INDEPENDENT,
    METRO2,
    OUTPOSTS,
    SURFACE,
    TREATIES,
    UPGRADES,
    Faction,
    Position,
    Station,
)
from benchmarks.metro_bots import cast


@dataclass
class Options:
    """For one moment of the game."""

    position: Position
    faction: Faction
    chance: Random

    @cached_property
    def own(self) -> list[Station]:
        return self.position.holdings(self.faction.name)

    @cached_property
    def rivals(self) -> list[Faction]:
        return [one for one in self.position.living if one is not self.faction]

    @cached_property
    def ways(self) -> list[Advance]:
        """Every way to a station that is not its own and could be."""
        return [
            way
            for way in advance.every_way(self.position, self.faction)
            if way.target.owner not in (None, HANSA, self.faction.name)
            if way.target.kind != SURFACE
        ]

    def by_kind(self) -> dict[str, list[MetroOrder]]:
        """What it might do in its slot."""
        sources: tuple[Callable[[], Iterator[MetroOrder]], ...] = (
            *(self._work, self._gates, self._outings, self._fights, self._blasts),
            *(self._moves, self._strikes, self._politics, self._deals),
        )
        kinds: dict[str, list[MetroOrder]] = {}
        for order in (order for source in sources for order in source()):
            kinds.setdefault(order.verb, []).append(order)
        return kinds

    def taking(self, way: Advance, asked: Troops, *, settles: bool = True) -> MetroOrder:
        """The order that suits the target's owner."""
        if way.target.owner == INDEPENDENT:
            return annex.Annex(way, asked if way.via else Troops())
        if way.target.owner in (ABANDONED, CULT):
            return explore.Explore(way, asked, settles)
        return attack.Attack(
            way, asked, self.chance.choice([None, None, self.chance.randrange(10)])
        )

    def troops(self) -> Troops:
        pick = self.chance.choice
        return Troops(pick([None, ALL, 1, 2, 5]), pick([None, ALL, 1, 2]))

    def _work(self) -> Iterator[MetroOrder]:
        for station in self.own:
            for item in (*UPGRADES, *OUTPOSTS):
                verb = demolish.Demolish if item in station.buildings else build.Build
                yield verb(Work(station, item))
            for mouth in station.gates:
                if mouth != SURFACE:
                    level = station.checkpoints.get(mouth, 0)
                    yield build.Build(Work(station, CHECKPOINT, mouth, min(level + 1, TOP_LEVEL)))
                    yield from [demolish.Demolish(Work(station, CHECKPOINT, mouth, level))] * level
            yield landmark.Landmark(station)
            yield from (make.Make(item, station, None) for item in vehicles.VEHICLES)
            yield make.Make(make.INDUSTRY, station, None)
        home = self.position.stations[self.faction.capital or ""]
        yield from (make.Make(item, home, None) for item in make.TECHNOLOGIES if item in KINDS)

    def _gates(self) -> Iterator[MetroOrder]:
        for station in self.own:
            links = self.position.links[station.id]
            wet = [mouth for mouth, link in links.items() if link.condition == "flooded"]
            dry = {mouth: state for mouth, state in station.gates.items() if mouth not in wet}
            for verb in GATE_WORK:
                mouths = [mouth for mouth, state in dry.items() if state in verb.before]
                yield from (verb(station, (mouth,)) for mouth in mouths)
                yield from [verb(station, tuple(mouths[:2]))] * (len(mouths) > 1)
            for mouth in (mouth for mouth, state in station.gates.items() if state == "broken"):
                yield make.Make("spare_gates", station, mouth)

    def _outings(self) -> Iterator[MetroOrder]:
        pick = self.chance.choice
        yield from (gather.Gather((kind,)) for kind in BASIC)
        for station in self.own:
            wish = pick([(), ((pick(BASIC), None),)])
            yield stalk.Stalk((station,), pick([(), (SURFACE,), ("none",), ("camp",)]), wish)
            yield from [stalk.Stalk((station,), (DEPOT,), ())] * (DEPOT in station.gates)
            yield from [search.Search(station, METRO2)] * (METRO2 in station.gates)
            yield from [clean.Clean(station, "chemical")] * bool(station.threats)
        yield stalk.Stalk(tuple(self.chance.sample(self.own, min(3, len(self.own)))), (), ())
        yield passing.Pass()
        yield by_hand.ByHand()

    def _fights(self) -> Iterator[MetroOrder]:
        pick = self.chance.choice
        for way in self.ways:
            tanks = way.origin.tanks if way.origin and way.origin in self.own else 0
            armed = replace(way, tanks=pick([0, tanks]), breach=pick([None, None, *BREACHES]))
            yield self.taking(armed, self.troops(), settles=self.chance.random() < 0.8)
            if not way.target.passable(way.mouth) or way.target.checkpoints:
                yield from (verb(replace(way, breach=how)) for how, verb in BREACHES.items())
        yield mobilise.Mobilise(Troops(pick([ALL, 1, 2]), pick([None, 1])))
        yield mobilise.Arm(pick([ALL, 1]))

    def _blasts(self) -> Iterator[MetroOrder]:
        for station in self.own:
            yield blast.BlastStation(station)
            for other, link in geography.neighbours(self.position, station):
                # Floods are what a blast is worth trying for.
                yield from [blast.BlastTunnel(station, other)] * (5 if link.river else 1)

    def _moves(self) -> Iterator[MetroOrder]:
        position, origins = self.position, tuple(self.own)
        for target, far in geography.spread(position, self.own, reach=3).items():
            if far > 1 and target.owner not in (None, HANSA):
                yield march.March(origins, (), target)
        for home in self.own:
            for kind in (kind for kind in vehicles.VEHICLES if vehicles.count(home, kind)):
                yield from (relocate.Relocate(kind, 1, home, to) for to in self.own if to != home)
                yield demolish.Scrap(kind)

    def _strikes(self) -> Iterator[MetroOrder]:
        position, held = self.position, self.faction.superweapons
        foreign = [one for rival in self.rivals for one in position.holdings(rival.name)]
        for target in foreign if held else ():
            yield from (strike.Strike(one, (target,)) for one in ("chemical", "bio") if one in held)
            three = tuple(geography.spread(position, [target], reach=2))[:3]
            yield from [strike.Strike("nuke", three)] * ("nuke" in held)
        for home in self.own if "shield" in held else ():
            ruins = [
                shield.Shield(home, other)
                for other, link in geography.neighbours(position, home)
                if "destroyed" in (link.condition, other.condition)
            ]
            yield from ruins or [shield.Shield(home, None)]

    def _politics(self) -> Iterator[MetroOrder]:
        pick, position = self.chance.choice, self.position
        for rival in self.rivals:
            ties = position.relation(self.faction.name, rival.name)
            yield treaty.OfferTreaty(("peace" if "war" in ties else pick(TREATIES),), rival)
            yield from (treaty.BreakTreaty(tie, rival) for tie in ties if tie != "war")
            yield from [war.DeclareWar(rival)] * ("war" not in ties)
            yield give.Give(rival, None, ((pick(BASIC), 1),))
            yield from [give.Give(rival, pick(self.own), ())] * (len(self.own) > 2)
        exposed = {way.station for way in raids.entrances(position, self.faction)}
        yield from (
            capital.MoveCapital(one) for one in self.own if one not in exposed or pick([0, 1])
        )
        yield from map(reform.ChangeIdeology, IDEOLOGIES)
        yield reform.Recolour(pick(list(cast.colours())))
        yield reform.Rename(None, pick(cast.FACTIONS))
        yield reform.Rename(pick(self.own), pick(cast.STATIONS))
        yield treaty.JoinCult()
        yield give.Leave()

    def _deals(self) -> Iterator[MetroOrder]:
        pick, faction = self.chance.choice, self.faction
        mine, theirs = self.chance.sample(BASIC, 2)
        number = pick([1, 2, 3])
        yield trade.Trade(HANSA, ((mine, number),), ((theirs, number),), None)
        yield trade.Buy(HANSA, ((mine, number),), ((theirs, number),), None)
        yield trade.Trade(HANSA, (("books", 1),), ((theirs, 2),), None)
        yield trade.Trade(deals.KUZNETSKY, (("food", number),), (("weapons", number),), None)
        for ware in self.wares(faction):
            yield from [trade.Trade(HANSA, ((ware, 1),), (), None)] * (ware in make.TECHNOLOGIES)
        for rival in self.rivals:
            offered, wanted = pick(self.wares(faction)), pick(self.wares(rival))
            lots = [((kind, number if kind in BASIC else 1),) for kind in (offered, wanted)]
            yield from [trade.Trade(rival, lots[0], lots[1], None)] * (offered != wanted)
        yield exchange.ExchangeTrophies((("trophies", 1),), ())

    def wares(self, faction: Faction) -> list[str]:
        stations = self.position.holdings(faction.name)
        parked = [one for one in vehicles.VEHICLES if any(vehicles.count(s, one) for s in stations)]
        return [*faction.stock, *parked, *faction.superweapons] or ["food"]
