"""What the GM sees before a rule takes force. All that is tried here is taken back."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from adjudicator.engine.court import Halt
from adjudicator.kit.house import events, parsing, words
from adjudicator.kit.house.faults import RuleError
from adjudicator.kit.house.program import Action, Argument, Statement
from adjudicator.kit.house.running import Run
from adjudicator.kit.house.telling import Teller
from adjudicator.kit.house.values import Value
from adjudicator.kit.house.world import World
from adjudicator.text.phrases import Phrase, Series, say


def told(world: World[Any], rule: int) -> list[Phrase]:
    teller = Teller.of(world, rule)
    lines = [say("house.preview.plain", text=teller.plain())]
    if teller.program.wording:
        lines.append(say("house.preview.exact"))
        lines += [say("house.preview.item", text=one) for one in teller.exact()]
    return lines


def tried(world: World[Any], rule: int) -> Iterator[Phrase]:
    """Each part that needs no more than a player, on the present position."""
    program, dialect, player = world.programs()[rule], world.dialect, words.name("player")
    for trigger in program.triggers:
        moment = dialect.events.get(trigger.moment)
        if moment and not moment.gives and moment.id != "entry":
            yield say("house.preview.moment", moment=trigger.moment)
            yield say("house.preview.item", text=_result(Run(world, rule, {}), trigger.body))
    for action in program.actions:
        yield say("house.preview.action", order=Teller.of(world, rule).pattern(action))
        for name in world.players():
            run = Run(world, rule, {player: name, **_sample(world, action, name)}, refuses=True)
            yield say("house.preview.may", who=name, text=_result(run, action.body))
    for name in dict.fromkeys(one.name for one in program.hooks):
        for who, value in _hooked(world, rule, name):
            about = " — ".join(filter(None, [words.shown(name), who]))
            yield say("house.preview.hook", name=about, value=value)


def _sample(world: World[Any], action: Action, player: str) -> dict[str, Value]:
    others = [one for one in world.players() if one != player] or [player]

    def sample(at: int, one: Argument) -> Value:
        stations = one.kind == "station" and world.station("@capital", player)
        plain = {"player": others[at % len(others)], "players": others, "number": 1, "text": ""}
        sets = {"set": dict.fromkeys(one.options[:1], 1), "choice": "".join(one.options[:1])}
        return {**plain, **sets}.get(one.kind, stations)

    scope = {one.name: sample(at, one) for at, one in enumerate(action.arguments)}
    dice = action.dice
    return scope | ({words.name("roll"): dice.number * (dice.sides + 1) // 2} if dice else {})


def _result(run: Run, body: tuple[Statement, ...]) -> Phrase:
    with run.world.context.journal.undone():
        try:
            run.run(body)
            run.secret = False
            news = run.report(run.scope.get(words.name("player"), ""))
        except (RuleError, Halt) as stop:
            return stop.phrase
    return say("text", text=Series("; ", news)) if news else say("house.preview.nothing")


def _hooked(world: World[Any], rule: int, name: str) -> Iterator[tuple[str, object]]:
    moment = world.dialect.hooks.get(name)
    gives = set(moment.gives if moment else [words.name("player")])
    for who in world.players() if gives else [""]:
        if moment and (usual := world.usual(moment.id, who)) is None:
            return
        run = Run(world, rule, events.scope_of(world, {"player": who or None}))
        with world.context.journal.undone():
            try:
                for formula in (one for one in run.programs[rule].hooks if one.name == name):
                    run.scope[words.name("usual")] = usual if moment else 0
                    with parsing.at(formula.line):
                        usual = run.value(formula.value) if moment else run.name(name)
                told: object = run.shown(usual)
            except RuleError as error:
                told = error.phrase
        yield who, told
