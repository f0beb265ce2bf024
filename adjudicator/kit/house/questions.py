"""What a rule asks the GM, and its failures. Each is a question on the post that set it off."""

from __future__ import annotations

from typing import Any

from adjudicator.engine.court import Question, Refusal
from adjudicator.engine.messages import Message
from adjudicator.engine.verdicts import Status
from adjudicator.kit.house import events, faults
from adjudicator.kit.house.state import Waiting
from adjudicator.kit.house.world import World
from adjudicator.text.phrases import Phrase, say

KEYS = ("house.asked", "house.stopped")


def _open(world: World[Any], number: int) -> Waiting | None:
    return next((one for one in world.house.waiting if number and one.number == number), None)


def _question(world: World[Any], one: Waiting) -> Question:
    key = KEYS[one.failed]
    return Question(world.cited(one.rule), key, n=one.number, rule=one.rule, text=one.text)


def is_secret(world: World[Any], number: int) -> bool:
    return bool((one := _open(world, number)) and one.secret)


def put(world: World[Any], message: Message) -> None:
    """After a post. «Подтверждаю» of it is a yes, and striking the question out is a no."""
    house, context = world.house, world.context
    for _ in range(faults.MOST_CHAINED if house.rules else 0):
        events.catch_up(world)
        if not house.unposted:
            return
        one = _open(world, house.unposted[0])
        context.set(house, unposted=house.unposted[1:])
        if not one:
            continue
        said, ruled = one.text[:120], message.ruled
        if ruled.confirms(said) or ruled.amends(said, secret=one.secret):
            events.resume(world, one, yes=ruled.confirms(said))
        else:
            hearing = context.court.open(message, said, secret=one.secret)
            hearing.halt(_question(world, one))


def answer(world: World[Any], number: int, *, yes: bool) -> None:
    context = world.context
    if not (one := _open(world, number)):
        known = [one.number for one in world.house.waiting if one.number] or say("none")
        raise Refusal(None, "house.no.question", n=number, known=known)
    for verdict in context.court.verdicts.questions():
        for outcome in verdict.outcomes:
            asked = outcome.reason.phrase if outcome.reason else None
            if asked and asked.key in KEYS and asked.values["n"] == number:
                context.set(outcome, status=Status.ACCEPTED, reason=None)
    context.note(world.cited(one.rule), "house.answered", n=number)
    events.resume(world, one, yes=yes)


def hints(world: World[Any]) -> list[Phrase]:
    """Those that no post carries: they came with the start position, or a close will raise them."""
    if not (asked := [one for one in world.house.waiting if one.number]):
        return []
    outcomes = (one for v in world.context.court.verdicts.questions() for one in v.outcomes)
    reasons = (one.reason.phrase for one in outcomes if one.open_question and one.reason)
    posted = {one.values["n"] for one in reasons if one.key in KEYS}
    unposted = [one for one in asked if one.number not in posted]
    return [
        say("house.coming" if one.number in world.house.unposted else "house.hint", text=told)
        for one in unposted
        if (told := _question(world, one).phrase)
    ]
