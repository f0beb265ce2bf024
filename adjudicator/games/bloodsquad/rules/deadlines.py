"""Every running timer, in the order that breaks ties."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from adjudicator.games.bloodsquad.rules import fights, recovery, stuns
from adjudicator.games.bloodsquad.state.context import BloodsquadContext
from adjudicator.games.bloodsquad.state.position import Character
from adjudicator.kit.timers import Timer
from adjudicator.text.phrases import say


def running(context: BloodsquadContext) -> Iterator[Timer]:
    world = context.position
    living = [one for one in world.players.values() if not one.dead]
    for one in living:
        if one.stunned_until:
            yield Timer(one.stunned_until, partial(stuns.wake, context, one))
        if one.poisoned_until:
            yield Timer(one.poisoned_until, partial(_sober, context, one))
        if one.berserk_until:
            yield Timer(one.berserk_until, partial(_calm, context, one))
    for attack in world.attacks:
        yield Timer(attack.due, partial(fights.land, context, attack))
    for stun in world.stuns:
        yield Timer(stun.due, partial(stuns.resolve, context, stun))
    for one in living:
        if one.finishing and one.finish_at:
            victim = world.players[one.finishing]
            if victim.down and not victim.dead:
                yield Timer(one.finish_at, partial(fights.kill, context, victim))
            else:
                yield Timer(context.now, partial(fights.stop_finishing, context, one))
    for fight in world.fights:
        if end := fights.ends_at(context, fight):
            yield Timer(end, partial(fights.end, context, fight))
    for one in living:
        if one.wakes_at:
            yield Timer(one.wakes_at, partial(recovery.wake, context, one))
        if one.hp_at:
            yield Timer(one.hp_at, partial(recovery.mend, context, one))
        if one.cards_at:
            yield Timer(one.cards_at, partial(recovery.refill, context, one))
        if recovery.is_stalled(context, one):
            yield Timer(context.now, partial(recovery.resume, context, one))


def _sober(context: BloodsquadContext, character: Character) -> None:
    context.set(character, poisoned_until=None)
    context.whisper([character.name], "substance.poison", say("secret.sober"))


def _calm(context: BloodsquadContext, character: Character) -> None:
    context.set(character, berserk_until=None, berserk_on=None)
    context.whisper([character.name], "substance.berserk", say("secret.calm"))
