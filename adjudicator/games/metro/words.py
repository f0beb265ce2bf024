"""Metro's vocabulary and the names of one game, as the reader needs them."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, lru_cache

from adjudicator.core import resources
from adjudicator.core.reading.frames import Chunk, Fit
from adjudicator.core.reading.lexicon import Lexicon, Sense, grammar_words
from adjudicator.core.reading.reader import Reader
from adjudicator.core.rulings import player_names
from adjudicator.games.metro import choices
from adjudicator.games.metro.orders import ORDERS
from adjudicator.games.metro.orders.order import PRICE, Context
from adjudicator.games.metro.position import ABANDONED, INDEPENDENT, Position

COUNTABLE = ("goods", "platoons", "level", "tactic", "turn")
READER = Reader(
    {verb: (PRICE, *order.frame) for verb, order in ORDERS.items()},
    COUNTABLE,
    stock=("goods", "platoons"),
)
# Words of the GM's rulings and of founding forms that add nothing to an order.
_IDLE = frozenset(
    {
        Sense("owner", INDEPENDENT),
        Sense("owner", ABANDONED),
        Sense("field", "faction"),
        Sense("raid", "raid"),
    }
)
_Names = tuple[tuple[str, str, tuple[str, ...], str], ...]


@cache
def vocabulary() -> Lexicon:
    words = resources.table("adjudicator.games.metro", "words.ru.toml")
    return Lexicon(grammar_words()).learn(words)


def lexicon(position: Position) -> Lexicon:
    stations = position.stations.values()
    names = tuple((one.id, one.name, one.aliases, str(one.line)) for one in stations)
    return _with_players(names, tuple(faction.name for faction in position.living))


@lru_cache(maxsize=8)
def _with_players(names: _Names, players: tuple[str, ...]) -> Lexicon:
    return player_names(dict.fromkeys(players), _with_stations(names))


@lru_cache(maxsize=4)
def _with_stations(names: _Names) -> Lexicon:
    known = Lexicon(vocabulary())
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


@dataclass(frozen=True, slots=True)
class Speaker:
    """The reader's `Situation` for one faction's post."""

    context: Context
    to_act: bool

    @property
    def speaker(self) -> str:
        return self.context.faction.name

    def harmless(self, chunk: Chunk) -> bool:
        term, position = chunk.term, self.context.position
        if term.means("turn"):
            return chunk.number in (None, position.turn, position.rules.number("army.turns"))
        return term.senses == (Sense("player", self.speaker),) or not _IDLE.isdisjoint(term.senses)

    def implies(self, verb: str, found: Fit) -> bool:
        return ORDERS[verb].implied(found, self.context)

    def absorbs(self, verb: str) -> Collection[str]:
        # «Беру 2 оружия» arms the platoons only when no loot is due.
        owed = choices.loot_due(self.context.position, self.context.faction)
        return [other for other in ORDERS[verb].absorbs if other != "choose" or not owed]
