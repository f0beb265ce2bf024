"""The position in words: the factions, their stations, and what is awaited."""

from __future__ import annotations

from collections.abc import Iterator

from adjudicator.engine.drafts import Line, Section
from adjudicator.engine.game import GM
from adjudicator.games.metro.rules import (
    army,
    decrees,
    laws,
    slots,
    vehicles,
)
from adjudicator.games.metro.rules.house import MetroWorld
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.goods import BASIC
from adjudicator.games.metro.state.position import (
    RELATIONS,
    Faction,
    Link,
    Position,
    Station,
)
from adjudicator.kit.house import standings as house_standings
from adjudicator.text.phrases import Phrase, Series, say


def held(world: MetroWorld) -> Section:
    lines = [Line(say("house.line", text=one)) for one in house_standings.held(world)]
    return Section(say("house.things"), lines)


def house_rules(world: MetroWorld, id: str | None = None) -> list[Section]:
    """All that are in force, or the one with that id."""
    rules = [one for one in world.programs() if id in (None, "house", world.cited(one))]
    lines = [say("house.rule", rule=one, text=house_standings.told(world, one)) for one in rules]
    return [Section(say("house.heading"), list(map(Line, lines)))] if lines else []


def standings(position: Position) -> list[Phrase]:
    return [_standing(position, one, place) for place, one in enumerate(position.living, 1)]


def recap(position: Position) -> list[Section]:
    held = [
        Line(_inventory(position, station))
        for faction in position.living
        for station in position.holdings(faction.name)
    ]
    return [
        Section(None, [Line(awaited(position))]),
        factions(position),
        laws.section(position),
        decrees.section(position),
        Section(say("heading.stations"), held),
        Section(say("heading.hazards"), [Line(one) for one in _hazards(position)]),
    ]


def _hazards(position: Position) -> Iterator[Phrase]:
    """Each station and tunnel that is not intact, or has a threat."""
    for id, station in position.stations.items():
        if faults := dangers("station", station):
            place = say("hazard.station", name=position.told(station))
            yield say("hazard.line", place=place, what=faults)
        for other, link in position.links[id].items():
            if id == link.a and (faults := dangers("link", link)):
                a, b = position.told(station), position.told(position.stations[other])
                yield say("hazard.line", place=say("hazard.tunnel", a=a, b=b), what=faults)


def dangers(kind: str, place: Station | Link) -> list[Phrase]:
    ruined = [say(f"condition.{kind}.{place.condition}")] * (place.condition != "intact")
    return [*ruined, *(say(f"hazard.{one}") for one in place.threats)]


def _inventory(position: Position, station: Station) -> Phrase:
    items = [say("inventory.yields", what=goods.told(station.yields))] if station.yields else []
    items += [say(f"building.{name}") for name in station.buildings]
    items += [
        say("inventory.checkpoint", level=level, mouth=position.told_mouth(mouth))
        for mouth, level in station.checkpoints.items()
    ]
    items += [
        say("inventory.gate", mouth=position.told_mouth(mouth), state=say(f"gate.{state}"))
        for mouth, state in station.gates.items()
        if state != "open"
    ]
    items += vehicles.told(station)
    name = position.told(station)
    return say("inventory.station", name=name, who=station.owner, items=items or goods.told({}))


def awaited(position: Position) -> Phrase:
    who, what = slots.waiting(position)
    return say(
        "state.waiting",
        turn=position.turn,
        who=say("gm") if who == GM else who,
        what=say(f"awaited.{what}"),
    )


def factions(position: Position) -> Section:
    return Section(say("heading.factions"), [Line(line) for line in standings(position)])


def stock_of(faction: Faction) -> list[Phrase]:
    rest = {kind: n for kind, n in faction.stock.items() if kind not in BASIC}
    stock = [say("standing.basic", **{kind: faction.has(kind) for kind in BASIC})]
    stock += goods.told(rest) if rest else []
    return [*stock, *(say(f"super.{name}") for name in faction.superweapons)]


def army_of(position: Position, faction: Faction) -> Phrase:
    key = "standing.army" if faction.platoons else "standing.no_army"
    limit = army.limit(position, faction)
    return say(key, n=faction.platoons, until=faction.mobilised_until, limit=limit)


def brief(position: Position, faction: Faction, place: int) -> Phrase:
    """The map shows which its stations are."""
    return say(
        "standing.brief",
        place=place,
        who=faction.name,
        stock=stock_of(faction),
        n=len(position.holdings(faction.name)),
        army=army_of(position, faction),
        more=Series("", _distinctions(position, faction)),
    )


def _standing(position: Position, faction: Faction, place: int) -> Phrase:
    names = [position.told(station) for station in position.capital_first(faction)]
    return say(
        "standing.faction",
        place=place,
        who=faction.name,
        ideology=say(f"ideology.{faction.ideology}"),
        stock=stock_of(faction),
        army=army_of(position, faction),
        stations=[*(say("standing.capital", name=name) for name in names[:1]), *names[1:]],
        more=Series("", _distinctions(position, faction)),
    )


def _distinctions(position: Position, faction: Faction) -> list[Phrase]:
    parked = [
        say("work.at", what=what, station=position.told(station))
        for station in position.holdings(faction.name)
        for what in vehicles.told(station)
    ]
    found = [say("standing.vehicles", what=parked)] if parked else []
    for tie in RELATIONS:
        names = [
            one.name for one in position.living if tie in position.relation(faction.name, one.name)
        ]
        found += [say("standing.ties", what=say(f"tie.{tie}"), who=names)] if names else []
    found += [say("standing.cult")] if faction.cult_ally else []
    crowns = [say(f"crown.{crown}") for crown in faction.crowns]
    return [*found, *([say("standing.crowns", crowns=crowns)] if crowns else [])]
