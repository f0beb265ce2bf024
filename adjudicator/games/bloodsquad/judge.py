"""The checks that every order of Bloodsquad passes."""

from __future__ import annotations

from collections.abc import Iterator

from adjudicator.engine.court import Halt, Question
from adjudicator.games.bloodsquad.orders.order import BloodsquadOrder
from adjudicator.games.bloodsquad.rules import recovery, sight
from adjudicator.games.bloodsquad.state.context import BloodsquadMove
from adjudicator.games.bloodsquad.state.position import Character, Position
from adjudicator.kit.turnless.judge import TurnlessJudge


class BloodsquadJudge(TurnlessJudge):
    secret_rules = (
        "cards.none-left",
        "sheet.no-ability",
        "veil.invisible",
        "veil.disguise",
        "veil.unseen",
        "substance.none",
        "substance.poison",
        "substance.compulsion",
        "substance.berserk",
    )

    def answers(self, actor: Character) -> Iterator[str]:
        world: Position = self.context.position
        if world.attacks_on(actor):
            yield from ("block", "take", "surrender", "flee")
        if world.stuns_on(actor):
            yield "call"
        inviters = (one for one in world.players.values() if actor.name in one.spars_with)
        if any(one.name not in actor.spars_with for one in inviters):
            yield "agree"

    def act(self, move: BloodsquadMove, order: BloodsquadOrder) -> None:
        actor = move.actor
        move.require(actor.conscious, "sheet.unconscious", "no.unconscious")
        urge = None if order.reflex else _urge(actor)
        if order.verb != "stop_healing":
            recovery.stop_healing(move, actor)
        sight.mention(move, actor)
        named = [move.position.players[name] for name in move.deed.values("player")]
        behind_veil = any(one.masked and one.veiled for one in named)
        try:
            order.judge(move)
        except Halt as halt:
            # «He is in a fight» would show which look is his.
            halt.secret = halt.secret or behind_veil
            raise
        if urge and not _obeys_rage(move):
            move.doubt(Question(f"substance.{urge}", f"ask_gm.{urge}", who=actor.name))


def _urge(character: Character) -> str | None:
    return "berserk" if character.berserk_until else "compulsion" if character.compelled else None


def _obeys_rage(move: BloodsquadMove) -> bool:
    if move.deed.verb != "attack" or not move.actor.berserk_on:
        return False
    opened = [one for one in move.position.attacks if one.by == move.actor.name]
    if obeys := all(one.on == move.actor.berserk_on and not one.mock for one in opened):
        move.note("substance.berserk", "step.rage")
    return obeys
