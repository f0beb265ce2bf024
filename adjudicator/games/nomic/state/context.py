"""The position with the means to change it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from adjudicator.engine.messages import Message
from adjudicator.games.nomic.state.book import Revision, Rule, Shift
from adjudicator.games.nomic.state.position import Entry, Player, Position, Turn
from adjudicator.kit.context import Context
from adjudicator.text.phrases import Phrase, say

GM_RULE = "107.intervene"


@dataclass(slots=True, kw_only=True)
class NomicContext(Context[Position]):
    @property
    def turn(self) -> Turn:
        return self.position.turn

    @property
    def title(self) -> Phrase:
        key = "title.ballot" if self.turn.ballot else "title.turn"
        return say(key, turn=self.position.number, who=self.turn.leader)

    def put(self, target: object, field: str, key: object, value: object) -> None:
        """The key goes last. None removes it."""
        kept = without(getattr(target, field), key)
        self.set(target, **{field: kept if value is None else kept | {key: value}})

    def tell(self, news: Phrase) -> None:
        """Public."""
        self.append(self.turn, "news", news)

    def record(self, player: str | None, rule: str, phrase: Phrase) -> None:
        """Secret: for the GM, and for that player's note."""
        self.append(self.turn, "ledger", Entry(player, rule, phrase))

    def pay(self, name: str, points: int, rule: str, why: Phrase | None = None) -> None:
        if points:
            player = self.position.players[name]
            self.set(player, points=player.points + points)
            why = why or say(f"why.{rule}")
            entry = say("ledger.points", who=name, n=signed(points), total=player.points, why=why)
            self.record(name, rule, entry)

    def count(self, name: str, counter: str, amount: int, rule: str) -> None:
        """Add to a player's counter, which may go below zero as points do."""
        if amount and counter in self.position.counters:
            player = self.position.players[name]
            self.put(player, "counters", counter, player.counters.get(counter, 0) + amount)
            self.record(name, rule, told([Shift(name, counter=counter, amount=amount)])[0])

    def spend_use(self, player: Player, rule: int) -> None:
        self.put(player, "used", rule, player.used.get(rule, 0) + 1)

    def revise(self, rule: Rule, kind: str, detail: str = "") -> None:
        history = (*rule.history, Revision(self.position.number, kind, detail))
        self.put(self.position, "book", rule.number, replace(rule, history=history))


@dataclass(slots=True, kw_only=True)
class NomicMove(NomicContext):
    """One player's order being heard."""

    message: Message
    player: Player

    @property
    def leads(self) -> bool:
        return self.turn.leader == self.player.name and not self.turn.ballot


def without(mapping: Mapping[Any, Any], key: object) -> dict[Any, Any]:
    return {other: value for other, value in mapping.items() if other != key}


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def shares(amounts: Iterable[tuple[str, int]]) -> list[Phrase]:
    return [say("share", who=name, n=amount) for name, amount in amounts]


def told(shifts: Iterable[Shift]) -> list[Phrase]:
    return [
        say("shift.out", who=one.player)
        if one.out
        else say("shift.counter", who=one.player, name=one.counter, n=signed(one.amount))
        if one.counter
        else say("shift.authority", who=one.player, n=signed(one.authority))
        if one.authority
        else say("shift.points", who=one.player, n=signed(one.points))
        for one in shifts
    ]
