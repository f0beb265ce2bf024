"""The book of rules, which is part of the position."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from adjudicator.reading.patterns import pattern
from adjudicator.reading.tokens import stem
from adjudicator.text import resources
from adjudicator.text.phrases import LANGUAGES, Catalogue, Phrase, Series, say

Value = int | Fraction
# How a rule is carried out. Any other binding is the name of a plug-in.
BUILT_IN, MANUAL, HOUSE = "builtin", "manual", "house rule"
FIRST_NEW_RULE = 221
# The turn cannot be played without these.
VITAL = (102, 201, 202, 204, 205, 206, 208)
NUMBER = re.compile(r"(?:(?<!\w)[-−+])?[0-9]{1,9}(?:/[0-9]{1,9})?")


_LARGEST = 100_000
_SIGNED = re.compile("(?<!convert)_points$|^dies_at_most$")
_POSITIVE = re.compile("^convert_|^win_|^dice_|^die_")


class Revision(NamedTuple):
    turn: int
    # enact, repeal, amend, immutable, mutable, restore, bind or setting.
    kind: str
    detail: str = ""


class Addendum(NamedTuple):
    turn: int
    text: str


@dataclass(frozen=True, slots=True)
class Rule:
    number: int
    # None while it has the wording that ships, which follows its parameters.
    text: str | None = None
    params: Mapping[str, Value] = field(default_factory=dict)
    # Adopted amendments that add to the text.
    addenda: tuple[Addendum, ...] = ()
    repealed: bool = False
    immutable: bool = False
    binding: str = BUILT_IN
    # The GM answers for it at each close.
    checklist: bool = False
    history: tuple[Revision, ...] = ()

    def told(self, *, final_stop: bool = True) -> Series:
        """Its text. What ships is told in the reader's language, and players' words as written."""
        if self.text is not None and final_stop and not self.addenda:
            return Series("", [self.text])
        own = None if self.text is None else self.text.rstrip(".")
        sentences = [
            say(f"book.text.{self.number}", **self.params) if own is None else own,
            *(say("book.addendum", turn=one.turn, text=one.text) for one in self.addenda),
        ]
        return Series("", [Series(". ", sentences), "." * final_stop])

    def wording(self, language: str = LANGUAGES[0]) -> str:
        return catalogue().speaking(language).text(self.told())

    def body(self, language: str) -> str:
        return replace(self, addenda=()).wording(language)

    @property
    def edition(self) -> int | None:
        """The turn of its latest change of text or numbers."""
        turns = [one.turn for one in self.history if one.kind in ("amend", "setting")]
        return turns[-1] if turns else None

    @property
    def listed_params(self) -> list[str]:
        """As a ruling or a proposal would set them."""
        return [f"{name} = {value}" for name, value in self.params.items()]

    def change_told(self, params: Mapping[str, Value]) -> Phrase:
        moves = [
            say("change.param", what=param_told(name), old=self.params[name], new=new)
            for name, new in params.items()
        ]
        return say("change.numbers", rule=self.number, params=moves)

    def accepts(self, params: Mapping[str, Value]) -> bool:
        in_bounds = all(allows(name, new) for name, new in params.items())
        return in_bounds and splits_add_up(self.with_params(params))

    def with_params(self, params: Mapping[str, Value]) -> Rule:
        """The GM's own text follows too, where it is plain which of its numbers is meant."""
        text = self.text
        for name, new in params.items():
            if text is not None and new != self.params[name]:
                found = [one for one in NUMBER.finditer(text) if value(one[0]) == self.params[name]]
                if len(found) == 1:
                    text = f"{text[: found[0].start()]}{new}{text[found[0].end() :]}"
                else:
                    words = catalogue().speaking("ru" if pattern("russian").search(text) else "en")
                    text = f"{text} ({words.text(param_told(name))}: {new})"
        return replace(self, text=text, params={**self.params, **params})


Book = Mapping[int, Rule]


class Shift(NamedTuple):
    """Points, authority or an amount of a counter given or taken, or a player removed."""

    player: str
    points: int = 0
    authority: int = 0
    out: bool = False
    counter: str = ""
    amount: int = 0


@dataclass(frozen=True, slots=True)
class Change:
    """What a proposal would do: enact, repeal, amend, transmute or once."""

    kind: str
    # The proposer's words, or the rule's new text.
    text: str = ""
    rule: int | None = None
    # For an amendment: the numbers, if it changes nothing else. The log holds a fraction as text.
    numbers: Mapping[str, int | str] = field(default_factory=dict)
    # For an amendment: `text` replaces the rule's, and is not added to it.
    rewrites: bool = False
    immutable: bool = False
    shifts: tuple[Shift, ...] = ()
    told: Phrase | None = None

    @property
    def params(self) -> Mapping[str, Value]:
        return _values(self.numbers)

    @property
    def has_text(self) -> bool:
        """Whether its very words are what is proposed."""
        return not (self.kind in ("repeal", "transmute") or self.numbers or self.shifts)

    def with_params(self, params: Mapping[str, Value]) -> Change:
        numbers = {name: n if isinstance(n, int) else str(n) for name, n in params.items()}
        return replace(self, numbers=numbers)


def _values(numbers: Mapping[str, int | str]) -> dict[str, Value]:
    return {name: Fraction(n) if isinstance(n, str) else n for name, n in numbers.items()}


@cache
def stock() -> Book:
    return {
        int(number): Rule(int(number), params=_values(params))
        for number, params in resources.table("adjudicator.games.nomic", "numbers.toml").items()
    }


@cache
def catalogue() -> Catalogue:
    return Catalogue("adjudicator.games.nomic")


@cache
def is_printed(param: str) -> bool:
    """Whether it is a printed rule's, and not a house rule's named number."""
    return any(param in rule.params for rule in stock().values())


def param_told(name: str) -> Phrase:
    return say(f"param.{name}") if is_printed(name) else say("text", text=name.replace("_", " "))


def named_by(param: str) -> tuple[str, ...]:
    """How the words begin by which players may know a house rule's number."""
    return tuple(stem(word) for word in param.split("_") if len(word) > 2)


def template(number: int, language: str) -> str:
    return str(
        resources.table("adjudicator.games.nomic", f"book.{language}.toml")["book"]["text"][
            str(number)
        ]
    )


def value(text: str) -> Value | None:
    if not NUMBER.fullmatch(text) or re.search("/0+$", text):
        return None
    number = Fraction(text.replace("−", "-"))
    return int(number) if number.denominator == 1 else number


def bounds(name: str) -> tuple[int, int]:
    if not is_printed(name):
        return -_LARGEST, _LARGEST
    if name.endswith(("_share", "_pct")):
        return 0, 1 if name.endswith("_share") else 100
    return (-_LARGEST if _SIGNED.search(name) else 1 if _POSITIVE.search(name) else 0), _LARGEST


def allows(name: str, number: Value) -> bool:
    least, most = bounds(name)
    return least <= number <= most and (isinstance(number, int) or name.endswith("_share"))


def splits_add_up(rule: Rule) -> bool:
    """A duel's stake is shared out whole."""
    return all(
        rule.params.get(f"{kind}winner_pct", 100) + rule.params.get(f"{kind}leader_pct", 0) == 100
        for kind in ("", "upset_")
    )
