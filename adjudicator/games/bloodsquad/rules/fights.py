"""Fights: who is in one, hits, deaths, and the end."""

from __future__ import annotations

from datetime import datetime

from adjudicator.games.bloodsquad.rules import recovery, sight, stuns
from adjudicator.games.bloodsquad.state.context import BloodsquadContext, span
from adjudicator.games.bloodsquad.state.position import Attack, Character, Fight, Fighter
from adjudicator.text.phrases import say


def engage(context: BloodsquadContext, one: Character, other: Character, *, earnest: bool) -> None:
    """Make them opponents. Fights that share a character become one."""
    world, pair = context.position, (one, other)
    joined = list(dict.fromkeys(filter(None, map(world.fight_of, pair))))
    fighters = {name: fighter for fight in joined for name, fighter in fight.fighters.items()}
    if not joined:
        context.tell("fight.start", say("news.fight" if earnest else "news.mock_fight"))
    for character, foe in (pair, pair[::-1]):
        recovery.stop_healing(context, character)
        recovery.stop_healing(context, world.healer_of(character))
        if character.name not in fighters:
            fighters[character.name] = Fighter()
            recovery.drop(context, character)
            if joined:
                context.tell("fight.join", say("news.joins", who=sight.shown(character)))
        fighter = fighters[character.name]
        foes = tuple(dict.fromkeys((*fighter.foes, foe.name)))
        context.set(fighter, foes=foes, earnest=fighter.earnest or earnest)
    others = (fight for fight in world.fights if fight not in joined)
    context.set(world, fights=(*others, Fight(fighters=fighters, last=context.now)))
    for character in pair:
        stuns.cancel(context, character)


def take_up_arms(context: BloodsquadContext, character: Character) -> None:
    if fight := context.position.fight_of(character):
        context.set(fight.fighters[character.name], stopped=False, surrendered=False)


def close(context: BloodsquadContext, attack: Attack) -> None:
    context.remove(context.position, "attacks", attack)
    if fight := context.position.fight_of(context.position.players[attack.on]):
        context.set(fight, last=context.now)


def land(context: BloodsquadContext, attack: Attack) -> None:
    close(context, attack)
    target = context.position.players[attack.on]
    who, colour = sight.shown(target), say(f"colour.accusative.{attack.colour}")
    if attack.mock:
        context.tell("spar.mock", say("news.mock_hit", who=who, colour=colour), about=attack.post)
        return
    damage, before = context.numbers[f"damage.{attack.colour}"], target.hp or 0
    context.set(target, hp=max(0, before - damage))
    # The card's full damage: the part that was left to take would tell the HP.
    hit = say("news.hit", who=who, colour=colour, damage=damage)
    context.tell("cards.damage", hit, about=attack.post)
    sums = say("secret.hit", before=before, damage=damage, hp=target.hp)
    context.whisper([target.name], "cards.damage", sums, about=attack.post)
    if target.compelled:
        release(context, target)
    if target.down and before:
        knock_out(context, target, attack.post)


def release(context: BloodsquadContext, character: Character) -> None:
    context.set(character, compelled=False, compelled_to=None)
    context.whisper([character.name], "substance.compulsion", say("secret.released"))


def knock_out(context: BloodsquadContext, character: Character, about: str | None = None) -> None:
    context.tell("fight.knockout", say("news.knockout", who=sight.shown(character)), about=about)
    interrupt(context, character)


def interrupt(context: BloodsquadContext, character: Character) -> None:
    """He can no longer go on with what he was doing."""
    stop_finishing(context, character)
    recovery.stop_healing(context, character)
    stuns.cancel(context, character)


def stop_finishing(context: BloodsquadContext, finisher: Character) -> None:
    if finisher.finishing:
        context.set(finisher, finishing=None, finish_at=None)
        context.tell("fight.finish", say("news.finish_off", who=sight.shown(finisher)))


def kill(context: BloodsquadContext, victim: Character) -> None:
    context.tell("fight.finish", say("news.dies", who=sight.shown(victim)))
    for one in context.position.players.values():
        if one.finishing == victim.name:
            context.set(one, finishing=None, finish_at=None)
    interrupt(context, victim)
    recovery.stop_healing(context, context.position.healer_of(victim))
    recovery.drop(context, victim)
    context.set(victim, dead=True, stunned_until=None)
    for attack in context.position.attacks_on(victim):
        context.remove(context.position, "attacks", attack)


def ends_at(context: BloodsquadContext, fight: Fight) -> datetime | None:
    """None while an attack or a finish is open."""
    world = context.position
    finishes = ((one.name, one.finishing) for one in world.players.values() if one.finishing)
    parties = [*((attack.by, attack.on) for attack in world.attacks), *finishes]
    if any(name in fight.fighters for party in parties for name in party):
        return None
    if all(f.stopped or not world.players[n].conscious for n, f in fight.fighters.items()):
        return context.now
    return fight.last + span(context, "idle_minutes")


def end(context: BloodsquadContext, fight: Fight) -> None:
    context.remove(context.position, "fights", fight)
    fighters = [context.position.players[name] for name in fight.fighters]
    if fighters:
        context.tell(
            "fight.start", say("news.fight_over", fighters=list(map(sight.shown, fighters)))
        )
    for character in fighters:
        _rest(context, character, fight.fighters[character.name])


def leave(context: BloodsquadContext, character: Character, fight: Fight) -> None:
    """Out of a fight that goes on. Open attacks by him and on him are lost."""
    fighter = fight.fighters[character.name]
    stop_finishing(context, character)
    kept = (
        attack
        for attack in context.position.attacks
        if character.name not in (attack.by, attack.on)
    )
    context.set(context.position, attacks=tuple(kept))
    context.put(fight, "fighters", character.name, None)
    context.tell("fight.join", say("news.leaves", who=sight.shown(character)))
    _rest(context, character, fighter)


def _rest(context: BloodsquadContext, character: Character, fighter: Fighter) -> None:
    context.set(character, spars_with=())
    if not character.dead:
        lost = character.down or (fighter.surrendered and fighter.earnest)
        recovery.begin(context, character, lost=lost)
