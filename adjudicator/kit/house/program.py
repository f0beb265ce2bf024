"""A rule as it is parsed. Expressions stay text, and `expressions.parse` remembers their trees."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from adjudicator.kit.house import words
from adjudicator.text.phrases import Dice


class Line(NamedTuple):
    """A line of the rule's text, with the lines that are indented under it."""

    number: int
    text: str
    below: tuple[Line, ...] = ()


class Statement(Struct, frozen=True):
    # A key of `[statement]` or `[block]` in the language's file, whose groups are the `parts`.
    kind: str
    parts: Mapping[str, str]
    line: Line
    body: tuple[Statement, ...] = ()
    otherwise: tuple[Statement, ...] = ()


class Thing(Struct, frozen=True):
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


class Action(Struct, frozen=True):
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
    limits: Mapping[str, str] = {}
    # Two expressions: so many uses in any so many turns running.
    cooldown: tuple[str, str] | None = None

    @property
    def name(self) -> str:
        return " ".join(self.wordings[0])


class Trigger(Struct, frozen=True):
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


class Program(Struct):
    title: str = ""
    wording: Formula | None = None
    term: Formula | None = None
    numbers: dict[str, int] = {}
    tables: dict[str, Formula] = {}
    things: dict[str, Thing] = {}
    actions: list[Action] = []
    triggers: list[Trigger] = []
    hooks: list[Formula] = []
