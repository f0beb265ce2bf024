"""A war's course between orders: silence, the muster in the Arena, the result."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from adjudicator.games.ravnica.state.position import Scene, War, span
from adjudicator.kit.timers import Timer
from adjudicator.text.phrases import say


def cycle(scene: Scene) -> int:
    return max(0, (scene.now - (scene.world.began or scene.now)) // span(scene, "cycle_hours")) + 1


def running(scene: Scene) -> Iterator[Timer]:
    for war in scene.world.wars.values():
        if war.due and war.state == "ultimatum":
            yield Timer(war.due, partial(refuse, scene, war, "news.ignored"))
        elif war.due and war.state == "scheduled":
            yield Timer(war.due, partial(_muster, scene, war))


def refuse(scene: Scene, war: War, news: str = "news.refused") -> None:
    scene.set(war, state="refused", due=None)
    scene.tell("war.schedule", say(news, war=war.name, guild=war.target, by=war.challenger))


def satisfy(scene: Scene, war: War) -> None:
    scene.set(war, state="satisfied", due=None)
    scene.tell("war.satisfied", say("news.satisfied", war=war.name))


def _muster(scene: Scene, war: War) -> None:
    absent = [guild for guild in war.sides if not scene.world.army(guild)]
    if absent:
        scene.tell("war.no-show", say("news.no_show", war=war.name, guilds=absent))
        end(scene, war, absent, "war.no-show")
    else:
        scene.set(war, state="battle", due=None)
        goal = say(f"goal.{war.scenario}")
        scene.tell("arena.scenario", say("news.battle", war=war.name, goal=goal))


def end(scene: Scene, war: War, losers: list[str], rule: str) -> None:
    winner = next((one for one in war.sides if one not in losers), None) if losers else None
    scene.set(war, state="over", due=None, winner=winner, losers=tuple(losers))
    key = "news.war_won" if winner else "news.war_lost" if losers else "news.war_drawn"
    scene.tell(rule, say(key, war=war.name, guild=winner))
