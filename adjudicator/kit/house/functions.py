"""The functions of an expression."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date
from functools import cache
from itertools import accumulate
from math import ceil, isqrt, lcm
from typing import NamedTuple, Protocol

from adjudicator.kit.house import values, words
from adjudicator.kit.house.faults import LARGEST, MOST_ITEMS, RuleError, unknown
from adjudicator.kit.house.values import Value, items, number, whole

Pairs = list[tuple[Value, Value]]


class Luck(Protocol):
    def roll(self, sides: int) -> int: ...
    def chance(self, percent: values.Number) -> bool: ...


class Function(NamedTuple):
    apply: Callable[..., Value]
    least: int = 1
    most: int = 1
    # Its second argument is worked out for each item of its first, and it gets those pairs.
    over_items: bool = False
    # It gets the dice first.
    rolls: bool = False


def _some(found: list[Value]) -> list[Value]:
    if not found:
        raise RuleError("nobody")
    return found


def _die(luck: Luck, sides: Value) -> int:
    if whole(sides) < 1:
        raise values.wrong("sides", sides)
    return luck.roll(whole(sides))


def _random(luck: Luck, pairs: Pairs) -> Value:
    weights = [max(0, number(weight)) for _, weight in pairs]
    scale = lcm(*(one.denominator for one in weights))
    bounds = list(accumulate(int(one * scale) for one in weights))
    if not any(bounds):
        raise RuleError("nobody")
    if bounds[-1] >= LARGEST:
        raise RuleError("large", most=LARGEST)
    face = luck.roll(bounds[-1])
    return next(item for (item, _), bound in zip(pairs, bounds, strict=True) if face <= bound)


def _shuffled(luck: Luck, many: Value) -> list[Value]:
    left = items(many)
    return [left.pop(luck.roll(len(left)) - 1) for _ in range(len(left))]


def _numbers(pairs: Pairs) -> list[values.Number]:
    return [number(value) for _, value in pairs]


def _extremes(pick: Callable[..., Value]) -> Callable[[Pairs], list[Value]]:
    def found(pairs: Pairs) -> list[Value]:
        edge = pick(_numbers(pairs), default=0)
        return [item for item, value in pairs if value == edge]

    return found


def _sorted(sign: int) -> Callable[[Pairs], list[Value]]:
    return lambda pairs: [one[0] for one in sorted(pairs, key=lambda one: sign * number(one[1]))]


def _place(many: Value, item: Value) -> int:
    return next((at for at, one in enumerate(items(many), 1) if values.same(one, item)), 0)


def _next(many: Value, item: Value) -> Value:
    ring = _some(items(many))
    return ring[_place(ring, item) % len(ring)]


def _get(table: Value, key: Value, otherwise: Value) -> Value:
    if not isinstance(table, dict):
        raise values.wrong("not_table", table)
    found = values.entry(table, key)
    return otherwise if found is None else table[found]


def _range(first: Value, last: Value) -> list[int]:
    if whole(last) - whole(first) > MOST_ITEMS:
        raise RuleError("big")
    return list(range(whole(first), whole(last) + 1))


def _power(base: Value, times: Value) -> Value:
    if not 0 <= whole(times) <= LARGEST.bit_length():
        raise RuleError("large", most=LARGEST)
    return number(number(base) ** whole(times))


def _date(text: Value) -> int:
    try:
        return date.fromisoformat(text).toordinal()
    except (TypeError, ValueError):
        raise values.wrong("not_date", text) from None


def _contains(text: Value, part: Value) -> bool:
    return words.key(values.shown(part)) in words.key(values.shown(text))


def _over(apply: Callable[[Pairs], Value], least: int = 1) -> Function:
    return Function(apply, least, 2, over_items=True)


FUNCTIONS = {
    "die": Function(_die, rolls=True),
    "d": Function(_die, rolls=True),
    "chance": Function(lambda luck, percent: luck.chance(number(percent)), rolls=True),
    "random": Function(_random, 1, 2, over_items=True, rolls=True),
    "shuffled": Function(_shuffled, rolls=True),
    "count": _over(lambda pairs: sum(bool(value) for _, value in pairs)),
    "sum": _over(lambda pairs: number(sum(_numbers(pairs)))),
    "greatest": _over(lambda pairs: max(_some(_numbers(pairs)))),
    "smallest": _over(lambda pairs: min(_some(_numbers(pairs)))),
    "best": _over(_extremes(max), 2),
    "worst": _over(_extremes(min), 2),
    "those": _over(lambda pairs: [item for item, value in pairs if value], 2),
    "each": _over(lambda pairs: [value for _, value in pairs], 2),
    "any": _over(lambda pairs: any(value for _, value in pairs)),
    "all": _over(lambda pairs: all(value for _, value in pairs)),
    "descending": _over(_sorted(-1)),
    "ascending": _over(_sorted(1)),
    "most": Function(lambda *given: max(map(number, given)), 2, 20),
    "least": Function(lambda *given: min(map(number, given)), 2, 20),
    "first": Function(lambda many: _some(items(many))[0]),
    "last": Function(lambda many: _some(items(many))[-1]),
    "next": Function(_next, 2, 2),
    "place": Function(_place, 2, 2),
    "get": Function(_get, 3, 3),
    "range": Function(_range, 2, 2),
    "up": Function(lambda value: ceil(number(value))),
    "down": Function(whole),
    "abs": Function(lambda value: abs(number(value))),
    "power": Function(_power, 2, 2),
    "root": Function(lambda value: isqrt(max(0, whole(value)))),
    "date": Function(_date),
    "contains": Function(_contains, 2, 2),
}


@cache
def by_name() -> dict[str, str]:
    return {name: id for id, name in words.table("function").items()}


def called(name: str, arguments: int) -> tuple[str, Function]:
    """With its id. Raises `RuleError` unless it exists and takes so many arguments."""
    if not (id := by_name().get(name)):
        raise unknown("no_function", name, by_name())
    function = FUNCTIONS[id]
    if not function.least <= arguments <= function.most:
        raise RuleError("arguments", name=name, least=function.least, most=function.most)
    return id, function


def default_for(id: str, many: Value, item: Value) -> Value:
    """What an item counts for when a function over items has no second argument."""
    if id == "count" or (id == "random" and not isinstance(many, dict)):
        return 1
    return many[item] if isinstance(many, dict) else item
