"""Every order's wording, and the checks that all of them pass."""

from __future__ import annotations

from adjudicator.engine.court import Halt, Question
from adjudicator.games.bloodsquad.orders import (
    attack,
    certificate,
    defend,
    drinks,
    ending,
    heal,
    spar,
    stun,
    veil,
)
from adjudicator.games.bloodsquad.rules import recovery, sight
from adjudicator.games.bloodsquad.state.position import Character, Move, Position
from adjudicator.kit.turnless.verbs import Verb
from adjudicator.reading.deeds.words import Wording

_WHO = "player look self"
_DEFENCE = f"{_WHO} colour strike guard all mock"
_DRINK = f"{_WHO} vessel wine colour veil"


def _deed(takes: str, cue: str = "", *, implied: bool = False) -> Wording:
    return Wording(takes, cue, implied, described=True)


VERBS: dict[str, Verb[Position, Character]] = {
    "attack": Verb(
        attack.judge, _deed(f"{_WHO} colour all mock earnest heart", "strike", implied=True)
    ),
    "block": Verb(defend.block, _deed(_DEFENCE, "guard", implied=True)),
    "cover": Verb(defend.cover, _deed(_DEFENCE)),
    "take": Verb(defend.take, _deed(f"{_WHO} colour all mock", "strike")),
    "endure": Verb(defend.take, _deed(f"{_WHO} colour strike all")),
    "finish": Verb(ending.finish, _deed(f"{_WHO} strike stunned", "heart")),
    "stop": Verb(ending.stop, _deed("player look mock heart", "fight")),
    "surrender": Verb(ending.surrender, _deed("player look fight")),
    "flee": Verb(ending.flee, _deed("player look fight")),
    "stun": Verb(stun.stun, _deed(f"{_WHO} strike", "stunned", implied=True)),
    "call": Verb(stun.call, Wording("", "coin", implied=True)),
    "invite": Verb(spar.invite, _deed(f"{_WHO} fight", "mock")),
    "agree": Verb(spar.agree, Wording("player look fight", "mock")),
    "heal": Verb(heal.heal, _deed(_WHO, "cure", implied=True)),
    "heal_self": Verb(heal.heal, _deed("")),
    "stop_healing": Verb(heal.stop, Wording("player look", "cure")),
    "dispel": Verb(heal.dispel, _deed(f"{_WHO} substance", "effect")),
    "vanish": Verb(veil.vanish, _deed("veil self", "invisible", implied=True), private=True),
    "disguise": Verb(
        veil.disguise, Wording("veil self", "disguise", implied=True, speaks=True), private=True
    ),
    "unveil": Verb(veil.drop, Wording("veil self invisible", "disguise"), private=True),
    "appear": Verb(veil.drop, Wording("veil self", "invisible"), private=True),
    "certificate": Verb(certificate.judge, _deed(f"{_WHO} guard", "certificate", implied=True)),
    "dose": Verb(drinks.dose, _deed(_DRINK, "substance", implied=True), private=True),
    "serve": Verb(drinks.serve, _deed(_DRINK, "vessel")),
    "pour": Verb(drinks.serve, _deed(_DRINK)),
    "drink": Verb(drinks.drink, _deed(_DRINK)),
}
# What a drinker may do whatever he has drunk.
_REFLEXES = ("block", "cover", "take", "endure", "call")
# Verbs that a story is full of order nothing without the thing that they are about.
_ABOUT = {"invite": ("mock",), "serve": ("vessel", "wine"), "dispel": ("effect", "substance")}
# These may stand alone, but not with some other object: «ловлю его взгляд».
_ALONE_OR_ABOUT = {
    "take": ("strike",),
    "finish": ("heart",),
    "stop": ("fight",),
    "vanish": ("invisible",),
    "drink": ("vessel", "wine"),
}


def judge(move: Move) -> None:
    actor, verb = move.actor, move.order.verb
    about = _ABOUT.get(verb) or (_ALONE_OR_ABOUT.get(verb) if move.order.loose else None)
    if about and not any(map(move.order.has, about)):
        move.hearing.doubt(Question(None, "live.maybe_story", text=move.order.words))
    move.hearing.require(actor.conscious, "sheet.unconscious", "no.unconscious")
    urge = None if verb in _REFLEXES else _urge(actor)
    if verb != "stop_healing":
        recovery.stop_healing(move, actor)
    sight.mention(move, actor)
    named = [move.world.players[name] for name in move.order.values("player")]
    behind_veil = any(one.masked and (one.invisible or one.disguise) for one in named)
    try:
        VERBS[verb].judge(move)
    except Halt as halt:
        # «He is in a fight» would show which look is his.
        halt.secret = halt.secret or behind_veil
        raise
    if urge and not _obeys_rage(move):
        move.hearing.doubt(Question(f"substance.{urge}", f"ask_gm.{urge}", who=actor.name))


def _urge(character: Character) -> str | None:
    return "berserk" if character.berserk_until else "compulsion" if character.compelled else None


def _obeys_rage(move: Move) -> bool:
    if move.order.verb != "attack" or not move.actor.berserk_on:
        return False
    opened = [one for one in move.world.attacks if one.by == move.actor.name]
    if obeys := all(one.on == move.actor.berserk_on and not one.mock for one in opened):
        move.hearing.note("substance.berserk", "step.rage")
    return obeys
