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
from msgspec.structs import asdict

from adjudicator.engine import deltas, results, stored
from adjudicator.engine.hidden import HiddenRoll
from adjudicator.engine.readings import Readings
from adjudicator.engine.record import Json
from adjudicator.engine.results import Fact
from adjudicator.engine.verdicts import Verdict

T = TypeVar("T")
# A checkpoint is kept whole after so many that hold only their changes.
_MOST_DELTAS = 31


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
    most_players: int | None = None

    def rest_as(self, kind: type[T]) -> T:
        return stored.decode(stored.encode(self.rest), kind, f"the state after post {self.label}")

    def settled_position(self) -> Json:
        """Without the list of what is open, for which a start position would be refused."""
        return self.position | {"extra": self.position.get("extra", {}) | {"open": []}}


class Packed(NamedTuple):
    """A closed turn's `Judged` and `Checkpoint`. The latter may be its changes from turn `base`."""

    judged: bytes
    base: str | None
    state: bytes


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
        self.fresh_turns: dict[str, tuple[ClosedTurn, Packed]] = {}
        # The checkpoint last put together: its turn's key, itself, and how many deltas it took.
        self._last: tuple[str, Json, int] = "", None, 0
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
        state, before = asdict(checkpoint), self._state(after) if after else None
        base = after.key if after and self._last[2] < _MOST_DELTAS else None
        changes = deltas.between(before, state) if base else deltas.whole(state)
        self._last = turn.key, state, self._last[2] + 1 if base else 0
        packed = Packed(
            stored.packed(stored.encode(judged)), base, stored.packed(stored.encode(changes))
        )
        self.fresh_turns[turn.key] = turn, packed

    def judged(self, turn: ClosedTurn) -> Judged:
        """A new copy each time, since a replay may go on to change its verdicts."""
        what = f"the turn that post {turn.closed_by} closed"
        return stored.decode(stored.unpacked(self._packed(turn.key).judged, what), Judged, what)

    def checkpoint(self, turn: ClosedTurn) -> Checkpoint:
        what = f"the position after post {turn.closed_by}"
        return stored.decode(stored.encode(self._state(turn)), Checkpoint, what)

    def _state(self, turn: ClosedTurn) -> Json:
        what = f"the position after post {turn.closed_by}"
        changes: list[dict[str, Json]] = []
        key: str | None = turn.key
        while key and key != self._last[0] and len(changes) <= _MOST_DELTAS:
            _, key, data = self._packed(key)
            changes.append(stored.decode(stored.unpacked(data, what), dict[str, Json], what))
        _, state, depth = self._last if key else ("", None, -1)
        try:
            for change in reversed(changes):
                state = deltas.applied(state, change)
        except (KeyError, TypeError, AttributeError) as error:
            raise stored.DamagedError(f"{what} is damaged") from error
        self._last = turn.key, state, depth + len(changes)
        return state

    def _packed(self, key: str) -> Packed:
        return self.fresh_turns[key][1] if key in self.fresh_turns else self.stored_turn(key)

    def readings(self, start: str) -> Readings:
        """Those of the turn that begins from that state."""
        if start not in self.fresh_readings:
            self.fresh_readings[start] = Readings(self.stored_readings(start))
        return self.fresh_readings[start]

    def sentences(self) -> Readings:
        """The GM's own, which are read the same whatever the position."""
        return self.readings(f"GM {self.origin}")

    def stored_turn(self, key: str) -> Packed:
        raise KeyError(key)

    def stored_readings(self, start: str) -> Mapping[str, Raw]:
        return {}
