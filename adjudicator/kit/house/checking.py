"""Whether every name in a rule means something in this game. It is asked when a rule is entered."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import Any

from adjudicator.kit.house import expressions, faults, functions, parsing, words
from adjudicator.kit.house.faults import RuleError
from adjudicator.kit.house.program import Action, Formula, Program, Statement, Thing, Trigger
from adjudicator.kit.house.world import World


def check(world: World[Any], rule: int, program: Program) -> None:
    """Raises `RuleError`."""
    _Checker(world, rule, program).check()


class _Checker:
    def __init__(self, world: World[Any], rule: int, program: Program) -> None:
        self.program, self.dialect = program, world.dialect
        self.others = [one for number, one in world.programs().items() if number != rule]
        old = world.programs().get(rule, Program()).things
        counters = set(map(words.key, world.counters()))
        self.earlier = {
            k: one for k, one in world.things().items() if k not in old or k in counters
        }
        self.earlier |= {key: thing for one in self.others for key, thing in one.things.items()}
        self.things = self.earlier | program.things
        everyone = [program, *self.others]
        self.numbers = {name for one in everyone for name in one.numbers}
        self.tables = {name for one in everyone for name in one.tables}
        self.actions = {words.key(action.name) for one in everyone for action in one.actions}
        self.owned = {
            name: one.owner for name, one in (self.things | dict(self.dialect.facts)).items()
        }
        self.common = {words.name(id) for id in ("players", "turn", "since", "post")}
        self.names = {name for name, owner in self.owned.items() if owner == words.GAME}
        self.names |= self.numbers | self.tables | self.common
        self.countable = [*self.things, *self.dialect.writable]

    def check(self) -> None:
        program, player = self.program, words.name("player")
        for name in (*program.numbers, *program.tables):
            if name in self.owned or name in words.table("name").values():
                raise RuleError("taken", name=name)
        for thing in program.things.values():
            with parsing.at(thing.line):
                self._thing(thing)
        for table in program.tables.values():
            self._formula(table, {player})
        for hook in program.hooks:
            self._hook(hook)
        if program.term:
            with parsing.at(program.term.line):
                self._constant(program.term.value)
        if program.wording:
            with parsing.at(program.wording.line):
                for hole in expressions.holes(program.wording.value)[1::2]:
                    if (name := words.key(hole.strip().partition(" ")[0])) not in program.numbers:
                        raise faults.unknown("no_number", name, program.numbers)
        for action in program.actions:
            with parsing.at(action.line):
                self._action(action)
        for trigger in program.triggers:
            with parsing.at(trigger.line):
                self._block(trigger.body, self._given(trigger))

    def _has(self, feature: str) -> None:
        if feature in self.dialect.lacks:
            raise RuleError("lacks")

    def _thing(self, thing: Thing) -> None:
        self._has(thing.owner)
        self._has("secret" if thing.secret else "")
        reserved = {*self.dialect.facts, *words.table("name").values(), *self.numbers, *self.tables}
        other = self.earlier.get(thing.key, thing)
        differs = (other.kind, other.owner, other.secret) != (thing.kind, thing.owner, thing.secret)
        if thing.key in reserved or differs:
            raise RuleError("taken", name=thing.name)
        if thing.start:
            self._constant(thing.start)

    def _constant(self, text: str) -> None:
        """It is worked out whenever it is looked at, so it must always come out the same."""
        self._expression(text, set())
        for node in ast.walk(expressions.parse(text)):
            if isinstance(node, ast.Name) and node.id not in self.program.numbers:
                raise RuleError("start")

    def _formula(self, formula: Formula, scope: set[str]) -> None:
        with parsing.at(formula.line):
            self._expression(formula.value, scope)

    def _hook(self, hook: Formula) -> None:
        moment = self.dialect.hooks.get(hook.name)
        if not moment and hook.name not in self.numbers:
            error = faults.unknown("no_hook", hook.name, [*self.dialect.hooks, *self.numbers])
            raise error.at(hook.line.number, hook.line.text)
        given = moment.gives if moment else (words.name("player"),)
        self._formula(hook, {*given, words.name("usual")})

    def _given(self, trigger: Trigger) -> set[str]:
        if trigger.orders:
            known = {*self.dialect.orders, *self.actions, words.table("argument")["any_order"]}
            for name in (one for one in trigger.orders if one not in known):
                raise faults.unknown("no_order", words.shown(name), map(words.shown, known))
            return {words.name(id) for id in ("player", "order", "target", "amount")}
        if trigger.moment not in self.dialect.events:
            raise faults.unknown("no_moment", trigger.moment, self.dialect.events)
        return set(self.dialect.events[trigger.moment].gives)

    def _action(self, action: Action) -> None:
        features = [*action.limits, *(one.kind for one in action.arguments)]
        for feature in (*features, "secret" * action.secret, "free" * action.free):
            self._has(feature)
        rivals = [one for other in (self.program, *self.others) for one in other.actions]
        if sum(_shape(one) == _shape(action) for one in rivals) > 1:
            raise RuleError("same_action", name=action.name)
        if action.secret and action.dice:
            raise RuleError("secret_dice")
        scope = {words.name("player"), *[words.name("roll")] * bool(action.dice)}
        limits = (*action.limits.values(), *(action.cooldown or ()))
        for text in (*limits, *(one.default for one in action.arguments)):
            if text:
                self._expression(text, scope)
        for one in action.arguments:
            self._local(one.name, scope)
            if one.name == words.name("player"):
                raise RuleError("taken", name=one.name)
            for name in one.options if one.kind == "set" else ():
                self._countable(name)
        self._block(action.body, scope)

    def _local(self, name: str, scope: set[str]) -> None:
        if parsing.check_name(name) in self.names:
            raise RuleError("taken", name=name)
        scope.add(words.key(name))

    def _countable(self, written: str) -> None:
        if not words.declined(written, self.countable):
            raise faults.unknown("no_thing", written, self.countable)

    def _block(self, body: Sequence[Statement], scope: set[str]) -> None:
        for one in body:
            with parsing.at(one.line):
                self._statement(one, scope)
            self._block(one.body, scope)
            self._block(one.otherwise, scope)

    def _statement(self, one: Statement, scope: set[str]) -> None:
        self._has(one.kind)
        parts = one.parts
        texts = [parts.get(name) for name in ("value", "term", "giver", "place")]
        for text in (*filter(None, texts), *expressions.holes(parts.get("text", ""))[1::2]):
            self._expression(text, scope)
        for amount, written in parsing.goods(parts["goods"]) if "goods" in parts else ():
            self._expression(amount or written, scope)
            if amount and words.key(written) not in scope:
                self._countable(written)
        if one.kind == "pay":
            self._expression(words.name("player"), scope)
        if "name" in parts:
            self._local(parts["name"], scope)
        if one.kind == "change":
            self._place(expressions.parse(parts["place"]), scope)
            if parts["term"] and parts["how"] != "=":
                raise RuleError("no_term", name=parts["place"])

    def _place(self, node: ast.expr, scope: set[str]) -> None:
        name = node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", None)
        is_local = isinstance(node, ast.Name) and name in scope
        if name and not is_local and name not in self.countable:
            raise RuleError("fixed", name=name)

    def _expression(self, text: str, scope: set[str]) -> None:
        self._node(expressions.parse(text), scope)

    def _node(self, node: ast.AST, scope: set[str]) -> None:
        if isinstance(node, ast.Call):
            self._call(node, scope)
            return
        if isinstance(node, ast.Name) and node.id not in scope and node.id not in self.names:
            if node.id in self.owned:
                raise RuleError("whose", name=node.id)
            raise faults.unknown("no_name", node.id, {*scope, *self.names, *self.owned})
        if isinstance(node, ast.Attribute) and self.owned.get(node.attr, words.GAME) == words.GAME:
            known = [name for name, owner in self.owned.items() if owner != words.GAME]
            raise faults.unknown("no_attribute", node.attr, known)
        for child in ast.iter_child_nodes(node):
            self._node(child, scope)

    def _call(self, node: ast.Call, scope: set[str]) -> None:
        _, function = functions.called(ast.unparse(node.func), len(node.args))
        inner = {*scope, *self.owned, words.name("each")} if function.over_items else scope
        for index, argument in enumerate(node.args):
            self._node(argument, inner if index else scope)


def _shape(action: Action) -> object:
    return action.wordings[0], [(one.kind, one.options) for one in action.arguments]
