"""What the referee says, kept as a key and values until a catalogue puts it in words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import cache, cached_property
from itertools import islice
from string import Formatter

from msgspec import Struct, convert

from adjudicator.text import resources

LANGUAGES = ("ru", "en")
_MOST_LINKS = 5


class _Stored(Struct, frozen=True, tag_field="is", tag=str.lower):
    """Verdicts are stored, so each of these names and fields is part of the database's format."""


class Phrase(_Stored, frozen=True):
    key: str
    values: Mapping[str, object]


class Series(_Stored, frozen=True):
    """Several values in a row. A plain list is one joined by commas."""

    separator: str | Phrase
    items: Sequence[object]


class PostLink(_Stored, frozen=True):
    label: str


class Dice(_Stored, frozen=True):
    """A throw that is asked for."""

    number: int
    sides: int

    def __str__(self) -> str:
        return f"{self.number}d{self.sides}"


Piece = str | PostLink | Dice
_STORED = {kind.__name__.lower(): kind for kind in (Phrase, Series, PostLink, Dice)}


def say(key: str, /, **values: object) -> Phrase:
    return Phrase(key, values)


def first_quoted(words: Iterable[str]) -> list[Phrase]:
    """As many as a message has room for."""
    return [say("quoted", text=word) for word in islice(words, 5)]


def as_phrase(value: object) -> Phrase | None:
    """A phrase among a stored phrase's values has been loaded as a plain table."""
    if isinstance(value, dict) and value.get("is") == "phrase":
        return convert(value, Phrase)
    return value if isinstance(value, Phrase) else None


def named_posts(labels: Sequence[str]) -> list[object]:
    """Links to them all, or to the first few and the last."""
    links: list[object] = [PostLink(label) for label in labels]
    if links[_MOST_LINKS:]:
        links[_MOST_LINKS - 2 :] = [Series(" … ", [links[_MOST_LINKS - 2], links[-1]])]
    return links


class Catalogue:
    """Templates by key. `{n:взвод|взвода|взводов}` gives a number with its noun, and
    `{n:platoon|platoons}` does in English.
    """

    def __init__(self, *packages: str, language: str = "ru") -> None:
        self.packages, self.language = packages, language
        self.templates = self._load("say")

    def _load(self, name: str) -> dict[str, str]:
        """Another language stands in only where this one has no words."""
        templates: dict[str, str] = {}
        for package in ("adjudicator.text", *self.packages):
            own = templates_in(package, f"{name}.{self.language}.toml")
            for other in LANGUAGES[: LANGUAGES.index(self.language)] if own else LANGUAGES:
                templates |= templates_in(package, f"{name}.{other}.toml")
            templates |= own
        return templates

    def _template(self, key: str) -> str:
        """Long texts that are seldom needed wait in a file named by their keys' first word."""
        if key not in self.templates:
            self.templates |= self._load(key.partition(".")[0])
        return self.templates[key]

    def speaking(self, language: str) -> Catalogue:
        return self if language == self.language else _catalogue(self.packages, language)

    @cached_property
    def for_accounts(self) -> Catalogue:
        """The same, but speaking of a forum's accounts where this one does of tripcodes."""
        twin = copy(self)
        twin.templates = self.templates | self._load("accounts")
        return twin

    def pieces(self, value: object) -> Iterator[Piece]:
        """The words for `value`. Only links and dice may become a board's markup."""
        if isinstance(value, dict) and value.get("is") in _STORED:
            value = convert(value, _STORED[value["is"]])
        if isinstance(value, Phrase):
            try:
                parts = _parts(self._template(value.key))
                shown = [value.values[name] if name else "" for _, name, _ in parts]
            except KeyError:
                yield from self.pieces(self.without_template(value))
                return
            for (literal, name, nouns), one in zip(parts, shown, strict=True):
                yield literal
                if nouns:
                    yield self.formatted(one, nouns)
                elif name:
                    yield from self.pieces(one)
        elif isinstance(value, Series | list):
            row = value if isinstance(value, Series) else Series(", ", value)
            separator, items = row.separator, row.items
            for index, item in enumerate(items):
                yield from self.pieces(separator if index else "")
                yield from self.pieces(item)
        elif isinstance(value, PostLink | Dice):
            yield value
        else:
            # A hyphen before a number would turn into a dash on some boards.
            yield str(value).replace("-", "−") if isinstance(value, int) else str(value)

    def formatted(self, value: object, form: str) -> str:
        """A value whose placeholder has `form` after a colon."""
        return _counted(value, form.split("|"))

    @property
    def literal(self) -> Catalogue:
        """The catalogue for words that the referee will read back."""
        return self

    def without_template(self, phrase: Phrase) -> Series:
        """For a stored phrase whose template has since been renamed or changed."""
        return Series(" ", [phrase.key, *phrase.values.values()])

    def text(self, value: object) -> str:
        return "".join(
            f">>{piece.label}" if isinstance(piece, PostLink) else str(piece)
            for piece in self.pieces(value)
        )


@cache
def _catalogue(packages: tuple[str, ...], language: str) -> Catalogue:
    return Catalogue(*packages, language=language)


@cache
def _parts(template: str) -> list[tuple[str, str | None, str | None]]:
    return [parsed[:3] for parsed in Formatter().parse(template)]


def templates_in(package: str, name: str) -> dict[str, str]:
    return (
        resources.flatten(resources.table(package, name)) if resources.exists(package, name) else {}
    )


def _counted(number: object, nouns: list[str]) -> str:
    assert isinstance(number, int)
    if len(nouns) == 2:
        return f"{number} {nouns[abs(number) != 1]}"
    one, few, many = nouns
    tens, units = divmod(abs(number) % 100, 10)
    return f"{number} {many if tens == 1 or not 1 <= units <= 4 else one if units == 1 else few}"
