"""Healing, and dispelling a compulsion."""

from __future__ import annotations

from adjudicator.engine.court import Refusal
from adjudicator.games.bloodsquad.rules import fights, recovery, sight
from adjudicator.games.bloodsquad.state.position import Move
from adjudicator.kit.turnless.context import Talk
from adjudicator.text.phrases import say


def heal(move: Move) -> None:
    world, actor, hearing = move.world, move.actor, move.hearing
    target = sight.Target(actor) if move.order.verb == "heal_self" else sight.one(move)
    patient = target.character
    hearing.require("heal" in actor.abilities, "sheet.no-ability", "no.heal")
    if patient is actor:
        raise Refusal("fight.self", "no.self")
    at_peace = not (world.fight_of(actor) or world.fight_of(patient))
    hearing.require(at_peace, "heal.in-fight", "no.heal_in_fight")
    if healer := world.healer_of(patient):
        # A public refusal would give away a healer whom the thread cannot see.
        unseen = healer.masked and healer.invisible
        hearing.refuse(Refusal("veil.invisible" if unseen else "heal.occupied", "no.occupied"))
        recovery.stop_healing(move, healer)
    sight.require_seen(move, target)
    recovery.start_healing(move, actor, patient)


def stop(move: Move) -> None:
    if not move.actor.healing:
        raise Talk("heal.speed", "talk.not_healing")
    recovery.stop_healing(move, move.actor)


def dispel(move: Move) -> None:
    target = sight.one(move)
    other = target.character
    move.hearing.require("dispel" in move.actor.abilities, "sheet.no-ability", "no.dispel")
    sight.require_seen(move, target)
    # The same words whether or not there was anything to lift.
    news = say("news.dispels", who=sight.shown(move.actor), target=sight.shown(other))
    sight.relay(move, "substance.compulsion", news, move.actor, other)
    if other.compelled:
        fights.release(move, other)
