"""Putting on and dropping invisibility and disguises."""

from __future__ import annotations

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.bloodsquad.rules import sight
from adjudicator.games.bloodsquad.state.position import Move, Veil
from adjudicator.kit.turnless.context import Talk
from adjudicator.text.phrases import say

_LONGEST_LOOK = 60


def vanish(move: Move) -> None:
    colour = _colour(move, move.actor.invisibility, "veil.invisible")
    move.set(move.actor, invisible=colour)
    told = say("secret.invisible", colour=say(f"veil.{colour}"))
    move.whisper([move.actor.name], "veil.invisible", told)


def disguise(move: Move) -> None:
    colour = _colour(move, move.actor.disguises, "veil.disguise")
    look = " ".join(move.order.speech.strip('«»"“”„').split())
    if not look or len(look) > _LONGEST_LOOK:
        raise Question("veil.disguise", "ask_gm.look", most=_LONGEST_LOOK)
    move.set(move.actor, disguise=colour, look=look)
    told = say("secret.disguised", colour=say(f"veil.{colour}"), look=look)
    move.whisper([move.actor.name], "veil.disguise", told)


def drop(move: Move) -> None:
    kinds = [kind for kind in ("invisible", "disguise") if move.order.has(kind)] or ["invisible"]
    if not (worn := [kind for kind in kinds if getattr(move.actor, kind)]):
        raise Talk("veil.invisible", "talk.no_veil")
    for kind in worn:
        sight.unveil(move, move.actor, kind)


def _colour(move: Move, known: tuple[Veil, ...], rule: str) -> str:
    colour = move.one("veil") or (known[0] if len(known) == 1 else None)
    if not colour and not known:
        raise Refusal("sheet.no-ability", "no.veil")
    if not colour:
        raise Question(rule, "ask_gm.veil_colour")
    move.hearing.require(colour in known, "sheet.no-ability", "no.veil")
    return colour
