"""The numbers in force: the data file's, then the GM's settings, then the law."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import Any

from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.effects import Effect
from adjudicator.games.metro.state.goods import Goods
from adjudicator.games.metro.state.loot import Loot
from adjudicator.kit.documents import Table
from adjudicator.kit.numbers import Numbers

CHOICES = {"roll_reading": ("tail", "sum", "anywhere"), "ties": ("holder", "attacker")}
_LARGEST = 10**9


class MetroNumbers(Numbers):
    package = "adjudicator.games.metro"

    def __init__(self, settings: Mapping[str, Any], effects: Sequence[Effect] = ()) -> None:
        super().__init__(settings)
        self.effects, self._base = tuple(effects), dict(self.values)
        for effect in effects:
            effect.apply(self.values)

    def checked(self, table: Table, name: str) -> Any:
        value, default = table.values[name], self.usual()[name]
        try:
            return _converted(name, value, default)
        except ValueError:
            wanted = " or ".join(CHOICES.get(name, ())) or f"a value like its default, {default!r}"
            raise table.error(f"it is {value!r}, and takes {wanted}", name) from None

    def changed(self) -> list[str]:
        """The names whose values are not the rulebook's."""
        usual = MetroNumbers({}).values
        return [name for name, value in self.values.items() if value != usual[name]]

    def lowest(self, name: str, index: int | None = None) -> Goods:
        """The lower of a price and what it is without the law, so that a refund mints nothing."""
        base = self._base[name] if index is None else self._base[name][index]
        return {kind: min(n, base.get(kind, 0)) for kind, n in self.goods(name, index).items()}

    def number(self, name: str, index: int | None = None) -> int:
        value: int = self.values[name] if index is None else self.values[name][index]
        return value

    def factor(self, name: str) -> float:
        return float(self.values[name])

    def goods(self, name: str, index: int | None = None) -> Goods:
        value: Goods = self.values[name] if index is None else self.values[name][index]
        return value

    def income(self, ideology: str) -> Goods:
        return goods.total([self.goods(f"income.{ideology}"), self.goods("income.extra")])

    def prices(self) -> list[Goods]:
        named = (value for name, value in self.values.items() if name.startswith("price."))
        return [one for value in named for one in (value if type(value) is tuple else [value])]

    def loot(self, name: str) -> Loot:
        value: Loot = self.values[name]
        return value

    def on(self, name: str) -> bool:
        return bool(self.values[name])

    def choice(self, name: str) -> str:
        return str(self.values[name])


def _converted(name: str, value: Any, default: Any) -> Any:
    if isinstance(default, float) and type(value) is int:
        value = float(value)
    if type(value) is not type(default):
        raise ValueError(value)
    if isinstance(default, list):
        if len(value) != len(default):
            raise ValueError(value)
        return tuple(_converted(name, item, default[0]) for item in value)
    if name in CHOICES:
        return CHOICES[name][CHOICES[name].index(value)]
    if isinstance(value, str):
        if name.startswith("stalk."):
            return Loot.parse(value)
        if "-" in value:
            raise ValueError(value)
        return goods.parse(value)
    least = -_LARGEST if name.startswith("type.") else 0
    if math.isnan(value) or not least <= value <= _LARGEST:
        raise ValueError(value)
    return value
