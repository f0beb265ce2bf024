"""The way from an own station to a neighbour, which annexing, attacking and exploring share."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from adjudicator.core.court import Question, Refusal
from adjudicator.core.phrases import Phrase, say
from adjudicator.core.reading.frames import Fit, Slot
from adjudicator.games.metro import army, geography, holdings
from adjudicator.games.metro.army import Strength, Troops
from adjudicator.games.metro.orders.order import HERE, Context
from adjudicator.games.metro.position import HANSA, Link, Position, Station
from adjudicator.games.metro.scene import Move

WAY = (
    Slot("target", "station", after=HERE),
    Slot("origin", "station", after=("from", "side")),
    Slot("enemy", "player"),
)


class Advance(NamedTuple):
    target: Station
    # None when no own station adjoins the target.
    origin: Station | None

    def told(self, position: Position, key: str) -> Phrase:
        order = say(key, station=position.told(self.target))
        if not self.origin:
            return order
        return say("order.from", order=order, station=position.told(self.origin))

    def check_target(self, move: Move, suits: bool, key: str) -> None:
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
            move.refuse(Refusal("combat.target", key, station=name, held=held))

    def set_out(self, move: Move) -> Link:
        """Check the way as far as the target's gate, and open the faction's own."""
        target, origin = self
        if origin:
            move.own(origin)
        link = move.position.links[target.id].get(origin.id) if origin else None
        if not (origin and link):
            if self._beyond_surface(move):
                raise Question("explore.surface", "ask.by_hand")
            move.refuse(Refusal("combat.target", "no.reach", station=move.told(target)))
            return Link(target.id, target.id)
        if not link.usable:
            move.refuse(Refusal("map.impassable", "no.tunnel").citing("combat.target"))
        gate = origin.gates.get(target.id)
        move.require(gate != "welded", "combat.own-gate", "no.own_weld", station=move.told(origin))
        if gate == "closed":
            holdings.set_gate(move, origin, target.id, "open")
            move.announce("combat.own-gate", "gate.own_opened", station=move.told(origin))
        return link

    def check_gate(self, move: Move, *barring: str) -> None:
        state = self.target.gates.get(self.mouth)
        if state in barring:
            move.refuse(Refusal("combat.gate", f"no.gate_{state}", station=move.told(self.target)))

    def march(self, move: Move, link: Link, asked: Troops) -> Strength:
        """Muster the troops and bring them through the tunnel."""
        faction = move.faction
        base = self.origin or move.position.holdings(faction.name)[0]
        platoons = army.muster(move, base, asked, attacking=True)
        move.require(platoons, "combat.platoons", "no.platoons")
        if link.half_flooded and platoons > (most := move.rules.number("half_flooded.platoons")):
            platoons = most
            move.announce("map.half-flooded", "army.wading", n=most)
        if "mental" in link.threats:
            move.announce("threat.mental", "army.mental")
            lost = min(platoons, move.rules.number("loss.mental"))
            platoons -= army.lose(move, faction, lost, "threat.mental")
        army.arm(move, asked.weapons, platoons)
        return army.strength(move, faction, platoons)

    @property
    def mouth(self) -> str:
        return self.origin.id if self.origin else ""

    def _beyond_surface(self, move: Move) -> bool:
        def open_air(here: Station, link: Link, there: Station) -> bool:
            return here is self.target or here.kind == "surface"

        near = geography.spread(move.position, [self.target], open_air, reach=2)
        return any(one.owner == move.faction.name and far == 2 for one, far in near.items())


def advances(fit: Fit, context: Context, suits: Callable[[Station], bool]) -> Iterator[Advance]:
    position, origins = context.position, context.named(fit, "origin")
    enemies = fit.values("enemy")
    targets = context.named(fit, "target") or [
        station
        for station in dict.fromkeys(
            near
            for own in origins or context.own
            for near, _ in geography.neighbours(position, own)
        )
        if suits(station)
    ]
    for target in targets:
        if enemies and target.owner not in enemies:
            continue
        near = [
            one
            for one, _ in geography.neighbours(position, target)
            if one.owner == context.faction.name
        ]
        starts: list[Station | None] = [*(origins or near)]
        yield from (Advance(target, origin) for origin in starts or [None])
