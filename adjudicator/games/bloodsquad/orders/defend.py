"""Answering open attacks: with a defence card, one's own or an ally's, or by taking the hit."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.bloodsquad.orders import cards
from adjudicator.games.bloodsquad.orders.order import BloodsquadOrder
from adjudicator.games.bloodsquad.rules import fights, sight
from adjudicator.games.bloodsquad.rules.sight import Target
from adjudicator.games.bloodsquad.state.context import BloodsquadMove
from adjudicator.games.bloodsquad.state.position import COLOURS, Attack, Colour
from adjudicator.kit.turnless.orders import described
from adjudicator.reading.deeds.verbatim import is_means
from adjudicator.reading.deeds.words import Word
from adjudicator.text.phrases import say

_DEFENCE = "player look self colour strike guard all mock"


class Block(BloodsquadOrder, frozen=True):
    verb, wording = "block", described(_DEFENCE, "guard", implied=True)
    reflex = True

    def judge(self, move: BloodsquadMove) -> None:
        """«Крою удар Абигора»: a bare name is the attacker's."""
        named = sight.named(move)
        wards = [one for one in named if "to" in one.roles or one.character is move.actor]
        if not wards and len(named) == 1 and "from" not in named[0].roles:
            bare = named[0].character
            if all(attack.by != bare.name for attack in move.position.attacks):
                wards = named if move.position.attacks_on(bare) else []
                if wards:
                    move.doubt(Question("fight.join", "ask_gm.ward"))
        _defend(move, wards, [one for one in named if one not in wards])


class Cover(BloodsquadOrder, frozen=True):
    verb, wording, reflex = "cover", described(_DEFENCE), True

    def judge(self, move: BloodsquadMove) -> None:
        """«Прикрываю Наутуда»: a bare name is the ward's."""
        named = sight.named(move)
        attackers = [one for one in named if "from" in one.roles]
        wards = [one for one in named if one not in attackers]
        if not named and not move.position.attacks_on(move.actor) and move.position.attacks:
            others = dict.fromkeys(
                move.position.players[attack.on] for attack in move.position.attacks
            )
            wards = [sight.implied(move, list(others))]
        _defend(move, wards, attackers)


class Take(BloodsquadOrder, frozen=True):
    verb, wording = "take", described("player look self colour all mock", "strike")
    about: ClassVar[tuple[str, ...]] = ("strike",)
    alone, reflex = True, True

    def judge(self, move: BloodsquadMove) -> None:
        incoming = move.position.attacks_on(move.actor)
        found = _narrowed(move, incoming, sight.named(move), move.deed.each("colour"))
        if not found:
            raise Refusal("fight.no-attack", "no.attack")
        takes_all = move.deed.verb == "endure" or move.deed.has("all")
        if (
            found[1:]
            and not takes_all
            and len({attack.by for attack in found}) > len(sight.named(move))
        ):
            move.doubt(Question("fight.no-attack", "ask_gm.which_attack"))
        for attack in found:
            fights.land(move, attack)


class Endure(Take, frozen=True):
    verb, wording = "endure", described("player look self colour strike all")
    about = ()


def _defend(move: BloodsquadMove, wards: Sequence[Target], attackers: Sequence[Target]) -> None:
    own, theirs = _colours(move)
    colour = cards.colour_of(move, own)
    cards.spend(move, "defence", colour)
    several = bool(wards[1:] or attackers[1:] or move.deed.has("all"))
    move.require(colour == "green" or not several, "cards.single-target", "no.single_attack")
    if wards[1:]:
        raise Question("cards.green", "ask_gm.one_ward")
    ward = wards[0] if wards else _usual_ward(move, attackers)
    incoming = move.position.attacks_on(ward.character)
    stopped = _stopped(move, colour, incoming, _narrowed(move, incoming, attackers, theirs))
    sight.require_seen(move, ward)
    cards.require_unpoisoned(move, colour)
    for attack in stopped if several or colour == "green" else stopped[:1]:
        attacker = move.position.players[attack.by]
        fights.engage(move, move.actor, attacker, earnest=not attack.mock)
        fights.close(move, attack)
        news = say(
            "news.block" if ward.character is move.actor else "news.cover",
            who=sight.shown(move.actor),
            attack=say(f"colour.accusative.{attack.colour}"),
            by=sight.shown(attacker),
            on=sight.shown(ward.character),
            colour=say(f"colour.instrumental.{colour}"),
        )
        move.tell("cards.green" if stopped[1:] else "cards.cover", news, about=attack.post)


def _usual_ward(move: BloodsquadMove, attackers: Sequence[Target]) -> Target:
    """The author; or, if the blow that he names is aimed at one other, that one."""
    names = {one.character.name for one in attackers}
    meant = [
        a for a in move.position.attacks if a.by in names or (not names and a.post in move.linked)
    ]
    wards = {attack.on for attack in meant}
    if len(wards) == 1 and (names or not move.position.attacks_on(move.actor)):
        return Target(move.position.players[wards.pop()])
    return Target(move.actor)


def _stopped(
    move: BloodsquadMove, colour: Colour, incoming: Sequence[Attack], meant: Sequence[Attack]
) -> Sequence[Attack]:
    def fits(attack: Attack) -> bool:
        return COLOURS.index(attack.colour) <= COLOURS.index(colour)

    if not meant:
        raise Refusal("fight.no-attack", "no.attack")
    move.require(any(map(fits, meant)), "cards.too-weak", "no.too_weak")
    found = list(filter(fits, meant)) or meant
    if colour == "green":
        return [attack for attack in incoming if fits(attack) or attack in found]
    if found[1:]:
        move.doubt(Question("cards.cover", "ask_gm.which_attack"))
    return found if move.deed.has("all") or move.deed.values("player")[1:] else found[:1]


def _narrowed(
    move: BloodsquadMove,
    attacks: Sequence[Attack],
    attackers: Sequence[Target],
    colours: Sequence[Word],
) -> list[Attack]:
    names = {one.character.name for one in attackers} - {move.actor.name}
    found = [
        attack
        for attack in attacks
        if (not names or attack.by in names)
        and (not colours or any(word.term.means("colour", attack.colour) for word in colours))
    ]
    answered = [attack for attack in found if attack.post in move.linked]
    return answered if answered and not move.deed.has("all") else found


def _colours(move: BloodsquadMove) -> tuple[list[Word], list[Word]]:
    """«Крою белую атаку жёлтой»: the colours of the author's card, and those of the attack."""
    own, theirs, parts = [], [], move.deed.parts
    for at, word in enumerate(parts):
        if word.term.means("colour"):
            noun = next((after.term for after in parts[at + 1 : at + 2]), word.term)
            is_near = noun.start - word.term.end <= 1
            if is_near and noun.means("guard"):
                own.append(word)
            elif (is_near and noun.means("strike")) or "from" in word.roles:
                theirs.append(word)
            else:
                own.append(word)
    means = [word for word in own if is_means(word.term)]
    if own[1:] and len(means) == 1:
        return means, [*theirs, *(word for word in own if word not in means)]
    return own, theirs
