"""The GM's statements that are Nomic's own. Each is known by how it begins."""

from __future__ import annotations

import re
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache, lru_cache
from typing import NamedTuple

from adjudicator.games.nomic.reading import lexing
from adjudicator.games.nomic.state.position import ROLES, Position
from adjudicator.reading.tokens import spelling
from adjudicator.text import resources
from adjudicator.text.phrases import LANGUAGES

EFFECTS = {"magic": ("might", "influence", "wealth"), "knight": ("tax", "shield", "formation")}
_TIME = (
    r"(?P<time>[0-9]{4}-[0-9]{2}-[0-9]{2} [0-9]{2}:[0-9]{2}(?::[0-9]{2})?)"
    r"(?: UTC(?P<hours>[+-][0-9]{2})(?::(?P<minutes>[0-9]{2}))?)?"
)


class Ruling(NamedTuple):
    kind: str
    rest: str
    # A close that needs no ground.
    forced: bool = False


class Result(NamedTuple):
    player: str
    # None for a failure.
    effect: str | None


@cache
def _patterns() -> dict[str, str]:
    files = [
        resources.flatten(resources.table("adjudicator.games.nomic", f"rulings.{language}.toml"))
        for language in LANGUAGES
    ]
    return {name: f"(?:{'|'.join(file[name] for file in files)})" for name in files[0]}


def pattern(name: str) -> str:
    """It matches the words of any language."""
    return _patterns()[name]


@lru_cache(maxsize=4096)
def ruling(words: str) -> Ruling | None:
    text = " ".join(words.split()).rstrip(".!;")
    for name, whole in _patterns().items():
        table, _, kind = name.partition(".")
        if table == "whole" and re.fullmatch(whole, text, re.IGNORECASE):
            return Ruling(kind, " ".join(words.split()))
    for name, head in _patterns().items():
        table, _, kind = name.partition(".")
        if table == "head" and (found := re.match(rf"{head}(?!\w)[\s:—]*", text, re.IGNORECASE)):
            forced = kind == "forced_close"
            return Ruling("close" if forced else kind, text[found.end() :], forced)
    return None


def cut_off(rest: str, zone: tzinfo) -> datetime | None:
    """The time that a close names for the inbox. Raises ValueError for any other words."""
    found = re.fullmatch(
        rf"(?:{pattern('close.after')}\s*>>[0-9]+)?[\s,]*(?:{pattern('close.mail')} {_TIME})?",
        rest.replace("−", "-").replace(" (OP)", ""),
        re.IGNORECASE,
    )
    if not found:
        raise ValueError(rest)
    if found["hours"]:
        minutes = int(found["hours"][0] + (found["minutes"] or "0"))
        zone = timezone(timedelta(hours=int(found["hours"]), minutes=minutes))
    return datetime.fromisoformat(found["time"]).replace(tzinfo=zone) if found["time"] else None


def player(words: str, position: Position) -> str | None:
    """The one player or applicant that the words name, and nothing else."""
    names = [*position.players, *(one.name for one in position.applications)]
    if exact := [name for name in names if spelling(name) == spelling(words)]:
        return exact[0]
    terms = lexing.lexicon(position).read(words.strip(" :—–-,"))
    found = terms[0].values("player") if len(terms) == 1 else ()
    return found[0] if len(found) == 1 else None


def result(rest: str, ability: str, position: Position) -> Result | None:
    for effect in (None, *EFFECTS[ability]):
        ending = (
            pattern("failure")
            if effect is None
            else rf"(?:{pattern('success')}\W*)?{pattern(f'effect.{effect}')}"
        )
        if found := re.fullmatch(rf"(.+?)\W+(?:{ending})\W*", rest, re.IGNORECASE):
            name = player(found[1], position)
            return Result(name, effect) if name else None
    return None


def classes(rest: str) -> list[tuple[str, str]]:
    """Each nick as written, with its role. Nothing, unless every part has both."""
    found = []
    for part in rest.split(","):
        nick, _, word = part.strip().rpartition(" ")
        roles = [role for term in lexing.vocabulary().read(word) for role in term.values("word")]
        if not nick or len(roles) != 1 or roles[0] not in ROLES:
            return []
        found.append((nick, roles[0]))
    return found
