"""Rulings that the thread has not seen, told by what they did."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from adjudicator.engine.drafts import Line
from adjudicator.engine.history import ListedRuling
from adjudicator.engine.record import LoggedPost, Route, post_number
from adjudicator.engine.replay import Replay
from adjudicator.engine.results import Fact
from adjudicator.engine.statements import abridged
from adjudicator.engine.verdicts import Outcome, Status
from adjudicator.outputs.corrections import with_links
from adjudicator.outputs.told import Told
from adjudicator.text.phrases import PostLink, Series, say

# A setting's name as the config spells it, or an amount such as `3f`.
_PARAMETER = re.compile(
    r"(?<=[ :])[a-z][a-z0-9]*(?:(?:[._][a-z0-9]+)+\s*[-+*=×−]|\s*[*=×])"
    r"|(?<=[ :=])[-+−]?[0-9]+[fwtbHCG]\b"
)
# These only settle what a post meant. The thread is told what the post then did, and any reason.
_READINGS = ("ruling.read", "ruling.confirm")
_SELF_EVIDENT = ("ruling.allow", "ruling.void", "ruling.edit", "ruling.word")


def withdrawn(replay: Replay) -> Iterator[Line]:
    """How each withdrawn ruling was told, if it was made off the thread."""
    for ruling in replay.rulings:
        if ruling.outcome is None and replay.ruling_index.post(ruling.label).route is Route.RULING:
            yield _lines(replay, ruling)[0]


def untold(replay: Replay, told: Told, drafted: Collection[tuple[str, str]]) -> Iterator[Line]:
    """Plain, as they are in force. `drafted` are the subjects and digests of the facts that the
    game's own lines tell.
    """
    for ruling in replay.rulings:
        off_thread = replay.ruling_index.post(ruling.label).route is Route.RULING
        if not off_thread and ruling.outcome is not None:
            continue
        given, taken_back = _lines(replay, ruling)
        if ruling.outcome is None:
            # A secret ruling was never told, so neither is its withdrawal.
            if not off_thread or told.has(given):
                yield taken_back
        elif not told.has(given):
            outcome = replay.outcome_of(ruling)
            if outcome and outcome.status is Status.ACCEPTED and not outcome.secret:
                yield from _by_effect(given, outcome, told, drafted)


def _by_effect(
    given: Line, outcome: Outcome, told: Told, drafted: Collection[tuple[str, str]]
) -> Iterator[Line]:
    steps, why = (
        {step.phrase.key: step.phrase for step in outcome.steps},
        given.phrase.values["why"],
    )
    if "ruling.dismiss" in steps or (steps.keys() & _READINGS and not why):
        return
    news = [
        Fact(outcome.label, one.phrase) for one in outcome.steps if one.news and not one.warning
    ]
    fresh = tuple(
        fact
        for fact in news
        if (fact.subject, fact.digest) not in drafted
        and not told.has(Line(fact.phrase, facts=(fact,)))
    )
    if news and not (fresh or why):
        return
    effects = [one.phrase for one in news] or [
        steps[key] for key in (*_READINGS, *_SELF_EVIDENT) if key in steps
    ]
    text: object = (
        Series("; ", effects) if effects else say("quoted", text=given.phrase.values["words"])
    )
    if news or not effects:
        # The post tells two like rulings apart.
        text = say("off_thread.dated", text=text, post=given.phrase.values["post"])
    key = "off_thread.effect_reasoned" if why else "off_thread.effect"
    yield given._replace(shown=say(key, text=text, why=why))


def _lines(replay: Replay, ruling: ListedRuling) -> tuple[Line, Line]:
    """The lines that tell of it and of its withdrawal."""
    entries, place = replay.ruling_index.entries, replay.ruling_index.places[ruling.label]
    earlier = (entries[at] for at in range(place, -1, -1))
    in_thread = (
        one for one in earlier if isinstance(one, LoggedPost) and one.route is Route.THREAD
    )
    post = next((post_number(one.label) for one in in_thread), "")
    values = {
        "post": PostLink(post),
        "words": with_links(abridged(ruling.words)),
        "ruling": ruling.label,
    }
    # One reason serves all the rulings that were made together.
    touches_secret = any(one.secret for one in replay.verdicts[ruling.label].outcomes)
    why = "" if touches_secret else replay.ruling_index.post(ruling.label).why
    if _PARAMETER.search(ruling.words):
        # The game's own news tells the new value in words.
        values["words"] = _PARAMETER.split(ruling.words)[0] + "…"
    given = say("off_thread.reasoned" if why else "off_thread.ruling", why=why, **values)
    return Line(given, once=True), Line(say("off_thread.withdrawn", **values), once=True)
