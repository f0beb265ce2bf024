"""Players' flags. They decide nothing, so they are no part of the log."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec import Struct

from adjudicator.engine import stored
from adjudicator.store.database import Store

_NOTE = "flags/1"


class Flag(Struct, frozen=True, omit_defaults=True):
    # Either may change in the course of a game, and the other then finds the flag.
    name: str
    trip: str | None
    # A PNG of our own making, in base64.
    png: str = ""
    hidden: bool = False
    # Why there is no picture, and how many more times the board will be asked for it.
    fault: str = ""
    tries_left: int = 0


def load(store: Store) -> list[Flag]:
    return stored.decode(store.note(_NOTE) or "[]", list[Flag], "the players' flags")


def find(flags: Iterable[Flag], name: str, trip: str | None) -> Flag | None:
    fitting = [one for one in flags if one.name == name or (trip and one.trip == trip)]
    return max(fitting, key=lambda one: one.trip == trip, default=None)


def keep(store: Store, flag: Flag) -> None:
    """In place of that player's last."""
    with store.writing():
        flags = load(store)
        old = find(flags, flag.name, flag.trip)
        others = [one for one in flags if one is not old]
        store.set_note(_NOTE, stored.encode([*others, flag]).decode())
