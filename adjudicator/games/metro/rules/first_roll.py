"""The first roll stands: a faction cannot leave it in a question and try again."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from adjudicator.engine.court import Wait
from adjudicator.engine.verdicts import Status, Step
from adjudicator.games.metro.state.context import (
    BATTLE,
    GAME_DICE,
    TYPES,
    MetroContext,
    MetroMove,
    ShortOfDice,
)
from adjudicator.games.metro.state.position import Doubted, Faction
from adjudicator.kit import dice
from adjudicator.text.phrases import PostLink, say
from parsers.post import Roll


def note_question(
    context: MetroContext, faction: Faction, label: str, rolls: Sequence[Roll]
) -> None:
    position, fight = context.position, context.position.dialogue
    if (earlier := position.doubted.get(faction.name)) and earlier.rolled:
        return
    is_defence = bool(fight and fight.defender is faction) and dice.has_any(rolls, (BATTLE, TYPES))
    doubted = Doubted(label, dice.has_any(rolls, GAME_DICE), is_defence)
    context.put(position, "doubted", faction.name, doubted)


def note_skip(context: MetroContext, faction: Faction) -> None:
    """A skipped defence is settled, so the question about it holds nothing more."""
    forget_unrolled(context, faction)
    if (doubted := context.position.doubted.get(faction.name)) and doubted.is_defence:
        context.put(context.position, "doubted", faction.name, None)


def forget_unrolled(context: MetroContext, faction: Faction) -> None:
    """Bare dice can no longer be for an earlier order that had none."""
    position, name = context.position, faction.name
    if name in position.unrolled:
        context.put(position, "unrolled", name, None)
    if name in position.doubted and not position.doubted[name].rolled:
        context.put(position, "doubted", name, None)


@contextmanager
def guard(move: MetroMove, *, is_action: bool) -> Iterator[None]:
    """Round a legal order. If it could replace one that was rolled for and is still a question,
    it waits: an action, an order with dice, or an answer to an attack.
    """
    position, places = move.position, move.court.verdicts.places
    doubted = position.doubted.get(move.faction.name)
    if not (doubted and doubted.rolled and places[doubted.label] < places[move.outcome.label]):
        yield
        return
    wait = Wait("order.one-action", "wait.question", post=PostLink(doubted.label))
    rolls, fight = move.cup.rolls, position.dialogue
    try:
        yield
    except ShortOfDice:
        raise wait from None
    answered = fight and fight.defender is move.faction and position.dialogue is not fight
    if is_action or answered or move.cup.rolls != rolls:
        raise wait


def close_turn(context: MetroContext) -> None:
    """An order that still waits for the GM's answer has missed its turn."""
    position = context.position
    for held in position.held:
        if doubted := position.doubted.get(held.faction.name):
            reason = Step("order.one-action", say("no.unanswered", post=PostLink(doubted.label)))
            context.set(held.outcome, status=Status.REJECTED, reason=reason)
            context.remove(position, "held", held)
    context.set(position, unrolled={}, doubted={})
