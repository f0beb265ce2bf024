"""What adds to the map in play: a shield's new tunnel, and the finding of D6."""

from __future__ import annotations

from dataclasses import replace

from adjudicator.games.metro.rules import holdings
from adjudicator.games.metro.state.context import MetroContext, MetroMove
from adjudicator.games.metro.state.goods import WORDS
from adjudicator.games.metro.state.position import ABANDONED, METRO2, SURFACE, Link, Station


def dig(move: MetroMove, origin: Station, goal: Station | None) -> None:
    """A tunnel to `goal`, or to a new station of the digger's that yields nothing."""
    if not goal:
        number = 1 + sum(id.startswith("dug") for id in move.position.stations)
        goal = _add(
            move,
            origin,
            Station(
                f"dug{number}", WORDS["new"]["dug"].format(number=number), gates={SURFACE: "open"}
            ),
        )
        holdings.hand_over(move, goal, move.faction.name)
    join(move, origin, goal)
    move.announce("super.shield", "super.dug", a=move.told(origin), b=move.told(goal))


def reveal_d6(context: MetroContext, exit: Station) -> None:
    bunker = Station(
        "d6", WORDS["new"]["d6"], special="d6", owner=ABANDONED, gates={METRO2: "open"}
    )
    join(
        context,
        exit,
        next(iter(context.position.special("d6")), None) or _add(context, exit, bunker),
    )


def _add(context: MetroContext, near: Station, station: Station) -> Station:
    position = context.position
    station = replace(station, x=near.x + 0.5, y=near.y + 0.5, inside_ring=near.inside_ring)
    context.set(position, stations={**position.stations, station.id: station})
    context.set(position, links={**position.links, station.id: {}})
    return station


def join(context: MetroContext, one: Station, other: Station) -> None:
    position, link = context.position, Link(min(one.id, other.id), max(one.id, other.id))
    for here, there in ((one, other), (other, one)):
        near = {**position.links[here.id], there.id: link}
        in_map_order = {id: near[id] for id in position.stations if id in near}
        context.set(position, links={**position.links, here.id: in_map_order})
        holdings.set_gate(context, here, there.id, "open")
