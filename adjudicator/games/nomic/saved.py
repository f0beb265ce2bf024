"""A position as JSON, in and out."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from fractions import Fraction

from adjudicator.core.documents import Table
from adjudicator.core.game import POSITION_FORMAT
from adjudicator.core.phrases import LANGUAGES
from adjudicator.core.reading.tokens import spelling
from adjudicator.core.record import Json
from adjudicator.games.nomic import book, settings
from adjudicator.games.nomic.book import BUILT_IN, MANUAL, Addendum, Book, Revision, Rule
from adjudicator.games.nomic.position import FACTIONS, ROLES, Player, Position, Turn

_REVISIONS = ("enact", "repeal", "amend", "immutable", "mutable", "restore", "bind", "setting")
_LIMITED = ("213", "214", "215", "220")


def load(document: Json, rules: Mapping[str, Json]) -> Position:
    top = Table.position(document, "nomic")
    extra = top.table("extra")
    if still_open := extra.words("open"):
        raise top.error(
            f"it was saved with these still open: {', '.join(still_open)}. "
            "Save it again just after a close, with none of them running"
        )
    players = _players(top.table("players"), extra)
    opened, leader = _time(top, "turn_opened"), top.word("leader", players)
    number = top.count("turn") or int(bool(players and (leader or opened)))
    position = Position(
        players,
        _book(top.table("book"), extra.table("book"), settings.starting_book(rules)),
        Turn("", None),
        number,
        cycle=top.count("cycle") or min(number, 1),
        order=extra.words("order", players),
        marshals=extra.words("marshals", players),
        formation=extra.words("formation", players),
        over=top.flag("over"),
        winners=top.words("winners", players),
        clock=opened,
        settings=rules,
    )
    if number and not (leader or position.active):
        raise top.error("a game in play needs at least one player who is not out", "players")
    extra.done()
    top.done("waiting", "verdicts")
    leader = leader or (position.lineup[0] if number else "")
    return replace(position, leader=leader, turn=Turn(leader, opened))


def _time(table: Table, key: str) -> datetime | None:
    written = table.word(key)
    try:
        time = datetime.fromisoformat(written) if written else None
    except ValueError:
        time = datetime.min
    if time and not (time.tzinfo and 1970 <= time.year < 9000):
        raise table.error("it must be a time with its zone, like 2026-03-01T12:00:00+03:00", key)
    return time


def _players(table: Table, extra: Table) -> dict[str, Player]:
    players: dict[str, Player] = {}
    used, solved = extra.table("used"), extra.table("solved")
    for name, entry in table.tables():
        points, authority = entry.get("points", (int,)) or 0, entry.count("authority")
        uses = used.table(name)
        player = Player(
            name,
            entry.word("trip"),
            points,
            authority,
            entry.word("class", ROLES),
            entry.word("faction", FACTIONS),
            entry.flag("out"),
            {int(rule): uses.count(rule) for rule in uses.names(_LIMITED)},
            solved.words(name, table.values),
            points,
        )
        entry.done()
        if not spelling(name) or spelling(name) in map(spelling, players):
            raise entry.error("a nick needs letters or digits that no other nick has")
        rivals = [one for one in players.values() if one.trip == player.trip and not one.out]
        if player.trip and rivals and not player.out:
            raise entry.error(f"{rivals[0].name} has the same trip", "trip")
        players[name] = player
    return players


def _book(table: Table, extra: Table, starting: Book) -> Book:
    rules = dict(starting)
    for key, entry in table.tables():
        if not (key.isascii() and key.isdigit() and 3 <= len(key) <= 6):
            raise table.error("a rule's key must be its number, such as 221", key)
        number, more, text = int(key), extra.table(key), entry.word("text")
        if number not in rules and not text:
            raise entry.error("the rulebook has no such rule, so it needs its text", "text")
        rule = rules.get(number) or Rule(number, text, binding=MANUAL, checklist=True)
        given = entry.table("params")
        rule = replace(
            rule.with_params({n: settings.param(given, n, n) for n in given.names(rule.params)}),
            repealed=entry.flag("repealed"),
            immutable=entry.flag("immutable"),
            addenda=_addenda(more),
            history=_history(more),
        )
        if binding := more.word("binding"):
            rule = replace(rule, binding=binding, checklist=more.flag("checklist"))
        if text and text not in map(rule.wording, LANGUAGES):
            rule = replace(rule, text=text.removesuffix(replace(rule, text="").wording()))
        if not book.splits_add_up(rule):
            raise given.error("a duel's two percentages must total 100")
        entry.done()
        rules[number] = rule
    return rules


def _lines(table: Table, key: str) -> list[Table]:
    where = f"A rule's {key} in the start position"
    return [Table(line, where) for line in table.get(key, (list,)) or ()]


def _addenda(table: Table) -> tuple[Addendum, ...]:
    return tuple(
        Addendum(line.count("turn"), line.word("text") or "") for line in _lines(table, "addenda")
    )


def _history(table: Table) -> tuple[Revision, ...]:
    return tuple(
        Revision(
            line.count("turn"), line.word("kind", _REVISIONS) or "amend", line.word("detail") or ""
        )
        for line in _lines(table, "history")
    )


def dump(position: Position) -> dict[str, Json]:
    players, turn = position.players, position.turn
    return {
        "format": POSITION_FORMAT,
        "rulebook": "nomic",
        "turn": position.number,
        "cycle": position.cycle,
        "leader": turn.leader or None,
        "turn_opened": turn.opened.isoformat() if turn.opened else None,
        "over": position.over,
        "winners": list(position.winners),
        "players": {
            name: {
                "trip": one.trip,
                "points": one.points,
                "authority": one.authority,
                "class": one.role,
                "faction": one.faction,
                "out": one.out,
            }
            for name, one in players.items()
        },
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
