"""Working out expressions: simpleeval, with our own names, operators and a budget."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

from adjudicator.kit.house import expressions, faults, functions, parsing, values, words
from adjudicator.kit.house.faults import RuleError
from adjudicator.kit.house.program import Formula, Thing
from adjudicator.kit.house.values import Value
from adjudicator.kit.house.world import World
from adjudicator.text.phrases import Phrase, say

_STARTS: dict[str, Value] = {"counter": 0, "item": 0, "title": False, "record": None}


class Evaluation:
    """One run of one rule. It changes nothing but the count of dice."""

    def __init__(self, world: World[Any], rule: int, scope: Mapping[str, Value]) -> None:
        from simpleeval import SimpleEval

        self.world, self.rule, self.scope = world, rule, dict(scope)
        self.programs, self.things = world.programs(), world.things()
        self.facts = world.dialect.facts
        # It has looked at a secret, so what it does would give that away.
        self.secret = False
        # The steps of its arithmetic, for `explain`.
        self.notes: list[Phrase] = []
        # What each node of the last expression came to.
        self.worked: dict[ast.AST, Value] = {}
        self._steps, self._rolls, self._payer = faults.MOST_STEPS, faults.MOST_ROLLS, rule
        # The tables, hooks and starting values that are being worked out.
        self._open: list[str] = []
        self._simple = SimpleEval(values.OPERATORS, {}, {})
        own: dict[type[ast.AST], Callable[[Any], Value]] = {
            ast.Constant: self._constant,
            ast.Name: lambda node: self.name(node.id),
            ast.Attribute: lambda node: self.get(node.attr, self.node(node.value)),
            ast.Subscript: lambda node: self.item(self.node(node.value), self.node(node.slice)),
            ast.Call: self._call,
            ast.List: lambda node: [self.node(one) for one in node.elts],
            ast.Dict: self._table,
        }
        handlers = self._simple.nodes | own
        self._simple.nodes = {
            kind: partial(self._counted, handlers[kind]) for kind in expressions.NODES
        }

    def value(self, text: str) -> Value:
        return self.node(expressions.parse(text))

    def node(self, node: ast.AST) -> Value:
        try:
            return self._simple.eval("", node)
        except RecursionError:
            raise RuleError("deep") from None

    def spend(self, steps: int = 1) -> None:
        self._steps -= steps
        spent = self.world.spent[self._payer] = self.world.spent.get(self._payer, 0) + steps
        if self._steps < 0 or spent > faults.MOST_STEPS_AT_ONCE:
            raise RuleError("work")

    def _counted(self, handler: Callable[[Any], Value], node: ast.AST) -> Value:
        value = self.worked[node] = handler(node)
        self.spend(1 + values.size(value) // 10)
        return value

    def _constant(self, node: ast.Constant) -> Value:
        value: Value = node.value
        if isinstance(value, str):
            return self._stations.get(words.key(value), value)
        if isinstance(value, float) and value > faults.LARGEST:
            raise RuleError("large", most=faults.LARGEST)
        value = Fraction(str(value)) if isinstance(value, float) else value
        return value if value is None or isinstance(value, bool) else values.number(value)

    @cached_property
    def _stations(self) -> dict[str, str]:
        """A rule writes a station's name where its value is its id. A shared name is no one's."""
        named = [(words.key(self.world.naming(id)), id) for id in self.world.owners(words.STATION)]
        times = Counter([*(name for name, _ in named), *map(words.key, self.world.players())])
        return {name: id for name, id in named if times[name] == 1}

    def _table(self, node: ast.Dict) -> dict[str, Value]:
        pairs = zip(filter(None, node.keys), node.values, strict=True)
        return {values.table_key(self.node(key)): self.node(value) for key, value in pairs}

    def _call(self, node: ast.Call) -> Value:
        assert isinstance(node.func, ast.Name)
        id, function = functions.called(node.func.id, len(node.args))
        given = [self._pairs(id, *node.args)] if function.over_items else map(self.node, node.args)
        return function.apply(*[self] * function.rolls, *given)

    def _pairs(self, id: str, source: ast.expr, each: ast.expr | None = None) -> functions.Pairs:
        many, pairs = self.node(source), []
        for item in values.items(many):
            with self.within({**self.scope, words.name("each"): item}):
                value = self.node(each) if each else functions.default_for(id, many, item)
            pairs.append((item, value))
        self.spend(len(pairs))
        return pairs

    @contextmanager
    def within(self, scope: dict[str, Value], rule: int | None = None) -> Iterator[None]:
        kept = self.scope, self.rule
        self.scope, self.rule = scope, self.rule if rule is None else rule
        try:
            yield
        finally:
            self.scope, self.rule = kept

    def name(self, name: str) -> Value:
        fact, thing = self.facts.get(name), self.things.get(name)
        about = fact or thing
        if about and about.owner != words.GAME and words.name("each") in self.scope:
            item = self.scope[words.name("each")]
            if name not in self.scope or self.owns(about.owner, item):
                return self.get(name, item)
        if name in self.scope:
            self._look(secret=bool(fact and fact.secret))
            return self.scope[name]
        if about and about.owner == words.GAME:
            return self.get(name, "")
        if name == words.name("players"):
            return self.world.players()
        if name == words.name("post"):
            return self.world.context.outcome.label
        if name in (words.name("turn"), words.name("since")):
            entered = self.world.house.rules[self.rule]
            return self.world.turn if name == words.name("turn") else entered.since
        for rule in (self.rule, *self.programs):
            if (program := self.programs.get(rule)) and name in program.numbers:
                return self.hooked(name, self.world.numbers(rule)[name])
            if program and name in program.tables:
                return self._formula(rule, program.tables[name], self.scope)
        raise RuleError("gone", name=name)

    def _formula(self, rule: int, formula: Formula, scope: dict[str, Value]) -> Value:
        mark = f"{rule} {formula.line.number}"
        if mark in self._open:
            raise RuleError("circle", name=formula.name)
        self._open.append(mark)
        try:
            with self.within(scope, rule), parsing.at(formula.line):
                return self.value(formula.value)
        finally:
            self._open.pop()

    def hooked(self, name: str, usual: Value) -> Value:
        """A named number or a chance, as other rules have changed it for this player."""
        player = words.name("player")
        for rule, program in self.programs.items():
            for hook in (one for one in program.hooks if one.name == name):
                names = ast.walk(expressions.parse(hook.value))
                personal = any(isinstance(one, ast.Name) and one.id == player for one in names)
                inside = f"{rule} {hook.line.number}" in self._open
                if not inside and (self.scope.get(player) or not personal):
                    scope = {player: self.scope.get(player), words.name("usual"): usual}
                    if (new := values.number(self._formula(rule, hook, scope))) != usual:
                        self.note("hooked", name=words.shown(name), old=usual, new=new, rule=rule)
                    usual = new
        return usual

    def owns(self, kind: str, owner: Value) -> bool:
        return isinstance(owner, str) and owner in self.world.owners(kind)

    def owner(self, kind: str, value: Value) -> str:
        if kind == words.GAME and value == "":
            return ""
        known = self.world.owners(kind) if kind != words.GAME else ()
        if value in known:
            return str(value)
        named = [one for one in known if values.same(self.world.naming(one), value)]
        if len(named) != 1:
            raise values.wrong("not_station" if kind == words.STATION else "not_player", value)
        return named[0]

    def about(self, name: str) -> words.Fact | Thing:
        if not (about := self.facts.get(name) or self.things.get(name)):
            raise RuleError("gone", name=name)
        return about

    def get(self, name: str, whose: Value) -> Value:
        about = self.about(name)
        owner = self.owner(about.owner, whose)
        self._look(secret=about.secret)
        if isinstance(about, words.Fact):
            return self.world.fact(about.id, owner)
        if counter := self.native(about):
            return self.world.counter(counter, owner)
        held = self.world.house.values.get(name, {})
        return held[owner] if owner in held else self.start(about)

    def _look(self, *, secret: bool) -> None:
        self.secret |= secret
        self.world.context.court.secrets_seen += secret

    def native(self, thing: Thing) -> str | None:
        """The game's name for a thing that it keeps itself."""
        return next((one for one in self.world.counters() if words.key(one) == thing.key), None)

    def start(self, thing: Thing) -> Value:
        if not thing.start:
            return _STARTS[thing.kind]
        rule = next(n for n, one in self.programs.items() if thing.key in one.things)
        return values.kept(self._formula(rule, Formula(thing.key, thing.start, thing.line), {}))

    def thing_named(self, written: Value) -> str:
        countable = [*self.things, *self.world.dialect.writable]
        known = [*self.things, *self.facts]
        if isinstance(written, str) and words.key(written) in known:
            return words.key(written)
        if not (found := isinstance(written, str) and words.declined(written, countable)):
            raise faults.unknown("no_thing", values.shown(written), countable)
        return found

    def item(self, whole: Value, key: Value) -> Value:
        if isinstance(whole, str):
            return self.get(self.thing_named(key), whole)
        if isinstance(whole, dict) and (found := values.entry(whole, key)) is not None:
            return whole[found]
        if isinstance(whole, list) and 1 <= values.whole(key) <= len(whole):
            return whole[values.whole(key) - 1]
        raise values.wrong("no_entry" if isinstance(whole, dict | list) else "not_table", key)

    def roll(self, sides: int) -> int:
        """Its event is the rule, the turn, the player and how many he has rolled under it."""
        world, who = self.world, str(self.scope.get(words.name("player")) or "")
        self._rolls -= 1
        if self._rolls < 0:
            raise RuleError("rolls", most=faults.MOST_ROLLS)
        serial = count_use(world, "turn", f"dice {self.rule} {who}")
        world.context.court.chances_taken += 1
        face = world.roll(sides, f"house{self.rule}", f"turn{world.turn}", who, serial)
        self.note("rolled", sides=sides, face=face)
        return face

    def chance(self, percent: values.Number) -> bool:
        percent = self.hooked(words.name("chance"), percent)
        sides = min(100 * percent.denominator, 10**6)
        return bool(self.roll(sides) * 100 <= percent * sides)

    def shown(self, value: Value) -> str:
        return values.shown(value, self.world.naming)

    def filled(self, text: str) -> str:
        parts = expressions.holes(text)
        parts[1::2] = [self.shown(self.value(one)) for one in parts[1::2]]
        return "".join(parts)[: faults.MOST_TEXT]

    def note(self, key: str, /, **given: Value) -> None:
        if len(self.notes) < faults.MOST_LINES:
            told = {name: self.shown(one) for name, one in given.items()}
            self.notes.append(say(f"house.step.{key}", **told))


def count_use(world: World[Any], period: str, what: str) -> int:
    uses = world.house.uses.get(period, {})
    times = uses.get(what, 0) + 1
    world.context.set(world.house, uses={**world.house.uses, period: {**uses, what: times}})
    return times
