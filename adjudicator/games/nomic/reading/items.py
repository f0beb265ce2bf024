"""Text to items: each word with the one meaning that Nomic gives it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from adjudicator.core import resources
from adjudicator.core.nicks import with_nicks
from adjudicator.core.reading.lexicon import Lexicon, Term, grammar_words
from adjudicator.core.reading.tokens import GAP
from adjudicator.games.nomic.position import Position

_CLOSERS = {"«": "»", '"': '"', "“": "”", "„": "“"}
_PAST = re.compile("[иа]л[аи]?$")
_SMALLEST_RULE = 100


class Kind(Enum):
    WORD = auto()
    PLAYER = auto()
    NUMBER = auto()
    DICE = auto()
    # Words in quotation marks.
    TEXT = auto()
    MOOD = auto()
    NEGATION = auto()
    REPORT = auto()
    STOP = auto()
    # A comma or an «и», where a new order may begin.
    JOINT = auto()
    GLUE = auto()
    UNKNOWN = auto()


@dataclass(frozen=True, slots=True)
class Item:
    kind: Kind
    # A nick that fits several players has them all.
    values: tuple[str, ...]
    head: str
    start: int
    end: int

    @property
    def word(self) -> str | None:
        return self.values[0] if self.kind is Kind.WORD else None

    @property
    def number(self) -> int | None:
        return int(self.values[0]) if self.kind is Kind.NUMBER else None

    @property
    def names_rule(self) -> bool:
        return (self.number or 0) >= _SMALLEST_RULE

    @property
    def idle(self) -> bool:
        return self.kind in (Kind.GLUE, Kind.JOINT, Kind.STOP)

    @property
    def first_person(self) -> bool:
        return len(self.head) > 3 and self.head.endswith(("ю", "у", "юсь", "усь"))


Items = Sequence[Item]


@cache
def vocabulary() -> Lexicon:
    words = resources.table("adjudicator.games.nomic", "words.ru.toml")
    return Lexicon(grammar_words()).learn(words)


def read(text: str, position: Position, *, guess: bool = False) -> list[Item]:
    names = dict.fromkeys([*position.players, *(one.name for one in position.applications)])
    terms = with_nicks(tuple(sorted(names)), vocabulary()).read(text, guess=guess)
    items = list(_quoted(text, [_item(text, term, at == 0) for at, term in enumerate(terms)]))
    # The full stop of «1. Отменить 211» ends nothing.
    return [
        Item(Kind.GLUE, (), ")", item.start, item.end) if _numbers_a_line(items, at) else item
        for at, item in enumerate(items)
    ]


def words(items: Iterable[Item]) -> set[str]:
    return {item.word for item in items if item.word}


def of(kind: Kind, items: Iterable[Item]) -> list[Item]:
    return [item for item in items if item.kind is kind]


def numbers(items: Iterable[Item]) -> list[int]:
    return [item.number for item in items if item.number is not None]


def written(text: str, items: Items) -> str:
    return " ".join(text[items[0].start : items[-1].end].split()) if items else ""


def cut(items: Items, after: Kind) -> list[list[Item]]:
    """Runs that end at each such mark. A line that ends in a colon or a comma runs on."""
    runs: list[list[Item]] = [[]]
    for item in items:
        runs_on = item.head == "\n" and runs[-1] and runs[-1][-1].head in (":", ",")
        runs[-1].append(item)
        if item.kind is after and not runs_on:
            runs.append([])
    return [run for run in runs if run]


def _item(text: str, term: Term, first: bool) -> Item:
    def made(kind: Kind, values: tuple[str, ...] = ()) -> Item:
        return Item(kind, values, term.head, term.start, term.end)

    word = term.values("word")
    # A nick that is also a word of the game is the player's when it is written as a name.
    if term.means("player") and (not word or (text[term.start].isupper() and not first)):
        return made(Kind.PLAYER, term.values("player"))
    if word:
        past = not term.literal and _PAST.search(term.head)
        return made(Kind.UNKNOWN) if past else made(Kind.WORD, word)
    for kind in (Kind.NUMBER, Kind.DICE, Kind.MOOD, Kind.NEGATION, Kind.STOP):
        if values := term.values(kind.name.lower()):
            return made(kind, values)
    if {"before", "after", "now"} & set(term.values("report")):
        return made(Kind.REPORT)
    if term.head in (",", "и", "а", "но", "затем", GAP):
        return made(Kind.JOINT)
    glue = any(term.means(kind) for kind in ("filler", "marker", "joint", "quote", "link"))
    return made(Kind.GLUE if glue else Kind.UNKNOWN)


def _quoted(text: str, items: Items) -> Iterator[Item]:
    """A quotation is one item, unless it is just a name such as «Дикая магия»."""
    at = 0
    while at < len(items):
        end = _closing(items, at)
        inside = items[at + 1 : end or 0]
        if end and (len(inside) > 1 or of(Kind.UNKNOWN, inside)):
            quotation = " ".join(text[items[at].end : items[end].start].split())
            yield Item(Kind.TEXT, (quotation,), "«", items[at].start, items[end].end)
            at = end
        else:
            yield items[at]
        at += 1


def _closing(items: Items, opening: int) -> int | None:
    mark, depth = items[opening].head, 1
    for at in range(opening + 1, len(items)) if mark in _CLOSERS else ():
        depth += -1 if items[at].head == _CLOSERS[mark] else items[at].head == mark
        if not depth:
            return at
    return None


def _numbers_a_line(items: Items, at: int) -> bool:
    return (
        items[at].head == "."
        and at > 0
        and 0 < (items[at - 1].number or 0) < 10
        and (at == 1 or items[at - 2].head in ("\n", ":", "предложение"))
    )
