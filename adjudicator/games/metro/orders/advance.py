"""The way from an own station to a target, which annexing, attacking and exploring share."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.orders.gates import GATE
from adjudicator.games.metro.orders.order import HERE, Circumstances
from adjudicator.games.metro.rules import geography, holdings, vehicles, ways_out
from adjudicator.games.metro.rules.vehicles import CARS, TANKS
from adjudicator.games.metro.state.context import MetroMove
from adjudicator.games.metro.state.position import (
    ABANDONED,
    HANSA,
    INDEPENDENT,
    METRO2,
    SURFACE,
    TUNNEL1,
    Faction,
    Link,
    Position,
    Station,
)
from adjudicator.reading.frames import Fit, Slot
from adjudicator.text.phrases import Phrase, say

TUNNEL, BOAT, SUBMARINE = "tunnel", "boats", "submarine"
BLAST, HACK, RAM, ARMOURED_RAM = "blast", "hack", "ram", "armoured_trains"
_CRAFT = (BOAT, ARMOURED_RAM)

WAY = (
    Slot("target", "station", after=HERE),
    Slot("origin", "station", after=("from", "side")),
    Slot("via", "station", after=("via",)),
    Slot("enemy", "player"),
    Slot("means", "mouth"),
    Slot("vehicles", "vehicle", many=True),
    Slot("craft", "goods", many=True, only=lambda chunk: chunk.term.values("goods")[0] in _CRAFT),
    Slot("submarine", "superweapon", only=lambda chunk: chunk.term.means("superweapon", SUBMARINE)),
    Slot(
        "breach",
        "verb",
        only=lambda chunk: bool({BLAST, HACK, RAM} & set(chunk.term.values("verb"))),
    ),
    Slot("train", "train"),
    Slot("checkpoint", "building", only=lambda chunk: chunk.term.means("building", "checkpoint")),
    GATE,
)


class Advance(Struct, frozen=True):
    target: Station
    # None when no own station leads there.
    origin: Station | None
    # A tunnel, a dead end such as Metro-2 or the surface, a boat or the submarine.
    means: str = TUNNEL
    # The station between the two.
    via: Station | None = None
    tanks: int = 0
    # None is as many as the troops need.
    cars: int | None = None
    breach: str | None = None

    @property
    def mouth(self) -> str:
        """The target's mouth that they come to."""
        if self.means != TUNNEL:
            return self.means if self.means in (METRO2, TUNNEL1) else SURFACE
        last = self.via or self.origin
        return last.id if last else ""

    def told(self, position: Position, key: str) -> Phrase:
        order = say(key, station=position.told(self.target))
        for link, station in (("order.from", self.origin), ("order.via", self.via)):
            order = say(link, order=order, station=position.told(station)) if station else order
        return order if self.means == TUNNEL else say(f"order.by.{self.means}", order=order)

    def details(self) -> list[Phrase]:
        counts = {TANKS: self.tanks, CARS: self.cars}
        listed = [say(f"amount.{kind}", n=number) for kind, number in counts.items() if number]
        return [*listed, *([say(f"order.breach.{self.breach}")] if self.breach else [])]

    def check_target(self, move: MetroMove, suits: bool, key: str) -> None:
        target, name = self.target, move.told(self.target)
        if target.owner == HANSA:
            move.refuse(Refusal("diplo.hansa", "no.hansa", station=name).citing("combat.target"))
        elif target.kind == "surface":
            raise Refusal("map.surface", "no.surface", station=name).citing("combat.target")
        elif target.condition != "intact":
            raise Refusal("map.impassable", "no.ruin", station=name).citing("combat.target")
        elif not suits:
            owner = move.position.holder(target)
            held = (
                say("owner.faction", name=owner.name)
                if owner
                else say(f"owner.{target.owner or 'abandoned'}")
            )
            verb = "attack" if owner else target.owner or ABANDONED
            is_open = verb in ("attack", INDEPENDENT, ABANDONED) and owner is not move.faction
            advice = say(f"way_out.take.{verb}") if is_open else None
            move.refuse(Refusal("combat.target", key, station=name, held=held, advice=advice))

    def set_out(self, move: MetroMove) -> list[Link]:
        """Check the way as far as the target's gate, and open the faction's own."""
        origin = self.origin
        if not origin:
            refusal = self._out_of_reach(move)
            move.refuse(refusal.citing(*["metro2.search"] * (self.target.special == "d6")))
            return []
        marched = origin is march_end(move.position, move.faction) and self.means == TUNNEL
        if not marched:
            move.own(origin)
        links = self._links(move, origin) if self.means == TUNNEL else []
        if self.means in (METRO2, TUNNEL1):
            self._check_network(move, origin)
        elif self.means != TUNNEL:
            self._check_overland(move, origin)
        if self.tanks:
            self._check_tanks(move, origin, links)
        exit = (self.via or self.target).id if self.means == TUNNEL else self.mouth
        if not origin.passable(exit):
            opens = origin.gates[exit] == "closed" and not marched
            move.require(opens, "combat.own-gate", "no.own_weld", station=move.told(origin))
            holdings.set_gate(move, origin, exit, "open")
            move.announce("combat.own-gate", "gate.own_opened", station=move.told(origin))
        return links

    def _out_of_reach(self, move: MetroMove) -> Refusal:
        advice = ways_out.instead_of(move.position, move.faction.name, self.target)
        return Refusal("combat.target", "no.reach", station=move.told(self.target), advice=advice)

    def _links(self, move: MetroMove, origin: Station) -> list[Link]:
        stops = [origin, *filter(None, [self.via]), self.target]
        found = [move.position.links[a.id].get(b.id) for a, b in pairwise(stops)]
        links = [link for link in found if link]
        if len(links) < len(found):
            move.refuse(self._out_of_reach(move))
        if self.via and self.via.kind != "surface":
            move.refuse(Refusal("diplo.passage", "no.march_first").citing("combat.target"))
        if self.via and not move.rules.number("route.surface_stations"):
            move.refuse(Refusal("map.surface", "no.no_crossing"))
        if not all(link.usable for link in links):
            move.refuse(Refusal("map.impassable", "no.tunnel").citing("combat.target"))
        return links

    def _check_network(self, move: MetroMove, origin: Station) -> None:
        position, rule = move.position, "metro2.travel"
        exits = geography.exits(position, self.means)
        if origin not in exits or self.target not in exits:
            move.refuse(Refusal(rule, "no.no_exit").citing("combat.target"))
        move.require(
            geography.controlled(position, origin, self.means), rule, "no.exit_uncontrolled"
        )
        move.announce(
            rule, "way.metro2", paid=move.charge(move.rules.goods("price.metro2_troops"), rule)
        )

    def _check_overland(self, move: MetroMove, origin: Station) -> None:
        position, faction = move.position, move.faction
        rule = {SURFACE: "tech.armoured-car", BOAT: "tech.boat", SUBMARINE: "super.submarine"}[
            self.means
        ]
        owned = {
            SURFACE: True,
            BOAT: faction.has(BOAT),
            SUBMARINE: SUBMARINE in faction.superweapons,
        }
        if not owned[self.means]:
            move.refuse(Refusal("order.not-yours", f"no.own_{self.means}").citing(rule))
        if self.means != SUBMARINE and origin.armoured_cars < (self.cars or 1):
            move.refuse(
                Refusal("order.not-yours", "no.vehicles", station=move.told(origin)).citing(rule)
            )
        if SURFACE not in origin.gates or SURFACE not in self.target.gates:
            move.refuse(Refusal("combat.target", "no.no_way_up").citing(rule))
        if self.means == SURFACE:
            reach = vehicles.car_range(position, origin)
            near = geography.spread(position, [origin], reach=reach)
            move.require(self.target in near, "tech.range", "no.range", reach=reach)
        elif not all(geography.on_river(position, end) for end in (origin, self.target)):
            move.refuse(Refusal(rule, "no.river").citing("combat.target"))
        spent = move.pay(faction, {BOAT: 1}, rule) if self.means == BOAT else []
        move.announce(rule, f"way.{self.means}", spent=spent)

    def _check_tanks(self, move: MetroMove, origin: Station, links: list[Link]) -> None:
        if origin.owner != move.faction.name or origin.tanks < self.tanks:
            raise Refusal("order.not-yours", "no.vehicles", station=move.told(origin)).citing(
                "tech.tank"
            )
        move.require(self.mouth != SURFACE, "tech.armoured-car", "no.tanks_overland")
        move.require(not any(link.half_flooded for link in links), "map.half-flooded", "no.wading")

    def seats(self, move: MetroMove) -> int | None:
        """How many platoons its cars or its boat carry."""
        if self.means == SURFACE and self.origin:
            return (self.cars or self.origin.armoured_cars) * move.rules.number("car.platoons")
        return move.rules.number("boat.platoons") if self.means == BOAT else None


def check_wide(move: MetroMove, links: list[Link]) -> None:
    """Neither an army at war nor a train goes through a service tunnel."""
    move.require(all(link.kind != "service" for link in links), "map.service", "no.service")


def march_end(position: Position, faction: Faction) -> Station | None:
    """Where its marching army stands, in the one turn in which it may strike from there."""
    ready = faction.march_to and faction.march_until == position.turn - 1
    return position.stations[faction.march_to or ""] if ready else None


def advances(fit: Fit, given: Circumstances, suits: Callable[[Station], bool]) -> Iterator[Advance]:
    position, enemies = given.position, fit.values("enemy")
    targets, origins = given.named(fit, "target"), given.named(fit, "origin")
    if origins and not targets and all(map(suits, origins)):
        # «Выбиваем Орден с Красных Ворот» names the target.
        targets, origins = origins, []
    homes = origins or [
        *given.own,
        *filter(None, [march_end(position, given.faction)]),
    ]
    near = (other for home in homes for other, _ in geography.neighbours(position, home))
    counts = {
        kind: 1 if number is None else max(0, number) for kind, number in fit.counts("vehicles")
    }
    means, cars = _means(fit), dict(fit.counts("vehicles")).get(CARS)
    for target in targets or filter(suits, dict.fromkeys(near)):
        if enemies and target.owner not in enemies:
            continue
        plain = Advance(target, None, means, None, counts.get(TANKS, 0), cars)
        for origin, via in _starts(fit, given, plain, homes):
            for breach in _breaches(fit):
                yield replace(plain, origin=origin, via=via, breach=breach)


def _means(fit: Fit) -> str:
    if "submarine" in fit.slots:
        return SUBMARINE
    if BOAT in dict(fit.counts("craft")):
        return BOAT
    means = fit.value("means")
    return (
        means
        if means in (SURFACE, METRO2, TUNNEL1)
        else SURFACE
        if CARS in dict(fit.counts("vehicles"))
        else TUNNEL
    )


def _starts(
    fit: Fit, given: Circumstances, way: Advance, homes: list[Station]
) -> list[tuple[Station | None, Station | None]]:
    links, vias = given.position.links, given.named(fit, "via")
    if way.means != TUNNEL:
        return [(home, None) for home in homes]
    direct = [(home, None) for home in homes if home.id in links[way.target.id]]
    # «Через Сокольники» may just name the own station that they set out from.
    if own := [(home, via) for home, via in direct if not vias or home in vias]:
        return [*own]
    open_air = [
        one for one, _ in geography.neighbours(given.position, way.target) if one.kind == "surface"
    ]
    crossing = [
        (home, via) for via in vias or open_air for home in homes if home.id in links[via.id]
    ]
    return [*crossing] or [
        (homes[0] if "origin" in fit.slots and "target" in fit.slots else None, None)
    ]


def _breaches(fit: Fit) -> list[str | None]:
    verbs = fit.values("breach")
    if ARMOURED_RAM in dict(fit.counts("craft")):
        return [ARMOURED_RAM]
    if "train" in fit.slots or RAM in verbs:
        return [RAM] if "train" in fit.slots else [RAM, ARMOURED_RAM]
    if HACK in verbs or (BLAST in verbs and "gate" in fit.slots):
        return [HACK if HACK in verbs else BLAST]
    # What else was to be blasted, or what the gate is named for, is not said.
    return [] if verbs or "gate" in fit.slots else [None]


def every_way(position: Position, faction: Faction) -> Iterator[Advance]:
    """To each station that the faction can reach, by tunnel and then by other means."""
    own = position.holdings(faction.name)
    for home in [*filter(None, [march_end(position, faction)]), *own]:
        for near, _ in geography.neighbours(position, home):
            yield Advance(near, home)
            for far, _ in geography.neighbours(position, near) if near.kind == SURFACE else ():
                yield Advance(far, home, via=near)
    craft = [BOAT] * bool(faction.has(BOAT))
    craft += [SUBMARINE] * (SUBMARINE in faction.superweapons)
    for home in own:
        for network in (one for one in (METRO2, TUNNEL1) if one in home.gates):
            yield from (Advance(to, home, network) for to in geography.exits(position, network))
        if home.armoured_cars:
            reach = vehicles.car_range(position, home)
            ends = geography.spread(position, [home], reach=reach)
            yield from (Advance(to, home, SURFACE) for to in ends)
        for means in craft if geography.on_river(position, home) else ():
            banks = (to for to in position.stations.values() if geography.on_river(position, to))
            yield from (Advance(to, home, means) for to in banks)
