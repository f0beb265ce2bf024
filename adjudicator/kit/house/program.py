"""A rule as it is parsed. Expressions stay text, and `expressions.parse` remembers their trees."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from adjudicator.kit.house import words
from adjudicator.text.phrases import Dice


class Line(NamedTuple):
    """A line of the rule's text, with the lines that are indented under it."""

    number: int
    text: str
    below: tuple[Line, ...] = ()


@dataclass(frozen=True, slots=True)
class Statement:
    # A key of `[statement]` or `[block]` in the language's file, whose groups are the `parts`.
    kind: str
    parts: Mapping[str, str]
    line: Line
    body: tuple[Statement, ...] = ()
    otherwise: tuple[Statement, ...] = ()


@dataclass(frozen=True, slots=True)
class Thing:
    name: str
    kind: str
    owner: str
    line: Line
    start: str = ""
    synonyms: tuple[str, ...] = ()
    secret: bool = False
    # It outlasts its player's leaving.
    lasting: bool = False

    @property
    def key(self) -> str:
        return words.key(self.name)

    @property
    def shown(self) -> str:
        return words.shown(self.name)

    @property
    def is_plain_counter(self) -> bool:
        """Such as a game may keep itself."""
        return (self.kind, self.owner, self.secret) == ("counter", words.PLAYER, False)


class Argument(NamedTuple):
    name: str
    # A key of `[argument]`, or "choice".
    kind: str
    options: tuple[str, ...] = ()
    default: str = ""
    # The preposition before it.
    after: str = ""


@dataclass(frozen=True, slots=True)
class Action:
    pattern: str
    # Each is a verb with the words that must stand beside it. The first is the pattern's own.
    wordings: tuple[tuple[str, ...], ...]
    arguments: tuple[Argument, ...]
    body: tuple[Statement, ...]
    line: Line
    secret: bool = False
    free: bool = False
    dice: Dice | None = None
    # An expression for each period that has a limit.
    limits: Mapping[str, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return " ".join(self.wordings[0])


@dataclass(frozen=True, slots=True)
class Trigger:
    # The words of a moment, or "before" or "after" with the orders that it is about.
    moment: str
    orders: tuple[str, ...]
    body: tuple[Statement, ...]
    line: Line


class Formula(NamedTuple):
    """A table's or a hook's."""

    name: str
    value: str
    line: Line


@dataclass(slots=True)
class Program:
    title: str = ""
    wording: Formula | None = None
    term: Formula | None = None
    numbers: dict[str, int] = field(default_factory=dict)
    tables: dict[str, Formula] = field(default_factory=dict)
    things: dict[str, Thing] = field(default_factory=dict)
    actions: list[Action] = field(default_factory=list)
    triggers: list[Trigger] = field(default_factory=list)
    hooks: list[Formula] = field(default_factory=list)
