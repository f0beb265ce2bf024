"""The wordings of house rules' actions that a card tries."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import Any

from adjudicator.kit.house import parsing
from adjudicator.kit.house.evaluation import Evaluation
from adjudicator.kit.house.faults import RuleError
from adjudicator.kit.house.program import Action, Argument
from adjudicator.kit.house.telling import Teller
from adjudicator.kit.house.world import World
from adjudicator.kit.legal_orders import Candidate
from adjudicator.reading import inflection
from adjudicator.text.phrases import Phrase, say

# For one action. Its pattern stands for the rest.
_MOST_WORDINGS = 40
_LARGEST_SET = 6


def candidates(world: World[Any], stations: Sequence[str]) -> Iterator[Candidate]:
    """`stations` are those that the player may have in mind."""
    group = say("cards.group.house")
    for rule, program in world.programs().items():
        for action in program.actions:
            dice = [action.dice] if action.dice else []
            base = Candidate(group, "", secret=action.secret, dice=dice)
            # How often a secret action has been used is a secret too.
            if not action.secret:
                yield from _filled(world, action, stations, base)
            if action.secret or any(one.kind != "choice" for one in action.arguments):
                yield base._replace(wording=Teller.of(world, rule).pattern(action), untried=True)


def _filled(
    world: World[Any], action: Action, stations: Sequence[str], base: Candidate
) -> Iterator[Candidate]:
    choices = [_values(world, one, stations) for one in action.arguments]
    for values in islice(product(*choices), _MOST_WORDINGS):
        named = [world.naming(one) for one in values]
        places = [one for one in values if one in stations]
        # The natural wording is offered if it reads, and else the bare one.
        for said in (list(map(_declined, action.arguments, named)), named):
            wording = parsing.pattern_with(action, said)
            yield base._replace(wording=wording, places=places, alike=(action.pattern, values))


def _declined(argument: Argument, value: str) -> str:
    if argument.kind == "set":
        number, _, name = value.partition(" ")
        return f"{number} {inflection.counted(int(number), name)}"
    if argument.kind == "choice":
        return inflection.in_case(value, "accs")
    return "" if value == argument.default else value


def _values(world: World[Any], argument: Argument, stations: Sequence[str]) -> Sequence[str]:
    if argument.kind == "set":
        return [f"{n} {one}" for one in argument.options for n in range(1, _LARGEST_SET + 1)]
    players = world.players()
    usual = {"player": players, "players": players, "station": stations, "number": ["1"]}
    return usual.get(argument.kind, argument.options)


def holdings(world: World[Any], player: str) -> dict[str, int]:
    """His public counters, by the names that players know."""
    if not (programs := world.programs()):
        return {}
    run, held = Evaluation(world, min(programs), {}), {}
    for thing in run.things.values():
        if thing.is_plain_counter:
            try:
                held[thing.shown] = int(run.get(thing.key, player))
            except RuleError:
                continue
    return held


def changes(before: dict[str, int], after: dict[str, int], *, losses_only: bool) -> list[Phrase]:
    moved = {name: number - before.get(name, 0) for name, number in after.items()}
    return [
        say("cards.loss" if number < 0 else "cards.gain", what=name, n=abs(number))
        for name, number in moved.items()
        if number < 0 or (number and not losses_only)
    ]
