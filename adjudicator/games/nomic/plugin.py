"""What a plug-in for one rule is given and gives back. These names are public and stay.

A plug-in is a function from `TurnEnd` to `Gain`s, in the entry-point group
`adjudicator.nomic_rules`. It runs at every replay, so it must give the same answer each time.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from importlib.metadata import EntryPoint, entry_points

__all__ = ["Gain", "Standing", "TurnEnd"]


@dataclass(frozen=True, slots=True)
class Standing:
    name: str
    points: int
    authority: int


@dataclass(frozen=True, slots=True)
class TurnEnd:
    turn: int
    cycle: int
    leader: str
    # In this cycle's order of turns.
    players: tuple[Standing, ...]
    # A hidden die with so many sides, which players can check after the game.
    roll: Callable[[int], int]


@dataclass(frozen=True, slots=True)
class Gain:
    player: str
    points: int = 0
    authority: int = 0


@cache
def installed() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="adjudicator.nomic_rules")}


def run(name: str, turn: TurnEnd) -> list[Gain]:
    plugin: Callable[[TurnEnd], Iterable[Gain]] = installed()[name].load()
    gains, names = list(plugin(turn)), [player.name for player in turn.players]
    for gain in gains:
        if gain.player not in names or {type(gain.points), type(gain.authority)} != {int}:
            raise ValueError(gain)
    return gains
