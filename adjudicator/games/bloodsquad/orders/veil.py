"""Putting on and dropping invisibility and disguises."""

from __future__ import annotations

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.bloodsquad.orders.order import BloodsquadOrder
from adjudicator.games.bloodsquad.rules import sight
from adjudicator.games.bloodsquad.state.context import BloodsquadMove
from adjudicator.games.bloodsquad.state.position import Veil
from adjudicator.kit.turnless.context import Talk
from adjudicator.kit.turnless.orders import described
from adjudicator.reading.deeds.words import Wording
from adjudicator.text.phrases import say

_LONGEST_LOOK = 60


class Vanish(BloodsquadOrder, frozen=True):
    verb, wording = "vanish", described("veil self", "invisible", implied=True)
    private, about, alone = True, ("invisible",), True

    def judge(self, move: BloodsquadMove) -> None:
        colour = _colour(move, move.actor.invisibility, "veil.invisible")
        move.set(move.actor, invisible=colour)
        told = say("secret.invisible", colour=say(f"veil.{colour}"))
        move.whisper([move.actor.name], "veil.invisible", told)


class Disguise(BloodsquadOrder, frozen=True):
    verb, wording = "disguise", Wording("veil self", "disguise", implied=True, speaks=True)
    private = True

    def judge(self, move: BloodsquadMove) -> None:
        colour = _colour(move, move.actor.disguises, "veil.disguise")
        look = " ".join(move.deed.speech.strip('«»"“”„').split())
        if not look or len(look) > _LONGEST_LOOK:
            raise Question("veil.disguise", "ask_gm.look", most=_LONGEST_LOOK)
        move.set(move.actor, disguise=colour, look=look)
        told = say("secret.disguised", colour=say(f"veil.{colour}"), look=look)
        move.whisper([move.actor.name], "veil.disguise", told)


class Unveil(BloodsquadOrder, frozen=True):
    verb, wording = "unveil", Wording("veil self invisible", "disguise")
    private = True

    def judge(self, move: BloodsquadMove) -> None:
        kinds = [kind for kind in ("invisible", "disguise") if move.deed.has(kind)] or ["invisible"]
        if not (worn := [kind for kind in kinds if getattr(move.actor, kind)]):
            raise Talk("veil.invisible", "talk.no_veil")
        for kind in worn:
            sight.unveil(move, move.actor, kind)


class Appear(Unveil, frozen=True):
    verb, wording = "appear", Wording("veil self", "invisible")


def _colour(move: BloodsquadMove, known: tuple[Veil, ...], rule: str) -> str:
    colour = move.one("veil") or (known[0] if len(known) == 1 else None)
    if not colour and not known:
        raise Refusal("sheet.no-ability", "no.veil")
    if not colour:
        raise Question(rule, "ask_gm.veil_colour")
    move.require(colour in known, "sheet.no-ability", "no.veil")
    return colour
