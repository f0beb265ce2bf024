"""The language's own words, and what each game adds to them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from msgspec import Struct, convert, structs

from adjudicator.reading.russian import letters
from adjudicator.reading.tokens import stem
from adjudicator.text import resources

PACKAGE = "adjudicator.kit.house"
PLAYER, STATION, GAME = "player", "station", "game"


class Fact(Struct, frozen=True):
    """Something that the game tells a rule: a name of its own, or an attribute of an `owner`."""

    id: str
    owner: str = GAME
    secret: bool = False
    writable: bool = False
    # «очко», «очка», «очков»
    counted: tuple[str, ...] = ()
    told: str = ""
    # How the game's own vocabulary knows it: a kind and a value.
    sense: str = ""


class Moment(Struct, frozen=True):
    """A trigger or a hook, and the names that it gives to its lines."""

    id: str
    gives: tuple[str, ...] = ()
    # It comes to a yes or a no.
    is_test: bool = False
    told: str = ""


class Dialect(Struct, frozen=True):
    """A game's `dialect.ru.toml`. Its keys are the names that a rule writes."""

    facts: Mapping[str, Fact]
    events: Mapping[str, Moment]
    hooks: Mapping[str, Moment]
    # The verbs that each name of a built-in order stands for.
    orders: Mapping[str, tuple[str, ...]]
    # Statements, marks, periods, kinds of argument and functions that this game has no use for.
    lacks: tuple[str, ...] = ()
    # The texts that a fact may come to, by the fact and the game's own word.
    values: Mapping[str, Mapping[str, str]] = {}
    # Senses in the game's vocabulary: its verbs, and what brings in a proposal's text.
    verbs: tuple[str, ...] = ()
    proposing: tuple[str, ...] = ()
    answers: tuple[str, ...] = ()

    @property
    def writable(self) -> list[str]:
        return [name for name, fact in self.facts.items() if fact.writable]

    def name_of(self, id: str) -> str:
        return next(name for name, fact in self.facts.items() if fact.id == id)


def table(name: str) -> dict[str, Any]:
    found: dict[str, Any] = resources.table(PACKAGE, "language.ru.toml")[name]
    return found


def name(id: str) -> str:
    return str(table("name")[id])


@cache
def patterns(kind: str) -> dict[str, re.Pattern[str]]:
    return {id: re.compile(one, re.IGNORECASE) for id, one in table(kind).items()}


def matched(kind: str, text: str, masked: str = "") -> tuple[str, dict[str, str]] | None:
    """The first pattern of that table that the whole text fits, and its groups. `masked` is the
    text with what no pattern should look into blanked.
    """
    for id, pattern in patterns(kind).items():
        if found := pattern.fullmatch(masked or text):
            return id, {name: text[slice(*found.span(name))] for name in found.groupdict()}
    return None


@cache
def dialect(package: str) -> Dialect:
    own = convert(resources.table(package, "dialect.ru.toml"), Dialect)
    common = {words: Moment(id) for id, words in table("event").items()}
    hooks = {**own.hooks, name("chance"): Moment("chance", (name("player"),))}
    return structs.replace(own, events={**common, **own.events}, hooks=hooks)


def key(written: str) -> str:
    """Case, the dots of «ё», and a space for an underscore make no difference to a name."""
    return "_".join(written.casefold().replace(letters("dotted"), letters("undotted")).split())


def shown(written: str) -> str:
    return written.replace("_", " ")


def declined(written: str, names: Iterable[str]) -> str | None:
    """The one of `names` of which that is a case, as «очков» is of «очки»."""
    from adjudicator.reading.morphology import forms

    known, word = list(names), key(written)
    if word in known:
        return word

    def is_form(one: str, other: str) -> bool:
        return stem(one) == stem(other) or one in forms(other)

    parts = word.split("_")
    alike = [one for one in known if one.count("_") == len(parts) - 1]
    fitting = [one for one in alike if all(map(is_form, parts, one.split("_")))]
    return fitting[0] if len(fitting) == 1 else None
