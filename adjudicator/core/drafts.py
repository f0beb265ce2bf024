"""The GM's next post, before any board's markup."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from adjudicator.core.phrases import Phrase, PostLink, Series, say
from adjudicator.core.verdicts import Outcome, Status, Step, Verdict


class Line(NamedTuple):
    """Bold is for headings and for rulings not yet in force: under the GM's trip it acts."""

    phrase: Phrase
    bold: bool = False
    # Left out once a post of the GM's has said it.
    once: bool = False


@dataclass(frozen=True, slots=True)
class Section:
    """Dropped, heading and all, when no line is left."""

    heading: Phrase | None
    lines: Sequence[Line]
    # Its meaning depends on standing in one post, like a heading with its dice.
    whole: bool = False


@dataclass(frozen=True, slots=True)
class Draft:
    sections: Sequence[Section]
    # For the GM alone.
    hints: Sequence[Phrase] = ()


@dataclass(frozen=True, slots=True)
class Papers:
    """What goes with a draft but never into the thread."""

    # By player.
    notes: Mapping[str, Sequence[Phrase]] = field(default_factory=dict)
    sheet: Sequence[Phrase] = ()


def results(verdicts: Iterable[Verdict], *, once: bool) -> list[Line]:
    """A line for each post that has news."""
    lines = []
    for verdict in verdicts:
        steps = [step for outcome in verdict.outcomes for step in outcome.steps]
        if news := [step.phrase for step in steps if step.news and not step.warning]:
            lines.append(_about(verdict, Series("; ", news), once=once))
    return lines


def objections(verdicts: Iterable[Verdict]) -> list[Line]:
    """A line for each refusal, open question, held order and warning that players should see."""
    lines = []
    for verdict in verdicts:
        if not verdict.by_gm:
            told = [_objection(outcome) for outcome in verdict.outcomes]
            told += [s.phrase for o in verdict.outcomes for s in o.steps if s.warning and s.news]
            told += [step.phrase for step in verdict.remarks if step.news]
            lines += [_about(verdict, phrase, once=True) for phrase in told if phrase]
    return lines


def cited(step: Step) -> Phrase:
    return say("cited", text=step.phrase, rule=step.rule) if step.rule else step.phrase


def _objection(outcome: Outcome) -> Phrase | None:
    if not outcome.reason or outcome.moot or outcome.status is Status.IGNORED:
        return None
    reason = cited(outcome.reason) if outcome.status is Status.REJECTED else outcome.reason.phrase
    return say(f"draft.{outcome.status}", reason=reason)


def _about(verdict: Verdict, text: object, *, once: bool) -> Line:
    post = PostLink(verdict.label)
    if verdict.by_gm:
        return Line(say("draft.about_gm", post=post, text=text), once=once)
    return Line(say("draft.about", post=post, who=verdict.author, text=text), once=once)
