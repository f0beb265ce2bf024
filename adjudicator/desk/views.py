"""What each part of the page shows, with the secrets set apart."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from markupsafe import Markup

from adjudicator.app import owed
from adjudicator.desk import wording
from adjudicator.desk.snapshot import Snapshot
from adjudicator.engine.game import Game
from adjudicator.engine.messages import squeezed
from adjudicator.engine.record import LoggedPost, Route
from adjudicator.engine.verdicts import Outcome, Verdict
from adjudicator.outputs import explain, report
from adjudicator.outputs.report import Finding
from adjudicator.text.phrases import Phrase, say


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
    if game.played_in_the_open:
        return Standings(list(game.standings()), [])
    words = game.catalogue().text
    told = {words(line.phrase) for section in game.recap() for line in section.lines}
    lines = game.standings()
    return Standings(
        [line for line in lines if words(line) in told],
        [line for line in lines if words(line) not in told],
    )


def standings_after(snapshot: Snapshot, closings: int) -> Standings:
    """As they stood just after the post that closed the game's Nth turn."""
    return standings(snapshot.replay.game_after(snapshot.closed_turns[closings - 1]))


def notes(snapshot: Snapshot) -> list[owed.Note]:
    return owed.notes(snapshot.replay)


class Stretch(NamedTuple):
    labels: list[str]
    end: int
    total: int


def posts(snapshot: Snapshot, skipped: int, oldest: str = "") -> Stretch:
    """Latest first. The stretch reaches to `oldest`, so that no opened post falls out of it."""
    labels = list(snapshot.replay.ruling_index.places)[::-1]
    end = skipped + (100 if skipped else 30)
    end = max(end, labels.index(oldest) + 1) if oldest in labels else end
    return Stretch(labels[skipped:end], end, len(labels))


def ruling(snapshot: Snapshot, kind: str, label: str = "", order: int = 0) -> str:
    """A ruling's words, or their beginning, in the language that the draft will repeat them in."""
    entry = snapshot.entries.get(label)
    # A bare number would mean the last thread's post, if that thread has one too.
    named = f"{entry.thread}/{entry.post.id}" if entry and entry.route is Route.THREAD else label
    catalogue = wording.catalogue(snapshot.replay.catalogue, snapshot.config.language)
    post = say("ruling.one_order", post=f">>{named}", n=order) if order else f">>{named}"
    return catalogue.text(say(f"desk.ruling.{kind}", post=post))


def answers(snapshot: Snapshot, question: Outcome) -> Iterator[Answer]:
    verdict = snapshot.replay.verdicts[question.label]
    for at, reading in enumerate(question.suggestions):
        if at or not verdict.asks_once:
            read = ruling(snapshot, "read", question.label, verdict.number_of(question))
            yield Answer(reading, read + squeezed(snapshot.replay.catalogue.text(reading)))
        else:
            yield Answer(reading, ruling(snapshot, "confirm", question.label))


def holds_secret(snapshot: Snapshot, verdict: Verdict) -> bool:
    if snapshot.replay.messages[verdict.label].has_secret:
        return True
    if snapshot.entries[verdict.label].route is Route.RULING and not verdict.outcomes:
        # Withdrawn, it was never judged, and so never found to be public.
        return snapshot.keeps_secrets
    return any(outcome.secret for outcome in verdict.outcomes)


def unowned(snapshot: Snapshot) -> list[Verdict]:
    return [one for one in snapshot.unowned if one not in snapshot.questions]


def asks_in_secret(verdict: Verdict) -> bool:
    return any(outcome.open_question and outcome.secret for outcome in verdict.outcomes)


def rulings(snapshot: Snapshot, skipped: int, end: int) -> list[Listed]:
    """A stretch of them, latest first, numbered as by `rule --list`."""
    listed = []
    for number, given in list(enumerate(snapshot.replay.rulings, 1))[::-1][skipped:end]:
        entry, verdict = snapshot.entries[given.label], snapshot.replay.verdicts[given.label]
        secret = entry.route is not Route.THREAD and holds_secret(snapshot, verdict)
        ruling = Ruling(given.label, given.words, snapshot.replay.outcome_of(given))
        listed.append(Listed(number, ruling, entry, secret))
    return listed


def latest_rulings(snapshot: Snapshot) -> list[Listed]:
    """Those of the last entry that was made off the thread, latest first."""
    given = snapshot.replay.rulings[::-1]
    label = next(one.label for one in given if snapshot.entries[one.label].route is Route.RULING)
    places = [at for at, one in enumerate(given) if one.label == label]
    return rulings(snapshot, places[0], places[-1] + 1)


@lru_cache(maxsize=4)
def turn_options(numbers: tuple[int, ...], caption: str) -> Markup:
    """The closed turns, latest first. `caption` has # for a turn's number."""
    option = Markup('<option data-key="{0}" value="/turn/{0}">{1}</option>')
    options = [
        option.format(at, caption.replace("#", str(number))) for at, number in enumerate(numbers, 1)
    ]
    return Markup("\n").join(reversed(options))


_PRIVATE = attrgetter("post.private")


def has_secrets(snapshot: Snapshot) -> bool:
    return snapshot.keeps_secrets or bool(snapshot.replay.ruling_index.posts_where(_PRIVATE))


def explanation(snapshot: Snapshot, label: str, language: str) -> list[str]:
    replay = copy(snapshot.replay)
    replay.record = replace(replay.record, language=language)
    return explain.explain(replay, label)


def secret_findings(snapshot: Snapshot) -> list[Finding]:
    public = {(one.post, one.message) for one in snapshot.findings}
    found = report.findings(snapshot.replay, private=True)
    return [one for one in found if (one.post, one.message) not in public]
