"""Amounts of resources and rolling stock."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from adjudicator.text import resources
from adjudicator.text.phrases import Phrase, say

WORDS = resources.table("adjudicator.games.metro", "names.ru.toml")
Goods = Mapping[str, int]

BASIC = ("food", "weapons", "tech")
RESOURCES = (*BASIC, "books")
ROLLING_STOCK = ("heavy_cars", "cargo_cars")
KINDS = (*RESOURCES, "trophies", *ROLLING_STOCK, "spare_gates", "armoured_trains", "boats")

LETTERS = {
    **dict(zip("fwtb", RESOURCES, strict=True)),
    **dict(zip(WORDS["law"]["letters"], RESOURCES, strict=True)),
    **dict(zip("HCG", (*ROLLING_STOCK, "spare_gates"), strict=True)),
}
_AMOUNT = re.compile(r"(-?[0-9]{1,9})(\w)")


def parse(text: str) -> Goods:
    """A price such as `1w 2f` or `1о 2е`. Raises ValueError for anything else."""
    amounts = []
    for word in text.split():
        found = _AMOUNT.fullmatch(word)
        if not found or found[2] not in LETTERS:
            raise ValueError(word)
        amounts.append({LETTERS[found[2]]: int(found[1])})
    return total(amounts)


def total(amounts: Iterable[Goods]) -> Goods:
    summed: dict[str, int] = {}
    for amount in amounts:
        for kind, number in amount.items():
            summed[kind] = summed.get(kind, 0) + number
    return {kind: number for kind, number in summed.items() if number}


def times(amount: Goods, factor: float) -> Goods:
    """Rounded towards zero."""
    return {kind: int(number * factor) for kind, number in amount.items() if int(number * factor)}


def covers(stock: Goods, price: Goods) -> bool:
    return all(stock.get(kind, 0) >= number for kind, number in price.items())


def told(amount: Goods) -> list[Phrase]:
    """«1 оружие, 2 еды»."""
    listed = [say(f"amount.{kind}", n=amount[kind]) for kind in KINDS if kind in amount]
    return listed or [say("amount.nothing")]


def signed(change: Goods) -> list[Phrase]:
    """«−1 оружие, +2 еды»."""
    listed = [_signed(kind, change[kind]) for kind in KINDS if change.get(kind)]
    return listed or [say("amount.no_change")]


@lru_cache(maxsize=256)
def _signed(kind: str, number: int) -> Phrase:
    return say("amount.plus" if number > 0 else "amount.minus", what=told({kind: abs(number)}))
