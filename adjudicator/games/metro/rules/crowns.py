"""The six crowns and the prize of D6, all counted at the close."""

from __future__ import annotations

from adjudicator.games.metro.orders.build import checkpoint_bar
from adjudicator.games.metro.orders.works import CHECKPOINT, Work
from adjudicator.games.metro.rules import geography, holdings
from adjudicator.games.metro.state.context import MetroContext
from adjudicator.games.metro.state.position import (
    OUTPOSTS,
    SURFACE,
    UPGRADES,
    Faction,
    Position,
    Station,
)
from adjudicator.text.phrases import say


def count_holdings(context: MetroContext) -> None:
    position = context.position
    polis = {station.owner for station in position.special("polis")}
    for faction in position.living:
        context.set(
            faction, polis_closes=faction.polis_closes + 1 if polis == {faction.name} else 0
        )
    for bunker in position.special("d6"):
        if (holder := position.holder(bunker)) and not bunker.looted:
            context.set(bunker, closes=bunker.closes + 1)
            if bunker.closes >= context.rules.number("d6.turns"):
                _give_d6_prize(context, bunker, holder)


def _give_d6_prize(context: MetroContext, bunker: Station, holder: Faction) -> None:
    context.set(bunker, looted=True)
    # Demolition goes down step by step, and must not refund those that nobody paid for.
    paid = OUTPOSTS.index(bunker.outpost) + 1 if bunker.outpost else 0
    holdings.remove_buildings(context, bunker, OUTPOSTS)
    holdings.add_buildings(context, bunker, ["base"])
    context.set(bunker, unrefundable=(*bunker.unrefundable, *OUTPOSTS[paid:]))
    context.set(holder, superweapons=(*holder.superweapons, "nuke", "bio"))
    gained = context.gain(holder, context.rules.goods("d6.prize"), "metro2.d6")
    context.announce("metro2.d6", "d6.prize", who=holder.name, gained=gained)


def award(context: MetroContext) -> None:
    for faction in context.position.living:
        for crown, earned in _earned(context.position, faction).items():
            if earned and crown not in faction.crowns:
                context.set(faction, crowns=(*faction.crowns, crown))
                context.announce(
                    f"win.{crown}", "crown.won", who=faction.name, crown=say(f"crown.{crown}")
                )
                context.note("win.crown", "crown.listed")


def _earned(position: Position, faction: Faction) -> dict[str, bool]:
    number, held = position.rules.number, position.holdings(faction.name)
    return {
        "warrior": not faction.cult_ally and len(held) >= number("win.warrior"),
        "tsar": faction.polis_closes >= max(1, number("win.tsar_turns")),
        "abode": _has_abode(position, held),
        "founder": any("landmark" in station.buildings for station in held),
        "hunter": faction.has("trophies") >= number("win.hunter"),
        "priest": faction.cult_ally and len(held) >= number("win.priest"),
    }


def goal(position: Position, crown: str) -> int:
    """In the units of `progress`."""
    if crown == "tsar":
        return len(position.special("polis"))
    return position.rules.number("landmark.steps" if crown == "founder" else f"win.{crown}")


def progress(position: Position, faction: Faction, crown: str) -> int:
    """How many stations, steps or trophies it has towards that crown."""
    held = position.holdings(faction.name)
    return {
        "warrior": 0 if faction.cult_ally else len(held),
        "tsar": sum(station.special == "polis" for station in held),
        "abode": len(_fully_built(held)),
        "founder": max((station.landmark_steps for station in held), default=0),
        "hunter": faction.has("trophies"),
        "priest": len(held) if faction.cult_ally else 0,
    }[crown]


def _fully_built(held: list[Station]) -> set[Station]:
    return {
        station
        for station in held
        if set(UPGRADES) <= set(station.buildings) and "broken" not in station.gates.values()
    }


def _has_abode(position: Position, held: list[Station]) -> bool:
    whole, size = _fully_built(held), position.rules.number("win.abode")
    if len(whole) < size:
        return False
    homes = {
        frozenset([station])
        for station in whole
        if station.yields.get("food") or station.special in ("polis", "d6")
    }
    for _ in range(size - 1):
        homes = {
            home | {other}
            for home in homes
            for station in home
            for other, link in geography.neighbours(position, station)
            if link.usable and other in whole - home
        }
    return any(_guarded(position, home) for home in homes)


def _guarded(position: Position, home: frozenset[Station]) -> bool:
    inner = {SURFACE, *(station.id for station in home)}
    return all(
        station.checkpoints.get(mouth) or checkpoint_bar(position, Work(station, CHECKPOINT, mouth))
        for station in home
        for mouth in geography.mouths(position, station)
        if mouth not in inner
    )
