"""What every position without turns has."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from adjudicator.kit.documents import Table
from adjudicator.reading.lexicon import Lexicon, Sense
from adjudicator.reading.nicks import with_names, with_nicks
from adjudicator.reading.tokens import spelling


@dataclass(frozen=True, eq=False, kw_only=True)
class Person:
    name: str
    trip: str | None = None
    # Other names that players use for him.
    aliases: tuple[str, ...] = ()
    dead: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class World:
    players: Mapping[str, Person] = field(default_factory=dict)
    clock: datetime | None = None
    over: bool = False


def next_number(numbered: Mapping[str, object]) -> str:
    return str(
        max((int(key) for key in numbered if key.isdecimal() and not key[9:]), default=0) + 1
    )


def with_roster(world: World, words: Lexicon) -> Lexicon:
    aliases = tuple(
        (alias, Sense("player", one.name))
        for one in world.players.values()
        for alias in one.aliases
    )
    return with_nicks(tuple(world.players), with_names(aliases, words))


def check_roster(world: World, top: Table) -> None:
    names: dict[str, str] = {}
    trips: dict[str, str] = {}
    for one in world.players.values():
        sheet = top.table("players").table(one.name)
        for name in (one.name, *one.aliases):
            if not spelling(name):
                raise sheet.error(f"the name {name!r:.60} has no letter or digit")
            if names.setdefault(spelling(name), one.name) != one.name:
                raise sheet.error(f"{name!r:.60} is also a name of {names[spelling(name)]}")
        if one.trip and not one.dead and trips.setdefault(one.trip, one.name) != one.name:
            raise sheet.error(f"{trips[one.trip]} has that trip too", "trip")
