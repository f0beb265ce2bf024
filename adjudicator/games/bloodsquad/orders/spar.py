"""Agreeing on a mock fight. The agreement lasts until either side's next fight is over."""

from __future__ import annotations

from adjudicator.engine.court import Refusal
from adjudicator.games.bloodsquad.orders.order import BloodsquadOrder
from adjudicator.games.bloodsquad.rules import sight
from adjudicator.games.bloodsquad.rules.sight import Target
from adjudicator.games.bloodsquad.state.context import BloodsquadMove
from adjudicator.games.bloodsquad.state.position import Character
from adjudicator.kit.turnless.orders import described
from adjudicator.reading.deeds.words import Wording
from adjudicator.text.phrases import say


class Invite(BloodsquadOrder, frozen=True):
    verb, wording = "invite", described("player look self fight", "mock")
    about = ("mock",)

    def judge(self, move: BloodsquadMove) -> None:
        for target in sight.named(move) or [sight.implied(move, ())]:
            _offer(move, target)


class Agree(BloodsquadOrder, frozen=True):
    verb, wording = "agree", Wording("player look fight", "mock")

    def judge(self, move: BloodsquadMove) -> None:
        if not (askers := _askers(move)):
            raise Refusal("spar.consent", "no.invitation")
        for target in sight.named(move) or [sight.implied(move, askers)]:
            move.require(target.character in askers, "spar.consent", "no.invitation")
            _offer(move, target)


def _askers(move: BloodsquadMove) -> list[Character]:
    players = move.position.players.values()
    return [one for one in players if move.actor.name in one.spars_with and not one.dead]


def _offer(move: BloodsquadMove, target: Target) -> None:
    actor, other = move.actor, target.character
    if other is actor:
        raise Refusal("fight.self", "no.self")
    sight.require_seen(move, target)
    if other.name not in actor.spars_with:
        move.append(actor, "spars_with", other.name)
    key = "news.spar_agreed" if actor.name in other.spars_with else "news.spar_offer"
    news = say(key, who=sight.shown(actor), other=sight.shown(other))
    sight.relay(move, "spar.mock", news, actor, other)
