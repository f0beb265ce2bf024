"""The rules in force, in words, with the numbers that the settings and the law give them."""

from __future__ import annotations

import difflib
import re

from adjudicator.engine.drafts import Line, Section
from adjudicator.errors import CannotRunError
from adjudicator.games.metro.rules import decrees, laws
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.loot import Loot
from adjudicator.games.metro.state.numbers import MetroNumbers
from adjudicator.games.metro.state.position import Position
from adjudicator.text import resources
from adjudicator.text.phrases import Phrase, Series, say

# Settings that the book prints as one table.
_TABLES = {"mutant": "mutants", "type": "types"}


def chapters() -> dict[str, list[str]]:
    """Rule ids by chapter."""
    book = resources.table("adjudicator.games.metro", "book.ru.toml")["book"]
    return {chapter: list(book[chapter]) for chapter in book["chapter"]}


def sections(position: Position, rule: str | None) -> list[Section]:
    """`rule` is an id, a chapter, or the first word of some ids."""
    values, found = _values(position.rules), []
    for chapter, ids in chapters().items():
        wanted = [id for id in ids if rule in (None, chapter, id, id.partition(".")[0])]
        texts = [
            say("book.entry", id=id, text=say(f"book.{chapter}.{id}", **values)) for id in wanted
        ]
        found += [Section(say(f"book.chapter.{chapter}"), list(map(Line, texts)))] * bool(texts)
    if rule is None:
        return [_changes(position.rules), laws.section(position), decrees.section(position), *found]
    if not found:
        near = difflib.get_close_matches(rule, [id for ids in chapters().values() for id in ids], 1)
        advice = f"The nearest is {near[0]}." if near else "`adjudicator rules` prints them all."
        raise CannotRunError(f"Metro has no rule {rule!r:.60}. {advice}")
    return found


def about_setting(name: str, rules: MetroNumbers) -> list[Phrase]:
    """The rules whose text holds that number."""
    book = resources.table("adjudicator.games.metro", "book.ru.toml")["book"]
    field = re.compile(rf"\{{{re.escape(_TABLES.get(name.partition('.')[0], name))}[:}}]")
    return [
        say(f"book.{chapter}.{id}", **_values(rules))
        for chapter, ids in chapters().items()
        for id in ids
        if field.search(book[chapter][id])
    ]


def _changes(rules: MetroNumbers) -> Section:
    usual = MetroNumbers({})
    lines = [
        say(
            "book.setting",
            name=say(f"number.name.{name}"),
            value=_told(rules[name]),
            usual=_told(usual[name]),
        )
        for name in rules.changed()
    ]
    return Section(say("book.settings"), list(map(Line, lines)))


def _values(rules: MetroNumbers) -> dict[str, object]:
    mutants = zip(rules["mutant.strength"], rules["mutant.trophies"], strict=True)
    types = zip(rules["type.attack"], rules["type.defence"], strict=True)
    return {name: _told(rules[name]) for name in MetroNumbers.usual()} | {
        "mutants": [
            say("book.face", face=face, name=say(f"mutant.{face}"), strength=one, trophies=other)
            for face, (one, other) in enumerate(mutants, 1)
        ],
        "types": Series(
            "; ",
            [
                say("book.type", digit=digit, attack=attack, defence=defence)
                for digit, (attack, defence) in enumerate(types)
            ],
        ),
    }


def _told(value: object) -> object:
    match value:
        case bool():
            return say("book.on" if value else "book.off")
        case str():
            return say(f"book.{value}")
        case float():
            return f"{value:g}"
        case dict():
            return goods.told(value)
        case tuple():
            return Series(" / ", [_told(item) for item in value])
        case Loot():
            return value.line()
    return value
