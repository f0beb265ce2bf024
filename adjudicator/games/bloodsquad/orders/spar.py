"""Agreeing on a mock fight. The agreement lasts until either side's next fight is over."""

from __future__ import annotations

from adjudicator.engine.court import Refusal
from adjudicator.games.bloodsquad.rules import sight
from adjudicator.games.bloodsquad.rules.sight import Target
from adjudicator.games.bloodsquad.state.position import Character, Move
from adjudicator.text.phrases import say


def invite(move: Move) -> None:
    for target in sight.named(move) or [sight.implied(move, ())]:
        _offer(move, target)


def agree(move: Move) -> None:
    if not (askers := _askers(move)):
        raise Refusal("spar.consent", "no.invitation")
    for target in sight.named(move) or [sight.implied(move, askers)]:
        move.hearing.require(target.character in askers, "spar.consent", "no.invitation")
        _offer(move, target)


def _askers(move: Move) -> list[Character]:
    players = move.world.players.values()
    return [one for one in players if move.actor.name in one.spars_with and not one.dead]


def _offer(move: Move, target: Target) -> None:
    actor, other = move.actor, target.character
    if other is actor:
        raise Refusal("fight.self", "no.self")
    sight.require_seen(move, target)
    if other.name not in actor.spars_with:
        move.append(actor, "spars_with", other.name)
    key = "news.spar_agreed" if actor.name in other.spars_with else "news.spar_offer"
    news = say(key, who=sight.shown(actor), other=sight.shown(other))
    sight.relay(move, "spar.mock", news, actor, other)
