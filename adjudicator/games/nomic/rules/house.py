"""Nomic as a house rule sees it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

from adjudicator.games.nomic.rules import amending, roster
from adjudicator.games.nomic.state import book
from adjudicator.games.nomic.state.book import HOUSE, MANUAL, Change, Rule, Shift
from adjudicator.games.nomic.state.context import GM_RULE, NomicContext
from adjudicator.games.nomic.state.position import Position, Proposal
from adjudicator.kit.house import events, words
from adjudicator.kit.house.program import Program
from adjudicator.kit.house.values import Value
from adjudicator.kit.house.world import World
from adjudicator.text.phrases import Phrase, say

_PROPOSAL = "proposal"


class NomicWorld(World[NomicContext]):
    package = "adjudicator.games.nomic"

    @property
    def position(self) -> Position:
        return self.context.position

    @property
    def turn(self) -> int:
        return self.position.number

    @property
    def over(self) -> bool:
        return self.position.over

    def owners(self, kind: str) -> Sequence[str]:
        if kind == _PROPOSAL:
            return [str(slot) for slot in sorted(self.position.turn.proposals)]
        return list(self.position.players) if kind == words.PLAYER else []

    def players(self) -> list[str]:
        return self.position.lineup

    def about(self, proposal: Proposal) -> dict[str, Value]:
        change = proposal.change
        return {
            "author": proposal.author,
            "yes": proposal.voters(True),
            "no": proposal.voters(False),
            "passed": bool(proposal.passed),
            "kind": self.dialect.values["kind"][change.kind],
            "rule": change.rule or 0,
            "text": change.text[:500],
        }

    def fact(self, id: str, owner: str) -> Value:
        position = self.position
        if not owner:
            return self._of_game(id)
        if self.dialect.facts[self.dialect.name_of(id)].owner == _PROPOSAL:
            return self.about(position.turn.proposals[int(owner)])[id]
        player = position.players[owner]
        if id in ("role", "faction"):
            held = getattr(player, id)
            return held and book.catalogue().text(say(f"{id}.{held}"))
        derived = {"free": position.free(player), "plays": not player.out}
        return derived[id] if id in derived else getattr(player, id)

    def _of_game(self, id: str) -> Value:
        position, turn = self.position, self.position.turn
        now = position.clock and position.clock.astimezone(self.context.court.zone)
        voters = {name for one in turn.proposals.values() for name in one.votes} | {turn.leader}
        facts: dict[str, Value] = {
            "cycle": position.cycle,
            "leader": turn.leader or None,
            "income": turn.income or 0,
            "proposals": self.owners(_PROPOSAL),
            "silent": [name for name in position.lineup if turn.proposals and name not in voters],
            "rules": [number for number in sorted(position.book) if position.in_force(number)],
            "today": now.toordinal() if now else 0,
            "hour": int(now.timestamp()) // 3600 if now else 0,
        }
        return facts[id]

    def change(self, id: str, owner: str, value: int, rule: int) -> None:
        context, player = self.context, self.position.players[owner]
        if id == "points":
            why = say("house.why", rule=rule)
            context.pay(owner, value - player.points, self.cited(rule), why)
        else:
            roster.shift(context, [Shift(owner, authority=value - player.authority)], str(rule))

    def spendable(self, id: str, owner: str) -> int:
        return int(self.fact("free" if id == "points" else id, owner))

    def counters(self) -> Sequence[str]:
        return self.position.counters

    def counter(self, name: str, owner: str) -> int:
        return self.position.players[owner].counters.get(name, 0)

    def set_counter(self, name: str, owner: str, value: int) -> None:
        self.context.put(self.position.players[owner], "counters", name, value)

    def roll(self, sides: int, *event: object) -> int:
        return self.context.court.roll(sides, *event)

    def tell(self, rule: int, news: Phrase) -> None:
        self.context.tell(news)

    def record(self, rule: int, player: str | None, line: Phrase) -> None:
        self.context.record(player, self.cited(rule), line)

    def cited(self, rule: int) -> str:
        return str(rule)

    def remove(self, player: str) -> None:
        roster.remove(self.context, player)

    def finish(self, rule: int, winners: Sequence[str]) -> None:
        if not self.over:
            key = "house.won" if winners else "house.ended"
            self.context.tell(say(key, rule=rule, players=list(winners)))
            roster.finish(self.context, winners)

    def in_force(self, rule: int) -> bool:
        return self.position.in_force(rule) and self.position.book[rule].binding == HOUSE

    def numbers(self, rule: int) -> Mapping[str, int]:
        params = self.position.book[rule].params
        return {name: int(params.get(name, n)) for name, n in super().numbers(rule).items()}

    def set_numbers(self, rule: int, numbers: Mapping[str, int]) -> None:
        change = Change("amend").with_params(numbers)
        amending.set_params(self.context, self.position.book[rule], change)

    def next_number(self) -> int:
        return amending.next_number(self.position.book)

    def may_enter(self, rule: int) -> bool:
        return self.position.in_force(rule) or rule == self.next_number()

    def entered(self, rule: int, program: Program, plain: str, was: str) -> None:
        context, position = self.context, self.position
        old = position.book.get(rule)
        if not old:
            context.revise(Rule(rule, plain), "enact")
        stock = book.stock()[rule].params if rule in book.stock() else {}
        kept = position.book[rule]
        params = {**{name: kept.params[name] for name in stock}, **program.numbers}
        text = plain if was and kept.text == was else kept.text
        bound = replace(kept, text=text, params=params, binding=HOUSE, checklist=False)
        context.revise(bound, "bind", book.catalogue().text(say("house.binding")))
        context.set(position, unanswered=tuple(one for one in position.unanswered if one != rule))
        amending.settle(context, rule)
        amending.lapse(context)
        known = set(map(words.key, position.counters))
        for key, thing in program.things.items():
            if thing.is_plain_counter and key not in known:
                context.append(position, "counters", thing.shown)

    def repeal(self, rule: int) -> None:
        amending.repeal(self.context, self.position.book[rule])

    def usual(self, hook: str, player: str) -> Value:
        plain: dict[str, Value] = {
            "weight": 1,
            "quorum": self.position.quorum,
            "income": 7,
            "winning": False,
            "skipping": False,
            "ending": False,
            "order": self.position.names,
        }
        return plain.get(hook)

    def adopted_text(self, rule: int | None) -> str | None:
        found = self.position.book.get(rule or 0)
        return found.text if found and found.binding == MANUAL and not found.repealed else None


def lineup(context: NomicContext, usual: list[str]) -> tuple[str, ...] | None:
    """A new cycle's order, if a house rule sets it."""
    world = NomicWorld(context)

    def fit(value: Value) -> list[str]:
        named = events.players(world, value)
        return [one for one in named if context.position.plays(one)]

    found = events.hook(world, "order", usual, fit)
    return None if found == usual else tuple(found)


def skips(world: NomicWorld, leader: str) -> bool:
    return events.hook(world, "skipping", False, bool, player=leader)


def winners(context: NomicContext, won: Sequence[str], *, final: bool) -> list[str]:
    """Who has won, given those who have by the printed rule. Only the close's last check asks
    about everyone, so that a chance to win is taken once.
    """
    world, position = NomicWorld(context), context.position
    asked = position.names if final else won
    return [name for name in asked if events.hook(world, "winning", name in won, bool, player=name)]


def end_if_due(context: NomicContext) -> None:
    if not context.position.over and events.hook(NomicWorld(context), "ending", False, bool):
        context.tell(say("house.time_up"))
        context.record(None, GM_RULE, say("house.time_up"))
        roster.finish(context, ())
