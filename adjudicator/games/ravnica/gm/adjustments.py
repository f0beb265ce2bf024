"""«Поправка»: the GM changes a character."""

from __future__ import annotations

from adjudicator.engine.court import Refusal
from adjudicator.games.ravnica.rules import duels
from adjudicator.games.ravnica.state import sheets
from adjudicator.games.ravnica.state.context import RavnicaDecree
from adjudicator.games.ravnica.state.position import Character, Device
from adjudicator.kit.turnless import decrees
from adjudicator.text.phrases import say

_FLAGS = ("citizen", "engineer")


def adjust(decree: RavnicaDecree) -> None:
    order = decree.deed
    decrees.keep_secret(decree)
    if len(names := order.values("player")) != 1:
        raise decrees.garbled(decree)
    character = decree.position.players[names[0]]
    state, change = decree.one("state"), decree.one("change")
    if change and not (state or order.has("negation")):
        _change_goods(decree, character, gains=change == "gain")
    elif order.loose or change or not state or (order.has("negation") and state not in _FLAGS):
        raise decrees.garbled(decree)
    elif state == "will":
        will = decrees.changed(decree, character.will or 0, step=sheets.WILL_STEP)
        decree.set(character, will=float(will))
    elif state in _FLAGS:
        decree.set(character, **{state: not order.has("negation")})
    elif state in ("servant", "member", "guildless"):
        _change_guild(decree, character, state)
    else:
        _change_life(decree, character, state)
    decrees.tell_adjusted(decree, character)


def _change_guild(decree: RavnicaDecree, character: Character, standing: str) -> None:
    if standing == "guildless":
        decree.set(character, guild=None, standing=None)
    elif guild := decree.one("guild") or character.guild:
        decree.set(character, guild=guild, standing=standing)
    else:
        raise decrees.garbled(decree)


def _change_life(decree: RavnicaDecree, character: Character, state: str) -> None:
    if character.dead != (state == "alive"):
        raise Refusal("gm", "no.dead" if character.dead else "no.alive")
    if state == "dead":
        duels.die(decree, character)
    elif state == "alive":
        decrees.revive(decree, character)
    elif character.dies_at:
        decree.set(character, dies_at=None)
        decree.tell("duel.wound", say("news.healed", who=character.name))
    else:
        raise Refusal("gm", "no.agony")


def _change_goods(decree: RavnicaDecree, character: Character, *, gains: bool) -> None:
    world, number = decree.position, decree.one("number")
    part, spell, device = (
        decree.mentioned("thing", names)[0]
        for names in (world.parts, world.spells, [*world.devices, *character.devices])
    )
    suit = None if part or spell or device else decree.one("suit")
    if sum(map(bool, (part, spell, device, suit))) != 1 or not (number or "1").isdecimal():
        raise decrees.garbled(decree)
    if part:
        count = int(decrees.number(decree)) if number else 1
        held = character.parts.get(part, 0) + (count if gains else -count)
        decree.put(character, "parts", part, max(0, held) or None)
    elif device:
        decree.put(character, "devices", device, Device() if gains else None)
    elif spell and not number:
        (decree.append if gains else decree.remove)(character, "spells", spell)
    elif suit and number and not number[3:]:
        decree.set(character, deck=character.deck or ())
        (decree.append if gains else decree.remove)(character, "deck", f"{suit} {int(number)}")
    else:
        raise decrees.garbled(decree)
