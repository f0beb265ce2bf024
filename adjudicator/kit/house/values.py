"""What an expression may come to, and the operators on it.

A value is a number, a text, yes or no, nobody, a list or a table. A player is his name and a
station is its id, so every value is plain data and leads nowhere outside the game.
"""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable
from fractions import Fraction
from math import floor
from typing import Any

from adjudicator.kit.house import words
from adjudicator.kit.house.faults import LARGEST, MOST_ITEMS, MOST_NESTING, MOST_TEXT, RuleError
from adjudicator.text import resources

Value = Any
Number = int | Fraction


def word(id: str) -> str:
    return str(resources.table(words.PACKAGE, "telling.ru.toml")["value"][id])


def shown(value: Value, naming: Callable[[str], str] = str) -> str:
    if value is None or isinstance(value, bool):
        return word(str(value))
    if isinstance(value, list):
        return ", ".join(shown(one, naming) for one in value) or word("empty")
    if isinstance(value, dict):
        pairs = [f"{naming(key)}: {shown(one, naming)}" for key, one in value.items()]
        return ", ".join(pairs) or word("empty")
    return naming(value) if isinstance(value, str) else str(value).replace("-", "−")


def wrong(wanted: str, value: Value) -> RuleError:
    return RuleError(wanted, value=shown(value)[:60])


def number(value: Value) -> Number:
    if not isinstance(value, int | Fraction):
        raise wrong("not_number", value)
    if not -LARGEST <= value <= LARGEST or value.denominator > LARGEST:
        raise RuleError("large", most=LARGEST)
    return int(value) if value.denominator == 1 else value


def whole(value: Value) -> int:
    return floor(number(value))


def items(value: Value) -> list[Value]:
    """A table's are its keys."""
    if not isinstance(value, list | dict):
        raise wrong("not_list", value)
    return list(value)


def size(value: Value, depth: int = MOST_NESTING) -> int:
    """Raises for a value that is too big. Its parts have passed this, so the walk is short."""
    if isinstance(value, str) and len(value) > MOST_TEXT:
        raise RuleError("big")
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    total = 1
    for one in inner:
        total += size(one, depth - 1) if depth else MOST_ITEMS
        if total > MOST_ITEMS:
            raise RuleError("big")
    return total


def kept(value: Value) -> Value:
    """As it is stored, with fractions rounded down."""
    size(value)
    if isinstance(value, list):
        return [kept(one) for one in value]
    if isinstance(value, dict):
        return {key: kept(one) for key, one in value.items()}
    return value if value is None or isinstance(value, str | bool) else whole(value)


def table_key(value: Value) -> str:
    return value if isinstance(value, str) else str(whole(value))


def same(one: Value, other: Value) -> bool:
    both = isinstance(one, str) and isinstance(other, str)
    return bool(one == other or (both and words.key(one) == words.key(other)))


def entry(table: dict[str, Value], key: Value) -> str | None:
    """The table's own spelling of that key."""
    if key is None or (name := table_key(key)) in table:
        return None if key is None else name
    return next((one for one in table if same(one, name)), None)


def add(one: Value, other: Value) -> Value:
    if isinstance(one, list):
        return [*one, *other] if isinstance(other, list) else [*one, other]
    return number(number(one) + number(other))


def subtract(one: Value, other: Value) -> Value:
    gone = other if isinstance(other, list) else [other]
    if isinstance(one, list):
        return [item for item in one if item not in gone]
    if isinstance(one, dict):
        return {key: item for key, item in one.items() if key not in gone}
    return number(number(one) - number(other))


def _arithmetic(apply: Callable[[Any, Any], Any]) -> Callable[[Value, Value], Value]:
    def applied(one: Value, other: Value) -> Value:
        try:
            return number(apply(Fraction(number(one)), number(other)))
        except ZeroDivisionError:
            raise RuleError("zero") from None

    return applied


def _compared(apply: Callable[[Any, Any], bool]) -> Callable[[Value, Value], bool]:
    return lambda one, other: apply(number(one), number(other))


def _among(one: Value, many: Value) -> bool:
    if isinstance(many, dict):
        return entry(many, one) is not None
    return any(same(one, item) for item in items(many))


OPERATORS: dict[type[ast.AST], Callable[..., Value]] = {
    ast.Add: add,
    ast.Sub: subtract,
    ast.Mult: _arithmetic(operator.mul),
    ast.Div: _arithmetic(operator.truediv),
    ast.FloorDiv: _arithmetic(operator.floordiv),
    ast.Mod: _arithmetic(operator.mod),
    ast.USub: lambda one: -number(one),
    ast.UAdd: number,
    ast.Not: operator.not_,
    ast.Eq: same,
    ast.NotEq: lambda one, other: not same(one, other),
    ast.Lt: _compared(operator.lt),
    ast.LtE: _compared(operator.le),
    ast.Gt: _compared(operator.gt),
    ast.GtE: _compared(operator.ge),
    ast.In: _among,
    ast.NotIn: lambda one, many: not _among(one, many),
}
