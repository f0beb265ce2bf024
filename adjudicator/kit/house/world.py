"""All that a rule can see of a game and do to it. Each game with house rules has a subclass."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Protocol, TypeVar, runtime_checkable

from msgspec import structs

from adjudicator.kit.context import Context
from adjudicator.kit.house import parsing, words
from adjudicator.kit.house.program import Line, Program, Thing
from adjudicator.kit.house.state import House
from adjudicator.kit.house.values import Value
from adjudicator.text.phrases import Phrase

C = TypeVar("C", bound=Context[Any])


@dataclass
class World(ABC, Generic[C]):
    # The package whose data hold its `dialect.ru.toml`.
    package: ClassVar[str]

    context: C
    # The steps that each rule has taken. A world lasts for one order or one moment.
    spent: dict[int, int] = field(default_factory=dict, kw_only=True)

    @property
    def house(self) -> House:
        house: House = self.context.position.house
        return house

    @property
    def dialect(self) -> words.Dialect:
        return words.dialect(self.package)

    def programs(self) -> dict[int, Program]:
        """The rules in force, by number."""
        rules = self.house.rules.items()
        return {n: parsing.parse(one.source) for n, one in sorted(rules) if self.in_force(n)}

    def things(self) -> dict[str, Thing]:
        """By key. Where two rules declare one, the earlier says how it starts."""
        programs = reversed(self.programs().values())
        found = {key: one for program in programs for key, one in program.things.items()}
        counters = {words.key(name): name for name in self.counters()}
        line = Line(0, "")
        own = {key: Thing(name, "counter", words.PLAYER, line) for key, name in counters.items()}
        return own | found

    # What a game must provide.

    @property
    @abstractmethod
    def turn(self) -> int: ...

    @abstractmethod
    def owners(self, kind: str) -> Sequence[str]:
        """All players, stations or the like, those who have left the game too."""

    @abstractmethod
    def players(self) -> list[str]:
        """Those in the game, in the order of their turns."""

    @abstractmethod
    def fact(self, id: str, owner: str) -> Value:
        """One of the dialect's facts. `owner` is "" for the game's own."""

    @abstractmethod
    def change(self, id: str, owner: str, value: int, rule: int) -> None:
        """Set a fact that is writable."""

    @abstractmethod
    def roll(self, sides: int, *event: object) -> int: ...

    @abstractmethod
    def tell(self, rule: int, news: Phrase) -> None:
        """Tell the thread what a trigger has done."""

    @abstractmethod
    def cited(self, rule: int) -> str:
        """The id by which a verdict cites that rule."""

    # What it may change.

    def in_force(self, rule: int) -> bool:
        return rule in self.house.rules and not self.house.rules[rule].repealed

    def numbers(self, rule: int) -> Mapping[str, int]:
        entered = self.house.rules[rule]
        return {**parsing.parse(entered.source).numbers, **entered.numbers}

    def set_numbers(self, rule: int, numbers: Mapping[str, int]) -> None:
        entered = self.house.rules[rule]
        changed = structs.replace(entered, numbers={**entered.numbers, **numbers})
        self.context.set(self.house, rules={**self.house.rules, rule: changed})

    def next_number(self) -> int:
        return max(self.house.rules, default=0) + 1

    def may_enter(self, rule: int) -> bool:
        return rule in self.house.rules or rule == self.next_number()

    def entered(self, rule: int, program: Program, plain: str, was: str) -> None:
        """That rule's text has been put in `house`. `was` is the plain version of the last one."""

    def repeal(self, rule: int) -> None:
        entered = structs.replace(self.house.rules[rule], repealed=True)
        self.context.set(self.house, rules={**self.house.rules, rule: entered})

    def counters(self) -> Sequence[str]:
        """The players' counters that the game keeps and shows itself."""
        return ()

    def counter(self, name: str, owner: str) -> int:
        raise NotImplementedError

    def set_counter(self, name: str, owner: str, value: int) -> None:
        raise NotImplementedError

    def spendable(self, id: str, owner: str) -> int:
        return int(self.fact(id, owner))

    def naming(self, value: str) -> str:
        """How players know an owner."""
        return value

    def usual(self, hook: str, player: str) -> Value:
        """A hook's value with no house rule, for a preview. None if it takes more than a player."""
        return None

    def station(self, id: Value, player: str) -> Value:
        """The one that a player means by a word such as «столица»."""
        return id

    def record(self, rule: int, player: str | None, line: Phrase) -> None:
        """A secret, for the GM and for that player."""
        self.context.note(self.cited(rule), "text", text=line)

    def remove(self, player: str) -> None:
        raise NotImplementedError

    def finish(self, rule: int, winners: Sequence[str]) -> None:
        raise NotImplementedError

    @property
    def over(self) -> bool:
        return False

    def adopted_text(self, rule: int | None) -> str | None:
        """What players have adopted and nothing yet computes, for a template to be fitted to."""
        return None


@runtime_checkable
class HasHouseRules(Protocol):
    def house_rules(self) -> World[Any]: ...
