"""Fights: who is in one, hits, deaths, and the end."""

from __future__ import annotations

from datetime import datetime

from adjudicator.games.bloodsquad.rules import recovery, sight, stuns
from adjudicator.games.bloodsquad.state.position import (
    Attack,
    Character,
    Fight,
    Fighter,
    Scene,
    span,
)
from adjudicator.text.phrases import say


def engage(scene: Scene, one: Character, other: Character, *, earnest: bool) -> None:
    """Make them opponents. Fights that share a character become one."""
    world, pair = scene.world, (one, other)
    joined = list(dict.fromkeys(filter(None, map(world.fight_of, pair))))
    fighters = {name: fighter for fight in joined for name, fighter in fight.fighters.items()}
    if not joined:
        scene.tell("fight.start", say("news.fight" if earnest else "news.mock_fight"))
    for character, foe in (pair, pair[::-1]):
        recovery.stop_healing(scene, character)
        recovery.stop_healing(scene, world.healer_of(character))
        if character.name not in fighters:
            fighters[character.name] = Fighter()
            recovery.drop(scene, character)
            if joined:
                scene.tell("fight.join", say("news.joins", who=sight.shown(character)))
        fighter = fighters[character.name]
        foes = tuple(dict.fromkeys((*fighter.foes, foe.name)))
        scene.set(fighter, foes=foes, earnest=fighter.earnest or earnest)
    others = (fight for fight in world.fights if fight not in joined)
    scene.set(world, fights=(*others, Fight(fighters=fighters, last=scene.now)))
    for character in pair:
        stuns.cancel(scene, character)


def take_up_arms(scene: Scene, character: Character) -> None:
    if fight := scene.world.fight_of(character):
        scene.set(fight.fighters[character.name], stopped=False, surrendered=False)


def close(scene: Scene, attack: Attack) -> None:
    scene.remove(scene.world, "attacks", attack)
    if fight := scene.world.fight_of(scene.world.players[attack.on]):
        scene.set(fight, last=scene.now)


def land(scene: Scene, attack: Attack) -> None:
    close(scene, attack)
    target = scene.world.players[attack.on]
    who, colour = sight.shown(target), say(f"colour.accusative.{attack.colour}")
    if attack.mock:
        scene.tell("spar.mock", say("news.mock_hit", who=who, colour=colour), about=attack.post)
        return
    damage, before = scene.numbers[f"damage.{attack.colour}"], target.hp or 0
    scene.set(target, hp=max(0, before - damage))
    # The card's full damage: the part that was left to take would tell the HP.
    hit = say("news.hit", who=who, colour=colour, damage=damage)
    scene.tell("cards.damage", hit, about=attack.post)
    sums = say("secret.hit", before=before, damage=damage, hp=target.hp)
    scene.whisper([target.name], "cards.damage", sums, about=attack.post)
    if target.compelled:
        release(scene, target)
    if target.down and before:
        knock_out(scene, target, attack.post)


def release(scene: Scene, character: Character) -> None:
    scene.set(character, compelled=False, compelled_to=None)
    scene.whisper([character.name], "substance.compulsion", say("secret.released"))


def knock_out(scene: Scene, character: Character, about: str | None = None) -> None:
    scene.tell("fight.knockout", say("news.knockout", who=sight.shown(character)), about=about)
    interrupt(scene, character)


def interrupt(scene: Scene, character: Character) -> None:
    """He can no longer go on with what he was doing."""
    stop_finishing(scene, character)
    recovery.stop_healing(scene, character)
    stuns.cancel(scene, character)


def stop_finishing(scene: Scene, finisher: Character) -> None:
    if finisher.finishing:
        scene.set(finisher, finishing=None, finish_at=None)
        scene.tell("fight.finish", say("news.finish_off", who=sight.shown(finisher)))


def kill(scene: Scene, victim: Character) -> None:
    scene.tell("fight.finish", say("news.dies", who=sight.shown(victim)))
    for one in scene.world.players.values():
        if one.finishing == victim.name:
            scene.set(one, finishing=None, finish_at=None)
    interrupt(scene, victim)
    recovery.stop_healing(scene, scene.world.healer_of(victim))
    recovery.drop(scene, victim)
    scene.set(victim, dead=True, stunned_until=None)
    for attack in scene.world.attacks_on(victim):
        scene.remove(scene.world, "attacks", attack)


def ends_at(scene: Scene, fight: Fight) -> datetime | None:
    """None while an attack or a finish is open."""
    world = scene.world
    finishes = ((one.name, one.finishing) for one in world.players.values() if one.finishing)
    parties = [*((attack.by, attack.on) for attack in world.attacks), *finishes]
    if any(name in fight.fighters for party in parties for name in party):
        return None
    if all(f.stopped or not world.players[n].conscious for n, f in fight.fighters.items()):
        return scene.now
    return fight.last + span(scene, "idle_minutes")


def end(scene: Scene, fight: Fight) -> None:
    scene.remove(scene.world, "fights", fight)
    fighters = [scene.world.players[name] for name in fight.fighters]
    if fighters:
        scene.tell("fight.start", say("news.fight_over", fighters=list(map(sight.shown, fighters))))
    for character in fighters:
        _rest(scene, character, fight.fighters[character.name])


def leave(scene: Scene, character: Character, fight: Fight) -> None:
    """Out of a fight that goes on. Open attacks by him and on him are lost."""
    fighter = fight.fighters[character.name]
    stop_finishing(scene, character)
    kept = (
        attack for attack in scene.world.attacks if character.name not in (attack.by, attack.on)
    )
    scene.set(scene.world, attacks=tuple(kept))
    scene.put(fight, "fighters", character.name, None)
    scene.tell("fight.join", say("news.leaves", who=sight.shown(character)))
    _rest(scene, character, fighter)


def _rest(scene: Scene, character: Character, fighter: Fighter) -> None:
    scene.set(character, spars_with=())
    if not character.dead:
        lost = character.down or (fighter.surrendered and fighter.earnest)
        recovery.begin(scene, character, lost=lost)
