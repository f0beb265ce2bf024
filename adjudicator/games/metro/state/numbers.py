"""The numbers in force: the data file's, then the GM's settings, then the law and his decrees."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any

from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.decrees import Decree
from adjudicator.games.metro.state.effects import CHOICES, Effect
from adjudicator.games.metro.state.goods import Goods
from adjudicator.games.metro.state.loot import Loot
from adjudicator.kit.documents import Table
from adjudicator.kit.numbers import Numbers

_LARGEST = 10**9


class MetroNumbers(Numbers):
    package = "adjudicator.games.metro"

    def __init__(self, settings: Mapping[str, Any], effects: Sequence[Effect] = ()) -> None:
        super().__init__(settings)
        self.effects, self._base = tuple(effects), dict(self.values)
        self.decrees: tuple[Decree, ...] = ()
        # The turn in which the decrees' terms are taken.
        self._turn = 0
        self._work_out()

    def but(
        self,
        *,
        effects: Sequence[Effect] | None = None,
        decrees: Sequence[Decree] | None = None,
        turn: int | None = None,
    ) -> MetroNumbers:
        """Raises ValueError for an effect that does not fit its setting."""
        other = copy(self)
        other.effects = self.effects if effects is None else tuple(effects)
        other.decrees = self.decrees if decrees is None else tuple(decrees)
        other._turn = self._turn if turn is None else turn
        other._work_out()
        return other

    def resettled(self, settings: Mapping[str, Any]) -> MetroNumbers:
        return MetroNumbers(settings, self.effects).but(decrees=self.decrees, turn=self._turn)

    def _work_out(self) -> None:
        self.values = dict(self._base)
        acting = [one for one in self.decrees if one.term.covers(self._turn)]
        earlier = [one.effect for one in acting if one.before_law]
        for effect in (*earlier, *self.effects, *(o.effect for o in acting if not o.before_law)):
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
