"""What each part of the page shows, with the secrets set apart."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from adjudicator.core.game import Game
from adjudicator.core.phrases import Phrase, say
from adjudicator.core.record import LoggedPost, Route
from adjudicator.core.verdicts import Outcome, Verdict
from adjudicator.desk import wording
from adjudicator.desk.sitting import Sitting
from adjudicator.outputs import explain, report
from adjudicator.outputs.report import Finding


class Standings(NamedTuple):
    public: list[Phrase]
    secret: list[Phrase]


class Answer(NamedTuple):
    reading: Phrase
    ruling: str


class Ruling(NamedTuple):
    label: str
    words: str
    # None once withdrawn.
    outcome: Outcome | None


class Listed(NamedTuple):
    number: int
    ruling: Ruling
    entry: LoggedPost
    secret: bool


def standings(game: Game) -> Standings:
    """The GM's lines. Those that the public recap would not tell the thread are secret."""
    words = game.catalogue().text
    told = {words(line.phrase) for section in game.recap() for line in section.lines}
    lines = game.standings()
    return Standings(
        [line for line in lines if words(line) in told],
        [line for line in lines if words(line) not in told],
    )


def standings_after(sitting: Sitting, closings: int) -> Standings:
    """As they stood just after the post that closed the game's Nth turn."""
    return standings(sitting.replay.game_after(sitting.closed_turns[closings - 1]))


def ruling(sitting: Sitting, kind: str, label: str = "") -> str:
    """A ruling's words, or their beginning, in the language that the draft will repeat them in."""
    entry = sitting.entries.get(label)
    # A bare number would mean the last thread's post, if that thread has one too.
    named = f"{entry.thread}/{entry.post.id}" if entry and entry.route is Route.THREAD else label
    catalogue = wording.catalogue(sitting.replay.catalogue, sitting.config.language)
    return catalogue.text(say(f"desk.ruling.{kind}", post=f">>{named}"))


def answers(sitting: Sitting, question: Outcome) -> Iterator[Answer]:
    for at, reading in enumerate(question.suggestions):
        if at:
            read = ruling(sitting, "read", question.label)
            yield Answer(reading, read + sitting.replay.catalogue.text(reading))
        else:
            yield Answer(reading, ruling(sitting, "confirm", question.label))


def holds_secret(sitting: Sitting, verdict: Verdict) -> bool:
    if sitting.replay.messages[verdict.label].has_secret:
        return True
    if sitting.entries[verdict.label].route is Route.RULING and not verdict.outcomes:
        # Withdrawn, it was never judged, and so never found to be public.
        return sitting.keeps_secrets
    return any(outcome.secret for outcome in verdict.outcomes)


def asks_in_secret(verdict: Verdict) -> bool:
    return any(outcome.open_question and outcome.secret for outcome in verdict.outcomes)


def rulings(sitting: Sitting) -> list[Listed]:
    """Latest first, numbered as by `rule --list`."""
    listed = []
    for number, given in enumerate(sitting.replay.rulings, 1):
        entry, verdict = sitting.entries[given.label], sitting.replay.verdicts[given.label]
        secret = entry.route is not Route.THREAD and holds_secret(sitting, verdict)
        ruling = Ruling(given.label, given.words, sitting.replay.outcome_of(given))
        listed.append(Listed(number, ruling, entry, secret))
    return listed[::-1]


def explanation(sitting: Sitting, label: str, language: str) -> list[str]:
    replay = copy(sitting.replay)
    replay.record = replace(replay.record, language=language)
    return explain.explain(replay, label)


def note(sitting: Sitting, lines: Sequence[Phrase]) -> str:
    """For a player, and so in the game's language, not the desk's."""
    return "\n".join(map(sitting.replay.catalogue.text, lines))


def secret_findings(sitting: Sitting) -> list[Finding]:
    public = {(one.post, one.message) for one in sitting.findings}
    found = report.findings(sitting.replay, private=True)
    return [one for one in found if (one.post, one.message) not in public]
