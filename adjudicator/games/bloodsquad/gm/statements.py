"""The GM's own rulings."""

from __future__ import annotations

from collections.abc import Callable

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.bloodsquad.rules import fights, recovery, stuns
from adjudicator.games.bloodsquad.state import sheets
from adjudicator.games.bloodsquad.state.context import BloodsquadContext, BloodsquadDecree
from adjudicator.games.bloodsquad.state.position import Character
from adjudicator.kit.turnless import decrees
from adjudicator.text.phrases import say


def _named(decree: BloodsquadDecree, count: int) -> list[Character]:
    names = decree.deed.values("player")
    if len(names) != count or decree.deed.loose:
        raise decrees.garbled(decree)
    return [decree.position.players[name] for name in names]


def quarry(decree: BloodsquadDecree) -> None:
    drinker, target = _named(decree, 2)
    decrees.keep_secret(decree)
    effects = [
        ("berserk", "berserk_until", "berserk_on"),
        ("compulsion", "compelled", "compelled_to"),
    ]
    acting = [
        (substance, aim)
        for substance, status, aim in effects
        if getattr(drinker, status) and decree.one("substance") in (None, substance)
    ]
    if not acting:
        raise Refusal("gm", "no.urge", who=drinker.name)
    for substance, aim in acting:
        decree.set(drinker, **{aim: target.name})
        told = say(f"secret.aim_{substance}", target=target.name)
        decree.whisper([drinker.name], f"substance.{substance}", told)


def sated(decree: BloodsquadDecree) -> None:
    [drinker] = _named(decree, 1)
    decrees.keep_secret(decree)
    if not drinker.compelled:
        raise Refusal("gm", "no.urge", who=drinker.name)
    fights.release(decree, drinker)


def coin(decree: BloodsquadDecree) -> None:
    [victim] = _named(decree, 1)
    decrees.keep_secret(decree)
    if not (side := decree.one("coin")):
        raise decrees.garbled(decree)
    if not (pending := decree.position.stuns_on(victim)):
        raise Refusal("gm", "no.call")
    decree.set(pending[0], coin=side)
    decree.whisper(
        (), "stun.coin", say("secret.own_coin", who=victim.name, coin=say(f"coin.{side}"))
    )


def adjust(decree: BloodsquadDecree) -> None:
    [character], order = _named(decree, 1), decree.deed
    decrees.keep_secret(decree)
    subjects = [word for word in order.parts if not word.term.means("player")]
    subjects = [w for w in subjects if not (w.term.means("number") or w.term.means("colour"))]
    if len(subjects) != 1:
        raise decrees.garbled(decree)
    if state := decree.one("state"):
        _change_state(decree, character, state)
    elif stat := decree.one("stat"):
        _change_stat(decree, character, stat)
    elif substance := decree.one("substance"):
        held = {str(kind): count for kind, count in character.doses.items()}.get(substance, 0)
        decree.put(character, "doses", substance, int(decrees.changed(decree, held)))
    elif (side := decree.one("side")) and (colour := decree.one("colour")):
        _change_cards(decree, character, side, colour)
    else:
        raise decrees.garbled(decree)
    decrees.tell_adjusted(decree, character)


def _change_stat(decree: BloodsquadDecree, character: Character, stat: str) -> None:
    if stat == "hp":
        sheets.need(character, "max_hp")
    was_down = character.down
    value = int(decrees.changed(decree, getattr(character, stat) or 0))
    decree.set(character, **{stat: max(value, 1) if stat == "max_hp" else value})
    sheets.fill(decree, character)
    if character.max_hp:
        decree.set(character, hp=min(character.hp or 0, character.max_hp))
    if character.down and not was_down:
        decree.set(character, hp_at=None, stunned_until=None)
        fights.knock_out(decree, character)
    elif not character.down:
        decree.set(character, wakes_at=None)


def _change_cards(decree: BloodsquadDecree, character: Character, side: str, colour: str) -> None:
    """A signed number changes the hand alone; a bare one, the sheet as well."""
    if getattr(character, side) is None:
        decree.set(character, **{side: {}})
        sheets.fill(decree, character)
    count = int(decrees.changed(decree, getattr(character, f"{side}_left").get(colour, 0)))
    decree.put(character, f"{side}_left", colour, count)
    if not decrees.is_relative(decree):
        decree.put(character, side, colour, count)


def _change_state(decree: BloodsquadDecree, character: Character, state: str) -> None:
    if decree.deed.has("number"):
        raise decrees.garbled(decree)
    if character.dead != (state == "alive"):
        raise Refusal("gm", "no.dead" if character.dead else "no.alive")
    if state == "dead":
        fights.kill(decree, character)
    elif state == "alive":
        decrees.revive(decree, character)
    elif state == "stunned":
        stuns.put_out(decree, character)
    elif state == "awake":
        _rouse(decree, character)
    elif fight := decree.position.fight_of(character):
        fights.leave(decree, character, fight)
    else:
        raise Question("gm", "talk.no_fight")


def _rouse(context: BloodsquadContext, character: Character) -> None:
    stuns.wake(context, character)
    if character.down:
        recovery.wake(context, character)
        if context.position.fight_of(character):
            recovery.drop(context, character)


def skip(context: BloodsquadContext, character: Character) -> None:
    """His silence is final: attacks on him land, and stuns take his call for heads."""
    attacks = context.position.attacks_on(character)
    pending = context.position.stuns_on(character)
    if not (attacks or pending):
        raise Refusal("gm", "live.not_awaited", who=character.name)
    for waiting in (*attacks, *pending):
        context.set(waiting, due=context.now)


DECREES: dict[str, Callable[[BloodsquadDecree], None]] = {
    "quarry": quarry,
    "sated": sated,
    "coin": coin,
    "adjust": adjust,
}
