"""The law, offers, a ballot and an open raid, as a saved position keeps them under `extra`."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from adjudicator.core.documents import Table
from adjudicator.games.metro import scores
from adjudicator.games.metro.diplomacy import PEACE
from adjudicator.games.metro.effects import Effect
from adjudicator.games.metro.position import (
    BRANCHES,
    DEAD_ENDS,
    TREATIES,
    Faction,
    Offer,
    Position,
)
from adjudicator.games.metro.raids import AimedRaid, Entrance, Raid
from adjudicator.games.metro.requests import Ballot
from adjudicator.games.metro.rules import Rules

_VOTES = {"for": True, "against": False, "skipped": None}
_RESULTS = {"passed": True, "failed": False, "open": None}


def dump(position: Position) -> dict[str, Any]:
    raid = position.dialogue
    return {
        "law": position.law,
        "effects": [str(effect) for effect in position.rules.effects],
        "last_proposer": position.last_proposer,
        "offers": {
            str(place): {
                "treaty": offer.treaty,
                "by": offer.by.name,
                "to": offer.to.name,
                "until": offer.until,
            }
            for place, offer in enumerate(position.offers, 1)
        },
        "ballot": _dump_ballot(position.ballot) if position.ballot else None,
        "raid": _dump_raid(raid) if isinstance(raid, Raid) else None,
    }


def _dump_ballot(ballot: Ballot) -> dict[str, Any]:
    votes, results = ({way: word for word, way in ways.items()} for ways in (_VOTES, _RESULTS))
    return {
        "proposer": ballot.proposer.name,
        "text": ballot.text,
        "effects": None if ballot.effects is None else [str(one) for one in ballot.effects],
        "votes": {faction.name: votes[vote] for faction, vote in ballot.votes.items()},
        "result": results[ballot.passed],
    }


def _dump_raid(raid: Raid) -> dict[str, Any]:
    rolled = {"victim": raid.victim.name, "face": raid.face, "faces": list(raid.throw.faces)}
    if not isinstance(raid, AimedRaid):
        return rolled
    station, mouth = raid.way
    return rolled | {
        "station": station.id,
        "mouth": mouth,
        "branch": raid.branch,
        "cult": raid.cult,
    }


def load(position: Position, extra: Table) -> Position:
    position = replace(position, rules=_with_effects(position.rules, extra))
    ballot, raid = extra.table("ballot"), extra.table("raid")
    return replace(
        position,
        law=extra.word("law"),
        last_proposer=extra.count("last_proposer"),
        offers=tuple(_offer(position, table) for _, table in extra.table("offers").tables()),
        ballot=_ballot(position, ballot) if ballot.values else None,
        dialogue=_raid(position, raid) if raid.values else None,
    )


def _with_effects(rules: Rules, table: Table) -> Rules:
    try:
        return Rules(rules.settings, [Effect.parse(text) for text in table.words("effects")])
    except ValueError:
        raise table.error("each must be like `raid.factor *0.5`", "effects") from None


def _faction(position: Position, table: Table, key: str) -> Faction:
    return position.factions[table.needed(key, position.factions)]


def _offer(position: Position, table: Table) -> Offer:
    by, to = _faction(position, table, "by"), _faction(position, table, "to")
    return Offer(table.needed("treaty", (*TREATIES, PEACE)), by, to, table.count("until"))


def _ballot(position: Position, table: Table) -> Ballot:
    defined, votes = table.get("effects", (list,)) is not None, table.table("votes")
    return Ballot(
        _faction(position, table, "proposer"),
        table.word("text"),
        _with_effects(position.rules, table).effects if defined else None,
        {
            position.factions[name]: _VOTES[votes.needed(name, _VOTES)]
            for name in votes.names(position.factions)
        },
        _RESULTS[table.needed("result", _RESULTS)],
    )


def _raid(position: Position, table: Table) -> Raid:
    faces, face = table.get("faces", (list,)) or [], table.count("face", 10)
    if not face or len(faces) != 5 or not all(type(n) is int and 1 <= n <= 10 for n in faces):
        raise table.error("it needs a face and five faces, each from 1 to 10")
    throw = scores.read(tuple(faces), position.rules)
    raid = Raid(_faction(position, table, "victim"), face, throw)
    if not (id := table.word("station", position.stations)):
        return raid
    way = Entrance(position.stations[id], table.needed("mouth", [*position.links[id], *DEAD_ENDS]))
    return raid.aimed(way, table.word("branch", BRANCHES), cult=table.flag("cult"))
