"""Ready rules with a few blanks, and which of them a proposal's text asks for."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from msgspec import Struct, convert

from adjudicator.kit.house import faults, words
from adjudicator.kit.house.faults import RuleError
from adjudicator.kit.house.world import World
from adjudicator.text import resources
from adjudicator.text.phrases import Phrase, say

_BLANK = re.compile(r"<(\w+)(?::(\w+))?>")
_NUMBER, _NAME = re.compile("-?[0-9]{1,6}"), re.compile(r"[^\W\d_]+(?:[ _][^\W\d_]+){0,2}")
_LEAST_SCORE = 2


class Blank(Struct, frozen=True):
    about: str
    default: int | str
    # Where a proposal's text gives it: the first group of the first of these that is found.
    finds: tuple[str, ...] = ()
    # "name" is a new thing, "money" one that the game has, "verb" an action's, "order" a built-in.
    kind: str = "number"
    choices: tuple[str, ...] = ()
    # In place of the default, for a proposal that does not give it.
    unsaid: str = ""


class Template(Struct, frozen=True):
    game: str
    about: str
    # What speaks for it in a proposal, and by how much.
    cues: Mapping[str, int]
    blanks: Mapping[str, Blank]
    source: str


class Offer(NamedTuple):
    name: str
    # Only those that the text gives.
    filled: dict[str, str]

    @property
    def command(self) -> str:
        return " ".join([self.name, *(f"{blank}={value}" for blank, value in self.filled.items())])


@cache
def _all() -> dict[str, Template]:
    return convert(resources.table(words.PACKAGE, "templates.ru.toml"), dict[str, Template])


def of(world: World[Any]) -> dict[str, Template]:
    return {name: one for name, one in _all().items() if world.package.endswith(one.game)}


def source(template: Template, given: Mapping[str, str]) -> str:
    """Raises `RuleError`. A blank takes only a number or a name, so it cannot add lines."""
    from adjudicator.reading import inflection

    filled = {name: str(blank.default) for name, blank in template.blanks.items()}
    for written, value in given.items():
        names = {words.key(one): one for one in filled}
        if not (name := names.get(words.key(written))):
            raise faults.unknown("no_blank", written, filled)
        blank, value = template.blanks[name], value.strip().lower()
        if not (_NUMBER if blank.kind == "number" else _NAME).fullmatch(value):
            raise RuleError("blank_number" if blank.kind == "number" else "blank_name", name=name)
        if blank.choices and value not in blank.choices:
            raise faults.unknown("no_choice", value, blank.choices)
        filled[name] = value.replace(" ", "_")

    def fill(found: re.Match[str]) -> str:
        value = filled[found[1]]
        return inflection.in_case(words.shown(value), found[2]) if found[2] else value

    return _BLANK.sub(fill, template.source).strip()


def offer(world: World[Any], text: str) -> Offer | None:
    said = _in_figures(text[:1500])
    scores = {
        name: sum(weight for cue, weight in one.cues.items() if re.search(cue, said))
        for name, one in of(world).items()
    }
    name = max(scores, key=scores.__getitem__)
    if scores[name] < _LEAST_SCORE:
        return None
    return Offer(name, filled_from(world, of(world)[name], text))


def filled_from(world: World[Any], template: Template, text: str) -> dict[str, str]:
    said, filled = _in_figures(text[:1500]), {}
    for name, blank in template.blanks.items():
        found = (one[1] for pattern in blank.finds for one in re.finditer(pattern, said))
        fitting = (_fitted(world, blank, one) for one in found if one)
        if value := next(filter(None, fitting), blank.unsaid):
            filled[name] = value
    return filled


def _in_figures(text: str) -> str:
    """In lower case, with numbers that are spelt out as figures."""
    from adjudicator.reading.lexicon import grammar_words
    from adjudicator.reading.model import numerals

    text = " ".join(map(words.key, text.split()))
    for term in reversed(numerals.whole(grammar_words().read(text))):
        if term.means("number") and term.head.isalpha():
            text = text[: term.start] + term.values("number")[0] + text[term.end :]
    return text


def _fitted(world: World[Any], blank: Blank, said: str) -> str | None:
    from adjudicator.reading import inflection
    from adjudicator.reading.tokens import stem

    if blank.kind == "number":
        return said if _NUMBER.fullmatch(said) else None
    if not _NAME.fullmatch(said):
        return None
    known = [*world.things(), *world.dialect.writable]
    if blank.kind == "money":
        # «6т», and «золотых» for «золото».
        known = list(blank.choices or known)
        alike = (one for one in known if said == one[0] or stem(one) == stem(said))
        return words.declined(said, known) or next(alike, None)
    if blank.kind == "order":
        return next((one for one in world.dialect.orders if one[:5] == said[:5]), None)
    if blank.kind == "verb":
        bare = (said.removeprefix(one) for one in words.table("reading")["prefixes"])
        return next(filter(None, map(inflection.first_person, [*bare, said])), None)
    name = inflection.nominative(said)
    return None if not name or words.declined(name, known) else name.replace(" ", "_")


def hints(world: World[Any], rule: int | None = None) -> Iterator[Phrase]:
    """For an adopted rule, or with no number for the law in force."""
    if (text := world.adopted_text(rule)) and (found := offer(world, text)):
        command = found.command + (f" --rule {rule}" if rule else "")
        key = "house.offer" if rule else "house.law_offer"
        yield say(key, rule=rule, template=found.name, command=command)
