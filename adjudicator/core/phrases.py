"""What the referee says, kept as a key and values until a catalogue puts it in words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from string import Formatter
from typing import NamedTuple

from adjudicator.core import resources


class Phrase(NamedTuple):
    key: str
    values: Mapping[str, object]


class Series(NamedTuple):
    """Several values in a row. A plain list is one joined by commas."""

    separator: str | Phrase
    items: Iterable[object]


class PostLink(NamedTuple):
    label: str


class Dice(NamedTuple):
    """A throw that is asked for."""

    number: int
    sides: int

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}"


Piece = str | PostLink | Dice


def say(key: str, /, **values: object) -> Phrase:
    return Phrase(key, values)


class Catalogue:
    """Templates by key. `{n:взвод|взвода|взводов}` gives a number with its noun."""

    def __init__(self, *packages: str, language: str = "ru") -> None:
        self.templates: dict[str, str] = {}
        for package in ("adjudicator.core", *packages):
            self.templates |= resources.flatten(resources.table(package, f"say.{language}.toml"))

    def pieces(self, value: object) -> Iterator[Piece]:
        """The words for `value`. Only links and dice may become a board's markup."""
        if isinstance(value, Phrase):
            for literal, name, nouns, _ in Formatter().parse(self.templates[value.key]):
                yield literal
                if name and nouns:
                    yield _counted(value.values[name], nouns.split("|"))
                elif name:
                    yield from self.pieces(value.values[name])
        elif isinstance(value, Series | list):
            separator, items = value if isinstance(value, Series) else (", ", value)
            for index, item in enumerate(items):
                yield from self.pieces(separator if index else "")
                yield from self.pieces(item)
        elif isinstance(value, PostLink | Dice):
            yield value
        else:
            # A hyphen before a number would turn into a dash on some boards.
            yield str(value).replace("-", "−") if isinstance(value, int) else str(value)

    def text(self, value: object) -> str:
        return "".join(
            f">>{piece.label}" if isinstance(piece, PostLink) else str(piece)
            for piece in self.pieces(value)
        )


def _counted(number: object, nouns: list[str]) -> str:
    assert isinstance(number, int)
    one, few, many = nouns
    tens, units = divmod(abs(number) % 100, 10)
    return f"{number} {many if tens == 1 or not 1 <= units <= 4 else one if units == 1 else few}"
