"""The orders that a faction's card tries. Whether each is legal is for the rules to say."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations

from msgspec.structs import replace

from adjudicator.games.metro.orders import (
    advance,
    annex,
    answer,
    attack,
    blast,
    breach,
    build,
    capital,
    choose,
    clean,
    defend,
    demolish,
    exchange,
    explore,
    gates,
    gather,
    landmark,
    legislate,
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
    tactic,
    trade,
    treaty,
    war,
)
from adjudicator.games.metro.orders.advance import Advance
from adjudicator.games.metro.orders.order import MetroOrder
from adjudicator.games.metro.orders.works import CHECKPOINT, TOP_LEVEL, Work
from adjudicator.games.metro.rules import battles, deals, geography, vehicles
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
from adjudicator.kit.legal_orders import Candidate
from adjudicator.text.phrases import say

BREACHES: dict[str, type[breach.BreachAlone]] = {
    advance.BLAST: breach.BlastGate,
    advance.HACK: breach.Hack,
    advance.RAM: breach.Ram,
    advance.ARMOURED_RAM: breach.Ram,
}
GATE_WORK = (
    *(gates.OpenGate, gates.CloseGate, gates.WeldGate),
    *(gates.CutWeld, gates.RemoveGate, gates.FitGate),
)
# The least and the most, with weapons and without.
_FORCES = (Troops(1, 0), Troops(1, 1), Troops(ALL, 0), Troops(ALL, ALL))
_MARCH_REACH = 3


class Candidates:
    def __init__(self, position: Position, faction: Faction) -> None:
        self._position, self._faction = position, faction
        self._own = position.holdings(faction.name)
        self._rivals = [one for one in position.living if one is not faction]
        self._forces = _FORCES[:2] if faction.platoons == 1 else _FORCES

    def offers(self) -> Iterator[Candidate]:
        """Like answers, they wait for no slot."""
        for rival in self._rivals:
            ties = self._position.relation(self._faction.name, rival.name)
            for one in ("peace",) if "war" in ties else TREATIES:
                yield self._of("treaties", treaty.OfferTreaty((one,), rival))

    def in_slot(self) -> Iterator[Candidate]:
        for kind in BASIC:
            yield self._of("gather", gather.Gather((kind,)))
        yield from self._outings()
        yield from self._expansion()
        yield from self._works()
        yield from self._gates()
        yield from self._army()
        yield from self._superweapons()
        yield from self._trade()
        yield from self._politics()
        yield from self._demolitions()
        yield self._of("other", passing.Pass())

    def _of(self, group: str, order: MetroOrder, *places: Station) -> Candidate:
        ids = [one.id for one in places]
        return Candidate(say(f"cards.group.{group}"), order.told(self._position), ids)

    def answers(self) -> Iterator[Candidate]:
        position, faction, dialogue = self._position, self._faction, self._position.dialogue
        orders: list[MetroOrder] = []
        if dialogue and dialogue.defender is faction:
            orders += [defend.Defend(one, None, ()) for one in (Troops(0), *self._forces)]
        if isinstance(dialogue, battles.Defence) and dialogue.actor is faction:
            orders += map(tactic.Tactic, dialogue.attack.digits)
        for verb in (answer.Accept, answer.Decline):
            if isinstance(dialogue, deals.Bargain) and dialogue.who == faction.name:
                orders.append(verb(dialogue.parties[0]))
            orders += [verb(one.by, (one,)) for one in position.offers if one.to is faction]
        for choice in (one for one in position.choices if one.faction is faction):
            wishes = [kind for kind in KINDS if choice.loot and choice.loot.all_in(kind)]
            orders += [choose.Choose(((kind, None),), None, None, False) for kind in wishes]
            for name in choice.superweapons:
                targets = [*self._foreign()] if name == strike.SABOTAGE else [None]
                orders += [choose.Choose((), name, target, False) for target in targets]
        if position.ballot:
            orders += [legislate.Vote((way,), None) for way in ("for", "against")]
        return (self._of("answers", one) for one in orders)

    def _foreign(self) -> Iterator[Station]:
        return (one for rival in self._rivals for one in self._position.holdings(rival.name))

    def _outings(self) -> Iterator[Candidate]:
        for station in self._own:
            yield self._of("stalk", stalk.Stalk((station,), (), ()), station)
            if DEPOT in station.gates:
                yield self._of("stalk", stalk.Stalk((station,), (DEPOT,), ()), station)
            if METRO2 in station.gates:
                yield self._of("stalk", search.Search(station, METRO2), station)

    def _expansion(self) -> Iterator[Candidate]:
        name = self._faction.name
        for way in advance.every_way(self._position, self._faction):
            target, places = way.target, (way.target, *filter(None, [way.origin]))
            if target.owner in (None, HANSA, name) or target.kind == SURFACE:
                continue
            group = "attack" if self._position.holder(target) else "expand"
            is_shut = not target.passable(way.mouth)
            for how in (None, *BREACHES) if is_shut else (None,):
                for order in self._takings(replace(way, breach=how)):
                    # Many ways to one station at one price are one choice.
                    alike = target.id, how, getattr(order, "asked", None)
                    yield self._of(group, order, *places)._replace(alike=alike)
                if how:
                    yield self._of(group, BREACHES[how](replace(way, breach=how)), *places)
        if any("passage" in self._position.relation(name, one.name) for one in self._rivals):
            near = geography.spread(self._position, self._own, reach=_MARCH_REACH)
            for target in (one for one, far in near.items() if far > 1):
                yield self._of("army", march.March(tuple(self._own), (), target), target)

    def _takings(self, way: Advance) -> list[MetroOrder]:
        if way.target.owner == INDEPENDENT:
            return [annex.Annex(way, Troops(1, 0) if way.via else Troops())]
        if way.target.owner in (ABANDONED, CULT):
            return [explore.Explore(way, one, True) for one in self._forces]
        orders: list[MetroOrder] = [attack.Attack(way, one, None) for one in self._forces]
        if way.origin and way.origin.tanks:
            orders.append(attack.Attack(replace(way, tanks=way.origin.tanks), Troops(ALL), None))
        return orders

    def _works(self) -> Iterator[Candidate]:
        for station in self._own:
            works = [Work(station, one) for one in (*UPGRADES, *OUTPOSTS)]
            for mouth in station.gates:
                if (level := station.checkpoints.get(mouth, 0)) < TOP_LEVEL:
                    works.append(Work(station, CHECKPOINT, mouth, level + 1))
            yield from (self._of("build", build.Build(work), station) for work in works)
            yield self._of("build", landmark.Landmark(station), station)
            for threat in station.threats:
                yield self._of("build", clean.Clean(station, threat), station)
            for item in (*vehicles.VEHICLES, make.INDUSTRY):
                yield self._of("make", make.Make(item, station, None), station)
            for mouth in (mouth for mouth, state in station.gates.items() if state == "broken"):
                yield self._of("make", make.Make("spare_gates", station, mouth), station)
        for home in (one for one in self._own if one.id == self._faction.capital):
            items = (one for one in make.TECHNOLOGIES if one in KINDS)
            yield from (self._of("make", make.Make(one, home, None)) for one in items)

    def _gates(self) -> Iterator[Candidate]:
        for station in self._own:
            for mouth, state in station.gates.items():
                verbs = (verb for verb in GATE_WORK if state in verb.before)
                yield from (self._of("gates", verb(station, (mouth,)), station) for verb in verbs)

    def _army(self) -> Iterator[Candidate]:
        yield from (self._of("army", mobilise.Mobilise(one)) for one in _FORCES)
        yield self._of("army", mobilise.Arm(self._faction.platoons or ALL))
        for home, to in permutations(self._own, 2):
            for kind in (kind for kind in vehicles.VEHICLES if vehicles.count(home, kind)):
                yield self._of("army", relocate.Relocate(kind, 1, home, to), home, to)

    def _superweapons(self) -> Iterator[Candidate]:
        held = self._faction.superweapons
        for name in (one for one in ("chemical", "bio", "nuke") if one in held):
            for target in self._foreign():
                yield self._of("super", strike.Strike(name, (target,)), target)
        for home in self._own if "shield" in held else ():
            ends = [other for other, _ in geography.neighbours(self._position, home)]
            yield from (self._of("super", shield.Shield(home, to), home) for to in [*ends, None])

    def _trade(self) -> Iterator[Candidate]:
        for partner in (HANSA, deals.KUZNETSKY):
            for mine, theirs in permutations(BASIC, 2):
                yield self._of("trade", trade.Trade(partner, ((mine, 1),), ((theirs, 1),), None))
        yield self._of("trade", exchange.ExchangeTrophies((("trophies", 1),), ()))
        for pattern in ("trade", "give") if self._rivals else ():
            yield Candidate(say("cards.group.trade"), say(f"cards.pattern.{pattern}"), untried=True)

    def _politics(self) -> Iterator[Candidate]:
        for rival in self._rivals:
            ties = self._position.relation(self._faction.name, rival.name)
            if "war" not in ties:
                yield self._of("war", war.DeclareWar(rival), *self._position.holdings(rival.name))
            broken = (treaty.BreakTreaty(tie, rival) for tie in ties if tie != "war")
            yield from (self._of("treaties", one) for one in broken)
        yield self._of("treaties", treaty.JoinCult())
        yield from (self._of("other", capital.MoveCapital(one), one) for one in self._own)
        yield from (self._of("other", reform.ChangeIdeology(one)) for one in IDEOLOGIES)

    def _demolitions(self) -> Iterator[Candidate]:
        for station in self._own:
            works = [Work(station, one) for one in station.buildings if one in UPGRADES + OUTPOSTS]
            works += [Work(station, CHECKPOINT, *one) for one in station.checkpoints.items()]
            yield from (self._of("demolish", demolish.Demolish(one), station) for one in works)
            for other, _ in geography.neighbours(self._position, station):
                yield self._of("demolish", blast.BlastTunnel(station, other), station)
            yield self._of("demolish", blast.BlastStation(station), station)
