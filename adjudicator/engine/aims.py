"""What a ruling was aimed at: the orders of its post as the GM was shown them.

An aim is taken when replay first reaches the ruling, and is logged. So a ruling goes on meaning
that refusal or that order, whatever is ruled later.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from msgspec import Struct, structs

from adjudicator.engine import stored
from adjudicator.engine.messages import (
    ANY_QUESTION,
    Amendment,
    Forgiven,
    Message,
    PostRulings,
    squeezed,
)
from adjudicator.engine.record import Json
from adjudicator.engine.statements import Statement
from adjudicator.engine.verdicts import Outcome, Status, Verdict

# The question on an order that was posted before the GM's skip, and fetched after it.
BEFORE_SKIP = "post.before_skip"


class Aim(Struct, frozen=True, omit_defaults=True):
    orders: tuple[Amendment, ...] = ()
    # They are all that the post holds.
    whole: bool = False
    forgiven: tuple[Forgiven, ...] = ()
    # The skip that gives way to the post: the label of its ruling, and its player.
    skip: tuple[str, str] | None = None


def is_needed(statement: Statement) -> bool:
    return statement.free and bool(statement.order or statement.kind in ("allow", "dismiss"))


def acts(statement: Statement, aim: Aim | None) -> bool:
    """Not before its aim is taken, nor if that has found nothing."""
    return not is_needed(statement) or aim not in (None, Aim())


def take(statement: Statement, verdict: Verdict, message: Message, *, dice_count: bool) -> Aim:
    """With `dice_count`, the post's dice stand even if its words do not."""
    outcomes = verdict.outcomes
    if statement.ranges:
        return Aim(whole=verdict.by_stranger and bool(outcomes))
    if statement.order:
        chosen = outcomes[statement.order - 1 : statement.order]
        if not chosen:
            return Aim()
    else:
        chosen = _dismissed(outcomes, message) if statement.kind == "dismiss" else outcomes
    orders = tuple(_named(one, outcomes, message) for one in chosen)
    whole = {one.words for one in chosen} == {one.words for one in outcomes}
    whole = whole and (len(chosen) == len(outcomes) or not message.has_secret)
    if statement.kind in ("void", "dismiss", "read"):
        keeps_dice = dice_count and message.rolls and message.words and statement.kind == "dismiss"
        return Aim(orders, whole and not keeps_dice)
    for step in (one.reason for one in chosen):
        if step and step.phrase.key == BEFORE_SKIP:
            return Aim(skip=(str(step.phrase.values["ruling"]), str(step.phrase.values["who"])))
    if statement.kind == "confirm":
        others = [one for one in outcomes if one.open_question and one not in chosen]
        return Aim(orders, not others)
    if message.claims and not message.player:
        # The GM vouches for the author. He has not been shown how that player's words read.
        chosen = tuple(one for one in chosen if not one.open_question)
    forgiven = (one for order in chosen for one in _objections(order, alone=len(outcomes) == 1))
    return Aim(orders, not statement.order, tuple(forgiven))


def _dismissed(outcomes: Sequence[Outcome], message: Message) -> tuple[Outcome, ...]:
    """The questions, else the reading. The open ones go first, and bare dice last."""
    dice = {roll.dice for roll in message.rolls}
    asked = [one for one in outcomes if one.open_question]
    found = asked or [one for one in outcomes if one.words not in dice] or outcomes
    return tuple([one for one in found if not _is_secret(one, message)] or found)


def _is_secret(outcome: Outcome, message: Message) -> bool:
    """Whether it came by a secret route. An open order may only rest on a secret."""
    if not (outcome.secret and message.has_secret):
        return False
    hidden = any(outcome.words in squeezed(text) for text in message.secret_texts)
    return hidden or not outcome.words or outcome.words not in squeezed(message.words)


def _named(outcome: Outcome, outcomes: Sequence[Outcome], message: Message) -> Amendment:
    alike = [one for one in outcomes if (one.words, one.secret) == (outcome.words, outcome.secret)]
    secret = _is_secret(outcome, message)
    texts = message.secret_texts if secret else [message.words]
    whole = len(alike) == 1 and outcome.words in map(squeezed, texts)
    return Amendment(outcome.words, secret, alike.index(outcome), whole)


def _objections(outcome: Outcome, *, alone: bool) -> Iterator[Forgiven]:
    if outcome.reason and outcome.status is Status.REJECTED:
        yield Forgiven(outcome.reason.phrase.key, "" if alone else outcome.words)
    elif outcome.reason and outcome.status is Status.QUESTION:
        # A question may show a refusal too, as «in this reading it cannot be done: …» does.
        keys = _keys(stored.as_json(outcome.reason.phrase))
        yield from map(Forgiven, (ANY_QUESTION, *keys))


def _keys(phrase: Json) -> Iterator[str]:
    if isinstance(phrase, dict) and phrase.get("is") == "phrase":
        yield phrase["key"]
        yield from (key for value in phrase["values"].values() for key in _keys(value))


def applied(
    ruled: PostRulings, statement: Statement, aim: Aim | None, label: str, edit: int
) -> PostRulings:
    """A later ruling on a post wins over an earlier one. `aim` is None until it is taken."""
    kind, given_in = statement.kind, (*ruled.given_in, label)
    if not acts(statement, aim):
        # So that the GM's leave finds the refusal that a voided post had.
        revives = kind == "allow" and ruled.voided and not statement.order
        return replace(ruled, voided=False, dismissed=False) if revives else ruled
    ruled = replace(ruled, voided=False, dismissed=False, given_in=given_in)
    if aim and aim.skip:
        return ruled
    if aim and not aim.whole and kind != "allow":
        if kind == "confirm":
            return replace(ruled, vouched=(*ruled.vouched, *(one.words for one in aim.orders)))
        reading = statement.rest if kind == "read" else ""
        # The last first, so that taking one away leaves the others' numbers as they were.
        amended = (structs.replace(one, reading=reading) for one in reversed(aim.orders))
        return replace(ruled, amendments=(*ruled.amendments, *amended))
    # Leave was given to an order, and does not pass to the one that takes its place.
    anew = replace(ruled, allowed=False, forgiven=None) if statement.free else ruled
    match kind:
        case "void" | "dismiss":
            return replace(ruled, voided=True, dismissed=kind == "dismiss")
        case "allow":
            return _allowed(ruled, aim)
        case "confirm":
            return replace(ruled, confirmed=True)
        case "read":
            kept = tuple(one for one in ruled.amendments if one.secret or not one.reading)
            return replace(anew, reading=statement.rest, amendments=kept)
        case "edit":
            return replace(anew, edit=edit)
    return replace(anew, authors=(*ruled.authors, statement.rest))


def _allowed(ruled: PostRulings, aim: Aim | None) -> PostRulings:
    if aim is None or (ruled.allowed and ruled.forgiven is None):
        return replace(ruled, allowed=True, named=True, forgiven=None)
    forgiven = (*(ruled.forgiven or ()), *aim.forgiven)
    return replace(ruled, allowed=Forgiven(ANY_QUESTION) in forgiven, named=True, forgiven=forgiven)
