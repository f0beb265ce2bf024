"""The GM's next post, before any board's markup."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from adjudicator.engine.results import Fact
from adjudicator.engine.results import objections as objections_to
from adjudicator.engine.verdicts import Verdict
from adjudicator.text.phrases import Phrase, PostLink, Series, say

# The heading under which a draft tells what the GM has ruled.
RULINGS = say("off_thread.heading")


class Line(NamedTuple):
    """Bold is for headings and for rulings not yet in force: under the GM's trip it acts."""

    phrase: Phrase
    bold: bool = False
    # Left out once a post of the GM's has said it.
    once: bool = False
    # The results that it tells. If one of them changes later, the thread is owed a correction.
    facts: tuple[Fact, ...] = ()
    # Players check the game by it, so it has been said only if it was posted letter for letter.
    exact: bool = False
    # What is printed in place of `phrase`, by which the log still knows the line.
    shown: Phrase | None = None
    # The heading without which its words might be those of another turn.
    under: Phrase | None = None


@dataclass(frozen=True, slots=True)
class Section:
    """Dropped, heading and all, when no line is left."""

    heading: Phrase | None
    lines: Sequence[Line]
    # Its meaning depends on standing in one post, like a heading with its dice.
    whole: bool = False
    # It says who moves and what he owes, so it stands before corrections and notices.
    leads: bool = False
    # Once it is posted the next draft is another, so of several posts it goes in the last.
    opens_turn: bool = False
    # Under a spoiler, where the board has one.
    folded: bool = False
    # Its lines wait for a later draft if this one would be longer than `Draft.most`.
    # Those with the highest number wait first.
    may_wait: int = 0


@dataclass(frozen=True, slots=True)
class Draft:
    sections: Sequence[Section]
    # For the GM alone.
    hints: Sequence[Phrase] = ()
    # The length in characters that it should keep to.
    most: int | None = None


@dataclass(frozen=True, slots=True)
class Papers:
    """What goes with a draft but never into the thread."""

    # By player.
    notes: Mapping[str, Sequence[Phrase]] = field(default_factory=dict)
    sheet: Sequence[Phrase] = ()


def news_of(verdict: Verdict) -> list[Phrase]:
    steps = [step for outcome in verdict.outcomes for step in outcome.steps]
    return [step.phrase for step in steps if step.news and not step.warning]


def results(verdicts: Iterable[Verdict], *, once: bool) -> list[Line]:
    """A line for each post that has news."""
    lines = []
    for verdict in verdicts:
        if news := news_of(verdict):
            facts = tuple(Fact(verdict.label, phrase) for phrase in news)
            lines.append(Line(about(verdict, Series("; ", news)), once=once, facts=facts))
    return lines


def objections(verdicts: Iterable[Verdict]) -> list[Line]:
    """A line for each objection to a post, and for its edit or deletion."""
    lines = []
    for verdict in verdicts:
        for fact in objections_to(verdict):
            lines.append(Line(about(verdict, fact.phrase), once=True, facts=(fact,)))
        later = (step for step in verdict.afterwards if step.news and not verdict.by_gm)
        lines += [Line(about(verdict, step.phrase), once=True) for step in later]
    return lines


def about(verdict: Verdict, text: object) -> Phrase:
    post = PostLink(verdict.label)
    if verdict.by_gm:
        return say("draft.about_gm", post=post, text=text)
    return say("draft.about", post=post, who=verdict.author, text=text)
