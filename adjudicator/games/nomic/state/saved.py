"""A position as JSON, in and out."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Struct, field
from msgspec.structs import asdict

from adjudicator.engine.game import POSITION_FORMAT
from adjudicator.engine.record import Json
from adjudicator.games.nomic.state import book, settings
from adjudicator.games.nomic.state.book import (
    BUILT_IN,
    HOUSE,
    MANUAL,
    Addendum,
    Book,
    Revision,
    Rule,
)
from adjudicator.games.nomic.state.position import FACTIONS, ROLES, Player, Position, Turn
from adjudicator.kit import documents
from adjudicator.kit.documents import Table
from adjudicator.kit.house import parsing
from adjudicator.kit.house import state as house_state
from adjudicator.kit.shapes import Among, Count, Form, OneOf
from adjudicator.reading.tokens import spelling
from adjudicator.text.phrases import LANGUAGES

_REVISIONS = ("enact", "repeal", "amend", "immutable", "mutable", "restore", "bind", "setting")
_Name = Annotated[str, Among("players")]
_Uses = Mapping[Literal["213", "214", "215", "220"], Count]


class _Player(Form):
    trip: str | None = None
    points: int = 0
    authority: Count = 0
    role: OneOf[str, ROLES] | None = field(default=None, name="class")
    faction: OneOf[str, FACTIONS] | None = None
    out: bool = False


class _CountedPlayer(_Player):
    counters: Mapping[str, int] = {}


class _Rule(Form):
    text: str = ""
    repealed: bool = False
    immutable: bool = False
    params: Mapping[str, int | str] = {}


class _Line(Struct):
    """An addendum or a revision."""

    turn: Count = 0
    text: str = ""
    kind: OneOf[str, _REVISIONS] = "amend"
    detail: str = ""


class _RuleExtra(Struct):
    binding: str = ""
    checklist: bool = False
    addenda: tuple[_Line, ...] = ()
    history: tuple[_Line, ...] = ()


class _Extra(Form):
    open: tuple[str, ...] = ()
    order: tuple[_Name, ...] = ()
    marshals: tuple[_Name, ...] = ()
    formation: tuple[_Name, ...] = ()
    seating: tuple[_Name, ...] = ()
    counters: tuple[str, ...] = ()
    # By player and by rule. Those of the position are read from these, and the rest left be.
    used: Json = None
    solved: Json = None
    book: Json = None
    house: Json = None


class _Position(Form):
    turn: Count = 0
    cycle: Count = 0
    leader: _Name | None = None
    turn_opened: datetime | None = None
    over: bool = False
    winners: tuple[_Name, ...] = ()
    players: Mapping[str, _CountedPlayer] = {}
    book: Mapping[str, _Rule] = {}
    extra: _Extra = field(default_factory=_Extra)


def load(document: Json, rules: Mapping[str, Json]) -> Position:
    top = Table.position(document, "nomic")
    saved = top.load(_Position)
    extra, leader, opened = saved.extra, saved.leader, saved.turn_opened
    if extra.open:
        raise top.error(
            f"it was saved with these still open: {', '.join(extra.open)}. "
            "Save it again just after a close, with none of them running"
        )
    number = saved.turn or int(bool(saved.players and (leader or opened)))
    held = (name for one in saved.players.values() for name in one.counters)
    house = house_state.load(top.table("extra"))
    position = Position(
        _players(top, saved),
        _book(top, saved, settings.starting_book(rules), house),
        Turn("", None),
        number,
        cycle=saved.cycle or min(number, 1),
        order=extra.order,
        marshals=extra.marshals,
        formation=extra.formation,
        seating=extra.seating,
        counters=tuple(dict.fromkeys([*extra.counters, *held])),
        over=saved.over,
        winners=saved.winners,
        clock=opened,
        settings=rules,
        house=house,
    )
    if number and not (leader or position.active):
        raise top.error("a game in play needs at least one player who is not out", "players")
    leader = leader or (position.lineup[0] if number else "")
    return replace(position, leader=leader, turn=Turn(leader, opened))


def _players(top: Table, saved: _Position) -> dict[str, Player]:
    players: dict[str, Player] = {}
    used, solved = map(top.table("extra").table, ("used", "solved"))
    for name, one in saved.players.items():
        if not spelling(name) or spelling(name) in map(spelling, players):
            raise top.error(
                "a nick needs letters or digits that no other nick has", "players", name
            )
        rivals = [other for other in players.values() if other.trip == one.trip and not other.out]
        if one.trip and rivals and not one.out:
            raise top.error(f"{rivals[0].name} has the same trip", "players", name, "trip")
        one.trip = one.trip or None
        players[name] = Player(
            name,
            **asdict(one),
            used={int(rule): times for rule, times in used.read(name, _Uses).items()},
            solved=solved.read(name, tuple[_Name, ...]),
            opening=one.points,
        )
    return players


def _book(top: Table, saved: _Position, starting: Book, house: house_state.House) -> Book:
    rules, table, extra = dict(starting), top.table("book"), top.table("extra").table("book")
    for key, one in saved.book.items():
        if not (key.isascii() and key.isdigit() and 3 <= len(key) <= 6):
            raise table.error("a rule's key must be its number, such as 221", key)
        number, more, text = int(key), extra.read(key, _RuleExtra), one.text
        if number not in rules and not text:
            raise table.error("the rulebook has no such rule, so it needs its text", key, "text")
        rule = rules.get(number) or Rule(number, text, binding=MANUAL, checklist=True)
        if number in house.rules:
            numbers = parsing.parse(house.rules[number].source).numbers
            rule = replace(rule, params={**rule.params, **numbers})
        elif more.binding == HOUSE:
            raise extra.error("it is bound to a house rule that `extra.house` lacks", key)
        given = table.table(key).table("params")
        given.only(rule.params)
        rule = replace(
            rule.with_params({name: settings.param(given, name, name) for name in one.params}),
            repealed=one.repealed,
            immutable=one.immutable,
            addenda=tuple(Addendum(line.turn, line.text) for line in more.addenda),
            history=tuple(Revision(line.turn, line.kind, line.detail) for line in more.history),
        )
        if more.binding:
            rule = replace(rule, binding=more.binding, checklist=more.checklist)
        if text and text not in map(rule.wording, LANGUAGES):
            rule = replace(rule, text=text.removesuffix(replace(rule, text="").wording()))
        if not book.splits_add_up(rule):
            raise given.error("a duel's two percentages must total 100")
        rules[number] = rule
    for number in house.rules.keys() - rules.keys():
        raise top.error("the book has no such rule", "extra.house.rules", str(number))
    return rules


def dump(position: Position) -> dict[str, Json]:
    players, turn = position.players, position.turn
    seating = [name for name in position.seating if name in players]
    return {
        "format": POSITION_FORMAT,
        "rulebook": "nomic",
        "turn": position.number,
        "cycle": position.cycle,
        "leader": turn.leader or None,
        "turn_opened": documents.dump(turn.opened),
        "over": position.over,
        "winners": list(position.winners),
        "players": {name: _dump_player(position, one) for name, one in players.items()},
        "book": {
            str(number): {
                "text": rule.wording(),
                "repealed": rule.repealed,
                "immutable": rule.immutable,
                "params": {
                    name: str(value)
                    if name.endswith("_share") or isinstance(value, Fraction)
                    else value
                    for name, value in rule.params.items()
                },
            }
            for number, rule in sorted(position.book.items())
        },
        "extra": {
            "open": [] if position.over else list(_open(position)),
            "order": [name for name in position.order if name in players],
            "marshals": [name for name in position.marshals if name in players],
            "formation": [name for name in position.formation if name in players],
            **({"seating": seating} if seating else {}),
            **({"counters": list(position.counters)} if position.counters else {}),
            **house_state.dump(position.house),
            "used": {
                name: {str(rule): n for rule, n in one.used.items()}
                for name, one in players.items()
                if one.used
            },
            "solved": {
                name: [other for other in one.solved if other in players]
                for name, one in players.items()
                if one.solved
            },
            "book": {
                str(number): {
                    "binding": rule.binding,
                    "checklist": rule.checklist,
                    "addenda": [addendum._asdict() for addendum in rule.addenda],
                    "history": [revision._asdict() for revision in rule.history],
                }
                for number, rule in sorted(position.book.items())
                if rule.history or rule.binding != BUILT_IN or rule.checklist or rule.addenda
            },
        },
    }


def _dump_player(position: Position, player: Player) -> dict[str, Json]:
    counters = position.counters_of(player)
    return documents.dump_as(_Player, player) | ({"counters": counters} if counters else {})


def _open(position: Position) -> Iterator[str]:
    """What a start position cannot hold."""
    turn = position.turn
    parts = {
        "a Might ballot": turn.ballot or turn.queue,
        "proposals": turn.proposals,
        "the leader's roll or transfer": turn.income is not None or turn.transferred,
        "conversions, damage or defence": turn.conversions or turn.strikes,
        "a duel": turn.duels,
        "guesses or picks": turn.guesses or turn.picks,
        "abilities": turn.casts,
        "requests to close": turn.asking or turn.skipped,
        "checklist answers": turn.answers,
        "applications": position.applications,
        "an end vote": position.end_vote,
        "the survivor's window": position.survivor_due,
        "changes that wait for the GM": position.unsettled,
        "settings for the next turn": position.next_settings is not None,
    }
    return (name for name, held in parts.items() if held)
