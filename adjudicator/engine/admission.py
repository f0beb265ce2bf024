"""Who may join a game: how many players the GM will have, and under what names."""

from __future__ import annotations

from adjudicator.engine import extra
from adjudicator.engine.court import Court, Hearing, Refusal
from adjudicator.engine.record import Json
from adjudicator.engine.statements import statements, wording
from adjudicator.errors import CannotRunError

_KEY = "most_players"


def rule(court: Court, hearing: Hearing, cited: str, words: str) -> None:
    capped = wording("entry.most").fullmatch(words)
    most = int(capped["most"]) if capped else None if wording("entry.open").fullmatch(words) else 0
    court.journal.set(court, most_players=most)
    hearing.note(cited, "entry.open" if most is None else _key(most), n=most)


def check(court: Court, hearing: Hearing, cited: str, players: int) -> None:
    """`players` are those in the game and those about to be."""
    if (most := court.most_players) is not None and players >= most:
        hearing.refuse(Refusal(cited, _key(most), n=most))


def check_name(cited: str, name: str) -> None:
    """The GM repeats names in his rulings, so none may hold one."""
    if any(one.kind and not one.garbled for one in statements(name)):
        raise Refusal(cited, "entry.name")


def _key(most: int) -> str:
    return "entry.most" if most else "entry.closed"


def taken_from(start: Json) -> tuple[int | None, Json]:
    """The limit that a start position holds, and that position as its game reads it."""
    most, rest = extra.taken(start, _KEY, None)
    if rest is not start and (type(most) is not int or most < 0):
        raise CannotRunError(f"extra.{_KEY} in the start position must be a whole number from 0.")
    return most, rest


def added_to(position: dict[str, Json], most: int | None) -> dict[str, Json]:
    return position if most is None else extra.added(position, _KEY, most)
