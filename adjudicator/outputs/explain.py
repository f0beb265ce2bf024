"""Why a post was judged as it was: the words read, each rule, the arithmetic."""

from __future__ import annotations

from collections.abc import Iterator

from adjudicator.engine.messages import Message, squeezed
from adjudicator.engine.replay import Replay
from adjudicator.engine.verdicts import Step, Verdict
from adjudicator.errors import CannotRunError
from adjudicator.text.phrases import Phrase, Series, say


def explain(replay: Replay, post: str) -> list[str]:
    label = post.removeprefix(">>")
    if label not in replay.verdicts:
        known = list(replay.verdicts)
        raise CannotRunError(
            f"There is no post {post} in this game. Its posts run from {known[0]} to {known[-1]}; "
            "`adjudicator state` lists them."
        )
    lines = _lines(replay.messages[label], replay.verdicts[label])
    return [replay.catalogue.text(line) for line in lines]


def _lines(message: Message, verdict: Verdict) -> Iterator[Phrase]:
    post = message.post
    when = post.time.strftime("%d.%m.%Y %H:%M")
    yield say(
        "explain.post",
        label=verdict.label,
        who=verdict.author,
        trip=post.trip or say("none"),
        time=when,
    )
    words = squeezed(message.words)
    yield say("explain.words", text=words) if words else say("explain.no_words")
    if post.private:
        yield say("explain.private", text=squeezed(post.private))
    for who, turn, text, _ in filter(None, message.letters):
        yield say("explain.sealed", who=who[:60], turn=turn, text=squeezed(text))
    if post.rolls:
        rolls = [
            say("explain.roll", dice=roll.dice, faces=Series(" ", roll.faces or [roll.total]))
            for roll in post.rolls
        ]
        yield say("explain.rolls", rolls=Series("; ", rolls))
    for number, outcome in enumerate(verdict.outcomes, 1):
        yield say("text", text="")
        status = say(f"status.{outcome.status}")
        order = say("explain.order", words=outcome.words or "…", status=status)
        yield say("explain.numbered", n=number, text=order) if verdict.outcomes[1:] else order
        if outcome.reading:
            yield say("explain.reading", reading=outcome.reading)
        yield from (_step(step) for step in (*outcome.steps, outcome.reason) if step)
        yield from (say("explain.suggestion", reading=one) for one in outcome.suggestions)
    yield say("text", text="")
    if remarks := (*verdict.remarks, *verdict.afterwards):
        yield say("explain.remarks")
        yield from map(_step, remarks)
    yield say("explain.status", status=say(f"status.{verdict.status}"))


def _step(step: Step) -> Phrase:
    if not step.rule:
        return say("explain.plain_step", text=step.phrase)
    return say("explain.step", rule=[step.rule, *step.also], text=step.phrase)
