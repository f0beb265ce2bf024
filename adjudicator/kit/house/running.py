"""Carrying out a rule's statements."""

from __future__ import annotations

import ast
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from adjudicator.engine.court import Refusal
from adjudicator.kit.house import expressions, faults, parsing, telling, values, words
from adjudicator.kit.house.evaluation import Evaluation
from adjudicator.kit.house.faults import RuleError
from adjudicator.kit.house.program import Statement, Thing
from adjudicator.kit.house.state import Term, Waiting
from adjudicator.kit.house.values import Value
from adjudicator.kit.house.world import World
from adjudicator.text.phrases import Phrase, Series, say

_HOW = {"+=": ast.Add, "-=": ast.Sub, "*=": ast.Mult}


class _StopError(Exception):
    """«Стоп»: what has been done stands."""


class Run(Evaluation):
    def __init__(
        self, world: World[Any], rule: int, scope: Mapping[str, Value], *, refuses: bool = False
    ) -> None:
        """`refuses` is for an order that is being heard. Elsewhere a refusal only stops the run."""
        super().__init__(world, rule, scope)
        self._refuses = refuses
        # The text that its lines come from, if that is no longer the rule's.
        self.source = ""
        # Each thing and owner that it has changed, with the value before.
        self._changed: dict[tuple[str, str], Value] = {}
        self.announced: list[Phrase] = []
        self._lines = faults.MOST_LINES

    def run(self, body: Sequence[Statement]) -> None:
        try:
            self._block(body)
        except _StopError:
            return

    def _block(self, body: Sequence[Statement]) -> None:
        for one in body:
            with parsing.at(one.line):
                self.spend()
                getattr(self, f"_do_{one.kind}")(one, **one.parts)

    def _do_if(self, one: Statement, value: str) -> None:
        holds = bool(self.value(value))
        self.note("tested", text=value, sum=self._sum(value), holds=holds)
        self._block(one.body if holds else one.otherwise)

    def _do_each(self, one: Statement, name: str, value: str) -> None:
        kept = self.scope.get(key := words.key(name))
        for item in values.items(self.value(value)):
            self.scope[key] = item
            self._block(one.body)
        self.scope[key] = kept

    def _do_later(self, one: Statement, value: str) -> None:
        turns = max(0, values.whole(self.value(value))) if value else 0
        self._wait(one, due=self.world.turn + turns)
        self.note("put_off", turn=self.world.turn + turns)

    def _do_ask(self, one: Statement, text: str) -> None:
        house, question = self.world.house, self.filled(text)
        self._wait(one, number=house.asked + 1, text=question)
        self.world.context.set(house, asked=house.asked + 1)
        self.world.context.append(house, "unposted", house.asked)

    def _wait(self, one: Statement, **when: Any) -> None:
        house = self.world.house
        if len(house.waiting) >= faults.MOST_WAITING:
            raise RuleError("waiting", most=faults.MOST_WAITING)
        scope = {name: values.kept(value) for name, value in self.scope.items()}
        place = parsing.place_of(self.source or house.rules[self.rule].source, one)
        waiting = Waiting(self.rule, self.source, place, scope, self.secret, **when)
        self.world.context.append(house, "waiting", waiting)

    def _do_let(self, one: Statement, name: str, value: str) -> None:
        self.scope[words.key(name)] = result = self.value(value)
        self.note("let", name=words.shown(name), sum=self._sum(value, result))

    def _do_change(self, one: Statement, place: str, how: str, value: str, term: str) -> None:
        given = self.value(value)
        worked = self._sum(value, given)
        until = self.world.turn + max(1, values.whole(self.value(term))) - 1 if term else None

        def changed(old: Value) -> Value:
            old = 0 if old is None and how != "=" and not isinstance(given, list) else old
            old = [] if old is None and how != "=" else old
            return given if how == "=" else values.OPERATORS[_HOW[how]](old, given)

        if held := self._assign(expressions.parse(place), changed):
            name, owner, old = held
            step = {"=": "set", "+=": "added", "-=": "taken", "*=": "multiplied"}[how]
            new = self.get(name, owner)
            self.note(step, what=self._label(name, owner), old=old, sum=worked, new=new)
            if how == "=":
                self.set_term(name, owner, until)

    def _assign(
        self, place: ast.expr, changed: Callable[[Value], Value]
    ) -> tuple[str, str, Value] | None:
        """The thing that was changed, its owner and its old value. None for a run's own name."""
        if isinstance(place, ast.Name) and place.id in self.scope:
            self.scope[place.id] = changed(self.scope[place.id])
            values.size(self.scope[place.id])
            return None
        if isinstance(place, ast.Name):
            name, whose = place.id, ""
        elif isinstance(place, ast.Attribute):
            name, whose = place.attr, self.node(place.value)
        elif not isinstance(place, ast.Subscript):
            raise RuleError("fixed", name=ast.unparse(place)[:60])
        elif isinstance(whose := self.node(place.value), str):
            name = self.thing_named(self.node(place.slice))
        else:
            key = values.table_key(self.node(place.slice))
            if not isinstance(whose, dict | None):
                raise values.wrong("not_table", whose)
            table = whose or {}
            key = values.entry(table, key) or key
            return self._assign(place.value, lambda _: {**table, key: changed(table.get(key))})
        owner = self.owner(self.about(name).owner, whose)
        old = self.get(name, owner)
        self.put(name, owner, changed(old))
        return name, owner, old

    def put(self, name: str, owner: str, value: Value) -> None:
        about, world = self.about(name), self.world
        self._changed.setdefault((name, owner), self.get(name, owner))
        if isinstance(about, words.Fact):
            if not about.writable:
                raise RuleError("fixed", name=name)
            world.change(about.id, owner, values.whole(value), self.rule)
        elif counter := self.native(about):
            world.set_counter(counter, owner, values.whole(value))
        else:
            held = {**world.house.values.get(name, {}), owner: _fitted(about, value)}
            world.context.set(world.house, values={**world.house.values, name: held})

    def set_term(self, name: str, owner: str, until: int | None) -> None:
        house = self.world.house
        if until is not None and name not in self.things:
            raise RuleError("no_term", name=name)
        terms = [one for one in house.terms if (one.thing, one.owner) != (name, owner)]
        terms += [Term(name, owner, until)] if until is not None else []
        self.world.context.set(house, terms=tuple(terms))

    def _do_require(self, one: Statement, value: str, text: str) -> None:
        if not self.value(value):
            told = self.filled(text) or telling.Teller.of(self.world, self.rule).condition(value)
            self._refuse("house.no.said" if text else "house.no.condition", text=told)

    def _do_refuse(self, one: Statement, text: str) -> None:
        self._refuse("house.no.said", text=self.filled(text))

    def _refuse(self, key: str, /, **given: object) -> None:
        if not self._refuses:
            raise _StopError
        self.world.context.refuse(Refusal(self.world.cited(self.rule), key, **given))

    def _goods(self, text: str) -> dict[str, int]:
        found: dict[str, int] = {}
        for amount, written in parsing.goods(text):
            is_given = words.key(written) in self.scope and words.key(written) not in self.things
            what: Value = self.value(written) if is_given or not amount else written
            if not (amount or isinstance(what, dict)):
                raise values.wrong("not_table", what)
            for name, count in ({what: self.value(amount)} if amount else what).items():
                name = self.thing_named(name)
                found[name] = found.get(name, 0) + max(0, values.whole(count))
        return found

    def _holder(self, name: str, value: Value) -> str:
        kind = self.about(name).owner
        return "" if kind == words.GAME else self.owner(kind, value)

    def _take(self, name: str, owner: str, amount: int, *, must: bool) -> int:
        """No more than he has."""
        about, old = self.about(name), values.whole(self.get(name, owner))
        free = self.world.spendable(about.id, owner) if isinstance(about, words.Fact) else old
        if must and amount > max(0, free):
            key = "house.no.hidden_funds" if about.secret else "house.no.funds"
            self._refuse(key, what=self._label(name, ""), price=amount, held=free)
        taken = min(amount, max(0, free))
        self.put(name, owner, old - taken)
        self.note("taken", what=self._label(name, owner), old=old, sum=taken, new=old - taken)
        return taken

    def _do_pay(self, one: Statement, goods: str) -> None:
        payer = self.name(words.name("player"))
        for name, amount in self._goods(goods).items():
            self._take(name, self._holder(name, payer), amount, must=True)

    def _do_give(self, one: Statement, goods: str, giver: str, value: str) -> None:
        ends = self.value(giver), self.value(value)
        for name, amount in self._goods(goods).items():
            source, target = (self._holder(name, end) for end in ends)
            is_own = self._refuses and source == self.scope.get(words.name("player"))
            moved = self._take(name, source, amount, must=is_own)
            old = values.whole(self.get(name, target))
            self.put(name, target, old + moved)
            self.note("added", what=self._label(name, target), old=old, sum=moved, new=old + moved)

    def _spend_line(self) -> None:
        self._lines -= 1
        if self._lines < 0:
            raise RuleError("lines", most=faults.MOST_LINES)

    def _do_announce(self, one: Statement, text: str) -> None:
        self._spend_line()
        self.announced.append(say("text", text=self.filled(text).rstrip(".")))

    def _do_whisper(self, one: Statement, value: str, text: str) -> None:
        self._spend_line()
        was_secret, player = self.secret, self.owner(words.PLAYER, self.value(value))
        self.world.record(self.rule, player, say("text", text=self.filled(text)))
        self.secret = was_secret

    def _players(self, text: str) -> list[str]:
        named = self.value(text)
        listed = named if isinstance(named, list) else [named]
        return list(dict.fromkeys(self.owner(words.PLAYER, one) for one in listed))

    def _do_remove(self, one: Statement, value: str) -> None:
        for player in self._players(value):
            if player in self.world.players():
                self.announced.append(say("house.removed", who=player))
                self.world.remove(player)

    def _do_win(self, one: Statement, value: str) -> None:
        if winners := self._players(value):
            self.world.finish(self.rule, winners)

    def _do_end(self, one: Statement) -> None:
        self.world.finish(self.rule, ())

    def _do_stop(self, one: Statement) -> None:
        raise _StopError

    def _sum(self, text: str, *result: Value) -> str:
        """The expression that has just been worked out, with values for its names."""
        worked = telling.worked(expressions.parse(text), self.worked, self.shown)
        shown = [self.shown(one) for one in result if self.shown(one) != worked]
        return f"{worked} = {shown[0]}" if shown else worked

    def _label(self, name: str, owner: str) -> str:
        about = self.about(name)
        what = about.shown if isinstance(about, Thing) else words.shown(name)
        return f"{self.world.naming(owner)} — {what}" if owner else what

    def report(self, author: str = "") -> list[Phrase]:
        """What the thread may be told. The rest goes into the secret ledger. An order's `author`
        comes first, and needs no naming.
        """
        world, hidden = self.world, self.secret
        public: dict[str, list[Phrase]] = {}
        for (name, owner), old in self._changed.items():
            about, new = self.about(name), self.get(name, owner)
            until = [
                one.until for one in world.house.terms if (one.thing, one.owner) == (name, owner)
            ]
            if new == old and not until:
                continue
            line = _change(self._label(name, ""), about, old, new, self.shown)
            line = say("house.until", text=line, turn=until[0]) if until else line
            if hidden or about.secret:
                player = owner if about.owner == words.PLAYER else None
                world.record(self.rule, player, _owned(world.naming(owner), [line]))
            else:
                public.setdefault(owner, []).append(line)
        self.secret = hidden
        own = [_owned("", public.pop(author))] if author and author in public else []
        others = (_owned(world.naming(who), one) for who, one in public.items())
        return [*self.announced, *own, *others]


def _fitted(thing: Thing, value: Value) -> Value:
    if thing.kind == "record":
        return values.kept(value)
    if thing.kind == "title":
        return bool(value)
    return max(0, values.whole(value)) if thing.kind == "item" else values.whole(value)


def _change(
    what: str, about: words.Fact | Thing, old: Value, new: Value, shown: Callable[[Value], str]
) -> Phrase:
    kind = about.kind if isinstance(about, Thing) else "counter"
    if kind == "title":
        return say("house.granted" if new else "house.revoked", what=what)
    if kind == "record" or new == old or not isinstance(old, int):
        return say("house.became", what=what, value=shown(new))
    return say("house.changed", what=what, n=f"{new - old:+}".replace("-", "−"))


def _owned(who: str, lines: list[Phrase]) -> Phrase:
    return say("house.owned", who=who, text=lines) if who else say("text", text=Series(", ", lines))
