"""A position as JSON: what `state --json` prints and `start` reads."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from operator import attrgetter
from typing import Any

from msgspec import Struct, defstruct
from msgspec.structs import asdict, astuple

from adjudicator.engine.game import POSITION_FORMAT
from adjudicator.games.metro.rules.raids import Raid
from adjudicator.games.metro.state import pending
from adjudicator.games.metro.state.goods import KINDS
from adjudicator.games.metro.state.numbers import MetroNumbers
from adjudicator.games.metro.state.position import (
    ACTED,
    DEAD_ENDS,
    IDEOLOGIES,
    NEUTRALS,
    RELATIONS,
    SKIPPED,
    Faction,
    Link,
    Position,
    Station,
)
from adjudicator.kit import documents
from adjudicator.kit.documents import Table
from adjudicator.kit.shapes import Count, Form, OneOf, part_of, rest_of

# State for which the position format has no key stands under `extra`.
_FactionExtra: Any = part_of(
    Faction,
    "armed",
    "used",
    "naming_until",
    "polis_closes",
    "march_from",
    "march_to",
    "march_until",
)
_StationExtra: Any = part_of(
    Station, "taken", "unfed", "hacked", "leaks", "landmark_steps", "closes", "looted"
)
_Faction: Any = rest_of(Faction, "name", "stock", *_FactionExtra.__struct_fields__)
_StockedFaction: Any = defstruct("Faction", [(kind, Count, 0) for kind in KINDS], bases=(_Faction,))
_Station: Any = rest_of(Station, "id", *_StationExtra.__struct_fields__)
_Link: Any = rest_of(Link, "a", "b")


class _Extra(Struct):
    to_move: str | None = None
    queue: tuple[str, ...] = ()
    done: Mapping[str, OneOf[str, (ACTED, SKIPPED)] | None] = {}
    last_actor: str | None = None
    open: tuple[str, ...] = ()


class _Position(Form):
    turn: Count = 0
    leader: str | None = None
    to_move: str | None = None
    factions: Mapping[str, _StockedFaction] = {}
    relations: Mapping[str, tuple[OneOf[str, RELATIONS], ...]] = {}
    stations: Mapping[str, _Station] = {}
    links: Mapping[str, _Link] = {}
    extra: _Extra | None = None


# By id, the values of a station or a link when it was last dumped, and that dump.
Dumped = dict[str, tuple[tuple[Any, ...], dict[str, Any]]]


def dump(position: Position, last: Dumped) -> dict[str, Any]:
    links = {f"{link.a}:{link.b}": link for link in position.each_link()}
    numbers = {name: faction.number for name, faction in position.factions.items()}
    return {
        "format": POSITION_FORMAT,
        "rulebook": "metro",
        "turn": position.turn,
        "leader": position.leader,
        "to_move": position.to_move,
        "factions": {
            name: documents.dump_as(_Faction, faction) | {kind: faction.has(kind) for kind in KINDS}
            for name, faction in position.factions.items()
        },
        "relations": {
            ":".join(sorted(pair, key=numbers.__getitem__)): list(ties)
            for pair, ties in position.relations.items()
        },
        "stations": _reused(position.stations, _Station, last),
        "links": _reused(links, _Link, last),
        "extra": {
            "to_move": position.to_move,
            "queue": list(position.queue),
            "done": dict(position.done),
            "last_actor": position.last_actor,
            **({"early": list(position.early)} if position.early else {}),
            "factions": _extras(position.factions, _FactionExtra),
            "stations": _extras(position.stations, _StationExtra),
            **pending.dump(position),
            "open": _still_open(position),
        },
    }


def _reused(entities: Mapping[str, object], form: type[Struct], last: Dumped) -> dict[str, Any]:
    """Every closed turn is dumped, and most stations and links are as they were."""
    values_of, dumped = documents.getter(form), {}
    for id, entity in entities.items():
        values, known = values_of(entity), last.get(id)
        if not known or known[0] != values:
            known = last[id] = values, documents.dump_as(form, entity)
        dumped[id] = known[1]
    return dumped


def _extras(entities: Mapping[str, object], form: type[Struct]) -> dict[str, Any]:
    values_of = documents.getter(form)
    return {
        name: {key: value for key, value in documents.dump_as(form, entity).items() if value}
        for name, entity in entities.items()
        if any(values_of(entity))
    }


def _still_open(position: Position) -> list[str]:
    dialogue = position.dialogue
    waiting = [*position.held, position.bound, *position.unrolled.values()]
    asked = [one.label for one in position.unread.values()]
    asked += [one.label for one in position.doubted.values() if one.rolled]
    return [
        *(
            [f"{dialogue.what} from {dialogue.who}"]
            if dialogue and not isinstance(dialogue, Raid)
            else []
        ),
        *(f"a choice by {choice.faction.name}" for choice in position.choices),
        *(f"the order in post {order.message.label}" for order in waiting if order),
        *(f"a question on post {label}" for label in dict.fromkeys(asked)),
        *([f"a question on post {position.lapse.outcome.label}"] if position.lapse else []),
        *(["new [rules] that wait for the next turn"] if position.next_rules else []),
    ]


def load(document: Any, rules: MetroNumbers) -> Position:
    top = Table.position(document, "metro")
    saved = top.load(_Position)
    extra = saved.extra or _Extra()
    if extra.open:
        raise top.error(
            f"it was saved while waiting for {'; '.join(extra.open)}. "
            "Save it again once that is settled"
        )
    if not saved.stations:
        raise top.error("it has no stations")
    factions = sorted(_factions(top, saved), key=attrgetter("number"))
    links = _links(top, saved)
    stations = _stations(top, saved, links)
    if not factions:
        _check_map(top.table("stations"), stations)
    relations = {
        frozenset(_pair(top, "relations", key, saved.factions, "factions")): ties
        for key, ties in saved.relations.items()
        if ties
    }
    position = Position(
        rules,
        stations,
        links,
        {faction.name: faction for faction in factions},
        relations,
        **_turn(top, saved, extra, [faction.name for faction in factions if not faction.out]),
    )
    return pending.load(position, top.table("extra"))


def _factions(top: Table, saved: _Position) -> Iterator[Faction]:
    trips = [one.trip for one in saved.factions.values() if one.trip and not one.out]
    for place, (name, one) in enumerate(saved.factions.items(), 1):
        table, extra = (at.table("factions").table(name) for at in (top, top.table("extra")))
        if not one.ideology:
            raise table.error(f"it needs an ideology: one of {', '.join(IDEOLOGIES)}")
        if name in NEUTRALS:
            raise table.error("that name is reserved for stations that no faction holds")
        if not one.out and trips.count(one.trip) > 1:
            raise table.error("another faction has the same trip")
        one.number, one.trip, one.colour = one.number or place, one.trip or None, one.colour or None
        one.capital = table.among(one.capital or None, saved.stations, "capital")
        values = asdict(one) | asdict(extra.load(_FactionExtra))
        stock = {kind: number for kind in KINDS if (number := values.pop(kind))}
        yield Faction(name, stock=stock, **values)


def _stations(
    top: Table, saved: _Position, links: Mapping[str, Collection[str]]
) -> dict[str, Station]:
    owners, stations = [*saved.factions, *NEUTRALS], {}
    extra = top.table("extra").table("stations")
    for id, one in saved.stations.items():
        more = extra.read(id, _StationExtra) if id in extra.values else _StationExtra()
        mouths = [*links[id], *DEAD_ENDS]
        for keys, known, section, field in (
            (one.gates, mouths, "stations", "gates"),
            (one.checkpoints, mouths, "stations", "checkpoints"),
            (more.hacked, mouths, "extra.stations", "hacked"),
            (more.leaks, links[id], "extra.stations", "leaks"),
        ):
            for mouth in keys:
                if mouth not in known:
                    top.among(mouth, known, section, id, field)
        one.name, one.x, one.y = one.name or id, one.x or 0, one.y or 0
        one.owner = top.among(one.owner or None, owners, "stations", id, "owner")
        one.yields = {kind: number for kind, number in one.yields.items() if number}
        one.gates = {mouth: state or "open" for mouth, state in one.gates.items()}
        one.checkpoints = {mouth: level for mouth, level in one.checkpoints.items() if level}
        # By place, which is quicker: in `Station` the extra fields come last.
        stations[id] = Station(id, *astuple(one), *astuple(more))
    return stations


def _check_map(table: Table, stations: dict[str, Station]) -> None:
    """Slips that would load, and show only when a player comes to the station."""
    named: dict[tuple[str, str], str] = {}
    for id, station in stations.items():
        holdable = station.kind == "underground" and station.condition == "intact"
        if holdable and not station.owner:
            raise table.error(f"it needs an owner: one of {', '.join(NEUTRALS)}", id)
        if station.owner and not holdable:
            raise table.error("a surface, flooded or destroyed station has no owner", id, "owner")
        if (twin := named.setdefault((station.name, str(station.line)), id)) != id:
            raise table.error(f"players could not tell it from {twin}: change its name or line", id)


def _links(top: Table, saved: _Position) -> dict[str, dict[str, Link]]:
    found: dict[str, dict[str, Link]] = {id: {} for id in saved.stations}
    for key, one in saved.links.items():
        a, b = sorted(_pair(top, "links", key, found, "stations"))
        if b in found[a]:
            raise top.error("these two stations are linked twice", "links", key)
        found[a][b] = found[b][a] = Link(a, b, one.kind, one.river, one.condition, one.threats)
    # In map order, so that a position plays the same however its file lists the links.
    links: dict[str, dict[str, Link]] = {id: {} for id in found}
    for b, near in found.items():
        for a, link in near.items():
            links[a][b] = link
    return links


def _pair(top: Table, section: str, key: str, names: Collection[str], what: str) -> tuple[str, str]:
    """The two names of a key `A:B`. A name may hold a colon itself."""
    at = -1
    while (at := key.find(":", at + 1)) >= 0:
        one, other = key[:at], key[at + 1 :]
        if one in names and other in names and one != other:
            return one, other
    raise top.error(f"it must name two different {what} that exist, as A:B", section, key)


def _turn(top: Table, saved: _Position, extra: _Extra, living: list[str]) -> dict[str, Any]:
    to_move = top.among(saved.to_move or None, living, "to_move")
    leader = top.among(saved.leader or None, saved.factions, "leader") or next(iter(living), None)
    if not saved.turn:
        return {}
    # A GM who has edited `to_move` by hand means it: the saved queue no longer applies.
    if extra.queue and (extra.to_move or None) == to_move:
        queue = [top.among(name, saved.factions, "extra.queue") for name in extra.queue]
        done = {top.among(n, saved.factions, "extra.done"): how for n, how in extra.done.items()}
        last_actor = top.among(extra.last_actor or None, saved.factions, "extra.last_actor")
    else:
        first = living.index(leader) if leader in living else 0
        queue = living[first:] + living[:first]
        done = dict.fromkeys(queue[: queue.index(to_move)] if to_move else queue, ACTED)
        last_actor = next(reversed(done), None)
    return {
        "turn": saved.turn,
        "leader": leader,
        "queue": tuple(queue),
        "done": done,
        "last_actor": last_actor,
    }
