"""Why a ruling made off the thread is not worth recording."""

from __future__ import annotations

from collections.abc import Iterator

from adjudicator.engine import advice
from adjudicator.engine.replay import Replay
from adjudicator.engine.results import cited
from adjudicator.engine.statements import Statement
from adjudicator.engine.verdicts import Outcome, Status
from adjudicator.outputs.effects import Effects, fate_of
from adjudicator.reading.tokens import spelling
from adjudicator.text.phrases import Phrase, PostLink, Series, say


def faults(before: Replay, after: Replay, label: str, effects: Effects) -> Iterator[Phrase]:
    """`after` has the ruling, as the entry `label`."""
    for outcome in after.verdicts[label].outcomes:
        if outcome.reason and outcome.status in (Status.QUESTION, Status.REJECTED):
            yield cited(outcome.reason)
    ruling_index, spoken = after.ruling_index, after.ruling_index.spoken[label]
    entry = ruling_index.post(label)
    aimed = [(one, post) for one in spoken for post in ruling_index.targets(one, entry) or ()]
    for statement, post in aimed:
        if statement.kind == "read" and post in before.verdicts:
            yield from _unread(before, after, statement, post)
    # A small game's own ruling may do no more than announce something.
    reveals = any(one.kind == "reveal" for one in spoken)
    if effects or reveals or not (after.rulebook.closes_turns or all(one.kind for one in spoken)):
        return
    for statement, post in aimed:
        if not statement.ranges:
            voided = after.messages[post].ruled.voided and before.messages[post].ruled.voided
            way = advice.instead(statement.kind, before.verdicts[post], voided=voided)
            yield say("effect.none_but", advice=way)
    yield say("effect.none")


def _unread(before: Replay, after: Replay, statement: Statement, post: str) -> Iterator[Phrase]:
    def is_its(outcome: Outcome) -> bool:
        words, reading = spelling(outcome.words), spelling(statement.rest)
        return bool(words) and (words in reading or reading in words)

    link, outcomes = PostLink(post), after.verdicts[post].outcomes
    known = set(map(fate_of, before.verdicts[post].outcomes))
    made = [one for one in outcomes if is_its(one) or fate_of(one) not in known]
    if not made and not before.verdicts[post].by_stranger:
        yield say("effect.no_order", words=statement.rest, post=link)
    for one in made:
        if one.open_question and one.reason and _is_about_wording(one.reason.phrase):
            ways = [say("effect.reading", post=link, reading=way) for way in one.suggestions[:3]]
            way = Series(say("or"), ways or [say("effect.reading", post=link, reading="…")])
            yield say("effect.unread", words=statement.rest, reason=one.reason.phrase, way=way)


def _is_about_wording(reason: Phrase) -> bool:
    return reason.key == "text" or reason.key.startswith(("reading.", "ruling."))
