"""The numbers in force: the data file's, then the GM's settings, then the law."""

from __future__ import annotations

import difflib
import math
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from adjudicator.errors import CannotRunError
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.effects import Effect
from adjudicator.games.metro.state.goods import Goods
from adjudicator.games.metro.state.loot import Loot
from adjudicator.text import resources

CHOICES = {"roll_reading": ("tail", "sum", "anywhere"), "ties": ("holder", "attacker")}
_LARGEST = 10**9


@cache
def defaults() -> dict[str, Any]:
    return resources.flatten(resources.table("adjudicator.games.metro", "numbers.toml"))


class Rules:
    def __init__(self, settings: Mapping[str, Any], effects: Sequence[Effect] = ()) -> None:
        self.settings, self.effects = settings, tuple(effects)
        for name in settings:
            if name not in defaults():
                near = difflib.get_close_matches(name, defaults(), 1)
                advice = f"did you mean {near[0]}?" if near else "docs/metro.md lists the settings."
                raise CannotRunError(f"Unknown key {name} under [rules]: {advice}")
        self._values = {
            name: _checked(name, settings.get(name, default), default)
            for name, default in defaults().items()
        }
        self._base = dict(self._values)
        for effect in effects:
            effect.apply(self._values)

    def value(self, name: str) -> Any:
        return self._values[name]

    def changed(self) -> list[str]:
        """The names whose values are not the rulebook's."""
        usual = Rules({})._values
        return [name for name, value in self._values.items() if value != usual[name]]

    def lowest(self, name: str, index: int | None = None) -> Goods:
        """The lower of a price and what it is without the law, so that a refund mints nothing."""
        base = self._base[name] if index is None else self._base[name][index]
        return {kind: min(n, base.get(kind, 0)) for kind, n in self.goods(name, index).items()}

    def number(self, name: str, index: int | None = None) -> int:
        value: int = self._values[name] if index is None else self._values[name][index]
        return value

    def factor(self, name: str) -> float:
        return float(self._values[name])

    def goods(self, name: str, index: int | None = None) -> Goods:
        value: Goods = self._values[name] if index is None else self._values[name][index]
        return value

    def loot(self, name: str) -> Loot:
        value: Loot = self._values[name]
        return value

    def on(self, name: str) -> bool:
        return bool(self._values[name])

    def choice(self, name: str) -> str:
        return str(self._values[name])


def _checked(name: str, value: Any, default: Any) -> Any:
    try:
        return _converted(name, value, default)
    except ValueError:
        wanted = " or ".join(CHOICES.get(name, ())) or f"a value like its default, {default!r}"
        raise CannotRunError(f"{name} under [rules] is {value!r}; it takes {wanted}.") from None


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
