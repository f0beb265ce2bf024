"""Reading what a GM has written in JSON or TOML, with errors that name the key."""

from __future__ import annotations

import difflib
from collections.abc import Collection, Iterator
from typing import Any

from adjudicator.core.errors import CannotRunError
from adjudicator.core.game import POSITION_FORMAT

_TYPE_NAMES = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}
_LARGEST = 10**18


class Table:
    """A missing key means 0, false or empty."""

    def __init__(self, values: Any, source: str, path: str = "") -> None:
        self.values, self._source, self._path = values, source, path
        self._asked: list[str] = []
        if not isinstance(values, dict):
            raise self.error("it must be a table of keys and values")

    @classmethod
    def position(cls, document: Any, rulebook: str) -> Table:
        top = cls(document, "The start position")
        top.word("format", [POSITION_FORMAT])
        top.word("rulebook", [rulebook])
        return top

    def error(self, problem: str, key: str = "") -> CannotRunError:
        where = ".".join(filter(None, (self._path, key)))
        at = f" at {where}" if where else ""
        return CannotRunError(f"{self._source} is wrong{at}: {problem}.")

    def get(self, key: str, kinds: tuple[type, ...]) -> Any:
        self._asked.append(key)
        value = self.values.get(key)
        if value is not None and type(value) not in kinds:
            raise self.error(f"it must be {_TYPE_NAMES[kinds[0]]}, not {value!r:.60}", key)
        return value

    def count(self, key: str, most: int = _LARGEST) -> int:
        return self.whole(key, 0, most)

    def has(self, key: str) -> bool:
        self._asked.append(key)
        return self.values.get(key) is not None

    def whole(self, key: str, least: int, most: int) -> int:
        value: int = self.get(key, (int,)) or 0
        if not least <= value <= most:
            raise self.error(f"it must be from {least} to {most}, not {value}", key)
        return value

    def flag(self, key: str) -> bool:
        return bool(self.get(key, (bool,)))

    def word(self, key: str, among: Collection[str] | None = None) -> str | None:
        # TOML has no null, so false may stand for it.
        value = None if self.values.get(key) is False else self.get(key, (str,))
        self._asked.append(key)
        return self._among(value, among, key) if value else None

    def needed(self, key: str, among: Collection[str] | None = None) -> str:
        if value := self.word(key, among):
            return value
        raise self.error("it is missing", key)

    def words(self, key: str, among: Collection[str] | None = None) -> tuple[str, ...]:
        values = self.get(key, (list,)) or []
        if not all(isinstance(value, str) for value in values):
            raise self.error("it must be a list of texts in quotes", key)
        return tuple(self._among(value, among, key) for value in values)

    def table(self, key: str) -> Table:
        path = f"{self._path}.{key}" if self._path else key
        return Table(self.get(key, (dict,)) or {}, self._source, path)

    def items(self, key: str) -> Table:
        """A list, as a table whose keys count from 1."""
        numbered = {str(at): item for at, item in enumerate(self.get(key, (list,)) or (), 1)}
        return Table(numbered, self._source, f"{self._path}.{key}" if self._path else key)

    def names(self, among: Collection[str] | None = None) -> list[str]:
        return [self._among(key, among, "") for key in self.values]

    def tables(self) -> Iterator[tuple[str, Table]]:
        return ((key, self.table(key)) for key in self.values)

    def pair(self, key: str, among: Collection[str], what: str) -> tuple[str, str]:
        """The two names of a key `A:B`. A name may hold a colon itself."""
        splits = [(key[:at], key[at + 1 :]) for at, letter in enumerate(key) if letter == ":"]
        for one, other in splits:
            if one in among and other in among and one != other:
                return one, other
        raise self.error(f"it must name two different {what} that exist, as A:B", key)

    def done(self, *ignored: str) -> None:
        """Refuse any key that nobody has asked for."""
        for key in self.values:
            if key not in self._asked and key not in ignored:
                raise self.error(f"unknown key {key}; {_advice(key, self._asked)}")

    def _among(self, value: str, among: Collection[str] | None, key: str) -> str:
        if among is not None and value not in among:
            raise self.error(f"{value!r:.60} is not allowed here; {_advice(value, among)}", key)
        return value


def _advice(wrong: str, known: Collection[str]) -> str:
    near = difflib.get_close_matches(wrong, known, 1)
    choices = list(dict.fromkeys(known))
    if near:
        return f"the nearest is {near[0]}"
    return f"choose from {', '.join(choices[:16])}" if choices else "nothing is"
