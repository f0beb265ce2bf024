"""A rule told back in plain Russian."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from string import Formatter
from typing import Any

from adjudicator.kit.house import expressions, functions, parsing, values, words
from adjudicator.kit.house.program import Action, Argument, Formula, Program, Statement, Thing
from adjudicator.kit.house.values import Value
from adjudicator.kit.house.world import World
from adjudicator.reading import inflection
from adjudicator.text import resources

_BINDING = {ast.Add: 1, ast.Sub: 1}
_COMPOUND = (ast.BinOp, ast.BoolOp, ast.Compare, ast.IfExp)


class _Cases(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return inflection.in_case(str(value), format_spec) if format_spec else str(value)


def _table(name: str) -> dict[str, Any]:
    found: dict[str, Any] = resources.table(words.PACKAGE, "telling.ru.toml")[name]
    return found


def _say(table: str, key: str, /, **given: object) -> str:
    return _Cases().format(_table(table)[key], **given)


def _needs_brackets(inner: ast.AST, outer: ast.AST) -> bool:
    if isinstance(inner, ast.BinOp) and isinstance(outer, ast.BinOp):
        mine, theirs = (_BINDING.get(type(one.op), 2) for one in (inner, outer))
        return mine < theirs or (mine == theirs and inner is outer.right)
    if isinstance(outer, ast.BoolOp | ast.IfExp):
        return isinstance(inner, type(outer) | ast.IfExp)
    return isinstance(inner, _COMPOUND) and not (
        isinstance(outer, ast.Compare) and isinstance(inner, ast.BinOp)
    )


def _joined(node: ast.AST, tell: Callable[[ast.expr], str]) -> str | None:
    """An operator with its operands, or None for any other node."""

    def part(inner: ast.expr) -> str:
        return f"({tell(inner)})" if _needs_brackets(inner, node) else tell(inner)

    def sign(operator: ast.AST) -> str:
        return str(_table("sign")[type(operator).__name__])

    if isinstance(node, ast.BinOp):
        return sign(node.op).format(part(node.left), part(node.right))
    if isinstance(node, ast.Compare):
        pairs = zip(node.ops, pairwise(map(part, [node.left, *node.comparators])), strict=True)
        return values.word("and").join(_Cases().format(sign(op), *pair) for op, pair in pairs)
    if isinstance(node, ast.BoolOp):
        return values.word(type(node.op).__name__.lower()).join(map(part, node.values))
    if isinstance(node, ast.UnaryOp) and not isinstance(node.op, ast.UAdd):
        key = "not" if isinstance(node.op, ast.Not) else "negative"
        return _say("value", key, value=part(node.operand))
    return None


def worked(node: ast.expr, results: Mapping[ast.AST, Value], shown: Callable[[Value], str]) -> str:
    """The arithmetic, with each name and call as the value that it had."""

    def tell(one: ast.expr) -> str:
        is_sum = isinstance(one, ast.BinOp | ast.Compare) and one in results
        text = _joined(one, tell) if is_sum else None
        return text or (shown(results[one])[:120] if one in results else "…")

    return tell(node)


@dataclass
class Teller:
    dialect: words.Dialect
    program: Program
    numbers: Mapping[str, int]

    @classmethod
    def of(cls, world: World[Any], rule: int) -> Teller:
        return cls(
            world.dialect, parsing.parse(world.house.rules[rule].source), world.numbers(rule)
        )

    def __post_init__(self) -> None:
        self._things = self.program.things

    def plain(self) -> str:
        """For the thread: the rule's own `текст`, if it has one."""
        if not self.program.wording:
            return " ".join(self.exact())
        lines = map(self._line, self.program.wording.value.split("\n"))
        return " ".join([*self._title(), *filter(None, lines)])

    def _line(self, text: str) -> str:
        """One whose numbers are all 0 has nothing to say."""
        parts = expressions.holes(text)
        names = [words.key(hole.strip().partition(" ")[0]) for hole in parts[1::2]]
        parts[1::2] = map(self._hole, parts[1::2])
        return "".join(parts) if not names or any(map(self.numbers.get, names)) else ""

    def _hole(self, text: str) -> str:
        name, _, unit = text.strip().partition(" ")
        number = self.numbers.get(words.key(name), 0)
        return self._counted(number, unit.strip()) if unit else values.shown(number)

    def _title(self) -> list[str]:
        title = self.program.title
        return [_say("rule", "title", text=title[0].upper() + title[1:])] if title else []

    def exact(self) -> list[str]:
        """A sentence for each part, from its lines alone."""
        return [one[0].upper() + one[1:] for one in (*self._title(), *self._parts())]

    def _parts(self) -> Iterator[str]:
        program, dialect = self.program, self.dialect
        for _, alike in groupby(program.things.values(), _likeness):
            yield self._things_told(list(alike))
        if not (program.actions or program.triggers or program.hooks):
            for name, number in self.numbers.items():
                yield _say("rule", "table", name=words.shown(name), value=number)
        for name, one in program.tables.items():
            yield _say("rule", "table", name=words.shown(name), value=self.value(one.value))
        yield from map(self._action, program.actions)
        for trigger in program.triggers:
            orders = ", ".join(map(words.shown, trigger.orders))
            moment = _say("rule", trigger.moment, order=orders) if orders else trigger.moment
            moment = dialect.events[moment].told or moment if moment in dialect.events else moment
            yield _say("rule", "trigger", moment=moment, body=self._block(trigger.body))
        yield from map(self._hook, program.hooks)
        if program.term:
            yield _say("rule", "term", value=self.value(program.term.value))

    def _hook(self, hook: Formula) -> str:
        node: ast.expr = expressions.parse(hook.value)
        test = None
        if isinstance(node, ast.IfExp) and getattr(node.orelse, "id", "") == words.name("usual"):
            test, node = node.test, node.body
        moment = self.dialect.hooks.get(hook.name)
        value = self._test(node) if moment and moment.is_test else self._node(node)
        text = _say("rule", "hook", name=words.shown(hook.name), value=value)
        text = moment.told.format(value=value) if moment and moment.told else text
        return _say("rule", "provided", test=self._test(test), text=text) if test else text

    def _things_told(self, alike: list[Thing]) -> str:
        thing = alike[0]
        return _say(
            "rule",
            "things",
            whose=_say("rule", thing.owner),
            secret=_say("rule", "secret") * thing.secret,
            kind=_table("rule")["title_of" if thing.kind == "title" else thing.kind][
                len(alike) > 1
            ],
            names=", ".join(f"«{one.shown}»" for one in alike),
            start=_say("rule", "start", value=self.value(thing.start)) if thing.start else "",
            lasting=_say("rule", "lasting") * thing.lasting,
        )

    def pattern(self, action: Action) -> str:
        return parsing.pattern_with(action, [self._slot(one) for one in action.arguments])

    def _slot(self, argument: Argument) -> str:
        if not argument.options:
            return f"‹{argument.name}›"
        number = f"{_say('rule', 'number_slot')} " * (argument.kind == "set")
        return f"‹{argument.name}: {number}{' / '.join(argument.options)}›"

    def _action(self, action: Action) -> str:
        periods = {id: word for word, id in words.table("period").items()}
        options = [
            _say("rule", "limit", value=self.value(limit), period=periods[period])
            for period, limit in action.limits.items()
        ]
        options += [_say("rule", "dice", dice=action.dice)] if action.dice else []
        kind = "secret" if action.secret else "free" if action.free else "open"
        return _say(
            "rule",
            "action",
            kind=_say("rule", f"{kind}_action"),
            pattern=self.pattern(action),
            options=f" ({', '.join(options)})" if options else "",
            body=self._block(action.body),
        )

    def _block(self, body: Sequence[Statement], *, inner: bool = False) -> str:
        text = "; ".join(map(self._statement, body))
        return f"({text})" if inner and (body[1:] or body[0].body) else text

    def _statement(self, one: Statement) -> str:
        kind, parts = one.kind, one.parts
        if kind == "change":
            text = self._change(parts["place"], parts["how"], parts["value"])
            term = parts["term"] and self._amount(parts["term"], _say("rule", "turn"))
            return _say("statement", "term", text=text, term=term) if term else text
        tell = self.condition if kind in ("if", "require") else self.value
        told = {name: tell(parts[name]) for name in ("value", "giver") if parts.get(name)}
        holes = expressions.holes(parts.get("text", ""))
        holes[1::2] = [f"‹{self.value(hole)}›" for hole in holes[1::2]]
        told |= {"text": "".join(holes), "name": words.shown(parts.get("name", ""))}
        if "goods" in parts:
            told["goods"] = ", ".join(self._amount(*pair) for pair in parsing.goods(parts["goods"]))
        if kind == "later" and parts["value"]:
            told["value"] = self._amount(parts["value"], _say("rule", "turn"))
        elif kind == "later":
            kind = "tonight"
        body = self._block(one.body, inner=True) if one.body else ""
        text = _say("statement", kind, body=body, **told)
        if one.otherwise:
            return _say("statement", "else", text=text, body=self._block(one.otherwise, inner=True))
        return text

    def _change(self, place: str, how: str, value: str) -> str:
        target, given = expressions.parse(place), expressions.parse(value)
        if isinstance(target, ast.Attribute) and isinstance(given, ast.Constant):
            thing = self._things.get(target.attr)
            if thing and thing.kind == "title":
                key = "granted" if given.value else "revoked"
                return _say("statement", key, owner=self._node(target.value), name=thing.shown)
        return _say("statement", how, place=self._node(target), value=self._node(given))

    def _amount(self, amount: str, written: str) -> str:
        if not amount:
            return self.value(written)
        told = self.value(amount)
        if told.isascii() and told.isdigit():
            return self._counted(int(told), written)
        return _say("statement", "amount", name=self._name_of(written), value=told)

    def _name_of(self, written: str) -> str:
        name = words.declined(written, [*self._things, *self.dialect.facts])
        return self._things[name].shown if name in self._things else words.shown(name or written)

    def _counted(self, number: int, written: str) -> str:
        facts = self.dialect.facts
        name = words.declined(written, [*self._things, *facts]) or ""
        forms = facts[name].counted if name in facts else ()
        thing, units = self._things.get(name), _table("rule")["units"]
        is_item = thing.kind == "item" if thing else written in units
        noun = inflection.counted(number, self._name_of(written), forms, countable=is_item)
        return f"{values.shown(number)} {noun}"

    def value(self, text: str) -> str:
        return self._node(expressions.parse(text))

    def condition(self, text: str) -> str:
        return self._test(expressions.parse(text))

    def _test(self, node: ast.expr) -> str:
        """A bare thing in a condition means that it is held."""
        denied = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
        inner = node.operand if isinstance(node, ast.UnaryOp) and denied else node
        if isinstance(inner, ast.Attribute) and inner.attr not in self.dialect.facts:
            key = "lacks" if denied else "has"
            return _say("value", key, owner=self._node(inner.value), name=self._name(inner.attr))
        if isinstance(node, ast.Name) and node.id in self._things:
            return _say("value", "held", name=self._things[node.id].shown)
        if isinstance(node, ast.Name) and node.id == words.name("usual"):
            return values.word("usual_test")
        is_logic = denied or isinstance(node, ast.BoolOp)
        return (is_logic and _joined(node, self._test)) or self._node(node)

    def _node(self, node: ast.expr) -> str:
        match node:
            case ast.Constant(value=value):
                return f"«{value}»" if isinstance(value, str) else values.shown(value)
            case ast.Name(id=name):
                return self._name(name)
            case ast.Attribute(value=owner, attr=name):
                key = "of" if isinstance(owner, ast.Name) else "of_many"
                return _say("value", key, name=self._name(name), owner=self._node(owner))
            case ast.Subscript(value=whole, slice=key):
                tables = (*self._things, *self.program.tables)
                if isinstance(whole, ast.Name) and whole.id not in tables:
                    return _say("value", "stock", owner=self._node(whole), key=self._node(key))
                return _say("value", "at", table=self._node(whole), key=self._node(key))
            case ast.List(elts=items):
                return ", ".join(map(self._node, items)) or values.word("empty")
            case ast.Dict(keys=keys, values=items):
                pairs = zip(filter(None, keys), items, strict=True)
                told = [f"{self._node(key)} — {self._node(one)}" for key, one in pairs]
                return ", ".join(told) or values.word("empty")
            case ast.IfExp(test=test, body=body, orelse=other):
                parts = {"body": self._node(body), "other": self._node(other)}
                return _say("value", "choice", test=self._test(test), **parts)
            case ast.Call(func=ast.Name(id=name), args=given):
                wordings = _table("function")[id := functions.by_name()[name]]
                tell = self._test if id in ("count", "those", "any", "all") else self._node
                told = [self._node(given[0]), *map(tell, given[1:])]
                told = [", ".join(told)] if id in ("most", "least") else told
                return _Cases().format(wordings[len(told) - 1], *told)
            case ast.UnaryOp(op=ast.UAdd(), operand=inner):
                return self._node(inner)
        return _joined(node, self._node) or ""

    def _name(self, name: str) -> str:
        if name in self.numbers:
            return values.shown(self.numbers[name])
        if name in (words.name("usual"), words.name("each")):
            return values.word("usual" if name == words.name("usual") else "each")
        if fact := self.dialect.facts.get(name):
            return fact.told or words.shown(name)
        return self._things[name].shown if name in self._things else words.shown(name)


def _likeness(thing: Thing) -> object:
    return thing.owner, thing.kind, thing.secret, thing.start, thing.lasting
