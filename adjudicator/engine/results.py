"""Results that the thread may be told, each in a form that can be known again later."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from adjudicator.engine import stored
from adjudicator.engine.verdicts import Outcome, Status, Step, Verdict
from adjudicator.text.phrases import Phrase, say

# Begins the digest of a fact that was only ever meant to hold for a while.
PASSING = "?"
# The reason of a verdict that an old database kept as a bare status.
AS_RECORDED = "history.as_recorded"
# The value in which a refusal says what would work. It is no part of the result.
ADVICE = "advice"


class Fact(NamedTuple):
    # A post's label, or a phrase that names something else, such as a turn.
    about: str | Phrase
    phrase: Phrase
    # False for «the GM will look at it» and the like, whose end needs no correction.
    final: bool = True

    @property
    def subject(self) -> str:
        return self.about if isinstance(self.about, str) else stored.encode(self.about).decode()

    @property
    def digest(self) -> str:
        return PASSING * (not self.final) + stored.digest(stored.encode(self._result), 6)

    @property
    def _result(self) -> Phrase:
        return _unadvised(self.phrase) if self.phrase.key == "draft.rejected" else self.phrase


def _unadvised(phrase: Phrase) -> Phrase:
    values = {
        name: _unadvised(one) if isinstance(one, Phrase) else one
        for name, one in phrase.values.items()
        if name != ADVICE
    }
    return Phrase(phrase.key, values)


def digests(facts: Iterable[Fact]) -> dict[str, str]:
    """For each subject, its facts' digests in one string, which is quick to store and compare."""
    found: dict[str, set[str]] = {}
    for fact in facts:
        found.setdefault(fact.subject, set()).add(fact.digest)
    return {subject: " ".join(sorted(some)) for subject, some in found.items()}


def of_post(verdict: Verdict) -> list[Fact]:
    if not (verdict.outcomes or verdict.remarks):
        return []
    steps = [step for one in verdict.outcomes if not one.secret for step in one.steps]
    done = [step for step in steps if step.result or (step.news and not step.warning)]
    return [*(Fact(verdict.label, step.phrase) for step in done), *objections(verdict)]


def objections(verdict: Verdict) -> Iterator[Fact]:
    """Each refusal, open question, held order and warning that players should see."""
    if verdict.by_gm:
        return
    label, public = verdict.label, [one for one in verdict.outcomes if not one.secret]
    for outcome in public:
        if phrase := _objection(outcome):
            yield Fact(label, phrase, outcome.status is Status.REJECTED)
    for outcome in public:
        yield from (Fact(label, one.phrase) for one in outcome.steps if one.warning and one.news)
    yield from (Fact(label, one.phrase) for one in verdict.remarks if one.news)


def cited(step: Step) -> Phrase:
    return say("cited", text=step.phrase, rule=step.rule) if step.rule else step.phrase


def _objection(outcome: Outcome) -> Phrase | None:
    reason = outcome.reason
    if not reason or outcome.moot or outcome.status is Status.IGNORED:
        return None
    if reason.phrase.key == AS_RECORDED:
        return None
    if outcome.status is Status.QUESTION:
        # Its reason is written for the GM.
        return say("draft.question")
    told = cited(reason) if outcome.status is Status.REJECTED else reason.phrase
    return say(f"draft.{outcome.status}", reason=told)
