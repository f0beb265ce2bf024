"""The law, decrees, offers, a ballot and an open raid, as they are saved under `extra`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import asdict

from adjudicator.games.metro.rules import scores
from adjudicator.games.metro.rules.diplomacy import PEACE
from adjudicator.games.metro.rules.raids import AimedRaid, Entrance, Raid
from adjudicator.games.metro.state.decrees import BANNABLE, Ban, Decree, Term
from adjudicator.games.metro.state.effects import Effect
from adjudicator.games.metro.state.goods import KINDS
from adjudicator.games.metro.state.numbers import MetroNumbers
from adjudicator.games.metro.state.position import (
    BRANCHES,
    BUILDINGS,
    DEAD_ENDS,
    TREATIES,
    Ballot,
    Offer,
    Position,
    StationId,
)
from adjudicator.kit.documents import Table
from adjudicator.kit.house import state as house_state
from adjudicator.kit.shapes import Among, Count, OneOf, between

_VOTES = {"for": True, "against": False, "skipped": None}
_RESULTS = {"passed": True, "failed": False, "open": None}
_SUBJECTS = (*KINDS, *BUILDINGS, *BRANCHES, "checkpoint", "tanks", "armoured_cars")
_Name = Annotated[str, Among("factions")]
_Face = Annotated[int, between(1, 10)]


class _Offer(Struct):
    treaty: OneOf[str, (*TREATIES, PEACE)]
    by: _Name
    to: _Name
    until: Count = 0


class _Ballot(Struct):
    proposer: _Name
    result: OneOf[str, _RESULTS]
    text: str | None = None
    effects: tuple[str, ...] | None = None
    votes: Mapping[_Name, OneOf[str, _VOTES]] = {}
    until: Count = 0


class _Ban(Struct):
    kind: OneOf[str, BANNABLE]
    what: OneOf[str, _SUBJECTS] | None = None
    who: _Name | None = None
    since: Count = 0
    until: Count = 0


class _Decree(Struct):
    effect: str
    since: Count = 0
    until: Count = 0
    before_law: bool = False


class _Raid(Struct):
    victim: _Name
    face: _Face
    faces: tuple[_Face, ...]
    station: StationId | None = None
    mouth: str = ""
    branch: OneOf[str, BRANCHES] | None = None
    cult: bool = False


def dump(position: Position) -> dict[str, Any]:
    raid = position.dialogue
    return {
        **house_state.dump(position.house),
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
        **{key: value for key, value in _dump_decrees(position).items() if value},
    }


def _dump_decrees(position: Position) -> dict[str, Any]:
    bans = (
        {"kind": one.kind, "what": one.what or None, "who": one.who or None, **asdict(one.term)}
        for one in position.bans
    )
    decrees = (
        {"effect": str(one.effect), **asdict(one.term), "before_law": one.before_law}
        for one in position.rules.decrees
    )
    return {
        "law_until": position.law_until,
        "bans": {str(place): one for place, one in enumerate(bans, 1)},
        "decrees": {str(place): one for place, one in enumerate(decrees, 1)},
    }


def _dump_ballot(ballot: Ballot) -> dict[str, Any]:
    votes, results = ({way: word for word, way in ways.items()} for ways in (_VOTES, _RESULTS))
    return {
        "proposer": ballot.proposer.name,
        "text": ballot.text,
        "effects": None if ballot.effects is None else [str(one) for one in ballot.effects],
        "votes": {faction.name: votes[vote] for faction, vote in ballot.votes.items()},
        "result": results[ballot.passed],
        **({"until": ballot.until} if ballot.until else {}),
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
    position = replace(
        position, rules=_with_effects(position.rules, extra.read("effects", tuple[str, ...]), extra)
    )
    ballot, raid, factions = extra.table("ballot"), extra.table("raid"), position.factions
    return replace(
        position,
        rules=_with_decrees(position, extra),
        bans=tuple(
            Ban(one.kind, one.what or "", one.who or "", Term(one.since, one.until))
            for one in extra.read("bans", Mapping[str, _Ban]).values()
        ),
        house=house_state.load(extra),
        law_until=extra.read("law_until", Count),
        early=extra.read("early", tuple[_Name, ...]),
        law=extra.read("law", str) or None,
        last_proposer=extra.read("last_proposer", Count),
        offers=tuple(
            Offer(one.treaty, factions[one.by], factions[one.to], one.until)
            for one in extra.read("offers", Mapping[str, _Offer]).values()
        ),
        ballot=_ballot(position, ballot) if ballot.values else None,
        dialogue=_raid(position, raid) if raid.values else None,
    )


def _with_effects(rules: MetroNumbers, effects: tuple[str, ...], table: Table) -> MetroNumbers:
    if not effects and not rules.effects:
        return rules
    try:
        return MetroNumbers(rules.settings, [Effect.parse(text) for text in effects])
    except ValueError:
        raise table.error("each must be like `raid.factor *0.5`", "effects") from None


def _with_decrees(position: Position, extra: Table) -> MetroNumbers:
    saved = extra.read("decrees", Mapping[str, _Decree]).values()
    try:
        decrees = [
            Decree(Effect.parse(one.effect), Term(one.since, one.until), one.before_law)
            for one in saved
        ]
        # Those that have yet to begin must fit too.
        position.rules.but(effects=[one.effect for one in decrees])
    except ValueError:
        raise extra.error("each effect must be like `raid.factor *0.5`", "decrees") from None
    return position.rules.but(decrees=decrees, turn=position.turn)


def _ballot(position: Position, table: Table) -> Ballot:
    one = table.load(_Ballot)
    return Ballot(
        position.factions[one.proposer],
        one.text or None,
        None if one.effects is None else _with_effects(position.rules, one.effects, table).effects,
        {position.factions[name]: _VOTES[vote] for name, vote in one.votes.items()},
        _RESULTS[one.result],
        one.until,
    )


def _raid(position: Position, table: Table) -> Raid:
    one = table.load(_Raid)
    if len(one.faces) != 5:
        raise table.error("it needs five faces, each from 1 to 10", "faces")
    raid = Raid(position.factions[one.victim], one.face, scores.read(one.faces, position.rules))
    if not one.station:
        return raid
    mouth = table.among(one.mouth, [*position.links[one.station], *DEAD_ENDS], "mouth")
    return raid.aimed(Entrance(position.stations[one.station], mouth), one.branch, cult=one.cult)
