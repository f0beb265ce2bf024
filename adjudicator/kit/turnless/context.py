"""A position with the means to change it and to tell of it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, TypeVar

from adjudicator.engine.court import Halt, Hearing, Question, Refusal
from adjudicator.engine.messages import Message
from adjudicator.engine.verdicts import Status, Step
from adjudicator.kit.context import Context
from adjudicator.kit.numbers import Numbers
from adjudicator.kit.turnless.chronicle import Chronicle, Entry
from adjudicator.kit.turnless.world import Person, World
from adjudicator.reading.deeds.words import NAMES, STRANGER, Deed
from adjudicator.reading.lexicon import Sense, grammar_words
from adjudicator.reading.nicks import with_names
from adjudicator.text.phrases import Phrase

W = TypeVar("W", bound=World)
P = TypeVar("P", bound=Person)
T = TypeVar("T")
C = TypeVar("C", bound=Context[Any])

NO_CHARACTER, NO_TARGET = "sheet.no-character", "sheet.target"


class Lacking(Question):
    """The GM has not entered a value. The order is heard again after each of his rulings."""

    secret = True


class Talk(Halt):
    """Worded as an order, but there is nothing for it to change."""

    status = Status.IGNORED


@dataclass(kw_only=True)
class TurnlessContext(Context[W]):
    numbers: Numbers
    chronicle: Chronicle

    @property
    def now(self) -> datetime:
        assert self.position.clock
        return self.position.clock

    def when(self, time: datetime) -> str:
        return f"{time.astimezone(self.court.zone):%d.%m %H:%M}"

    def under(self, hearing: Hearing, kind: type[C], **more: object) -> C:
        """The same, telling its steps under that order or ruling."""
        shared = {"numbers": self.numbers, "chronicle": self.chronicle}
        return kind.of(self.court, self.position, hearing, self.cup, **shared, **more)

    def tell(self, rule: str | None, news: Phrase, *, about: str | None = None) -> None:
        """For the thread. `about` is the earlier post whose explanation it completes."""
        self._enter(rule, news, None, about)

    def whisper(
        self, readers: Iterable[str], rule: str | None, news: Phrase, *, about: str | None = None
    ) -> None:
        """For these players' notes, and the GM's sheet."""
        self._enter(rule, news, tuple(readers), about)

    def _enter(
        self, rule: str | None, news: Phrase, readers: tuple[str, ...] | None, about: str | None
    ) -> None:
        entry = Entry(self.now, rule, news, readers, self._source(), self.chronicle.bulletins)
        self.chronicle.add(self.court, entry)
        self._explain(Step(rule, news, result=readers is None and entry.post is not None), about)

    def _source(self) -> str | None:
        return None

    def _explain(self, step: Step, about: str | None) -> None:
        if about and about in self.court.verdicts:
            self.court.remark(about, step)


@dataclass(kw_only=True)
class Decree(TurnlessContext[W]):
    """An order or a ruling being heard."""

    deed: Deed = Deed("", "")  # noqa: RUF009 - it is frozen

    @property
    def secret(self) -> bool:
        return self.outcome.secret

    @property
    def label(self) -> str:
        return self.outcome.label

    def one(self, kind: str) -> str | None:
        """The order's value of that kind, if it has one."""
        values = self.deed.values(kind)
        if values[1:]:
            raise Question(None, "reading.several")
        return values[0] if values else None

    def only(self, found: Sequence[T], none: Refusal, several: Question) -> T:
        if len(found) != 1:
            raise several if found else none
        return found[0]

    def refuse_strangers(self, besides: str = "") -> None:
        """A name that the game does not know, where the order has no other or lists it too."""
        known = any(self.deed.has(kind) for kind in (*NAMES, "self"))
        for word in self.deed.each(STRANGER):
            if word.text not in besides and (not known or "and" in word.roles):
                raise Refusal(NO_TARGET, "live.unknown_name", name=word.text[:60])

    def mentioned(
        self, kind: str, names: Iterable[str], within: str | None = None
    ) -> tuple[str | None, str]:
        """The one of `names` that the order's words hold, and how they spell it."""
        known = tuple((name, Sense(kind, name)) for name in names)
        text = self.deed.words if within is None else within
        terms = with_names(known, grammar_words()).read(text)
        found = {name: text[term.start : term.end] for term in terms for name in term.values(kind)}
        if len(found) > 1:
            raise Question(None, "reading.several")
        return next(iter(found.items()), (None, ""))

    def _source(self) -> str | None:
        return None if self.secret else self.label

    def _explain(self, step: Step, about: str | None) -> None:
        self._add(step)
        if about != self.label:
            super()._explain(step._replace(result=False), about)


@dataclass(kw_only=True)
class TurnlessMove(Decree[W], Generic[W, P]):
    """A player's order being heard."""

    message: Message
    actor: P

    def refer(self, question: Question, *, apart: bool = False) -> None:
        """Ask the GM about an order that stands meanwhile; `apart` asks in secret."""
        if not (self.confirmed or self.has_leave):
            asked = self.court.open(self.message, self.deed.words, secret=True) if apart else self
            asked.halt(question.suggesting([one for one in [self.outcome.reading] if one]))

    @property
    def linked(self) -> tuple[str, ...]:
        return self.message.replies_to

    @property
    def addressee(self) -> str | None:
        """The one other player whose post this one answers."""
        authors = {self.court.verdicts[label].player for label in self.linked}
        authors -= {None, self.actor.name}
        return authors.pop() if len(authors) == 1 else None
