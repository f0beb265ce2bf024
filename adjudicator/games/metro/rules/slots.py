"""Whose turn it is: when an order is in time, and what ends a slot."""

from __future__ import annotations

from adjudicator.engine.court import Refusal, Wait
from adjudicator.engine.game import GM, Waiting
from adjudicator.engine.verdicts import Status, Step
from adjudicator.games.metro.orders.order import Timing
from adjudicator.games.metro.rules import choices, first_roll, laws
from adjudicator.games.metro.state.context import MetroContext, MetroMove
from adjudicator.games.metro.state.position import ACTED, SKIPPED, Faction, Lapse, Position
from adjudicator.text.phrases import PostLink, say


def waiting(position: Position) -> Waiting:
    if position.bound:
        return Waiting(position.bound.faction.name, "dice")
    if position.dialogue:
        return Waiting(position.dialogue.who, position.dialogue.what)
    return Waiting(position.to_move, "action") if position.to_move else Waiting(GM, "opening")


def first_awaited(position: Position) -> Faction | None:
    """The faction that stands first in the way of the next turn."""
    dialogue = position.dialogue
    owing = [
        position.factions.get(waiting(position).who),
        dialogue and (dialogue.defender or dialogue.actor),
        *(choice.faction for choice in position.choices),
        *laws.awaited(position),
    ]
    return next((one for one in owing if one), None)


def is_up(position: Position, faction: Faction) -> bool:
    """Its slot is open, and only questions hold any slot before it, or the GM has let it in."""
    if faction.name in position.early:
        return faction.name in position.open_slots
    for name in position.open_slots:
        if name == faction.name:
            return True
        if name not in position.unread and position.rules.on("strict_order"):
            break
    return False


def awaits(position: Position, faction: Faction) -> bool:
    dialogue = position.dialogue
    return is_up(position, faction) or bool(dialogue and dialogue.defender is faction)


def check(move: MetroMove, timing: Timing, *, second_action: bool) -> None:
    position, faction = move.position, move.faction
    if faction.out:
        raise Refusal("game.leave", "no.out")
    if position.bound and position.bound.faction is faction:
        post = PostLink(position.bound.message.label)
        raise Refusal("order.dice", "no.bound", post=post).citing("order.one-action")
    if timing is Timing.ANY:
        return
    if timing is Timing.JOINED:
        _wait_if_busy(position)
    elif not position.turn:
        move.refuse(Refusal("game.start", "no.not_started").citing("order.out-of-turn"))
    elif timing is Timing.ACTION:
        _check_action(move, second_action)
    else:
        _check_free(move, timing)


def _check_action(move: MetroMove, second_action: bool) -> None:
    position, ended = move.position, move.position.done.get(move.faction.name)
    if ended == SKIPPED:
        move.refuse(Refusal("order.skipped", "no.skipped"))
    elif ended:
        move.refuse(Refusal("order.one-action", "no.one_action"))
    elif not is_up(position, move.faction):
        move.refuse(Refusal("order.out-of-turn", "no.out_of_turn", who=position.to_move))
    elif second_action:
        move.refuse(Refusal("order.one-action", "no.one_action"))
    _wait_if_busy(position)


def _check_free(move: MetroMove, timing: Timing) -> None:
    position, faction = move.position, move.faction
    if position.dialogue and position.dialogue.defender is faction:
        if timing is not Timing.DEFENSIVE:
            move.refuse(Refusal("order.free-timing", "no.in_answer").citing("order.out-of-turn"))
    elif is_up(position, faction):
        _wait_if_busy(position)
    elif faction.name not in position.done:
        move.refuse(Refusal("order.free-timing", "no.free_early").citing("order.out-of-turn"))
    elif position.last_actor != faction.name:
        move.refuse(Refusal("order.free-timing", "no.free_late"))


def _wait_if_busy(position: Position) -> None:
    if position.dialogue or position.bound:
        raise Wait(
            "order.out-of-turn", "wait.dialogue", what=say(f"awaited.{waiting(position).what}")
        )


def spend(move: MetroMove) -> None:
    """End the slot. An order allowed after an early opening belongs to the turn that it missed."""
    position, name = move.position, move.faction.name
    if move.waived and _settle_lapse(move, name):
        return
    if is_up(position, move.faction):
        move.set(position, last_actor=name)
    _end(move, name, ACTED)


def skip(context: MetroContext, faction: Faction) -> None:
    """The GM's skip takes the most pressing thing that the faction owes."""
    position, name = context.position, faction.name
    dialogue, owed = position.dialogue, any(c.faction is faction for c in position.choices)
    if _settle_lapse(context, name):
        context.note("order.skipped", "slot.lapse_settled", who=name)
        return
    first_roll.note_skip(context, faction)
    bound = position.bound if position.bound and position.bound.faction is faction else None
    if bound:
        reason = Step("order.dice", say("no.dice_never_came"))
        context.set(bound.outcome, status=Status.REJECTED, reason=reason)
        context.set(position, bound=None)
    if dialogue and (dialogue.who == name or dialogue.defender is faction):
        context.announce("order.skipped", "slot.answer_skipped", who=name)
        dialogue.skip(context)
    elif bound and not is_up(position, faction):
        context.announce("order.skipped", "slot.answer_skipped", who=name)
    elif owed and not is_up(position, faction):
        context.announce("order.skipped", "slot.choice_skipped", who=name)
        choices.default(context, faction)
    elif faction in laws.awaited(position) and not is_up(position, faction):
        laws.skip(context, faction)
    elif name in position.open_slots:
        context.announce("order.skipped", "slot.skipped", who=name)
        _end(context, name, SKIPPED)
        # No action is left to roll for again, and his defence must not wait.
        context.put(position, "doubted", name, None)
    else:
        raise Refusal("order.skipped", "no.nothing_to_skip", who=name)


def _end(context: MetroContext, name: str, how: str) -> None:
    position = context.position
    unread = {who: outcome for who, outcome in position.unread.items() if who != name}
    context.set(position, done={**position.done, name: how}, unread=unread)


def _settle_lapse(context: MetroContext, name: str) -> bool:
    lapse = context.position.lapse
    if not lapse or name not in lapse.names:
        return False
    left = tuple(other for other in lapse.names if other != name)
    context.set(context.position, lapse=Lapse(lapse.outcome, left) if left else None)
    if left:
        context.set(lapse.outcome, reason=lapse_question(left))
    else:
        context.set(lapse.outcome, status=Status.ACCEPTED, reason=None)
    return True


def lapse_question(names: tuple[str, ...]) -> Step:
    return Step("order.skipped", say("ask.lapse", who=list(names), first=names[0]))


def fewest_factions(position: Position) -> int:
    """How many the next turn needs."""
    return 1 if position.turn else max(1, position.rules.number("min_factions"))


def opening_is_due(position: Position) -> bool:
    enough = len(position.living) >= fewest_factions(position)
    return enough and waiting(position) == (GM, "opening") and not first_awaited(position)
