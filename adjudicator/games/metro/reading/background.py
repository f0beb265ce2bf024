"""What a GM of Metro has in mind when he reads one faction's post."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial

from adjudicator.engine.court import Court
from adjudicator.engine.messages import Message
from adjudicator.games.metro.reading import vocabulary
from adjudicator.games.metro.rules import choices, geography, laws, slots
from adjudicator.games.metro.rules.battles import Defence
from adjudicator.games.metro.rules.clearing import Clearing
from adjudicator.games.metro.rules.deals import Bargain
from adjudicator.games.metro.state import saved
from adjudicator.games.metro.state.goods import KINDS
from adjudicator.games.metro.state.position import Faction, Position, Station
from adjudicator.reading.model.background import Background
from adjudicator.reading.model.mentions import Name
from adjudicator.reading.terms import Sense
from adjudicator.text import resources


def of(court: Court, position: Position, message: Message, dumped: saved.Dumped) -> Background:
    faction = position.factions.get(message.player or "")
    names = dict(_stations(position, faction)) | dict(_players(court, position, message))
    facts = (
        [*_facts(position, faction)] if faction else ["stranger", f"trip {bool(message.post.trip)}"]
    )
    state, counts = partial(_state, position, dumped), partial(_counts, faction)
    return Background(vocabulary.lexicon(position), facts, names, state, counts)


def _counts(faction: Faction | None) -> dict[str, int]:
    if not faction:
        return {}
    return {kind: faction.has(kind) for kind in KINDS} | {"platoons": faction.platoons}


def _state(position: Position, dumped: saved.Dumped) -> dict[str, object]:
    """A saved position lacks the details of what is open."""
    details: tuple[object, ...] = ()
    match position.dialogue:
        case Bargain(deal=deal):
            details = sorted(deal.give.items()), sorted(deal.take.items())
        case Defence() as fight:
            details = fight.station.id, fight.mouth, fight.attack
        case Clearing() as fight:
            details = fight.station.id, fight.force
    owed = len(position.choices)
    return saved.dump(position, dumped) | {"open": (slots.waiting(position), details, owed)}


def _facts(position: Position, faction: Faction) -> Iterator[str]:
    dialogue = position.dialogue
    holds = {
        "to act": slots.is_up(position, faction),
        "has acted": faction.name in position.done,
        "acted last": faction.name == position.last_actor,
        "attacked": dialogue and dialogue.defender is faction,
        "loot due": choices.loot_due(position, faction),
        "choice due": any(one.faction is faction for one in position.choices),
        "vote due": faction in laws.awaited(position),
        "ballot": position.ballot and position.ballot.passed is None,
        "mobilised": faction.platoons,
        "has superweapon": faction.superweapons,
        "no capital": not faction.capital,
        "before the game": not position.turn,
    }
    yield from (name for name, value in holds.items() if value)
    yield from (f"offered {one.treaty}" for one in position.offers if one.to is faction)
    yield from ("offered" for one in position.offers if one.to is faction)
    if dialogue:
        yield f"{dialogue.what} {dialogue.who == faction.name}"


def _stations(position: Position, faction: Faction | None) -> Iterator[tuple[Sense, Name]]:
    ties: dict[str, list[str]] = defaultdict(list)
    for own in position.holdings(faction.name) if faction else ():
        ties[own.id] += ["own", *["capital"] * (faction is not None and own.id == faction.capital)]
        for near, _ in geography.neighbours(position, own):
            if near.owner != own.owner and not ties[near.id]:
                ties[near.id] += ["near", f"near {_holder(position, near)}"]
    shared = Counter(station.name for station in position.stations.values())
    words = resources.table("adjudicator.games.metro", "names.ru.toml")
    with_line = words["with_line"][0]
    for station in position.stations.values():
        name = station.name
        # A founder may name any station, and its line is then his to give.
        tied = ties.get(station.id, ()) if faction else [_holder(position, station)]
        spelt = with_line.format(name=name, line=station.line) if shared[name] > 1 else name
        marks = words["lines"].get(str(station.line), ()) if shared[name] > 1 else ()
        yield Sense("station", station.id), Name(spelt, tuple(tied), marks=tuple(marks))


def _holder(position: Position, station: Station) -> str:
    return "faction" if position.holder(station) else str(station.owner)


def _players(court: Court, position: Position, message: Message) -> Iterator[tuple[Sense, Name]]:
    speaker, dialogue = message.player or "", position.dialogue
    for other in position.living:
        posts = tuple(
            one for one in message.links if one and court.verdicts[one].player == other.name
        )
        holds = {
            "self" if other.name == speaker else "other": True,
            "linked": posts,
            "offers": any((one.by, one.to.name) == (other, speaker) for one in position.offers),
            "in dialogue": dialogue and dialogue.involves(other),
        }
        ties = (
            *(tie for tie, value in holds.items() if value),
            *position.relation(speaker, other.name),
        )
        yield Sense("player", other.name), Name(other.name, ties, posts=posts)
