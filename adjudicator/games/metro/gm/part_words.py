"""«Лубянка танки +1», «туннель Лубянка — Охотный Ряд цел»: one part of a position, in any order."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from msgspec import Struct

from adjudicator.games.metro.orders.order import CAPITAL
from adjudicator.games.metro.reading import vocabulary
from adjudicator.games.metro.state.position import TREATIES, Position
from adjudicator.reading.frames import is_glue
from adjudicator.reading.lexicon import Lexicon, Term

# Where a word has several of these meanings, the first counts.
_TOPICS = (
    "condition",
    "haunting",
    "part",
    "zone",
    "superweapon",
    "vehicle",
    "crown",
    "treaty",
    "ideology",
    "colour",
    "goods",
)
_LABELS = ("ideology", "colour")
_OF_A_STATION = {"zone": "threat", "vehicle": "vehicle", "condition": "condition"}
_MOST = 10**6
# These have a value, of which there is no more or less.
_STATES = ("condition", "link", "new_link", "ideology", "colour", "capital", "out", "peace")
_Found = Iterator[tuple[str, str, tuple[str, ...]]]


class Part(Struct, frozen=True, omit_defaults=True):
    """One change. `what` is the key of the function in `parts.py` that makes it."""

    what: str
    value: str = ""
    factions: tuple[str, ...] = ()
    stations: tuple[str, ...] = ()
    number: int = 1
    # `number` is the new amount, and no change of it.
    exact: bool = False


@dataclass
class _Words:
    factions: list[str] = field(default_factory=list)
    # Each with the ids that it may mean.
    stations: list[tuple[str, ...]] = field(default_factory=list)
    topics: dict[str, str] = field(default_factory=dict)
    parts: set[str] = field(default_factory=set)
    numbers: list[str] = field(default_factory=list)
    ways: set[str] = field(default_factory=set)

    def take(self, term: Term, position: Position) -> bool:
        """Whether the word is understood."""
        ids = tuple(one for one in term.values("station") if one in position.stations)
        topic = next((kind for kind in _TOPICS if term.means(kind)), None)
        if len(names := term.values("player")) == 1:
            self.factions += names
        elif ids and (not topic or term.literal or not self.stations):
            self.stations.append(ids)
        elif term.means("station", CAPITAL):
            self.parts.add("capital")
        elif term.means("number"):
            self.numbers += term.values("number")[:1]
        elif term.means("way"):
            self.ways.add(term.values("way")[0])
        elif topic == "part":
            self.parts.add(term.values(topic)[0])
        elif topic and not term.means("idle"):
            return self.topics.setdefault(topic, term.values(topic)[0]) == term.values(topic)[0]
        else:
            is_label = any(term.means("field", one) for one in _LABELS) or term.means("turn")
            return (
                is_label
                or term.means("idle")
                or term.means("exact")
                or (is_glue(term) and term.head != "?")
            )
        return True

    def amount(self, *, equals: bool) -> tuple[int, bool] | None:
        """The number with its sign, and whether it is the new amount."""
        way = -1 if self.ways == {"lose"} else 1
        if self.numbers[1:] or len(self.ways) > 1:
            return None
        if not self.numbers:
            return way, False
        [written] = self.numbers
        if abs(number := int(written)) > _MOST:
            return None
        if written[0] in "+-":
            return (number, False) if number * way > 0 or not self.ways else None
        return (number * way, False) if self.ways else (number, True) if equals else None


@lru_cache(maxsize=2)
def _lexicon(known: Lexicon) -> Lexicon:
    return Lexicon(known).learn_words("adjudicator.games.metro", "parts")


def read(text: str, position: Position) -> Part | None:
    """None unless every word is understood, and they can mean one thing only."""
    terms = _lexicon(vocabulary.lexicon(position)).read(text)
    words = _Words()
    if not all(words.take(term, position) for term in terms):
        return None
    equals = "=" in text or "mobilised" in words.parts or any(one.means("exact") for one in terms)
    if not (amount := words.amount(equals=equals)):
        return None
    found = [*_of_link(words, position), *_of_station(words, position), *_of_factions(words)]
    if len(found) != 1:
        return None
    what, value, stations = found[0]
    is_counted = what in ("yield", "vehicle", "superweapon", "mobilised")
    if not is_counted and abs(amount[0]) > 1:
        return None
    if what in ("yield", "mobilised") and not words.numbers:
        return None
    if what in _STATES and (words.numbers or amount[0] < 0):
        return None
    return Part(what, value.lower(), tuple(words.factions), stations, *amount)


def _of_link(words: _Words, position: Position) -> _Found:
    if len(words.stations) != 2 or words.factions or len(words.topics) > 1:
        return
    pairs = [(a, b) for a in words.stations[0] for b in words.stations[1] if a != b]
    parts = words.parts - {"link"}
    # Of stations with one name, those that are linked are meant.
    pairs = [(a, b) for a, b in pairs if b in position.links[a]] or pairs
    for pair in pairs:
        if not parts and "condition" in words.topics:
            yield "link", words.topics["condition"], pair
        elif not parts and "haunting" in words.topics:
            yield "haunting", words.topics["haunting"], pair
        elif parts in ({"new"}, {"river"}) and not words.topics:
            yield "new_link" if "new" in parts else "river", "", pair


def _of_station(words: _Words, position: Position) -> _Found:
    if len(words.stations) != 1 or len(words.topics) > 1:
        return
    [ids], topic = words.stations, next(iter(words.topics), "")
    # A faction may be named only as its owner.
    for id in (one for one in ids if set(words.factions) <= {position.stations[one].owner}):
        if words.parts == {"yield"} and topic == "goods":
            yield "yield", words.topics[topic], (id,)
        elif not words.parts and topic in _OF_A_STATION:
            yield _OF_A_STATION[topic], words.topics[topic], (id,)
    if words.parts == {"capital"} and not topic and len(words.factions) == 1:
        held = [one for one in ids if position.stations[one].owner == words.factions[0]]
        yield from (("capital", "", (id,)) for id in held or ids)


def _of_factions(words: _Words) -> _Found:
    topics, parts = dict(words.topics), set(words.parts)
    if "crown" in topics:
        # Each crown has a colour too.
        topics.pop("colour", None)
        parts.discard("crown")
    if words.stations or len(topics) + len(parts) != 1:
        return
    [(topic, value)] = topics.items() or [(parts.pop(), "")]
    if len(set(words.factions)) == 2 and (topic == "war" or value in TREATIES):
        yield "tie", value or topic, ()
    elif len(set(words.factions)) == 2 and value == "peace":
        yield "peace", "", ()
    elif len(words.factions) == 1:
        with_value = value and topic in ("superweapon", "crown", "ideology", "colour")
        if with_value or topic in ("mobilised", "out", "cult_ally"):
            yield topic, value, ()
