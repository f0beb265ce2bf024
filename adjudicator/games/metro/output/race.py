"""Who is nearest to each crown."""

from __future__ import annotations

from adjudicator.engine.drafts import Line, Section
from adjudicator.games.metro.rules import crowns
from adjudicator.games.metro.state.position import CROWNS, Position
from adjudicator.text.phrases import Phrase, Series, say

_MOST_NAMED = 3


def section(position: Position) -> Section:
    lines: list[Phrase] = []
    unsought = []
    for crown in CROWNS:
        name, goal = say(f"race.name.{crown}"), crowns.goal(position, crown)
        steps = {
            one.name: crowns.progress(position, one, crown)
            for one in position.living
            if crown not in one.crowns
        }
        best = max(steps.values(), default=0)
        ahead = [who for who, made in steps.items() if made == best]
        wearers = [say("race.of", who=one.name) for one in position.living if crown in one.crowns]
        told = [say("race.worn", who=wearers)] if wearers else []
        if best:
            crowd = [say("race.several", n=len(ahead))]
            who = crowd if ahead[_MOST_NAMED:] else [say("race.of", who=one) for one in ahead]
            closes = max(position.factions[one].polis_closes for one in ahead)
            turns = max(1, position.rules.number("win.tsar_turns"))
            key = "race.polis_held" if crown == "tsar" and best >= goal else f"race.{crown}"
            told.append(say(key, who=who, n=best, goal=goal, closes=closes, turns=turns))
        lines += [say("race.line", crown=name, text=Series("; ", told))] if told else []
        unsought += [] if told else [name]
    lines += [say("race.unsought", crowns=unsought)] if unsought else []
    return Section(say("heading.race"), list(map(Line, lines)))
