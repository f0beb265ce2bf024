"""What a law does to the numbers: `price.tank -1т`, `raid.factor *0.5`, `army.turns = 4`."""

from __future__ import annotations

import re
from collections.abc import Container
from fractions import Fraction
from typing import Any

from msgspec import Struct

from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.goods import KINDS, LETTERS, WORDS
from adjudicator.games.metro.state.loot import Loot
from adjudicator.text import resources
from adjudicator.text.phrases import Phrase, Series, say

_EFFECT = re.compile(r"([a-z][a-z0-9_]*(?:\.[a-z0-9_]+)*)\s*([-+*=])\s*(.+)")
_NUMBER = re.compile(r"(-?[0-9]{1,6}(?:[.,][0-9]{1,6}|/[1-9][0-9]{0,5})?)\s*(\w?)")
# Boards take * for markup, and a Russian keyboard has other letters for the same units.
_SIGNS = str.maketrans({"×": "*", "∗": "*", "−": "-", "–": "-"})
_TIMES = re.compile(WORDS["law"]["times"])
_UNITS = LETTERS | {"e": "food", "o": "weapons"}
_CHANGES = {"=": "becomes", "*": "times", "+": "plus", "-": "minus"}
_LOOT = re.compile(r"stalk\.(?!max|book_turns)\w+(\.\w+)?")
CHOICES = {"roll_reading": ("tail", "sum", "anywhere"), "ties": ("holder", "attacker")}
_SWITCH = {"true": "on", "false": "off"}
# It is added to each ideology's income, so it alone may be a loss.
_EXTRA_INCOME = "income.extra"


def is_loot(name: str) -> bool:
    return bool(_LOOT.fullmatch(name))


def _shown(amount: Fraction) -> str:
    """A third is not rounded, so that what is told reads back as the same."""
    return f"{float(amount):g}" if 10**6 % amount.denominator == 0 else str(amount)


def _named() -> Container[str]:
    return set(resources.table("adjudicator.games.metro", "number.ru.toml")["number"]["name"])


class Effect(Struct, frozen=True):
    """`name` is a setting, a group of them, or a setting with a level or a kind of goods."""

    name: str
    sign: str
    value: str

    @classmethod
    def parse(cls, text: str) -> Effect:
        """Raises ValueError, as `apply` does for one that does not fit its setting."""
        found = _EFFECT.fullmatch(_TIMES.sub("*", text.translate(_SIGNS)).strip().rstrip("."))
        if not found:
            raise ValueError(text)
        return cls(*found.groups())

    def __str__(self) -> str:
        return f"{self.name} {self.sign.replace('*', '×')}{self.value}"

    def told(self) -> Phrase:
        """In words, for players. The effect must be one that `apply` takes."""
        what, name = None, self.name
        if name not in _named():
            name, _, part = name.rpartition(".")
            what = say("number.place", n=part) if part.isdecimal() else say(f"kind.{part}")
        whole = say(f"number.name.{name}")
        what = say("number.part", what=whole, part=what) if what else whole
        return say("number.changed", what=what, change=Series(", ", self._changes(name)))

    def _changes(self, name: str) -> list[Phrase]:
        key = f"number.{_CHANGES[self.sign]}"
        if _LOOT.fullmatch(name):
            return [say(key, value=Loot.parse(self.value).line())]
        if self.value in (*_SWITCH, *CHOICES.get(name, ())):
            return [
                say("number.switched", value=say(f"book.{_SWITCH.get(self.value, self.value)}"))
            ]
        amounts = [
            say(f"amount.{kind}", n=int(amount)) if kind else _shown(amount)
            for amount, kind in self._amounts()
        ]
        if self.sign == "=":
            return [say(key, value=amounts)]
        return [say(key, value=one) for one in amounts]

    def apply(self, values: dict[str, Any]) -> None:
        setting, _, part = self.name.rpartition(".")
        group = [name for name in values if f"{name}.".startswith(f"{self.name}.")]
        if not group and setting not in values:
            raise ValueError(self.name)
        for name in group or [setting]:
            values[name] = self._changed(name, values[name], "" if group else part)

    def _changed(self, name: str, old: Any, part: str) -> Any:
        if isinstance(old, tuple):
            # Battle types go by their digit; levels and faces count from 1.
            first = 0 if name.startswith("type.") else 1
            if part.isdecimal() and not first <= int(part) < first + len(old):
                raise ValueError(part)
            return tuple(
                self._changed(name, item, "" if part.isdecimal() else part)
                if not part.isdecimal() or int(part) == place
                else item
                for place, item in enumerate(old, first)
            )
        if isinstance(old, dict) and part in ("", *KINDS):
            return self._price(old, part)
        if isinstance(old, Loot) and self.sign == "=" and not part:
            return Loot.parse(self.value)
        if type(old) in (bool, str):
            if self.sign != "=" or part or self.value not in CHOICES.get(name, _SWITCH):
                raise ValueError(name)
            return self.value if name in CHOICES else self.value == "true"
        [(amount, kind), *more] = self._amounts()
        if part or kind or more or type(old) not in (int, float):
            raise ValueError(name)
        new = self._worked(old, amount)
        new = new if name.startswith("type.") else max(new, Fraction(0))
        return float(new) if isinstance(old, float) else new // 1

    def _price(self, old: dict[str, int], part: str) -> dict[str, int]:
        new = {} if self.sign == "=" and not part else dict(old)
        for amount, kind in self._amounts():
            whole = self.sign == "*" or (self.sign == "=" and not amount)
            if not (kind or part or whole):
                raise ValueError(self.value)
            for one in [kind or part] if kind or part else old:
                worked = self._worked(old.get(one, 0), amount) // 1
                new[one] = worked if self.name == _EXTRA_INCOME else max(0, worked)
        return dict(goods.total([new]))

    def _amounts(self) -> list[tuple[Fraction, str]]:
        found = [_NUMBER.fullmatch(word.lstrip("+")) for word in self.value.split()]
        if not all(one and (not one[2] or one[2] in _UNITS) for one in found):
            raise ValueError(self.value)
        amounts = [
            (Fraction(one[1].replace(",", ".")), _UNITS.get(one[2], "")) for one in found if one
        ]
        # In «−1т −1е» the first sign is the effect's own, and the second repeats it.
        return [(abs(amount) if self.sign == "-" else amount, kind) for amount, kind in amounts]

    def _worked(self, old: float, amount: Fraction) -> Fraction:
        before = Fraction(str(old))
        return {"=": amount, "+": before + amount, "-": before - amount, "*": before * amount}[
            self.sign
        ]
