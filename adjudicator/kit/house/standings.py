"""What house rules add to the standings and to the book."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from adjudicator.kit.house import events, words
from adjudicator.kit.house.evaluation import Evaluation
from adjudicator.kit.house.faults import RuleError
from adjudicator.kit.house.program import Thing
from adjudicator.kit.house.telling import Teller
from adjudicator.kit.house.world import World
from adjudicator.text.phrases import Phrase, say


def held(world: World[Any], *, secret: bool = False, only: str | None = None) -> list[Phrase]:
    """A line for each owner of public things, or of secret ones."""
    if not (programs := world.programs()):
        return []
    run, lines = Evaluation(world, min(programs), {}), []
    things = [one for one in run.things.values() if one.secret == secret and not run.native(one)]
    for kind in (words.GAME, words.PLAYER, words.STATION):
        if not (own := sorted((one for one in things if one.owner == kind), key=lambda t: t.key)):
            continue
        everyone = world.players() if kind == words.PLAYER else world.owners(kind)
        for owner in [""] if kind == words.GAME else everyone:
            if only in (None, owner) and (told := [*_told(run, own, owner)]):
                who = world.naming(owner) or say("house.common")
                lines.append(say("house.owned", who=who, text=told))
    return lines


def _told(run: Evaluation, things: list[Thing], owner: str) -> Iterator[Phrase]:
    terms = {one.thing: one.until for one in run.world.house.terms if one.owner == owner}
    for thing in things:
        try:
            value = run.get(thing.key, owner)
        except RuleError:
            continue
        if value or (thing.kind == "counter" and thing.owner != words.STATION):
            key = {"title": "house.title", "record": "house.became"}.get(thing.kind, "house.count")
            line = say(key, what=thing.shown, value=run.shown(value))
            yield (
                say("house.until", text=line, turn=terms[thing.key]) if thing.key in terms else line
            )


def told(world: World[Any], rule: int) -> Phrase:
    """A rule in force, in plain words."""
    line = say("text", text=Teller.of(world, rule).plain())
    last = events.last_turn(world, rule)
    return line if last is None else say("house.in_force_until", text=line, turn=last)
