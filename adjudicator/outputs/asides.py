"""What goes with a draft for the GM alone: questions and warnings."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from adjudicator.engine.record import Route
from adjudicator.engine.replay import Replay
from adjudicator.engine.results import cited
from adjudicator.engine.verdicts import Outcome, Status, Verdict
from adjudicator.outputs import strangers
from adjudicator.text.phrases import Phrase, PostLink, say


class Aside(NamedTuple):
    phrase: Phrase
    # It quotes a secret, or rests on one; and what may be said in its place.
    secret: bool = False
    stand_in: Phrase | str = ""


def questions(replay: Replay) -> list[Verdict]:
    """Those that are put to the GM one by one."""
    asking = replay.verdicts.questions()
    crowd = set(strangers.crowd(replay, asking))
    return [one for one in asking if one not in crowd]


def gathered(replay: Replay, wipe: Sequence[Verdict]) -> Iterator[Aside]:
    """`wipe` are the strangers' posts that the draft tells of in one line."""
    edited = [replay.verdicts[entry.label] for entry in replay.changed_posts() if entry.edited]
    unheard = [one for one in replay.open_verdicts() if _is_unheard(replay, one)]
    concerns = {*replay.verdicts.questions(), *edited, *unheard}
    crowd = {*wipe, *strangers.crowd(replay, concerns)}
    labels = dict.fromkeys(one.label for one in sorted(crowd, key=lambda one: one.place))
    for verdict in sorted(concerns, key=lambda one: one.place):
        if verdict.label not in labels:
            yield from _about(verdict, warn=verdict in unheard)
    if labels:
        yield Aside(strangers.told("ask", list(labels)))


def _is_unheard(replay: Replay, verdict: Verdict) -> bool:
    """A refusal that no draft and no note will tell: of the GM's latest ruling in the thread,
    or of a secret order that came with no player's trip.
    """
    refused = [one for one in verdict.outcomes if one.status is Status.REJECTED]
    if not (refused and verdict.by_gm):
        return verdict.by_stranger and any(one.secret for one in refused)
    posts = (replay.ruling_index.post(label) for label in replay.ruling_index.spoken)
    return verdict.label == next((one.label for one in posts if one.route is Route.THREAD), None)


def _about(verdict: Verdict, *, warn: bool) -> Iterator[Aside]:
    post, who = PostLink(verdict.label), verdict.author
    for outcome in verdict.outcomes:
        if outcome.open_question:
            yield from _question(verdict, outcome)
        elif warn and outcome.status is Status.REJECTED and outcome.reason:
            key = "ask.refused" if verdict.by_gm else "ask.unproven"
            text = say(key, post=post, words=outcome.words[:300], reason=outcome.reason.phrase)
            secret = outcome.secret and verdict.by_gm
            yield Aside(say("ask.warning", post=post, who=who, text=text), secret)
    for step in verdict.afterwards:
        if step.warning == "edited_post" and step.news:
            yield Aside(say("ask.warning", post=post, who=who, text=step.phrase))


def _question(verdict: Verdict, outcome: Outcome) -> Iterator[Aside]:
    """The answers offered name the one order, so that they leave the post's others alone."""
    assert outcome.reason
    link, number = PostLink(verdict.label), verdict.number_of(outcome)
    post = say("ruling.one_order", post=link, n=number) if number else link
    secret, reason = outcome.secret, cited(outcome.reason)
    hidden = say("ask.hidden", post=post, who=outcome.author)
    yield Aside(say("ask.question", post=post, who=outcome.author, reason=reason), secret, hidden)
    if outcome.words:
        yield Aside(say("ask.words", text=outcome.words[:300]), secret)
    if secret:
        for one in outcome.suggestions:
            yield Aside(say("explain.suggestion", reading=one), secret)
        yield Aside(say("ask.secret", post=post))
        return
    for at, reading in enumerate(outcome.suggestions):
        key = "ask.confirm" if not at and verdict.asks_once else "ask.other"
        yield Aside(say(key, post=post, reading=reading))
    yield Aside(say("ask.answer", post=post))
