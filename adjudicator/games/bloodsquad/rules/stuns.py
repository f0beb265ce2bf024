"""Stuns that wait for the victim's call. The thread never learns whether a coin was tossed."""

from __future__ import annotations

from adjudicator.games.bloodsquad.rules import recovery, sight
from adjudicator.games.bloodsquad.state.position import Character, Scene, Stun, span
from adjudicator.text.phrases import say

# By the face of a d2. The first is also the call of a victim who stays silent.
SIDES = ("heads", "tails")


def cancel(scene: Scene, character: Character) -> None:
    for stun in scene.world.stuns:
        if character.name in (stun.by, stun.on):
            scene.remove(scene.world, "stuns", stun)
            who = sight.shown(scene.world.players[stun.on])
            scene.tell("stun.in-fight", say("news.stun_off", who=who), about=stun.post)


def resolve(scene: Scene, stun: Stun, call: str = SIDES[0]) -> None:
    scene.remove(scene.world, "stuns", stun)
    author, victim = scene.world.players[stun.by], scene.world.players[stun.on]
    ranks = author.rank or 0, victim.rank or 0
    works = ranks[0] > ranks[1]
    compared = say("secret.ranks", by=stun.by, on=stun.on, high=ranks[0], low=ranks[1])
    scene.whisper((), "stun.rank", compared, about=stun.post)
    if ranks[0] == ranks[1]:
        scene.set(victim, coins=victim.coins + 1)
        coin = stun.coin or SIDES[scene.court.roll(2, "stun", victim.name, victim.coins) - 1]
        works = coin != call
        tossed = say("secret.coin", coin=say(f"coin.{coin}"), call=say(f"coin.{call}"))
        scene.whisper((), "stun.coin", tossed, about=stun.post)
    if works:
        put_out(scene, victim, stun.post)
    else:
        scene.tell("stun.rank", say("news.stun_fails", who=sight.shown(victim)), about=stun.post)


def put_out(scene: Scene, victim: Character, about: str | None = None) -> None:
    until = scene.now + span(scene, "stun_minutes")
    scene.set(victim, stunned_until=until, finishing=None, finish_at=None)
    news = say("news.stunned", who=sight.shown(victim), until=scene.when(until))
    scene.tell("stun.rank", news, about=about)
    recovery.stop_healing(scene, victim)
    for stun in scene.world.stuns:
        if stun.by == victim.name:
            scene.remove(scene.world, "stuns", stun)


def wake(scene: Scene, victim: Character, rule: str = "stun.rank") -> None:
    if victim.stunned_until:
        scene.set(victim, stunned_until=None)
        scene.tell(rule, say("news.wakes", who=sight.shown(victim)))
