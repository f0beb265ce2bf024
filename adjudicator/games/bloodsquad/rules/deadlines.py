"""Every running timer, in the order that breaks ties."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from adjudicator.games.bloodsquad.rules import fights, recovery, stuns
from adjudicator.games.bloodsquad.state.position import Character, Scene
from adjudicator.kit.timers import Timer
from adjudicator.text.phrases import say


def running(scene: Scene) -> Iterator[Timer]:
    world = scene.world
    living = [one for one in world.players.values() if not one.dead]
    for one in living:
        if one.stunned_until:
            yield Timer(one.stunned_until, partial(stuns.wake, scene, one))
        if one.poisoned_until:
            yield Timer(one.poisoned_until, partial(_sober, scene, one))
        if one.berserk_until:
            yield Timer(one.berserk_until, partial(_calm, scene, one))
    for attack in world.attacks:
        yield Timer(attack.due, partial(fights.land, scene, attack))
    for stun in world.stuns:
        yield Timer(stun.due, partial(stuns.resolve, scene, stun))
    for one in living:
        if one.finishing and one.finish_at:
            victim = world.players[one.finishing]
            if victim.down and not victim.dead:
                yield Timer(one.finish_at, partial(fights.kill, scene, victim))
            else:
                yield Timer(scene.now, partial(fights.stop_finishing, scene, one))
    for fight in world.fights:
        if end := fights.ends_at(scene, fight):
            yield Timer(end, partial(fights.end, scene, fight))
    for one in living:
        if one.wakes_at:
            yield Timer(one.wakes_at, partial(recovery.wake, scene, one))
        if one.hp_at:
            yield Timer(one.hp_at, partial(recovery.mend, scene, one))
        if one.cards_at:
            yield Timer(one.cards_at, partial(recovery.refill, scene, one))
        if recovery.is_stalled(scene, one):
            yield Timer(scene.now, partial(recovery.resume, scene, one))


def _sober(scene: Scene, character: Character) -> None:
    scene.set(character, poisoned_until=None)
    scene.whisper([character.name], "substance.poison", say("secret.sober"))


def _calm(scene: Scene, character: Character) -> None:
    scene.set(character, berserk_until=None, berserk_on=None)
    scene.whisper([character.name], "substance.berserk", say("secret.calm"))
