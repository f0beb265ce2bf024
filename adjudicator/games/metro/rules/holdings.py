"""Stations changing hands, and what follows for their owners."""

from __future__ import annotations

from collections.abc import Collection

from adjudicator.games.metro.rules import laws
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.context import MetroContext
from adjudicator.games.metro.state.goods import RESOURCES, ROLLING_STOCK
from adjudicator.games.metro.state.position import (
    BUILDINGS,
    CULT,
    INDEPENDENT,
    Faction,
    Link,
    Station,
)
from adjudicator.kit.house.state import happen


def hand_over(
    context: MetroContext, station: Station, owner: str | None, *, spoils: bool = True
) -> None:
    """Give the station a new owner. Losing a capital costs goods, unless `spoils` is off."""
    position = context.position
    loser, taker = position.holder(station), position.factions.get(owner or "")
    was_cult = station.owner == CULT
    latest = max(other.taken for other in position.stations.values())
    context.set(station, owner=owner, taken=latest + 1, landmark_steps=0, closes=0)
    if taker and taker is not loser:
        happen(context, "capture", player=taker.name, station=station.id)
    if taker and not taker.capital:
        context.set(taker, capital=station.id)
    if was_cult and not position.holdings(CULT):
        context.announce("cult.end", "cult.ended")
        for faction in position.living:
            context.set(faction, cult_ally=False)
    if not loser or loser is taker:
        return
    left = position.holdings(loser.name)
    if loser.capital == station.id:
        if spoils:
            _sack(context, loser, taker)
        if left:
            oldest = min(left, key=lambda held: held.taken)
            context.set(loser, capital=oldest.id, naming_until=position.turn + 1)
            context.announce(
                "map.capital-lost", "capital.fell", who=loser.name, to=context.told(oldest)
            )
    if not left:
        eliminate(context, loser)


def _sack(context: MetroContext, loser: Faction, taker: Faction | None) -> None:
    share = context.rules.factor("capital.loss_share")
    resources = goods.times({kind: loser.has(kind) for kind in RESOURCES}, min(share, 1))
    lost = goods.total([resources, {kind: loser.has(kind) for kind in ROLLING_STOCK}])
    rule = "map.capital-taken" if taker else "map.capital-lost"
    context.pay(loser, lost, rule)
    if taker:
        context.gain(taker, lost, rule)
        context.announce(rule, "capital.sacked", who=taker.name, what=goods.told(lost))
    else:
        context.announce(rule, "capital.ruined", what=goods.told(lost))


def give_up(context: MetroContext, faction: Faction) -> None:
    for station in context.position.holdings(faction.name):
        context.set(
            station, owner=INDEPENDENT, tanks=0, armoured_cars=0, landmark_steps=0, closes=0
        )
    eliminate(context, faction)


def eliminate(context: MetroContext, faction: Faction) -> None:
    position = context.position
    happen(context, "leave", player=faction.name)
    context.set(faction, out=True, capital=None, stock={}, superweapons=(), cult_ally=False)
    context.set(faction, platoons=0, mobilised_until=0, armed=0)
    context.set(
        position,
        relations={
            pair: ties for pair, ties in position.relations.items() if faction.name not in pair
        },
        choices=tuple(choice for choice in position.choices if choice.faction is not faction),
    )
    context.set(
        position,
        offers=tuple(offer for offer in position.offers if faction not in (offer.by, offer.to)),
        unread={name: asked for name, asked in position.unread.items() if name != faction.name},
    )
    if position.dialogue and position.dialogue.involves(faction):
        context.set(position, dialogue=None)
    if position.bound and position.bound.faction is faction:
        context.set(position, bound=None)
    context.announce("game.leave", "faction.out", who=faction.name)
    # Its vote may have been the last one awaited.
    laws.tally(context)


def strip(context: MetroContext, station: Station) -> None:
    remove_buildings(context, station, BUILDINGS)
    context.set(station, checkpoints={}, tanks=0, armoured_cars=0)


def ruin(context: MetroContext, station: Station, condition: str, *, spoils: bool = True) -> None:
    """Destroy or flood the station."""
    if condition == "destroyed":
        strip(context, station)
        context.set(station, gates=dict.fromkeys(station.gates, "broken"))
    context.set(station, condition=condition, checkpoints={}, tanks=0, armoured_cars=0, leaks={})
    hand_over(context, station, None, spoils=spoils)


def add_buildings(context: MetroContext, station: Station, names: Collection[str]) -> None:
    wanted = {*station.buildings, *names}
    context.set(station, buildings=tuple(name for name in BUILDINGS if name in wanted))


def remove_buildings(context: MetroContext, station: Station, names: Collection[str]) -> None:
    context.set(
        station,
        buildings=tuple(name for name in station.buildings if name not in names),
        unrefundable=tuple(name for name in station.unrefundable if name not in names),
    )
    if "sealing" in names:
        opened = {m: "open" if state == "closed" else state for m, state in station.gates.items()}
        context.set(station, gates=opened)
    if "base" in names:
        context.set(station, unfed=False, landmark_steps=0)


def set_gate(context: MetroContext, station: Station, mouth: str, state: str) -> None:
    context.set(station, gates={**station.gates, mouth: state})
    if state == "welded":
        set_checkpoint(context, station, mouth, 0)


def set_checkpoint(context: MetroContext, station: Station, mouth: str, level: int) -> None:
    levels = {**station.checkpoints, mouth: level}
    context.set(station, checkpoints={where: built for where, built in levels.items() if built})


def set_link(context: MetroContext, link: Link, condition: str) -> None:
    """Water takes a tunnel's checkpoints; a cave-in ends its threats."""
    context.set(link, condition=condition, threats=() if condition == "destroyed" else link.threats)
    if condition == "flooded" or link.half_flooded:
        for end, other in ((link.a, link.b), (link.b, link.a)):
            set_checkpoint(context, context.position.stations[end], other, 0)


def set_relation(context: MetroContext, one: str, other: str, ties: Collection[str]) -> None:
    relations = {**context.position.relations, frozenset((one, other)): tuple(ties)}
    context.set(
        context.position, relations={pair: held for pair, held in relations.items() if held}
    )
