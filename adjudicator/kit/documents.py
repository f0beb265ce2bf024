"""Loading and saving positions and settings, by the annotations of a form.

A form is a msgspec Struct, or a dataclass where the journal must change it; a dataclass's `name` is
its key in its table. msgspec does the checking. But it hides keys in its errors and takes no null
for a default, so what it refuses is gone through key by key, to fill the blank or name the field.
"""

from __future__ import annotations

import difflib
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import is_dataclass
from datetime import datetime
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import Struct, ValidationError, convert

from adjudicator.engine.game import POSITION_FORMAT
from adjudicator.errors import CannotRunError
from adjudicator.kit.shapes import Shape, shape_of

T = TypeVar("T")
RULES = "[rules] in the config"


class Table:
    """A table as it was written, and where it stands. A missing key means 0, false or empty."""

    def __init__(self, values: Any, source: str, path: str = "", top: Any = None) -> None:
        self.values, self._source, self._path = values, source, path
        self._top = values if top is None else top
        if not isinstance(values, dict):
            raise self.error(f"it must be a table of keys and values, not {values!r:.60}")

    @classmethod
    def position(cls, document: Any, rulebook: str) -> Table:
        whole = cls(document, "The start position")
        for key, word in (("format", POSITION_FORMAT), ("rulebook", rulebook)):
            whole.among(whole.read(key, str) or None, [word], key)
        # `state --json` adds the last two, and its output is a start position.
        frame = ("format", "rulebook", "waiting", "verdicts")
        return cls({key: one for key, one in document.items() if key not in frame}, whole._source)

    def table(self, key: str) -> Table:
        inner = self.values.get(key)
        return self._inner({} if inner is None else inner, key)

    def load(self, form: Callable[..., T]) -> T:
        """The whole table. Raises `CannotRunError`, naming the first wrong field."""
        loaded: T = self._read(shape_of(form), self.values, "")
        return loaded

    def read(self, key: str, kind: Any) -> Any:
        """One value. A blank is the empty one of its kind."""
        value = self._given(key, shape := shape_of(kind))
        return self._read(shape, shape.empty if value is None else value, key)

    def error(self, problem: str, *keys: str) -> CannotRunError:
        where = ".".join(filter(None, (self._path, *keys)))
        return CannotRunError(f"{self._source} is wrong{where and f' at {where}'}: {problem}.")

    def among(self, word: T, known: Collection[str], *keys: str) -> T:
        if word is not None and word not in known:
            raise self.error(
                f"{word!r:.60} is not allowed here; {_advice(str(word), known)}", *keys
            )
        return word

    def only(self, known: Collection[str]) -> None:
        for key in self.values:
            if key not in known:
                raise self.error(f"unknown key {key}; {_advice(key, known)}")

    def _inner(self, values: Any, key: str) -> Table:
        path = ".".join(filter(None, (self._path, key)))
        return Table(values, self._source, path, self._top)

    def _given(self, key: str, shape: Shape) -> Any:
        """None for a blank. TOML has no null, so false may stand for no text."""
        value = self.values.get(key)
        if shape.base in (str, datetime) and (value is False or value == ""):
            return None if shape.words or shape.section or shape.base is datetime else ""
        return value

    def _read(self, shape: Shape, value: Any, key: str) -> Any:
        if shape.plain:
            with suppress(ValidationError, UnicodeError):
                return convert(value, shape.kind)
        if shape.fields:
            return self._inner(value, key)._record(shape, key)
        if shape.base is dict:
            table, (keys, items) = self._inner(value, key), shape.inner
            return {table._read(keys, at, ""): table.read(at, items.kind) for at in value}
        if shape.base is tuple and isinstance(value, list | tuple):
            table = self._inner({str(at): one for at, one in enumerate(value, 1)}, key)
            return tuple(table.read(at, shape.inner[0].kind) for at in table.values)
        if shape.base is datetime:
            with suppress(TypeError, ValueError):
                if (time := datetime.fromisoformat(value)).tzinfo and 1970 <= time.year < 9000:
                    return time
        elif shape.section and isinstance(value, str):
            names = self._top.get(shape.section)
            return self.among(value, names if isinstance(names, dict | list) else (), key)
        elif shape.words and isinstance(value, str):
            self.among(value, shape.words, key)
        raise self.error(f"it must be {shape.wanted}, not {value!r:.60}", key)

    def _record(self, shape: Shape, name: str) -> Any:
        config = getattr(shape.base, "__struct_config__", None)
        if not config or config.forbid_unknown_fields:
            self.only(shape.fields)
        values = {"name": name} if "name" in getattr(shape.base, "__dataclass_fields__", ()) else {}
        for key, (attribute, field, required) in shape.fields.items():
            if (value := self._given(key, field)) is not None:
                values[attribute] = self._read(field, value, key)
            elif required:
                raise self.error("it is missing", key)
        return shape.base(**values)


def dump(value: Any) -> Any:
    """JSON values. `msgspec.to_builtins` would keep tuples and names, and write UTC as Z."""
    if is_dataclass(value):
        return {key: dump(getattr(value, key)) for key in shape_of(value.__class__).fields}
    if isinstance(value, dict):
        return {key: dump(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [dump(item) for item in value]
    return value.isoformat() if isinstance(value, datetime) else value


def dump_as(form: type[Struct], entity: object) -> dict[str, Any]:
    """The attributes that a flat form names. Their tables are shared, not copied."""
    pairs = zip(form.__struct_encode_fields__, getter(form)(entity), strict=True)
    return {key: list(value) if type(value) is tuple else value for key, value in pairs}


@cache
def getter(form: type[Struct]) -> Callable[[object], tuple[Any, ...]]:
    return attrgetter(*form.__struct_fields__)


def _advice(wrong: str, known: Collection[str]) -> str:
    choices = [word for word in known if word and isinstance(word, str)]
    if near := difflib.get_close_matches(wrong, choices, 1):
        return f"the nearest is {near[0]}"
    return f"choose from {', '.join(choices[:16])}" if choices else "nothing is"
