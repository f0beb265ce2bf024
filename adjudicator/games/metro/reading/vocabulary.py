"""Metro's words, and the names of one game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache, partial
from operator import attrgetter

from adjudicator.engine.rulings import player_names
from adjudicator.games.metro.state.position import Position
from adjudicator.reading.lexicon import Lexicon, Name, Sense, prose_words
from adjudicator.text import resources

COUNTABLE = ("goods", "platoons", "vehicle", "level", "tactic", "turn", "votes")
_NAME = attrgetter("name")
_NAMING = attrgetter("id", "name", "aliases", "line")
_Names = tuple[tuple[str, str, tuple[str, ...], object], ...]


@cache
def common() -> Lexicon:
    return Lexicon(prose_words()).learn_words("adjudicator.games.metro", "words")


def lexicon(position: Position) -> Lexicon:
    players = tuple([faction.name for faction in position.living])
    return _for_position(position, tuple(map(_NAME, position.stations.values())), players)


@lru_cache(maxsize=1)
def _for_position(position: Position, _: tuple[str, ...], players: tuple[str, ...]) -> Lexicon:
    """Within one game a station's other names change only with its name."""
    return _with_players(tuple(map(_NAMING, position.stations.values())), players)


@lru_cache(maxsize=8)
def _with_players(names: _Names, players: tuple[str, ...]) -> Lexicon:
    known = player_names(dict.fromkeys(players), _with_stations(names))
    forms = resources.table("adjudicator.games.metro", "names.ru.toml")
    for name in players:
        terms = common().read(name)
        for form in forms["titled"] if len(terms) == 1 and terms[0].senses else ():
            known.learn_name(form.format(name=name), Sense("player", name), whole=True)
    return known


@lru_cache(maxsize=4)
def _with_stations(names: _Names) -> Lexicon:
    known = Lexicon(common())
    known.learn_english(partial(_learn_latin, names))
    known.learn_names(_spellings(names))
    return known


def _spellings(names: _Names) -> Iterator[Name]:
    forms = resources.table("adjudicator.games.metro", "names.ru.toml")
    for id, name, aliases, _ in names:
        for spelling in (name, *aliases):
            yield Name(spelling, Sense("station", id))
        for form in _shortened(name, forms["short"]):
            yield Name(form, Sense("station", id), whole=True)
    # One word of a longer name will do, unless it already means something.
    for id, name, _, _ in names:
        for word in name.split() if " " in name else ():
            if word.isalpha() and word.lower() not in forms["generic"]:
                yield Name(word, Sense("station", id), spare=True)
    counts = Counter(name for _, name, _, _ in names)
    for id, name, _, line in names:
        for form in forms["with_line"] if counts[name] > 1 else ():
            yield Name(form.format(name=name, line=line), Sense("station", id), whole=True)


def _shortened(name: str, short: Mapping[str, str]) -> list[str]:
    words = name.lower().split()
    return [
        " ".join(short[word] + dot if word in short else word for word in words)
        for dot in ("", ".")
        if len(words) > 1 and short.keys() & words
    ]


def _learn_latin(names: _Names, layer: Lexicon) -> None:
    """A station's id is its name in Latin letters, and may end in its line's number."""
    for id, _, _, _ in names:
        layer.learn_name(id.rstrip("0123456789").replace("_", " "), Sense("station", id))
