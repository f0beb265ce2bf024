"""A war's course between orders: silence, the muster in the Arena, the result."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from adjudicator.games.ravnica.state.context import RavnicaContext, span
from adjudicator.games.ravnica.state.position import War
from adjudicator.kit.timers import Timer
from adjudicator.text.phrases import say


def cycle(context: RavnicaContext) -> int:
    elapsed = context.now - (context.position.began or context.now)
    return max(0, elapsed // span(context, "cycle_hours")) + 1


def running(context: RavnicaContext) -> Iterator[Timer]:
    for war in context.position.wars.values():
        if war.due and war.state == "ultimatum":
            yield Timer(war.due, partial(refuse, context, war, "news.ignored"))
        elif war.due and war.state == "scheduled":
            yield Timer(war.due, partial(_muster, context, war))


def refuse(context: RavnicaContext, war: War, news: str = "news.refused") -> None:
    context.set(war, state="refused", due=None)
    context.tell("war.schedule", say(news, war=war.name, guild=war.target, by=war.challenger))


def satisfy(context: RavnicaContext, war: War) -> None:
    context.set(war, state="satisfied", due=None)
    context.tell("war.satisfied", say("news.satisfied", war=war.name))


def _muster(context: RavnicaContext, war: War) -> None:
    absent = [guild for guild in war.sides if not context.position.army(guild)]
    if absent:
        context.tell("war.no-show", say("news.no_show", war=war.name, guilds=absent))
        end(context, war, absent, "war.no-show")
    else:
        context.set(war, state="battle", due=None)
        goal = say(f"goal.{war.scenario}")
        context.tell("arena.scenario", say("news.battle", war=war.name, goal=goal))


def end(context: RavnicaContext, war: War, losers: list[str], rule: str) -> None:
    winner = next((one for one in war.sides if one not in losers), None) if losers else None
    context.set(war, state="over", due=None, winner=winner, losers=tuple(losers))
    key = "news.war_won" if winner else "news.war_lost" if losers else "news.war_drawn"
    context.tell(rule, say(key, war=war.name, guild=winner))
