"""From an advance to the column that arrives: mustering, the breach, the surface on the way."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.orders.advance import Advance
from adjudicator.games.metro.orders.breach import Breach
from adjudicator.games.metro.rules import army, scores
from adjudicator.games.metro.rules.army import Troops
from adjudicator.games.metro.rules.clearing import Clearing
from adjudicator.games.metro.rules.columns import Column
from adjudicator.games.metro.state.context import BATTLE, MetroContext, MetroMove
from adjudicator.games.metro.state.position import Link
from adjudicator.text.phrases import Dice

Faces = list[tuple[int, ...]]
Arrival = Callable[[MetroContext, Column, Faces], None]


def send(
    move: MetroMove,
    way: Advance,
    links: list[Link],
    asked: Troops | None,
    *,
    barring: tuple[str, ...],
    dice: Sequence[Dice],
    arrive: Arrival,
) -> None:
    """`asked` is None if no troops are needed. `arrive` gets the faces of `dice`."""
    breach = Breach.prepared(move, way, links, barring)
    faction, held = move.faction, move.position.holdings(move.faction.name)
    home = (
        way.origin if way.origin in held else move.position.stations.get(faction.march_from or "")
    )
    column = Column(faction, home if home and home in held else held[0], 0)
    if asked is not None:
        column = Column(
            faction,
            column.origin,
            _muster(move, way, links, asked, column),
            way.tanks,
            bool(way.via),
        )
    wanted = [*[BATTLE] * bool(way.via), *dice]
    move.need(*breach.dice, *wanted)
    if not breach.gets_through(move):
        # The other dice are void, and no surplus either.
        move.throw(*wanted)
        return
    faces = move.throw(*wanted)
    if not way.via:
        arrive(move, column, faces)
        return
    force, throw = scores.with_roll(move, column.strength(move, "explore"), faces[0])
    move.announce(
        "explore.surface", "explore.crossing", station=move.told(way.via), strength=force.told()
    )
    onward = Clearing(
        column,
        way.via,
        force,
        throw,
        move.outcome,
        lambda context: arrive(context, column, faces[1:]),
    )
    move.set(move.position, dialogue=onward)


def _muster(move: MetroMove, way: Advance, links: list[Link], asked: Troops, column: Column) -> int:
    seats = way.seats(move)
    if asked.platoons is None and seats is not None and not move.faction.platoons:
        asked = asked._replace(platoons=min(seats, army.limit(move.position, move.faction)))
    platoons = army.muster(move, column.origin, asked, attacking=True)
    move.require(platoons, "combat.platoons", "no.platoons")
    if seats is not None and platoons > seats:
        platoons = seats
        move.announce("tech.armoured-car", "army.seated", n=seats)
    if any(link.half_flooded for link in links) and platoons > (
        most := move.rules.number("half_flooded.platoons")
    ):
        platoons = most
        move.announce("map.half-flooded", "army.wading", n=most)
    if lost := army.lose_to_mental_threats(move, links, platoons):
        platoons -= lost
        if not platoons:
            move.refuse(Refusal("combat.platoons", "no.dazed").citing("threat.mental"))
    army.arm(move, asked.weapons, platoons)
    return platoons
