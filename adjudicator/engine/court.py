"""Where orders are heard: a game's handle on the journal and the verdicts."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from typing import ClassVar, Self

from adjudicator.engine import hidden
from adjudicator.engine.hidden import HiddenRoll
from adjudicator.engine.journal import Journal
from adjudicator.engine.messages import ANY_QUESTION, Forgiven, Message, squeezed
from adjudicator.engine.readings import Readings
from adjudicator.engine.ruling_index import LaterStatement
from adjudicator.engine.verdict_book import VerdictBook
from adjudicator.engine.verdicts import Outcome, Status, Step
from adjudicator.text.phrases import Phrase, say

# How a checkpoint names an outcome: its post, and its place among that post's.
OutcomeName = tuple[str, int]
_WAIVED = "ruling.waived"


class Halt(Exception):
    """Stops an order. All that it has changed is taken back."""

    status: ClassVar[Status]
    # Its reason rests on a secret, whatever rule it cites.
    secret = False

    def __init__(self, rule: str | None, key: str, /, **values: object) -> None:
        self.rule, self.phrase = rule, say(key, **values)
        self.suggestions: Sequence[Phrase] = ()
        self.also: tuple[str, ...] = ()

    def citing(self, *rules: str) -> Self:
        self.also = rules
        return self


class Refusal(Halt):
    status = Status.REJECTED


class Question(Halt):
    status = Status.QUESTION
    # The GM's «Подтверждаю» would settle it.
    confirmable = False

    def suggesting(self, readings: Sequence[Phrase]) -> Question:
        self.suggestions = readings
        return self


class Wait(Halt):
    status = Status.PENDING


@dataclass(slots=True)
class Court:
    seed: str = ""
    journal: Journal = field(default_factory=Journal)
    verdicts: VerdictBook = field(default_factory=VerdictBook)
    messages: Mapping[str, Message] = field(default_factory=dict)
    readings: Readings = field(default_factory=Readings)
    # The turn that the post being heard has closed.
    closing: int | None = None
    # `RulingIndex.after`: the game's own statements that the GM makes after a place.
    later_statements: Callable[[int], Iterable[LaterStatement]] = lambda _: ()
    zone: tzinfo = UTC
    # For pictures alone: by player, a PNG in base64.
    flags: Mapping[str, str] = field(default_factory=dict)
    hidden_rolls: tuple[HiddenRoll, ...] = ()
    # The game has looked ahead for a statement that may come after this turn's close.
    # Not journalled: an order that was refused for want of that statement awaits it too.
    awaits_gm: bool = False
    # No newcomer is taken once the game has so many players. None is no limit.
    most_players: int | None = None
    # How often house rules have looked at a secret, and thrown a die of their own. Not journalled:
    # a card must know it of an order that was refused, too.
    secrets_seen: int = 0
    chances_taken: int = 0

    def roll(self, sides: int, *event: object) -> int:
        """A hidden die. The rules must fix `event`, so that the GM cannot shop for a result."""
        name = hidden.event_id(*event)
        roll = HiddenRoll(name, sides, hidden.face(self.seed, name, sides))
        self.journal.set(self, hidden_rolls=(*self.hidden_rolls, roll))
        return roll.face

    def open(self, message: Message, words: str, *, secret: bool = False) -> Hearing:
        verdict = self.verdicts[message.label]
        outcome = Outcome(message.label, verdict.author, squeezed(words), secret=secret)
        self.journal.set(verdict, outcomes=(*verdict.outcomes, outcome))
        ruled = message.ruled
        return Hearing(self.journal, outcome, ruled.waived, ruled.confirms(words), ruled.forgiven)

    def strike(self, outcome: Outcome) -> None:
        """Drop a pending outcome whose order is about to be heard again."""
        verdict = self.verdicts[outcome.label]
        self.journal.set(verdict, outcomes=tuple(o for o in verdict.outcomes if o is not outcome))

    def name_of(self, outcome: Outcome) -> OutcomeName:
        outcomes = self.verdicts[outcome.label].outcomes
        return outcome.label, outcomes.index(outcome) if outcome in outcomes else len(outcomes)

    def outcome(self, name: OutcomeName) -> Outcome:
        """One that is no longer among its post's is replaced by a blank."""
        verdict = self.verdicts[name[0]]
        return next(iter(verdict.outcomes[name[1] :]), Outcome(verdict.label, verdict.author, ""))

    def remark(self, label: str, step: Step) -> None:
        verdict = self.verdicts[label]
        self.journal.set(verdict, remarks=(*verdict.remarks, step))


@dataclass(slots=True)
class Hearing:
    """One order before the referee."""

    journal: Journal
    outcome: Outcome
    # The GM has said «Разрешаю» of the post.
    waived: bool = False
    # The GM has confirmed the likeliest reading, so `doubt` gives way.
    confirmed: bool = False
    # What he was shown when he said it. None stands for everything.
    forgiven: tuple[Forgiven, ...] | None = None

    @property
    def has_leave(self) -> bool:
        """He said it to a question, and not only to a refusal."""
        return self.waived and (self.forgiven is None or Forgiven(ANY_QUESTION) in self.forgiven)

    def decide(self, judge: Callable[[], object]) -> Halt | None:
        """Accept the order, or record why `judge` halted and undo what it did."""
        mark = self.journal.mark()
        try:
            judge()
        except Halt as halt:
            reading = self.outcome.reading
            self.journal.undo(mark)
            self.journal.set(self.outcome, reading=reading)
            self.halt(halt)
            return halt
        if self.outcome.status is Status.IGNORED:
            self.journal.set(self.outcome, status=Status.ACCEPTED)
        return None

    def halt(self, halt: Halt) -> None:
        self.journal.set(
            self.outcome,
            status=halt.status,
            reason=Step(halt.rule, halt.phrase, also=halt.also),
            suggestions=tuple(halt.suggestions),
        )

    def read_as(self, reading: Phrase) -> None:
        self.journal.set(self.outcome, reading=reading)

    def require(self, holds: object, rule: str, key: str, /, **values: object) -> None:
        if not holds:
            self.refuse(Refusal(rule, key, **values))

    def refuse(self, refusal: Refusal) -> None:
        """Refuse, unless the GM has forgiven this refusal. What even he cannot allow is raised."""
        if not (self.waived and self._is_forgiven(refusal.phrase)):
            raise refusal
        self.note(refusal.rule, _WAIVED, reason=refusal.phrase)

    def _is_forgiven(self, reason: Phrase) -> bool:
        """Leave to use one station that is not his own is no leave to use a second."""
        if self.forgiven is None:
            return True
        meant = Forgiven(reason.key), Forgiven(reason.key, self.outcome.words)
        waived = [s.phrase.values["reason"] for s in self.outcome.steps if s.phrase.key == _WAIVED]
        alike = {repr(one) for one in waived if isinstance(one, Phrase) and one.key == reason.key}
        return len(alike | {repr(reason)}) <= sum(one in meant for one in self.forgiven)

    def doubt(self, question: Question) -> None:
        """Ask, unless the GM has already said to go on."""
        if not (self.confirmed or self.has_leave):
            question.confirmable = True
            raise question

    def note(self, rule: str | None, key: str, /, **values: object) -> None:
        """A step for `explain` alone."""
        self._add(Step(rule, say(key, **values)))

    def announce(self, rule: str | None, key: str, /, **values: object) -> None:
        """A step that the draft tells the thread."""
        self._add(Step(rule, say(key, **values), news=True))

    def warn(self, kind: str, rule: str | None, key: str, /, **values: object) -> None:
        """A step that `verify` reports as well."""
        self._add(Step(rule, say(key, **values), news=True, warning=kind))

    def _add(self, step: Step) -> None:
        self.journal.set(self.outcome, steps=(*self.outcome.steps, step))
