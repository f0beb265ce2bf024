"""`init` asks the GM who plays, and as what."""

from __future__ import annotations

from collections.abc import Mapping

from adjudicator.engine.game import POSITION_FORMAT, Ask
from adjudicator.engine.record import Json
from adjudicator.games.nomic.state.position import ROLES
from adjudicator.reading.tokens import spelling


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
