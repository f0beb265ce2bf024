"""Ways out of a fight: finishing the loser, saying stop, surrendering, fleeing."""

from __future__ import annotations

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.bloodsquad.rules import fights, sight, stuns
from adjudicator.games.bloodsquad.state import sheets
from adjudicator.games.bloodsquad.state.position import Fight, Move, span
from adjudicator.kit.turnless.context import Talk
from adjudicator.text.phrases import say


def finish(move: Move) -> None:
    world, actor = move.world, move.actor
    fight = world.fight_of(actor)
    fighters = [world.players[name] for name in fight.fighters] if fight else []
    target = sight.one(move, [one for one in fighters if one.down and not one.dead])
    victim = target.character
    if victim.conscious:
        raise Refusal("fight.not-down", "no.not_down")
    move.hearing.require(not world.foes_of(actor), "fight.busy", "no.busy")
    sight.require_seen(move, target)
    who = {"who": sight.shown(actor), "victim": sight.shown(victim)}
    if not victim.down:
        sheets.need(actor, "rank", "max_hp")
        sheets.need(victim, "rank", "max_hp")
        move.tell("stun.wake", say("news.finish_wakes", **who))
        fights.engage(move, actor, victim, earnest=True)
        fights.take_up_arms(move, actor)
        stuns.wake(move, victim, "stun.wake")
        return
    if actor.finishing == victim.name:
        raise Talk("fight.finish", "talk.finishing")
    if victim not in fighters:
        move.hearing.doubt(Question("fight.finish", "ask_gm.outsider"))
    due = move.now + span(move, "finish_minutes")
    move.set(actor, finishing=victim.name, finish_at=due)
    move.tell("fight.finish", say("news.finishing", due=move.when(due), **who))


def stop(move: Move) -> None:
    was_finishing = move.actor.finishing
    fights.stop_finishing(move, move.actor)
    if move.world.fight_of(move.actor) or not was_finishing:
        move.set(_fight(move).fighters[move.actor.name], stopped=True)
        move.tell("fight.start", say("news.stops", who=sight.shown(move.actor)))


def surrender(move: Move) -> None:
    move.set(_fight(move).fighters[move.actor.name], stopped=True, surrendered=True)
    fights.stop_finishing(move, move.actor)
    move.tell("recovery.cards", say("news.surrenders", who=sight.shown(move.actor)))


def flee(move: Move) -> None:
    fight = _fight(move)
    move.hearing.doubt(Question("fight.join", "ask_gm.flee"))
    fights.leave(move, move.actor, fight)


def _fight(move: Move) -> Fight:
    if fight := move.world.fight_of(move.actor):
        return fight
    raise Talk(None, "talk.no_fight")
