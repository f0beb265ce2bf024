"""Entering and leaving the Arena, what may not cross its edge, and fights of more than two."""

from __future__ import annotations

from adjudicator.engine.court import Question
from adjudicator.games.ravnica.orders.order import RavnicaOrder
from adjudicator.games.ravnica.reading import naming, speeches
from adjudicator.games.ravnica.state.context import RavnicaMove
from adjudicator.games.ravnica.state.position import Character
from adjudicator.kit.turnless.context import Talk
from adjudicator.kit.turnless.orders import described
from adjudicator.text.phrases import say


class Enter(RavnicaOrder, frozen=True):
    verb, chapter, wording = "enter", "wars", described("battle", "arena")
    about = ("arena",)

    def judge(self, move: RavnicaMove) -> None:
        if move.actor.in_arena:
            raise Talk("arena.entry", "talk.inside")
        move.set(move.actor, in_arena=True)
        move.tell("arena.entry", say("news.enters", who=move.actor.name))


class Leave(RavnicaOrder, frozen=True):
    verb, chapter, wording = "leave", "wars", described("battle", "arena")
    about = ("arena",)

    def judge(self, move: RavnicaMove) -> None:
        actor = move.actor
        if not actor.in_arena:
            raise Talk("arena.entry", "talk.outside")
        move.set(actor, in_arena=False)
        if any(
            war.state == "battle" and actor.guild in war.sides
            for war in move.position.wars.values()
        ):
            move.tell("arena.scenario", say("news.retreats", who=actor.name))
        else:
            move.tell("arena.entry", say("news.leaves", who=actor.name))


def require_same_side(move: RavnicaMove, *others: Character) -> None:
    together = all(other.in_arena == move.actor.in_arena for other in others)
    move.require(together, "arena.boundary", "no.boundary")


def is_brawl(move: RavnicaMove) -> bool:
    return bool(move.deed.values("player")[1:]) or move.deed.has("number")


class Shoot(RavnicaOrder, frozen=True):
    verb, chapter, wording = "shoot", "wars", described("player number arena")

    def judge(self, move: RavnicaMove) -> None:
        brawl(move)


def brawl(move: RavnicaMove) -> None:
    """The rulebook has no rules for such a fight, so one that may happen goes to the GM."""
    move.refuse_strangers()
    named = {naming.character(move, word): word.roles for word in move.deed.each("player")}
    allies = [one for one, roles in named.items() if "with" in roles and one is not move.actor]
    foes = [one for one, roles in named.items() if "with" not in roles]
    largest = max(len(allies) + 1, len(foes), *map(int, move.deed.values("number")))
    most = move.numbers["side_outside_arena"]
    move.require(move.actor.in_arena or largest <= most, "arena.mass", "no.mass", most=most)
    require_same_side(move, *named)
    move.doubt(Question("arena.scenario", "ask_gm.brawl"))
    if not move.secret:
        text = speeches.brief(move.deed.words)
        move.tell("arena.scenario", say("news.brawl", who=move.actor.name, text=text))


class Give(RavnicaOrder, frozen=True):
    verb, wording = "give", described("player number arena")

    def judge(self, move: RavnicaMove) -> None:
        """Only parts are kept track of."""
        actor = move.actor
        part, spelt = move.mentioned("part", move.position.parts)
        if not (move.deed.has("player") or move.deed.has("stranger") or part):
            raise Talk(None, "talk.gift")
        taker = naming.other(move, spelt)
        require_same_side(move, taker)
        if not part:
            raise Talk(None, "talk.gift")
        count, held = max(1, int(move.one("number") or 1)), actor.parts.get(part, 0)
        move.require(held >= count, "device.parts", "no.part", part=part)
        count = min(count, max(held, 1))
        move.put(actor, "parts", part, max(0, held - count) or None)
        move.put(taker, "parts", part, taker.parts.get(part, 0) + count)
        told = say("secret.given", by=actor.name, to=taker.name, part=part, n=count)
        move.whisper([actor.name, taker.name], "device.parts", told)
