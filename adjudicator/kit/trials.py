"""Hearing some words on trial: all that they do is noted, and then taken back."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from adjudicator.engine.court import Court
from adjudicator.engine.messages import Message
from adjudicator.engine.readings import Readings
from adjudicator.engine.ruling_index import NO_RULINGS
from adjudicator.engine.verdicts import Outcome, Status
from adjudicator.reading.model.background import Background
from adjudicator.reading.model.ranking import Result
from adjudicator.text.phrases import Phrase, Series

# Case, quotes and full stops in a name or a text make no difference.
_PUNCTUATION = re.compile(r"(?![+*-]\d)[\W_]")


class Trials:
    """Of one post, in the position as it is now."""

    def __init__(
        self, court: Court, hear: Callable[[Message], None], background: Background
    ) -> None:
        self._court, self._hear, self._background = court, hear, background
        self._before = background.state()

    def result(self, message: Message, *, secret: bool) -> Result:
        """The GM's rulings on the post are left aside: they answer its reading, and make none."""
        court = self._court
        kept = court.readings, court.closing, court.awaits_gm
        court.readings = Readings()
        try:
            with court.journal.undone():
                self._hear(replace(message, ruled=NO_RULINGS))
                verdict = court.verdicts[message.label]
                outcomes = verdict.outcomes
                result = self._result([one for one in outcomes if one.secret or not secret])
                if self._background.discreet and not secret and any(o.secret for o in outcomes):
                    return result._replace(status=Status.ACCEPTED.value, signs=())
                warnings = tuple(step.warning for step in verdict.remarks if step.warning)
                return result._replace(warnings=warnings)
        finally:
            court.readings, court.closing, court.awaits_gm = kept

    def _result(self, outcomes: list[Outcome]) -> Result:
        status = next((s for s in Status if any(o.status is s for o in outcomes)), Status.IGNORED)
        reasons = [one.reason for one in outcomes if one.reason]
        signs = [key for reason in reasons for key in _keys(reason.phrase)]
        readings = tuple(one.reading for one in outcomes if one.reading)
        changes = list(_changes(self._before, self._background.state()))
        undecided = readings if status in (Status.QUESTION, Status.PENDING) else ()
        gist = repr([status.value, changes, sorted(set(signs)), undecided]).casefold()
        suggested = [one for outcome in outcomes for one in outcome.suggestions[:1]]
        counts = dict(self._background.counts())
        told = readings or tuple(suggested)
        offers = tuple(one for outcome in outcomes for one in outcome.suggestions)
        gist = _PUNCTUATION.sub("", gist)
        return Result(gist, status.value, tuple(signs), told, counts, offers=offers)


def _keys(phrase: Phrase) -> Iterator[str]:
    """A reader's question is a series of its doubts."""
    inner = phrase.values.get("text")
    doubts = inner.items if isinstance(inner, Series) else [phrase]
    return (one.key for one in doubts if isinstance(one, Phrase))


def _changes(before: object, after: object) -> Iterator[object]:
    if isinstance(before, dict) and isinstance(after, dict):
        for key in sorted({*before, *after}, key=str):
            if before.get(key) != after.get(key):
                yield key, list(_changes(before.get(key), after.get(key)))
    elif before != after:
        yield after
