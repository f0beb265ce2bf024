"""Metro's words, and the names of one game."""

from __future__ import annotations

from functools import cache, lru_cache

from adjudicator.core import resources
from adjudicator.core.reading.lexicon import Lexicon, Sense, grammar_words
from adjudicator.core.rulings import player_names
from adjudicator.games.metro.position import Position

COUNTABLE = ("goods", "platoons", "vehicle", "level", "tactic", "turn", "votes")
_Names = tuple[tuple[str, str, tuple[str, ...], str], ...]


@cache
def common() -> Lexicon:
    return Lexicon(grammar_words()).learn_words("adjudicator.games.metro", "words")


def lexicon(position: Position) -> Lexicon:
    stations = position.stations.values()
    names = tuple((one.id, one.name, one.aliases, str(one.line)) for one in stations)
    return _with_players(names, tuple(faction.name for faction in position.living))


@lru_cache(maxsize=8)
def _with_players(names: _Names, players: tuple[str, ...]) -> Lexicon:
    return player_names(dict.fromkeys(players), _with_stations(names))


@lru_cache(maxsize=4)
def _with_stations(names: _Names) -> Lexicon:
    known = Lexicon(common())
    forms = resources.table("adjudicator.games.metro", "names.ru.toml")
    for id, name, aliases, _ in names:
        for spelling in (name, *aliases):
            known.learn_name(spelling, Sense("station", id))
    # One word of a longer name will do, unless it already means something.
    halves = [
        (word, id)
        for id, name, _, _ in names
        for word in name.split()
        if " " in name and word.isalpha() and word.lower() not in forms["generic"]
        if not known.read(word)[0].senses
    ]
    for word, id in halves:
        known.learn_name(word, Sense("station", id))
    spelt = [name for _, name, _, _ in names]
    for id, name, _, line in names:
        for form in forms["with_line"] if spelt.count(name) > 1 else ():
            known.learn_name(form.format(name=name, line=line), Sense("station", id), whole=True)
    return known
