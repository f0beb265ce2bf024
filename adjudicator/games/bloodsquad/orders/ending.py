"""Ways out of a fight: finishing the loser, saying stop, surrendering, fleeing."""

from __future__ import annotations

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.bloodsquad.orders.order import BloodsquadOrder
from adjudicator.games.bloodsquad.rules import fights, sight, stuns
from adjudicator.games.bloodsquad.state import sheets
from adjudicator.games.bloodsquad.state.context import BloodsquadMove, span
from adjudicator.games.bloodsquad.state.position import Fight
from adjudicator.kit.turnless.context import Talk
from adjudicator.kit.turnless.orders import described
from adjudicator.text.phrases import say


class Finish(BloodsquadOrder, frozen=True):
    verb, wording = "finish", described("player look self strike stunned", "heart")
    about, alone = ("heart",), True

    def judge(self, move: BloodsquadMove) -> None:
        world, actor = move.position, move.actor
        fight = world.fight_of(actor)
        fighters = [world.players[name] for name in fight.fighters] if fight else []
        target = sight.one(move, [one for one in fighters if one.down and not one.dead])
        victim = target.character
        if victim.conscious:
            raise Refusal("fight.not-down", "no.not_down")
        move.require(not world.foes_of(actor), "fight.busy", "no.busy")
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
            move.doubt(Question("fight.finish", "ask_gm.outsider"))
        due = move.now + span(move, "finish_minutes")
        move.set(actor, finishing=victim.name, finish_at=due)
        move.tell("fight.finish", say("news.finishing", due=move.when(due), **who))


class Stop(BloodsquadOrder, frozen=True):
    verb, wording = "stop", described("player look mock heart", "fight")
    about, alone = ("fight",), True

    def judge(self, move: BloodsquadMove) -> None:
        was_finishing = move.actor.finishing
        fights.stop_finishing(move, move.actor)
        if move.position.fight_of(move.actor) or not was_finishing:
            move.set(_fight(move).fighters[move.actor.name], stopped=True)
            move.tell("fight.start", say("news.stops", who=sight.shown(move.actor)))


class Surrender(BloodsquadOrder, frozen=True):
    verb, wording = "surrender", described("player look fight")

    def judge(self, move: BloodsquadMove) -> None:
        move.set(_fight(move).fighters[move.actor.name], stopped=True, surrendered=True)
        fights.stop_finishing(move, move.actor)
        move.tell("recovery.cards", say("news.surrenders", who=sight.shown(move.actor)))


class Flee(BloodsquadOrder, frozen=True):
    verb, wording = "flee", described("player look fight")

    def judge(self, move: BloodsquadMove) -> None:
        fight = _fight(move)
        move.doubt(Question("fight.join", "ask_gm.flee"))
        fights.leave(move, move.actor, fight)


def _fight(move: BloodsquadMove) -> Fight:
    if fight := move.position.fight_of(move.actor):
        return fight
    raise Talk(None, "talk.no_fight")
