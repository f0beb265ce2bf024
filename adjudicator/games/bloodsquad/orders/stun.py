"""Trying a stun, and calling the coin against one."""

from __future__ import annotations

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.bloodsquad.orders.order import BloodsquadOrder
from adjudicator.games.bloodsquad.rules import sight, stuns
from adjudicator.games.bloodsquad.state import sheets
from adjudicator.games.bloodsquad.state.context import BloodsquadMove, span
from adjudicator.games.bloodsquad.state.position import Stun
from adjudicator.kit.turnless.orders import described
from adjudicator.reading.deeds.words import Wording
from adjudicator.text.phrases import say


class TryStun(BloodsquadOrder, frozen=True):
    verb, wording = "stun", described("player look self strike", "stunned", implied=True)

    def judge(self, move: BloodsquadMove) -> None:
        world, actor = move.position, move.actor
        target = sight.one(move)
        victim = target.character
        if victim is actor:
            raise Refusal("fight.self", "no.self")
        move.require(not victim.down, "fight.target-down", "no.target_down")
        at_peace = not (world.fight_of(actor) or world.fight_of(victim))
        move.require(at_peace, "stun.in-fight", "no.stun_in_fight")
        if tried := actor.stun_tries.get(victim.name):
            again = tried + span(move, "stun_retry_minutes")
            move.require(move.now >= again, "stun.retry", "no.retry", time=move.when(again))
        sight.require_seen(move, target)
        if victim.stunned_until and move.deed.has("stunned"):
            move.doubt(Question("stun.rank", "ask_gm.already_stunned"))
        sheets.need(actor, "rank")
        sheets.need(victim, "rank")
        sight.strike_openly(move)
        due = move.now + span(move, "answer_minutes")
        move.put(actor, "stun_tries", victim.name, move.now)
        move.append(world, "stuns", Stun(by=actor.name, on=victim.name, due=due, post=move.label))
        move.tell("stun.rank", say("news.stun", who=sight.shown(actor), target=sight.shown(victim)))


class Call(BloodsquadOrder, frozen=True):
    verb, wording, reflex = "call", Wording("", "coin", implied=True), True

    def judge(self, move: BloodsquadMove) -> None:
        pending = move.position.stuns_on(move.actor)
        if not pending:
            raise Refusal("stun.no-call", "no.call")
        if not (side := move.one("coin")):
            raise Question("stun.coin", "ask_gm.coin")
        move.tell(
            "stun.coin", say("news.calls", who=sight.shown(move.actor), call=say(f"call.{side}"))
        )
        answered = [one for one in pending if one.post in move.linked]
        stuns.resolve(move, (answered or pending)[0], side)
