"""What a game calls: a moment has come, or a value is wanted. A rule that fails is a question."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from adjudicator.kit.house import faults, parsing, values, words
from adjudicator.kit.house.evaluation import Evaluation
from adjudicator.kit.house.faults import RuleError
from adjudicator.kit.house.program import Statement
from adjudicator.kit.house.running import Run
from adjudicator.kit.house.state import Waiting
from adjudicator.kit.house.values import Value
from adjudicator.kit.house.world import World
from adjudicator.text.phrases import Catalogue, Series, say

T = TypeVar("T")


def scope_of(world: World[Any], given: Mapping[str, Value]) -> dict[str, Value]:
    """From the ids of the language's names and the dialect's to the names themselves."""
    common = words.table("name")
    return {common.get(id) or world.dialect.name_of(id): value for id, value in given.items()}


def fire(world: World[Any], event: str, only: int | None = None, /, **given: Value) -> None:
    if not world.house.rules:
        return
    moments = [name for name, one in world.dialect.events.items() if one.id == event]
    for rule, program in world.programs().items():
        for trigger in program.triggers if only in (None, rule) else ():
            if trigger.moment in moments and world.in_force(rule) and not world.over:
                attempt(Run(world, rule, scope_of(world, given)), trigger.body)


def around_order(world: World[Any], moment: str, verbs: Collection[str], /, **given: Value) -> None:
    """`moment` is "before" or "after". `verbs` are a built-in verb, or an action's name."""
    if not world.house.rules:
        return
    orders = world.dialect.orders
    names = [name for name, some in orders.items() if set(some) & set(verbs)] or list(verbs)
    blank = {"target": None, "amount": 0, "order": words.shown(names[0])}
    for rule, program in world.programs().items():
        for trigger in (one for one in program.triggers if one.moment == moment):
            if {*names, words.table("argument")["any_order"]} & set(trigger.orders):
                run = Run(world, rule, scope_of(world, blank | given), refuses=moment == "before")
                run.secret = world.context.outcome.secret
                attempt(run, trigger.body)


def attempt(run: Run, body: Sequence[Statement]) -> None:
    world, rule = run.world, run.rule
    mark = world.context.journal.mark()
    try:
        run.run(body)
        news = run.report()
    except RuleError as error:
        world.context.journal.undo(mark)
        failed(world, rule, error, secret=run.secret)
        return
    for note in run.notes:
        world.record(rule, None, note)
    if news:
        world.tell(rule, say("house.news", rule=rule, text=Series("; ", news)))


def failed(world: World[Any], rule: int, error: RuleError, *, secret: bool) -> None:
    """A failure that the GM has yet to look at is not put to him again."""
    house, text = world.house, Catalogue().text(error.phrase)
    alike = [one.text for one in house.waiting if one.failed and one.rule == rule]
    if text not in alike and len(alike) < faults.MOST_PARTS:
        waiting = Waiting(rule, secret=secret, number=house.asked + 1, text=text, failed=True)
        world.context.set(house, asked=waiting.number, waiting=(*house.waiting, waiting))
        world.context.append(house, "unposted", waiting.number)


def hook(world: World[Any], id: str, usual: T, fit: Callable[[Value], T], /, **given: Value) -> T:
    """What the rules make of a value of the game's, each taking it from the one before.
    `fit` checks the result, and raises `RuleError`.
    """
    if not world.house.rules:
        return usual
    [name] = (name for name, one in world.dialect.hooks.items() if one.id == id)
    for rule, program in world.programs().items():
        for formula in (one for one in program.hooks if one.name == name):
            evaluation = Evaluation(world, rule, scope_of(world, {**given, "usual": usual}))
            try:
                with parsing.at(formula.line):
                    new = fit(evaluation.value(formula.value))
            except RuleError as error:
                failed(world, rule, error, secret=evaluation.secret)
                continue
            if new != usual:
                about = [one for id, one in given.items() if id in ("player", "station")]
                what = " — ".join([*map(world.naming, about), words.shown(name)])
                evaluation.note("hooked", name=what, old=usual, new=new, rule=rule)
            for note in evaluation.notes:
                world.record(rule, None, note)
            usual = new
    return usual


def count(value: Value) -> int:
    return max(0, values.whole(value))


def players(world: World[Any], value: Value) -> list[str]:
    """Those of a list that name a player, each once. A name may be of one who has yet to join."""
    known = world.owners(words.PLAYER)
    named = (name for one in values.items(value) for name in known if values.same(name, one))
    return list(dict.fromkeys(named))


def catch_up(world: World[Any]) -> None:
    house = world.house
    for _ in range(faults.MOST_CHAINED):
        if not house.happened:
            return
        (event, given), *rest = house.happened
        world.context.set(house, happened=tuple(rest))
        if event == "join":
            _start_afresh(world, given["player"])
        fire(world, event, None, **given)
    world.context.set(house, happened=())


def _start_afresh(world: World[Any], player: str) -> None:
    """One who comes back keeps only what is declared to last."""
    house, things = world.house, world.things()
    lost = {key for key in house.values if not (key in things and things[key].lasting)}
    kept = {
        key: {who: one for who, one in held.items() if who != player or key not in lost}
        for key, held in house.values.items()
    }
    terms = tuple(one for one in house.terms if one.owner != player or one.thing not in lost)
    world.context.set(house, values=kept, terms=terms)
    for rule, program in world.programs().items():
        start_counters(world, rule, program.things, [player])


def start_counters(
    world: World[Any], rule: int, keys: Collection[str], players: Sequence[str]
) -> None:
    """A counter that the game keeps starts from 0 unless it is given its first value."""
    run = Evaluation(world, rule, {})
    for thing in (run.things[key] for key in keys):
        for player in players if (counter := run.native(thing)) and thing.start else ():
            try:
                if counter and not world.counter(counter, player):
                    world.set_counter(counter, player, values.whole(run.start(thing)))
            except RuleError as error:
                failed(world, rule, error, secret=False)


def resume(world: World[Any], waiting: Waiting, *, yes: bool = True) -> None:
    world.context.remove(world.house, "waiting", waiting)
    if waiting.failed or not world.in_force(waiting.rule):
        return
    run = Run(world, waiting.rule, waiting.scope)
    run.secret, run.source = waiting.secret, waiting.source
    try:
        blocks = parsing.blocks_that_wait(waiting.source or world.house.rules[waiting.rule].source)
    except RuleError as error:
        failed(world, waiting.rule, error, secret=False)
        return
    for block in blocks[waiting.block :][:1]:
        attempt(run, block.body if yes else block.otherwise)


def end_turn(world: World[Any]) -> None:
    """Each rule's triggers, and then the blocks that are due."""
    if not world.house.rules:
        return
    fire(world, "turn_end")
    for _ in range(faults.MOST_DEPTH):
        for one in world.house.waiting:
            if not one.number and one.due <= world.turn and not world.over:
                resume(world, one)
    catch_up(world)


def expire(world: World[Any]) -> None:
    """Last of all in a turn: terms run out."""
    house = world.house
    if not house.rules:
        return
    for term in [one for one in house.terms if one.until <= world.turn]:
        world.context.remove(house, "terms", term)
        programs = world.programs()
        declaring = [rule for rule, one in programs.items() if term.thing in one.things]
        if programs and term.thing in world.things():
            _reset(world, min(declaring or programs), term.thing, term.owner)
    for rule in world.programs():
        if (last := last_turn(world, rule)) is not None and last <= world.turn:
            world.tell(rule, say("house.lapsed", rule=rule))
            world.repeal(rule)


def _reset(world: World[Any], rule: int, name: str, owner: str) -> None:
    run = Run(world, rule, {})
    try:
        run.put(name, owner, run.start(run.things[name]))
        run.secret = False
        for line in run.report():
            world.tell(rule, say("house.news", rule=rule, text=line))
    except RuleError as error:
        failed(world, rule, error, secret=run.secret)


def last_turn(world: World[Any], rule: int) -> int | None:
    entered = world.house.rules[rule]
    if not (term := parsing.parse(entered.source).term):
        return None
    evaluate = partial(Evaluation(world, rule, {}).value, term.value)
    try:
        with world.context.journal.undone(), parsing.at(term.line):
            return max(1, entered.since) + values.whole(evaluate()) - 1
    except RuleError:
        return None


def forget_uses(world: World[Any], period: str) -> None:
    if period in world.house.uses:
        world.context.put(world.house, "uses", period, None)
