"""A position as JSON: what `state --json` prints and `start` reads."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any

from adjudicator.core.documents import Table
from adjudicator.core.game import POSITION_FORMAT
from adjudicator.games.metro import pending
from adjudicator.games.metro.goods import KINDS
from adjudicator.games.metro.position import (
    ACTED,
    BUILDINGS,
    DEAD_ENDS,
    IDEOLOGIES,
    NEUTRALS,
    SKIPPED,
    SUPERWEAPONS,
    Faction,
    Link,
    Position,
    Station,
)
from adjudicator.games.metro.raids import Raid
from adjudicator.games.metro.rules import Rules

GATES = ("open", "closed", "welded", "broken")
RELATIONS = ("war", "trade_pact", "non_aggression", "alliance", "passage")
CROWNS = ("warrior", "tsar", "abode", "founder", "hunter", "priest")
# State for which the position format has no key stands under `extra`.
_EXTRA = {
    Faction: (
        *("armed", "used", "naming_until", "polis_closes"),
        *("march_from", "march_to", "march_until"),
    ),
    Station: ("taken", "unfed", "hacked", "leaks", "landmark_steps", "closes", "looted"),
}
_KEYS = {
    kind: tuple(f.name for f in fields(kind) if f.name not in (*extra, "id", "stock"))
    for kind, extra in _EXTRA.items()
}


# By id, the values of a station or a link when it was last dumped, and that dump.
Dumped = dict[str, tuple[tuple[Any, ...], dict[str, Any]]]


def dump(position: Position, last: Dumped) -> dict[str, Any]:
    links = {
        f"{link.a}:{link.b}": link
        for id, ways in position.links.items()
        for link in ways.values()
        if link.a == id
    }
    numbers = {name: faction.number for name, faction in position.factions.items()}
    return {
        "format": POSITION_FORMAT,
        "rulebook": "metro",
        "turn": position.turn,
        "leader": position.leader,
        "to_move": position.to_move,
        "factions": {
            name: _plain(faction, _KEYS[Faction][1:]) | {kind: faction.has(kind) for kind in KINDS}
            for name, faction in position.factions.items()
        },
        "relations": {
            ":".join(sorted(pair, key=numbers.__getitem__)): list(ties)
            for pair, ties in position.relations.items()
        },
        "stations": _reused(position.stations, _KEYS[Station], last),
        "links": _reused(links, ("kind", "river", "condition", "threats"), last),
        "extra": {
            "to_move": position.to_move,
            "queue": list(position.queue),
            "done": dict(position.done),
            "last_actor": position.last_actor,
            "factions": _extras(position.factions, _EXTRA[Faction]),
            "stations": _extras(position.stations, _EXTRA[Station]),
            **pending.dump(position),
            "open": _still_open(position),
        },
    }


def _plain(entity: object, keys: tuple[str, ...]) -> dict[str, Any]:
    pairs = zip(keys, _getter(keys)(entity), strict=True)
    return {key: list(value) if type(value) is tuple else value for key, value in pairs}


def _reused(entities: Mapping[str, object], keys: tuple[str, ...], last: Dumped) -> dict[str, Any]:
    """Every closed turn is dumped, and most stations and links are as they were."""
    values_of, dumped = _getter(keys), {}
    for id, entity in entities.items():
        values, known = values_of(entity), last.get(id)
        if not known or known[0] != values:
            known = last[id] = values, _plain(entity, keys)
        dumped[id] = known[1]
    return dumped


@cache
def _getter(keys: tuple[str, ...]) -> Callable[[object], tuple[Any, ...]]:
    return attrgetter(*keys) if len(keys) > 1 else lambda entity: (getattr(entity, keys[0]),)


def _extras(entities: Any, keys: tuple[str, ...]) -> dict[str, Any]:
    values = _getter(keys)
    return {
        name: {key: value for key, value in _plain(entity, keys).items() if value}
        for name, entity in entities.items()
        if any(values(entity))
    }


def _still_open(position: Position) -> list[str]:
    dialogue, waiting = position.dialogue, [*position.held, position.bound]
    return [
        *(
            [f"{dialogue.what} from {dialogue.who}"]
            if dialogue and not isinstance(dialogue, Raid)
            else []
        ),
        *(f"a choice by {choice.faction.name}" for choice in position.choices),
        *(f"the order in post {order.message.label}" for order in waiting if order),
        *(f"a question on post {outcome.label}" for outcome in position.unread.values()),
        *([f"a question on post {position.lapse.outcome.label}"] if position.lapse else []),
        *(["new [rules] that wait for the next turn"] if position.next_rules else []),
    ]


def load(document: Any, rules: Rules) -> Position:
    top = Table.position(document, "metro")
    extra = top.table("extra")
    if still_open := extra.words("open"):
        raise top.error(
            f"it was saved while waiting for {'; '.join(still_open)}. "
            "Save it again once that is settled"
        )
    names, ids = top.table("factions").names(), top.table("stations").names()
    factions = [
        _faction(name, table, extra.table("factions").table(name), ids, place)
        for place, (name, table) in enumerate(top.table("factions").tables(), 1)
    ]
    factions.sort(key=lambda faction: faction.number)
    links = _links(top.table("links"), ids)
    stations = {
        id: _station(id, table, extra.table("stations").table(id), names, list(links[id]))
        for id, table in top.table("stations").tables()
    }
    if not stations:
        raise top.error("it has no stations")
    if not factions:
        _check_map(top.table("stations"), stations)
    for faction in factions:
        _check_faction(top.table("factions").table(faction.name), faction, factions, stations)
    position = Position(
        rules,
        stations,
        links,
        {faction.name: faction for faction in factions},
        _relations(top.table("relations"), names),
        **_turn(top, extra, [faction.name for faction in factions if not faction.out], names),
    )
    top.done("waiting", "verdicts")
    return pending.load(position, extra)


def _faction(name: str, table: Table, extra: Table, ids: list[str], place: int) -> Faction:
    faction = Faction(
        name,
        number=table.count("number") or place,
        trip=table.word("trip"),
        ideology=table.word("ideology", IDEOLOGIES) or "",
        colour=table.word("colour"),
        capital=table.word("capital", ids),
        stock={kind: number for kind in KINDS if (number := table.count(kind))},
        platoons=table.count("platoons"),
        mobilised_until=table.count("mobilised_until"),
        superweapons=table.words("superweapons", SUPERWEAPONS),
        crowns=table.words("crowns", CROWNS),
        cult_ally=table.flag("cult_ally"),
        out=table.flag("out"),
        armed=extra.count("armed"),
        used=extra.words("used"),
        naming_until=extra.count("naming_until"),
        polis_closes=extra.count("polis_closes"),
        march_from=extra.word("march_from", ids),
        march_to=extra.word("march_to", ids),
        march_until=extra.count("march_until"),
    )
    table.done()
    return faction


def _check_faction(
    table: Table, faction: Faction, factions: list[Faction], stations: dict[str, Station]
) -> None:
    rivals = [other for other in factions if other is not faction and not other.out]
    if not faction.ideology:
        raise table.error(f"it needs an ideology: one of {', '.join(IDEOLOGIES)}")
    if faction.name in NEUTRALS:
        raise table.error("that name is reserved for stations that no faction holds")
    if not faction.out and faction.trip and faction.trip in (other.trip for other in rivals):
        raise table.error("another faction has the same trip")


def _check_map(tables: Table, stations: dict[str, Station]) -> None:
    """Slips that would load, and show only when a player comes to the station."""
    named: dict[tuple[str, str], str] = {}
    for id, station in stations.items():
        table = tables.table(id)
        holdable = station.kind == "underground" and station.condition == "intact"
        if holdable and not station.owner:
            raise table.error(f"it needs an owner: one of {', '.join(NEUTRALS)}")
        if station.owner and not holdable:
            raise table.error("a surface, flooded or destroyed station has no owner", "owner")
        if (twin := named.setdefault((station.name, str(station.line)), id)) != id:
            raise table.error(f"players could not tell it from {twin}: change its name or line")


def _station(id: str, table: Table, extra: Table, owners: list[str], near: list[str]) -> Station:
    mouths = [*near, *DEAD_ENDS]
    gates, checkpoints, yields = (table.table(key) for key in ("gates", "checkpoints", "yields"))
    hacked, leaks = extra.table("hacked"), extra.table("leaks")
    station = Station(
        id,
        name=table.word("name") or id,
        aliases=table.words("aliases"),
        line=table.get("line", (str, int)),
        x=table.get("x", (int, float)) or 0,
        y=table.get("y", (int, float)) or 0,
        kind=table.word("kind", ("underground", "surface")) or "underground",
        condition=table.word("condition", ("intact", "flooded", "destroyed")) or "intact",
        inside_ring=table.flag("inside_ring"),
        special=table.word("special", ("polis", "kuznetsky", "d6")),
        owner=table.word("owner", [*owners, *NEUTRALS]),
        yields={kind: n for kind in yields.names(KINDS) if (n := yields.count(kind))},
        buildings=table.words("buildings", BUILDINGS),
        unrefundable=table.words("unrefundable", BUILDINGS),
        gates={mouth: gates.word(mouth, GATES) or "open" for mouth in gates.names(mouths)},
        checkpoints={m: n for m in checkpoints.names(mouths) if (n := checkpoints.count(m, 3))},
        tanks=table.count("tanks"),
        armoured_cars=table.count("armoured_cars"),
        threats=table.words("threats", ("radiation", "chemical", "bio")),
        taken=extra.count("taken"),
        unfed=extra.flag("unfed"),
        hacked={mouth: hacked.count(mouth) for mouth in hacked.names(mouths)},
        leaks={mouth: leaks.count(mouth) for mouth in leaks.names(near)},
        landmark_steps=extra.count("landmark_steps"),
        closes=extra.count("closes"),
        looted=extra.flag("looted"),
    )
    table.done()
    return station


def _links(tables: Table, ids: list[str]) -> dict[str, dict[str, Link]]:
    links: dict[str, dict[str, Link]] = {id: {} for id in ids}
    for key, table in tables.tables():
        a, b = sorted(tables.pair(key, links, "stations"))
        if b in links[a]:
            raise table.error("these two stations are linked twice")
        links[a][b] = links[b][a] = Link(
            a,
            b,
            table.word("kind", ("tunnel", "transfer", "service", "bridge", "surface")) or "tunnel",
            table.flag("river"),
            table.word("condition", ("intact", "unstable", "flooded", "destroyed")) or "intact",
            table.words("threats", ("ghost_train", "anomaly", "mental")),
        )
        table.done()
    # In map order, so that a position plays the same however its file lists the links.
    order = {id: place for place, id in enumerate(ids)}
    return {
        id: {b: near[b] for b in sorted(near, key=order.__getitem__)} for id, near in links.items()
    }


def _relations(table: Table, names: list[str]) -> dict[frozenset[str], tuple[str, ...]]:
    return {
        frozenset(table.pair(key, names, "factions")): ties
        for key in table.names()
        if (ties := table.words(key, RELATIONS))
    }


def _turn(top: Table, extra: Table, living: list[str], names: list[str]) -> dict[str, Any]:
    turn, to_move = top.count("turn"), top.word("to_move", living)
    leader = top.word("leader", names)
    if not turn:
        return {}
    leader = leader or next(iter(living), None)
    # A GM who has edited `to_move` by hand means it: the saved queue no longer applies.
    if extra.words("queue") and extra.word("to_move") == to_move:
        ended = extra.table("done")
        queue = list(extra.words("queue", names))
        done = {name: ended.word(name, (ACTED, SKIPPED)) for name in ended.names(names)}
        last_actor = extra.word("last_actor", names)
    else:
        first = living.index(leader) if leader in living else 0
        queue = living[first:] + living[:first]
        done = dict.fromkeys(queue[: queue.index(to_move)] if to_move else queue, ACTED)
        last_actor = next(reversed(done), None)
    return {
        "turn": turn,
        "leader": leader,
        "queue": tuple(queue),
        "done": done,
        "last_actor": last_actor,
    }
