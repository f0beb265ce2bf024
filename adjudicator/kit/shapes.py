"""What a form's annotations may say, and what follows from each."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from datetime import datetime
from functools import cache
from types import NoneType, UnionType
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    Literal,
    NamedTuple,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

from msgspec import Meta, Struct, defstruct, structs

# What each type is called in a message, and what a missing value of it is.
_TYPES: dict[Any, tuple[str, Any]] = {
    str: ("text", ""),
    int: ("a whole number", 0),
    float: ("a number", 0),
    bool: ("true or false", False),
    tuple: ("a list", ()),
    datetime: ("a time with a zone, like 2026-03-01T12:00:00+03:00", None),
}


__all__ = ["Among", "Count", "Form", "OneOf", "between", "like", "part_of", "rest_of"]
__all__ += ["Shape", "shape_of"]


class Form(Struct, forbid_unknown_fields=True):
    """A table in which an unknown key is an error. A plain Struct passes over it."""


class Among(NamedTuple):
    """Marks a text that must be a name from this top-level table or list."""

    section: str


def between(least: int, most: int) -> Meta:
    return Meta(ge=least, le=most, description=f"from {least} to {most}")


def like(pattern: str, example: str) -> Meta:
    return Meta(pattern=rf"\A(?:{pattern})\Z", description=f"like {example}")


if TYPE_CHECKING:
    from typing import Annotated as OneOf
else:

    class OneOf:
        """`OneOf[str, WORDS]` is a `Literal` of those words, and any text to the type checker."""

        def __class_getitem__(cls, arguments: tuple[type, tuple[str, ...]]) -> Any:
            return Literal[tuple(arguments[1])]


Count = Annotated[int, Meta(ge=0, le=10**18, description="from 0 to 10^18")]


class Field(NamedTuple):
    attribute: str
    shape: Shape
    required: bool


class Shape:
    def __init__(self, kind: Any) -> None:
        choices = get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)
        bare, mark = choices[0], None
        if get_origin(bare) is Annotated:
            bare, mark = get_args(bare)
        origin, meta = get_origin(bare) or bare, mark if isinstance(mark, Meta) else Meta()
        self.kind, self.base = kind, {Literal: str, Mapping: dict}.get(origin, origin)
        self.words = get_args(bare) if origin is Literal else ()
        self.section = mark.section if isinstance(mark, Among) else None
        holds = get_args(bare) if self.base in (tuple, dict) else ()
        self.inner: list[Shape] = [shape_of(one) for one in holds if one is not ...]
        self.fields = _fields(self.base)
        noun, empty = _TYPES.get(self.base, ("a table", {}))
        self.wanted = f"{noun} {meta.description or ''}".strip()
        self.empty = None if NoneType in choices else empty
        # msgspec can take it whole. It knows no sections, no dataclass's name and not every time.
        self.plain: bool = not (self.section or is_dataclass(origin) or origin is datetime) and all(
            one.plain for one in (*self.inner, *(field.shape for field in self.fields.values()))
        )


@cache
def shape_of(kind: Any) -> Shape:
    return Shape(kind)


def part_of(entity: type, *names: str, base: type[Struct] = Struct) -> type[Struct]:
    """A form of some of a dataclass's fields, none of them required."""
    own, kept = {field.name: field.default for field in fields(entity)}, []
    for name in names:
        shape = shape_of(_hints(entity)[name])
        kept.append((name, shape.kind, shape.empty if own[name] is MISSING else own[name]))
    return defstruct(entity.__name__, kept, bases=(base,))


def rest_of(entity: type, *but: str) -> type[Struct]:
    return part_of(entity, *(one.name for one in fields(entity) if one.name not in but), base=Form)


@cache
def _hints(form: Any) -> dict[str, Any]:
    return get_type_hints(form, include_extras=True)


def _fields(form: Any) -> dict[str, Field]:
    if issubclass(form, Struct):
        found = [(f.encode_name, f.name, f.type, f.required) for f in structs.fields(form)]
    else:
        own = [f for f in fields(form) if f.name != "name"] if is_dataclass(form) else []
        found = [
            (f.name, f.name, _hints(form)[f.name], f.default is f.default_factory) for f in own
        ]
    return {key: Field(name, shape_of(kind), required) for key, name, kind, required in found}
