"""Positions to documents and back, by their dataclasses' annotations.

A field called `name` is its table's key. A wrong value gets a message that names its path.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import MISSING, dataclass, fields, is_dataclass
from datetime import datetime
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from adjudicator.core.documents import Table
from adjudicator.core.record import Json

T = TypeVar("T")
LARGEST = 10**6
_YEARS = range(1970, 3000)


@dataclass(frozen=True, slots=True)
class Among:
    """A text that must be a name from this top-level table or list."""

    section: str


@dataclass(frozen=True, slots=True)
class Like:
    pattern: str
    example: str


@dataclass(frozen=True, slots=True)
class AtLeast:
    least: int


Name = Annotated[str, Among("players")]
Signed = Annotated[int, AtLeast(-LARGEST)]
Positive = Annotated[int, AtLeast(1)]


def load(kind: type[T], top: Table) -> T:
    # `state --json` adds these two, and its output is a start position.
    return _Loader(top).record(kind, top, "", "waiting", "verdicts")


def dump(value: object) -> Json:
    if is_dataclass(value):
        return {f.name: dump(getattr(value, f.name)) for f in fields(value) if f.name != "name"}
    if isinstance(value, Mapping):
        return {key: dump(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [dump(item) for item in value]
    return value.isoformat() if isinstance(value, datetime) else value


@cache
def _hints(kind: type) -> dict[str, Any]:
    return get_type_hints(kind, include_extras=True)


@dataclass(frozen=True, slots=True)
class _Loader:
    top: Table

    def record(self, kind: type[T], table: Table, name: str, *ignored: str) -> T:
        assert is_dataclass(kind)
        values: dict[str, object] = {}
        missing = []
        for field in fields(kind):
            if field.name == "name":
                values["name"] = name
            elif table.has(field.name):
                values[field.name] = self.value(_hints(kind)[field.name], table, field.name)
            elif field.default is MISSING and field.default_factory is MISSING:
                missing.append(field.name)
        table.done(*ignored)
        if missing:
            raise table.error("it is missing", missing[0])
        return kind(**values)

    def value(self, kind: Any, table: Table, key: str) -> object:
        origin, arguments = get_origin(kind), get_args(kind)
        if origin in (Union, UnionType):
            return self.value(next(one for one in arguments if one is not NoneType), table, key)
        if origin is Annotated:
            return self._marked(arguments[1], table, key)
        if origin is Literal:
            return table.needed(key, arguments)
        if origin is tuple:
            items = table.items(key)
            return tuple(self.value(arguments[0], items, at) for at in items.names())
        if origin is Mapping:
            inner = table.table(key)
            return {
                at: self.value(arguments[1], inner, at)
                for at in inner.names(self._names(arguments[0]))
            }
        if isinstance(kind, type) and is_dataclass(kind):
            return self.record(kind, table.table(key), key)
        return _plain(kind, table, key)

    def _marked(self, mark: object, table: Table, key: str) -> object:
        if isinstance(mark, AtLeast):
            return table.whole(key, mark.least, LARGEST)
        if isinstance(mark, Among):
            return table.needed(key, self._section(mark))
        assert isinstance(mark, Like)
        if not re.fullmatch(mark.pattern, text := table.needed(key)):
            raise table.error(f"it must be like {mark.example}, not {text!r:.60}", key)
        return text

    def _names(self, kind: Any) -> list[str] | None:
        if get_origin(kind) is Annotated:
            return self._section(get_args(kind)[1])
        return list(get_args(kind)) or None

    def _section(self, mark: Among) -> list[str]:
        section = self.top.get(mark.section, (dict, list)) or ()
        return [name for name in section if isinstance(name, str)]


def _plain(kind: type, table: Table, key: str) -> object:
    if kind is int:
        return table.whole(key, 0, LARGEST)
    if kind is float:
        number = table.get(key, (float, int))
        if number is None or not 0 <= number <= LARGEST:
            raise table.error(f"it must be from 0 to {LARGEST}", key)
        return float(number)
    if kind is datetime:
        return _time(table, key)
    return table.flag(key) if kind is bool else table.word(key) or ""


def _time(table: Table, key: str) -> datetime:
    try:
        time = datetime.fromisoformat(table.needed(key))
    except ValueError:
        time = None
    if not (time and time.tzinfo and time.year in _YEARS):
        raise table.error("it must be a time with a zone, like 2026-03-01T12:00:00+03:00", key)
    return time
