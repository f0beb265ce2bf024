"""What the referee decided, and why."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple

from adjudicator.text.phrases import Phrase


class Status(StrEnum):
    """A post takes the first of these that fits any of its orders."""

    QUESTION = "question"
    REJECTED = "rejected"
    PENDING = "pending"
    ACCEPTED = "accepted"
    IGNORED = "ignored"


_RANKED = tuple(Status)


class Step(NamedTuple):
    """One rule applied. `news` goes into the draft; `warning` is a kind of finding."""

    rule: str | None
    phrase: Phrase
    news: bool = False
    warning: str | None = None
    # Further rules that it rests on.
    also: tuple[str, ...] = ()
    # The thread is told of it in the game's own lines, and not as this post's news.
    result: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Outcome:
    """The fate of one order or ruling."""

    label: str
    author: str | Phrase
    words: str
    status: Status = Status.IGNORED
    reading: Phrase | None = None
    steps: tuple[Step, ...] = ()
    # Why it was refused, asked about or held.
    reason: Step | None = None
    # For a question: the likely readings, best first.
    suggestions: tuple[Phrase, ...] = ()
    # A question that later posts have made pointless.
    moot: bool = False
    secret: bool = False

    @property
    def open_question(self) -> bool:
        return self.status is Status.QUESTION and not self.moot

    @property
    def obstacle(self) -> Step | None:
        """Why it was refused, or is still asked about."""
        return self.reason if self.open_question or self.status is Status.REJECTED else None


@dataclass(frozen=True, slots=True, eq=False)
class Verdict:
    label: str
    author: str | Phrase
    by_gm: bool
    outcomes: tuple[Outcome, ...] = ()
    # What holds of the post as a whole.
    remarks: tuple[Step, ...] = ()
    # Where the post stands in the record, and the player for whom it was heard.
    place: int = 0
    player: str | None = None
    # Its edit or deletion, which may come at any time and changes nothing. Never stored.
    afterwards: tuple[Step, ...] = ()

    @property
    def status(self) -> Status:
        found = [outcome.status for outcome in self.outcomes]
        return min(found, key=_RANKED.index) if found else Status.IGNORED

    @property
    def steps(self) -> list[Step]:
        steps = [step for o in self.outcomes for step in (*o.steps, o.reason) if step]
        return [*steps, *self.remarks, *self.afterwards]

    @property
    def asks(self) -> bool:
        return any(outcome.open_question for outcome in self.outcomes)

    @property
    def asks_once(self) -> bool:
        """So «Подтверждаю» can mean only that question."""
        return sum(outcome.open_question for outcome in self.outcomes) == 1

    @property
    def by_stranger(self) -> bool:
        """It is no player's, and has not made its author one."""
        counts = any(one.status in (Status.ACCEPTED, Status.PENDING) for one in self.outcomes)
        return not (self.by_gm or self.player or counts)

    def number_of(self, outcome: Outcome) -> int:
        """How a ruling names that order. 0 where the post has no other."""
        several = any(one.words != outcome.words for one in self.outcomes)
        return self.outcomes.index(outcome) + 1 if several else 0

    def summary(self) -> dict[str, Any]:
        steps = self.steps
        return {
            "status": self.status.value,
            "rules": list(dict.fromkeys(r for step in steps for r in (step.rule, *step.also) if r)),
            "warnings": list(dict.fromkeys(step.warning for step in steps if step.warning)),
        }

    def public(self) -> Verdict:
        """The verdict without anything that rests on a secret."""
        outcomes = tuple(outcome for outcome in self.outcomes if not outcome.secret)
        return replace(self, outcomes=outcomes)
