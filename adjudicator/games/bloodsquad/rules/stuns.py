"""Stuns that wait for the victim's call. The thread never learns whether a coin was tossed."""

from __future__ import annotations

from adjudicator.games.bloodsquad.rules import recovery, sight
from adjudicator.games.bloodsquad.state.context import BloodsquadContext, span
from adjudicator.games.bloodsquad.state.position import Character, Stun
from adjudicator.text.phrases import say

# By the face of a d2. The first is also the call of a victim who stays silent.
SIDES = ("heads", "tails")


def cancel(context: BloodsquadContext, character: Character) -> None:
    for stun in context.position.stuns:
        if character.name in (stun.by, stun.on):
            context.remove(context.position, "stuns", stun)
            who = sight.shown(context.position.players[stun.on])
            context.tell("stun.in-fight", say("news.stun_off", who=who), about=stun.post)


def resolve(context: BloodsquadContext, stun: Stun, call: str = SIDES[0]) -> None:
    context.remove(context.position, "stuns", stun)
    author, victim = context.position.players[stun.by], context.position.players[stun.on]
    ranks = author.rank or 0, victim.rank or 0
    works = ranks[0] > ranks[1]
    compared = say("secret.ranks", by=stun.by, on=stun.on, high=ranks[0], low=ranks[1])
    context.whisper((), "stun.rank", compared, about=stun.post)
    if ranks[0] == ranks[1]:
        context.set(victim, coins=victim.coins + 1)
        coin = stun.coin or SIDES[context.court.roll(2, "stun", victim.name, victim.coins) - 1]
        works = coin != call
        tossed = say("secret.coin", coin=say(f"coin.{coin}"), call=say(f"coin.{call}"))
        context.whisper((), "stun.coin", tossed, about=stun.post)
    if works:
        put_out(context, victim, stun.post)
    else:
        context.tell("stun.rank", say("news.stun_fails", who=sight.shown(victim)), about=stun.post)


def put_out(context: BloodsquadContext, victim: Character, about: str | None = None) -> None:
    until = context.now + span(context, "stun_minutes")
    context.set(victim, stunned_until=until, finishing=None, finish_at=None)
    news = say("news.stunned", who=sight.shown(victim), until=context.when(until))
    context.tell("stun.rank", news, about=about)
    recovery.stop_healing(context, victim)
    for stun in context.position.stuns:
        if stun.by == victim.name:
            context.remove(context.position, "stuns", stun)


def wake(context: BloodsquadContext, victim: Character, rule: str = "stun.rank") -> None:
    if victim.stunned_until:
        context.set(victim, stunned_until=None)
        context.tell(rule, say("news.wakes", who=sight.shown(victim)))
