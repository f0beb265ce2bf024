"""What the thread may know. Public posts are written from this and from nothing else."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from adjudicator.text.phrases import Phrase


class Score(NamedTuple):
    name: str
    points: int
    authority: int
    # Since the turn opened, as one sum: its parts would show votes and guesses.
    gained: int
    counters: tuple[tuple[str, int], ...] = ()


class Summary(NamedTuple):
    """A closed turn or Might ballot."""

    title: Phrase
    news: Sequence[Phrase]
    scores: Sequence[Score]


class Ballot(NamedTuple):
    slot: int
    post: str
    change: Phrase


@dataclass(frozen=True, slots=True)
class View:
    seed_hash: str
    turn: int
    cycle: int
    title: Phrase
    leader: str
    might_ballot: bool
    lineup: Sequence[str]
    # That of later cycles, if the GM has set another.
    later_lineup: Sequence[str]
    scores: Sequence[Score]
    ballots: Sequence[Ballot]
    # The turn's waits in hours, and when they end: by a majority's request, and outright.
    hours: Sequence[int]
    marks: Sequence[str]
    # Who is awaited for what, and what runs on its own clock.
    awaited: Sequence[Phrase]
    clocks: Sequence[Phrase]
    news: Sequence[Phrase]
    last: Summary | None
    over: bool
    winners: Sequence[str]
    # The public things of house rules, by owner.
    held: Sequence[Phrase]
