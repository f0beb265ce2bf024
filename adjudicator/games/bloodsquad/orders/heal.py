"""Healing, and dispelling a compulsion."""

from __future__ import annotations

from adjudicator.engine.court import Refusal
from adjudicator.games.bloodsquad.orders.order import BloodsquadOrder
from adjudicator.games.bloodsquad.rules import fights, recovery, sight
from adjudicator.games.bloodsquad.state.context import BloodsquadMove
from adjudicator.kit.turnless.context import Talk
from adjudicator.kit.turnless.orders import described
from adjudicator.reading.deeds.words import Wording
from adjudicator.text.phrases import say


class Heal(BloodsquadOrder, frozen=True):
    verb, wording = "heal", described("player look self", "cure", implied=True)

    def judge(self, move: BloodsquadMove) -> None:
        world, actor = move.position, move.actor
        target = sight.Target(actor) if move.deed.verb == "heal_self" else sight.one(move)
        patient = target.character
        move.require("heal" in actor.abilities, "sheet.no-ability", "no.heal")
        if patient is actor:
            raise Refusal("fight.self", "no.self")
        at_peace = not (world.fight_of(actor) or world.fight_of(patient))
        move.require(at_peace, "heal.in-fight", "no.heal_in_fight")
        if healer := world.healer_of(patient):
            # A public refusal would give away a healer whom the thread cannot see.
            unseen = healer.masked and healer.invisible
            move.refuse(Refusal("veil.invisible" if unseen else "heal.occupied", "no.occupied"))
            recovery.stop_healing(move, healer)
        sight.require_seen(move, target)
        recovery.start_healing(move, actor, patient)


class HealSelf(Heal, frozen=True):
    verb, wording = "heal_self", described("")


class StopHealing(BloodsquadOrder, frozen=True):
    verb, wording = "stop_healing", Wording("player look", "cure")

    def judge(self, move: BloodsquadMove) -> None:
        if not move.actor.healing:
            raise Talk("heal.speed", "talk.not_healing")
        recovery.stop_healing(move, move.actor)


class Dispel(BloodsquadOrder, frozen=True):
    verb, wording = "dispel", described("player look self substance", "effect")
    about = ("effect", "substance")

    def judge(self, move: BloodsquadMove) -> None:
        target = sight.one(move)
        other = target.character
        move.require("dispel" in move.actor.abilities, "sheet.no-ability", "no.dispel")
        sight.require_seen(move, target)
        # The same words whether or not there was anything to lift.
        news = say("news.dispels", who=sight.shown(move.actor), target=sight.shown(other))
        sight.relay(move, "substance.compulsion", news, move.actor, other)
        if other.compelled:
            fights.release(move, other)
