"""Each player's private note, and what the GM alone knows or must decide."""

from __future__ import annotations

from collections.abc import Iterator

from adjudicator.games.bloodsquad.rules import sight
from adjudicator.games.bloodsquad.state.context import BloodsquadContext
from adjudicator.games.bloodsquad.state.position import COLOURS, Cards, Character
from adjudicator.text.phrases import Phrase, say

_TIMERS = ("wakes_at", "hp_at", "cards_at", "stunned_until", "poisoned_until", "berserk_until")


def note(context: BloodsquadContext, one: Character) -> Iterator[Phrase]:
    if one.dead:
        yield say("note.dead", who=one.name)
        return
    rank, hp, most = (say("note.unset") if n is None else n for n in (one.rank, one.hp, one.max_hp))
    yield say("note.head", who=one.name, rank=rank, hp=hp, most=most)
    yield say("note.attack", cards=_hand(one.attack_left, one.attack))
    yield say("note.defence", cards=_hand(one.defence_left, one.defence))
    lists = {
        "abilities": [say(f"ability.{ability}") for ability in one.abilities],
        "invisibility": [say(f"veil.{colour}") for colour in one.invisibility],
        "disguises": [say(f"veil.{colour}") for colour in one.disguises],
        "sees": [say(f"veil.{colour}") for colour in one.sees],
        "certificates": [say("quoted", text=title) for title in one.certificates],
        "doses": [
            say("note.count", what=say(f"substance.{kind}"), n=n)
            for kind, n in one.doses.items()
            if n
        ],
        "drinks": [
            say(f"vessel.nominative.{drink.vessel}")
            for drink in context.position.drinks
            if drink.holder == one.name
        ],
        "others": list(_veiled(context, one)),
    }
    yield from (say(f"note.{key}", items=items) for key, items in lists.items() if items)
    yield from _statuses(context, one)


def _hand(left: Cards | None, full: Cards | None) -> object:
    if left is None:
        return say("note.unset")
    return [
        say("note.cards", colour=say(f"colour.plural.{c}"), n=left.get(c, 0), most=most)
        for c in COLOURS
        if (most := max((full or {}).get(c, 0), left.get(c, 0)))
    ] or say("none")


def _veiled(context: BloodsquadContext, viewer: Character) -> Iterator[Phrase]:
    others = [
        one for one in context.position.players.values() if one is not viewer and not one.dead
    ]
    for other in sorted(others, key=lambda one: one.look):
        if not sight.sees(viewer, other):
            continue
        if sight.fooled(viewer, other):
            yield say("quoted", text=other.look)
        elif other.disguise:
            yield say("note.sees_through", who=other.name, look=other.look)
        elif other.invisible:
            yield say("note.sees_invisible", who=other.name)


def _statuses(context: BloodsquadContext, one: Character) -> Iterator[Phrase]:
    for timer in _TIMERS:
        if due := getattr(one, timer):
            yield say(f"note.{timer}", time=context.when(due))
    if one.berserk_on:
        yield say("note.berserk_on", target=one.berserk_on)
    if one.compelled:
        yield say("note.compelled", target=one.compelled_to or say("note.by_gm"))
    if one.invisible:
        yield say("note.invisible", colour=say(f"veil.{one.invisible}"))
    if one.disguise:
        yield say("note.disguise", colour=say(f"veil.{one.disguise}"), look=one.look)


def ledger(context: BloodsquadContext) -> Iterator[Phrase]:
    for drink in context.position.drinks:
        doses = [say(f"substance.{kind}") for kind in drink.doses] or say("note.pure")
        vessel = say(f"vessel.nominative.{drink.vessel}")
        yield say("note.drink", who=drink.holder, vessel=vessel, doses=doses)


def hints(context: BloodsquadContext) -> Iterator[Phrase]:
    for one in context.position.players.values():
        if one.dead:
            continue
        if one.aimless:
            yield say("hint.quarry", who=one.name)
        shields = [c.name for c in one.certificates.values() if c.ignores_certificates]
        showing = one.under_certificate
        verdict = context.court.verdicts.get(showing.post or "") if showing else None
        if shields and verdict and any(outcome.open_question for outcome in verdict.outcomes):
            yield say("hint.shield", who=one.name, title=shields[0])
