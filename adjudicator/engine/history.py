"""Closed turns as they were judged, and the readings made so far.

A closed turn is found by the state that it began from and by what it was judged from. So it
stands under any later release, and a withdrawn ruling brings the earlier turn back by itself.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import NamedTuple, TypeVar

from msgspec import Raw, Struct

from adjudicator.engine import results, stored
from adjudicator.engine.hidden import HiddenRoll
from adjudicator.engine.readings import Readings
from adjudicator.engine.record import Json
from adjudicator.engine.results import Fact
from adjudicator.engine.verdicts import Verdict

T = TypeVar("T")


class ListedRuling(NamedTuple):
    label: str
    words: str
    # Its place among the post's outcomes; None once it is withdrawn.
    outcome: int | None


class ClosedTurn(Struct, frozen=True, omit_defaults=True):
    # Names of the states before and after it, and a digest of what it was judged from.
    start: str
    end: str
    inputs: str
    # How many entries of the record it holds.
    count: int
    closed_by: str
    # None in a game that has no closing post, where each post of the GM's serves as one.
    number: int | None
    # The release that judged it, and how far the log went by then.
    version: str
    seen: int
    # Posts of earlier turns whose verdicts it changed.
    revised: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()
    rulings: tuple[ListedRuling, ...] = ()
    # As `results.digests` gives them.
    results: dict[str, str] = {}
    # A statement of the GM's in a later turn may answer one of its posts.
    awaits_gm: bool = False
    # That of the history in which it was judged.
    origin: str = ""

    @property
    def key(self) -> str:
        return self.start + self.inputs


class Judged(Struct, frozen=True):
    verdicts: list[Verdict]
    # Results that belong to no post.
    results: list[Fact]

    def facts(self) -> list[Fact]:
        return [*(fact for one in self.verdicts for fact in results.of_post(one)), *self.results]

    def digests(self) -> dict[str, str]:
        return results.digests(self.facts())


class Checkpoint(Struct, frozen=True):
    """The game just after the post that closed a turn."""

    turn: int | None
    label: str
    place: int
    time: datetime
    position: Json
    # What the position leaves out, in the game's own form.
    rest: Json = None
    taught: tuple[tuple[str, str], ...] = ()
    hidden_rolls: tuple[HiddenRoll, ...] = ()

    def rest_as(self, kind: type[T]) -> T:
        return stored.decode(stored.encode(self.rest), kind, f"the state after post {self.label}")

    def settled_position(self) -> Json:
        """Without the list of what is open, for which a start position would be refused."""
        return self.position | {"extra": self.position.get("extra", {}) | {"open": []}}


class History:
    """Held in memory. A subclass adds what earlier runs have stored."""

    def __init__(
        self, origin: str = "", turns: Iterable[ClosedTurn] = (), version: str = ""
    ) -> None:
        # The release that judges the turns which are added.
        self.version = version
        # Names the state before the first post. A rejudged game has a new one.
        self.origin = origin
        # In the order of their making, those that a ruling has replaced included.
        self.turns: list[ClosedTurn] = []
        self.starting_at: dict[str, list[ClosedTurn]] = defaultdict(list)
        self.closed_by: dict[str, list[ClosedTurn]] = defaultdict(list)
        self.fresh_readings: dict[str, Readings] = {}
        # By key: a turn made in this run, its `Judged`, its `Checkpoint` and the turn before it.
        self.fresh_turns: dict[str, tuple[ClosedTurn, bytes, Checkpoint, ClosedTurn | None]] = {}
        for turn in turns:
            self._index(turn)

    def _index(self, turn: ClosedTurn) -> None:
        self.turns.append(turn)
        self.starting_at[turn.start].append(turn)
        self.closed_by[turn.closed_by].append(turn)

    def add(
        self, turn: ClosedTurn, judged: Judged, checkpoint: Checkpoint, after: ClosedTurn | None
    ) -> None:
        self._index(turn)
        self.fresh_turns[turn.key] = turn, stored.encode(judged), checkpoint, after

    def judged(self, turn: ClosedTurn) -> Judged:
        """A new copy each time, since a replay may go on to change its verdicts."""
        fresh = self.fresh_turns.get(turn.key)
        data = fresh[1] if fresh else self.stored_judged(turn)
        return stored.decode(data, Judged, f"the turn that post {turn.closed_by} closed")

    def checkpoint(self, turn: ClosedTurn) -> Checkpoint:
        fresh = self.fresh_turns.get(turn.key)
        data = stored.encode(fresh[2] if fresh else self.stored_checkpoint(turn))
        return stored.decode(data, Checkpoint, f"the position after post {turn.closed_by}")

    def readings(self, start: str) -> Readings:
        """Those of the turn that begins from that state."""
        if start not in self.fresh_readings:
            self.fresh_readings[start] = Readings(self.stored_readings(start))
        return self.fresh_readings[start]

    def sentences(self) -> Readings:
        """The GM's own, which are read the same whatever the position."""
        return self.readings(f"GM {self.origin}")

    def stored_judged(self, turn: ClosedTurn) -> bytes:
        raise KeyError(turn.key)

    def stored_checkpoint(self, turn: ClosedTurn) -> Json:
        raise KeyError(turn.key)

    def stored_readings(self, start: str) -> Mapping[str, Raw]:
        return {}
