"""Entering and leaving the Arena, what may not cross its edge, and fights of more than two."""

from __future__ import annotations

from adjudicator.engine.court import Question
from adjudicator.games.ravnica.reading import naming, speeches
from adjudicator.games.ravnica.state.position import Character, Move
from adjudicator.kit.turnless.context import Talk
from adjudicator.text.phrases import say


def enter(move: Move) -> None:
    if move.actor.in_arena:
        raise Talk("arena.entry", "talk.inside")
    move.set(move.actor, in_arena=True)
    move.tell("arena.entry", say("news.enters", who=move.actor.name))


def leave(move: Move) -> None:
    actor = move.actor
    if not actor.in_arena:
        raise Talk("arena.entry", "talk.outside")
    move.set(actor, in_arena=False)
    if any(war.state == "battle" and actor.guild in war.sides for war in move.world.wars.values()):
        move.tell("arena.scenario", say("news.retreats", who=actor.name))
    else:
        move.tell("arena.entry", say("news.leaves", who=actor.name))


def require_same_side(move: Move, *others: Character) -> None:
    together = all(other.in_arena == move.actor.in_arena for other in others)
    move.hearing.require(together, "arena.boundary", "no.boundary")


def is_brawl(move: Move) -> bool:
    return bool(move.order.values("player")[1:]) or move.order.has("number")


def brawl(move: Move) -> None:
    """The rulebook has no rules for such a fight, so one that may happen goes to the GM."""
    move.refuse_strangers()
    named = {naming.character(move, word): word.roles for word in move.order.each("player")}
    allies = [one for one, roles in named.items() if "with" in roles and one is not move.actor]
    foes = [one for one, roles in named.items() if "with" not in roles]
    largest = max(len(allies) + 1, len(foes), *map(int, move.order.values("number")))
    most = move.numbers["side_outside_arena"]
    move.hearing.require(move.actor.in_arena or largest <= most, "arena.mass", "no.mass", most=most)
    require_same_side(move, *named)
    move.hearing.doubt(Question("arena.scenario", "ask_gm.brawl"))
    if not move.secret:
        text = speeches.brief(move.order.words)
        move.tell("arena.scenario", say("news.brawl", who=move.actor.name, text=text))


def give(move: Move) -> None:
    """Only parts are kept track of."""
    actor = move.actor
    part, spelt = move.mentioned("part", move.world.parts)
    if not (move.order.has("player") or move.order.has("stranger") or part):
        raise Talk(None, "talk.gift")
    taker = naming.other(move, spelt)
    require_same_side(move, taker)
    if not part:
        raise Talk(None, "talk.gift")
    count, held = max(1, int(move.one("number") or 1)), actor.parts.get(part, 0)
    move.hearing.require(held >= count, "device.parts", "no.part", part=part)
    count = min(count, max(held, 1))
    move.put(actor, "parts", part, max(0, held - count) or None)
    move.put(taker, "parts", part, taker.parts.get(part, 0) + count)
    told = say("secret.given", by=actor.name, to=taker.name, part=part, n=count)
    move.whisper([actor.name, taker.name], "device.parts", told)
