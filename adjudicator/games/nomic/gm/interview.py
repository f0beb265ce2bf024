"""`init` asks the GM who plays, and as what."""

from __future__ import annotations

from collections.abc import Mapping

from adjudicator.engine.game import POSITION_FORMAT, Ask
from adjudicator.engine.record import Json
from adjudicator.games.nomic.state.position import ROLES
from adjudicator.reading.tokens import spelling

FIRST_STEPS = (
    "Nomic needs a roster and secret classes:",
    "  1. Players post a bold «Хочу вступить» under their trips,",
    '     or you add one: adjudicator rule "Игрок: Лис !trip"',
    '  2. Give each a class (маг, вор or воин): adjudicator rule "Класс: Лис вор"',
    "  3. Post the draft that says «Игра началась». It opens turn 1.",
    "  If the board has no private field for votes: adjudicator seal-page",
)


def empty_position() -> dict[str, Json]:
    return {"format": POSITION_FORMAT, "rulebook": "nomic", "players": {}}


def interview(posters: Mapping[str, str], ask: Ask) -> Json:
    players: dict[str, Json] = {}
    for trip, name in posters.items():
        role = ask(f"Class of {name} {trip} (no: does not play)", (*ROLES, "later", "no"), "no")
        if role == "no":
            continue
        nick = ask("  Nick", (), name).strip()
        while not spelling(nick) or spelling(nick) in map(spelling, players):
            nick = ask("  That nick is empty or taken. Another", (), "").strip()
        players[nick] = {"trip": trip, "class": role if role in ROLES else None}
    return empty_position() | {"players": players} if players else None
