"""Loot and superweapons that wait for their owner's word."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.context import MetroContext, MetroMove
from adjudicator.games.metro.state.goods import BASIC, Goods
from adjudicator.games.metro.state.loot import Loot
from adjudicator.games.metro.state.position import Choice, Faction, Position
from adjudicator.text.phrases import Phrase, Series, say

# Kinds of goods, each with a number or None for «as much as is due».
Wish = tuple[tuple[str, int | None], ...]
# What is taken, and the choices that then remain.
_Settlement = tuple[Goods, list[Choice]]


def told(wish: Wish) -> list[Phrase]:
    return [say(f"object.{kind}") if n is None else say(f"amount.{kind}", n=n) for kind, n in wish]


def options(choice: Choice) -> object:
    names = [say(f"super.{name}") for name in choice.superweapons]
    return choice.loot.told() if choice.loot else Series(say("or"), names)


def loot_due(position: Position, faction: Faction) -> list[Choice]:
    return [choice for choice in position.choices if choice.faction is faction and choice.loot]


def take(move: MetroMove, wish: Wish) -> None:
    due = loot_due(move.position, move.faction)
    if not due:
        raise Refusal("order.unasked", "no.nothing_due")
    if settlement := _settle(due, wish):
        _apply(move, move.faction, due, settlement)
    elif any(kind == "books" for kind, _ in wish) and any(choice.book_barred for choice in due):
        raise Refusal("stalk.books", "no.books", turns=move.rules.number("stalk.book_turns"))
    else:
        offered = Series("; ", [options(choice) for choice in due])
        raise Refusal(due[0].rule, "no.not_offered", options=offered).citing("order.unasked")


def grant_ahead(move: MetroMove, wish: Wish) -> None:
    """A wish made before the throw holds as far as the throw allows."""
    due = loot_due(move.position, move.faction)
    if not (due and wish):
        return
    preference = ((wish[0][0], None),) if len(wish) == 1 else wish
    if settlement := _settle(due, preference):
        _apply(move, move.faction, due, settlement)


def default(context: MetroContext, faction: Faction) -> None:
    """Choose for a faction that is skipped."""
    due = loot_due(context.position, faction)
    if due:
        taken = goods.total(choice.loot.default() for choice in due if choice.loot)
        _apply(context, faction, due, (taken, []))
    for choice in context.position.choices:
        if choice.faction is faction:
            grant_superweapon(context, choice, choice.superweapons[0])


def offering(move: MetroMove, name: str) -> Choice:
    own = (choice for choice in move.position.choices if choice.faction is move.faction)
    if choice := next((one for one in own if name in one.superweapons), None):
        return choice
    raise Refusal("order.unasked", "no.super_not_offered").citing("super.award")


def grant_superweapon(context: MetroContext, choice: Choice, name: str) -> None:
    faction, position = choice.faction, context.position
    context.set(position, choices=tuple(other for other in position.choices if other is not choice))
    context.set(faction, superweapons=(*faction.superweapons, name))
    context.announce("super.award", "super.chosen", who=faction.name, what=say(f"super.{name}"))


def _apply(
    context: MetroContext, faction: Faction, due: list[Choice], settlement: _Settlement
) -> None:
    taken, left = settlement
    others = (choice for choice in context.position.choices if choice not in due)
    context.set(context.position, choices=(*others, *left))
    context.announce(due[0].rule, "loot.taken", gained=context.gain(faction, taken, due[0].rule))


def can_give(due: Sequence[Choice], wish: Wish) -> bool:
    return _settle(due, wish) is not None


def _settle(due: Sequence[Choice], wish: Wish) -> _Settlement | None:
    if len(wish) == 1 and wish[0][1] is None:
        whole = {choice: choice.loot.all_in(wish[0][0]) for choice in due if choice.loot}
        taken = goods.total(lot for lot in whole.values() if lot)
        return (taken, [choice for choice in due if not whole[choice]]) if taken else None
    wanted = goods.total({kind: 1 if number is None else number} for kind, number in wish)
    left = _covered(due, wanted) if wanted else None
    return None if left is None else (wanted, left)


def _covered(due: Sequence[Choice], wanted: Goods) -> list[Choice] | None:
    """What stays open once `wanted` is taken, or None if the choices cannot give it."""
    if not wanted or not due:
        return None if wanted else list(due)
    first, *rest = due
    loot = first.loot
    assert loot
    for lot in loot.lots:
        after = goods.total([wanted, goods.times(lot, -1)])
        if goods.covers(wanted, lot) and (left := _covered(rest, after)) is not None:
            return left
    room, after = loot.mix, dict(wanted)
    for kind in BASIC:
        share = min(room, after.get(kind, 0))
        room, after[kind] = room - share, after.get(kind, 0) - share
    if room < loot.mix and (left := _covered(rest, goods.total([after]))) is not None:
        return [replace(first, loot=Loot({}, room, ()), book_barred=False), *left] if room else left
    left = _covered(rest, wanted)
    return None if left is None else [first, *left]
