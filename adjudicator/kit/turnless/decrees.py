"""What the GM's rulings have in common in games with no turns."""

from __future__ import annotations

from adjudicator.engine.court import Question, Refusal
from adjudicator.kit.turnless.context import Decree, W
from adjudicator.kit.turnless.field_types import LARGEST
from adjudicator.kit.turnless.world import Person
from adjudicator.text.phrases import say


def garbled(decree: Decree[W]) -> Question:
    return Question("gm", "ruling.garbled", example=say(f"example.{decree.deed.verb}"))


def keep_secret(decree: Decree[W]) -> None:
    """The next draft will not list this ruling."""
    decree.set(decree.outcome, secret=True)


def number(decree: Decree[W]) -> float:
    written = _written(decree)
    if not abs(value := float(written.replace(",", "."))) <= LARGEST:
        raise garbled(decree)
    return value


def is_relative(decree: Decree[W]) -> bool:
    return _written(decree)[0] in "+-"


def changed(decree: Decree[W], was: float, *, step: float = 1) -> float:
    """A signed number adds to the value, and a bare one replaces it."""
    if (given := number(decree)) % step:
        raise garbled(decree)
    return min(max(0, was + given if is_relative(decree) else given), LARGEST)


def tell_adjusted(decree: Decree[W], person: Person) -> None:
    decree.whisper([person.name], "gm", say("live.adjusted", words=decree.deed.words.rstrip(".")))


def revive(decree: Decree[W], person: Person) -> None:
    for one in decree.position.players.values():
        if one.trip and one.trip == person.trip and not one.dead:
            raise Refusal("gm", "ruling.trip_taken", who=one.name)
    decree.set(person, dead=False)


def _written(decree: Decree[W]) -> str:
    found = [*decree.deed.each("number"), *decree.deed.each("fraction")]
    if len(found) != 1:
        raise garbled(decree)
    term = found[0].term
    return (*term.values("number"), *term.values("fraction"))[0]
