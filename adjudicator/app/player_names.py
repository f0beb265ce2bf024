"""The player whom the GM means by a name that he has typed in a command or a form."""

from __future__ import annotations

from adjudicator.engine.replay import Replay
from adjudicator.errors import CannotRunError
from adjudicator.reading.lexicon import grammar_words
from adjudicator.reading.nicks import with_nicks


def player_named(replay: Replay, written: str) -> str:
    players = replay.game.players()
    terms = with_nicks(tuple(players), grammar_words()).read(written)
    named = [name for name, trip in players.items() if written in (name, trip)]
    named = named or list(terms[0].values("player") if len(terms) == 1 else ())
    if len(named) != 1:
        known = ", ".join(players) or "nobody yet"
        raise CannotRunError(f"{written!r:.60} names no one player. In the game: {known}.")
    return named[0]
