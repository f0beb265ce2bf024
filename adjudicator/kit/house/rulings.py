"""The GM's rulings on house rules: entering and repealing them, and changing what they keep."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import structs

from adjudicator.engine.court import Hearing, Question, Refusal
from adjudicator.engine.messages import Message, squeezed
from adjudicator.engine.statements import abridged
from adjudicator.kit.house import checking, events, faults, parsing, questions, values, words
from adjudicator.kit.house.faults import RuleError
from adjudicator.kit.house.running import Run
from adjudicator.kit.house.state import Entered
from adjudicator.kit.house.telling import Teller
from adjudicator.kit.house.world import World
from adjudicator.reading.lexicon import Lexicon
from adjudicator.text.phrases import Series

_NUMBER = re.compile(r"(\w+) *= *(-?[0-9]+)")


def rule(world_of: Callable[[Hearing | None], World[Any]], message: Message, said: str) -> bool:
    """Whether the statement was one of these."""
    if not (found := words.matched("ruling", said.strip())):
        return False
    (kind, parts), court = found, world_of(None).context.court
    if kind != "enter" and not world_of(None).house.rules:
        return False
    secret = kind == "answer" and questions.is_secret(world_of(None), int(parts["number"]))
    hearing = court.open(message, abridged(squeezed(said)), secret=secret)
    hearing.decide(partial(_JUDGES[kind], world_of(hearing), **parts))
    return True


def _garbled(world: World[Any]) -> None:
    raise Question(None, "house.garbled")


def _answer(world: World[Any], number: str, yes: str) -> None:
    questions.answer(world, int(number), yes=bool(yes))


def _enter(world: World[Any], rule: str, source: str) -> None:
    context, house = world.context, world.house
    number = int(rule) if rule else world.next_number()
    source = "\n".join(line.rstrip() for line in source.split("\n")).rstrip()
    if not world.may_enter(number):
        raise Refusal(None, "house.no.rule", rule=number)
    old = house.rules.get(number) if number in world.programs() else None
    try:
        program = parsing.parse(source)
        checking.check(world, number, program)
        if not old and len(world.programs()) >= faults.MOST_RULES:
            raise RuleError("many_rules", most=faults.MOST_RULES)
    except RuleError as error:
        raise Question(None, "house.mistake", reason=error.phrase) from None
    if old and old.source == source and program.numbers.items() <= world.numbers(number).items():
        raise Refusal(None, "house.no.same", rule=number)
    if number in house.rules:
        # What is already under way ends as the old text said.
        was = house.rules[number].source
        waiting = [
            one
            if one.rule != number or one.failed
            else structs.replace(one, source=one.source or was)
            for one in house.waiting
            if old or one.rule != number or one.number
        ]
        context.set(house, waiting=tuple(waiting))
    earlier = Teller.of(world, number).plain() if old else ""
    plain = Teller(world.dialect, program, program.numbers).plain()
    kept, broken = set(world.counters()), _faults(world) if old else {}
    entered = Entered(source, old.since if old else world.turn)
    context.set(house, rules={**house.rules, number: entered})
    world.entered(number, program, plain, earlier)
    # A new text must not take away a name that another rule uses.
    for other, fault in _faults(world).items() if old else ():
        if other not in broken:
            raise Question(None, "house.breaks", rule=other, reason=fault.phrase)
    fresh = [words.key(one) for one in world.counters() if one not in kept]
    events.start_counters(world, number, fresh, world.players())
    key = "house.amended" if old else "house.entered"
    context.announce(world.cited(number), key, rule=number, text=plain.rstrip("."))
    if not old:
        events.fire(world, "entry", number)
    events.catch_up(world)


def _faults(world: World[Any]) -> dict[int, RuleError]:
    found = {}
    for number, program in world.programs().items():
        try:
            checking.check(world, number, program)
        except RuleError as error:
            found[number] = error
    return found


def _in_force(world: World[Any], rule: str) -> int:
    if int(rule) not in world.programs():
        raise Refusal(None, "house.no.rule", rule=int(rule))
    return int(rule)


def _repeal(world: World[Any], rule: str) -> None:
    number = _in_force(world, rule)
    world.repeal(number)
    world.context.announce(world.cited(number), "house.repealed", rule=number)


def _set_numbers(world: World[Any], rule: str, numbers: str) -> None:
    number = _in_force(world, rule)
    given = {words.key(name): int(value) for name, value in _NUMBER.findall(numbers)}
    known = world.programs()[number].numbers
    for name, value in given.items():
        if name not in known or abs(value) > faults.LARGEST_SETTING:
            error = faults.unknown("no_number", name, known)
            error = RuleError("setting", most=faults.LARGEST_SETTING) if name in known else error
            raise Question(None, "house.mistake", reason=error.phrase)
    if given.items() <= world.numbers(number).items():
        raise Refusal(None, "house.no.same", rule=number)
    world.set_numbers(number, given)
    text = Teller.of(world, number).plain().rstrip(".")
    world.context.announce(world.cited(number), "house.amended", rule=number, text=text)


_JUDGES: dict[str, Callable[..., None]] = {
    "enter": _enter,
    "repeal": _repeal,
    "numbers": _set_numbers,
    "answer": _answer,
    "garbled": _garbled,
}


def adjust(world: World[Any], said: str, lexicon: Callable[[], Lexicon]) -> bool:
    """«Вера улов +1», «банк = 0». False if it names no thing that the house rules keep."""
    found = words.matched("adjustment", said.strip()) if world.programs() else None
    if not found:
        return False
    parts, things = found[1], world.things()
    named = parts["words"].strip(" :,—–-").split()
    cuts = ((at, words.declined("_".join(named[at:]), things)) for at in range(len(named)))
    at, name = next((one for one in cuts if one[1]), (0, None))
    run = Run(world, min(world.programs()), {})
    if not name or run.native(things[name]):
        return False
    thing, context = things[name], world.context
    try:
        for owner in _owners(world, thing.owner, " ".join(named[:at]).strip(" :,—–-"), lexicon()):
            if parts["amount"]:
                change = int(re.sub("[−–]", "-", parts["amount"].replace(" ", "")))
                run.put(name, owner, values.whole(run.get(name, owner) or 0) + change)
            else:
                run.put(name, owner, _value(run, parts["value"]))
                run.set_term(name, owner, None)
    except RuleError as error:
        raise Question(None, "house.mistake", reason=error.phrase) from None
    if thing.secret:
        context.set(context.outcome, secret=True)
    run.secret = False
    if news := run.report():
        context.announce(None, "text", text=Series("; ", news))
    return True


def _value(run: Run, text: str) -> Any:
    """A bare word is a text."""
    is_word = re.fullmatch(r"[^\W\d][\w -]*", text) and words.key(text) not in words.table(
        "operator"
    )
    return text if is_word else run.value(text)


def _owners(world: World[Any], kind: str, said: str, lexicon: Lexicon) -> list[str]:
    if kind == words.GAME and not said:
        return [""]
    if kind == words.PLAYER and said.lower() in words.table("everyone")["words"]:
        return world.players()
    terms = [one for one in lexicon.read(said) if not one.means("joint")]
    if not terms or any(len(one.values(kind)) != 1 for one in terms):
        raise RuleError("not_station" if kind == words.STATION else "not_player", value=said[:60])
    return [one.values(kind)[0] for one in terms]
