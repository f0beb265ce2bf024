"""What Metro's rules keep needing: prices, stocks and dice."""

from __future__ import annotations

from dataclasses import dataclass

from adjudicator.engine.court import Hearing, Question, Refusal, Wait
from adjudicator.engine.verdicts import Outcome
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.goods import Goods
from adjudicator.games.metro.state.numbers import MetroNumbers
from adjudicator.games.metro.state.position import Entry, Faction, Position, Station
from adjudicator.kit import dice
from adjudicator.kit.context import Context
from adjudicator.text.phrases import Dice, Phrase, say

D2, D10, BATTLE, TYPES = Dice(1, 2), Dice(1, 10), Dice(5, 10), Dice(3, 10)
CODE = Dice(4, 10)
GAME_DICE = frozenset({D2, D10, BATTLE, TYPES, CODE})


class NoDice(Refusal):
    """The order has none of its dice. Its author's next post may bring them."""

    def __init__(self, missing: list[Dice]) -> None:
        super().__init__("order.dice", "no.dice", dice=[str(shape) for shape in missing])
        self.missing = tuple(missing)


class ShortOfDice(Wait):
    """The order has some of its dice, and binds."""

    def __init__(self, missing: list[Dice]) -> None:
        super().__init__("order.dice", "wait.dice", dice=[str(shape) for shape in missing])
        self.missing = tuple(missing)


@dataclass(slots=True, kw_only=True)
class MetroContext(Context[Position]):
    @property
    def rules(self) -> MetroNumbers:
        return self.position.rules

    def under(self, outcome: Outcome) -> MetroContext:
        """The same, telling its steps under an earlier order."""
        return MetroContext.of(self.court, self.position, Hearing(self.journal, outcome), self.cup)

    def told(self, station: Station) -> Phrase:
        return self.position.told(station)

    def afford(self, faction: Faction, price: Goods, rule: str) -> None:
        if not goods.covers(faction.stock, price):
            held = goods.told({kind: faction.has(kind) for kind in price})
            self.refuse(
                Refusal("order.cost", "no.cost", price=goods.told(price), held=held).citing(rule)
            )

    def pay(self, faction: Faction, price: Goods, rule: str) -> list[Phrase]:
        return self.gain(faction, goods.times(price, -1), rule)

    def gain(self, faction: Faction, change: Goods, rule: str) -> list[Phrase]:
        """Change a stock, never below zero. Returns what really changed, in words."""
        real = {kind: max(number, -faction.has(kind)) for kind, number in change.items()}
        sums = [
            say(
                "sum.gain" if number > 0 else "sum.loss",
                kind=say(f"kind.{kind}"),
                before=faction.has(kind),
                n=abs(number),
                after=faction.has(kind) + number,
            )
            for kind, number in real.items()
            if number
        ]
        if sums:
            self.note(rule, "sum.stock", who=faction.name, sums=sums)
            self.set(faction, stock=goods.total([faction.stock, real]))
            position = self.position
            entry = Entry(position.turn, self.is_by(faction), goods.total([real]))
            entries = (*position.ledger.get(faction.name, ()), entry)
            self.set(position, ledger={**position.ledger, faction.name: entries})
        return goods.signed(real)

    def is_by(self, faction: Faction) -> bool:
        return False

    def need(self, *wanted: Dice, rule: str = "order.dice") -> None:
        """Ask last: dice count only for a legal order."""
        missing = self.cup.missing(wanted)
        if missing and len(missing) == len(wanted):
            self.refuse(NoDice(missing).citing(rule))
        if missing:
            raise ShortOfDice(missing)

    def throw(self, *wanted: Dice, rule: str = "order.dice") -> list[tuple[int, ...]]:
        """The faces of the order's dice."""
        self.need(*wanted, rule=rule)
        thrown = []
        for shape in wanted:
            roll = self.cup.take(self.journal, shape)
            assert roll
            by_sum = self.rules.choice("roll_reading") == "sum" and shape in (BATTLE, TYPES)
            if (faces := dice.faces(roll)) is None and not by_sum:
                raise Question("order.dice", "ask.faces", dice=str(shape))
            thrown.append((roll.total,) if faces is None else faces)
        return thrown


@dataclass(slots=True, kw_only=True)
class MetroMove(MetroContext):
    """A faction's order."""

    faction: Faction

    def is_by(self, faction: Faction) -> bool:
        return faction is self.faction

    def own(self, station: Station) -> None:
        mine = station.owner == self.faction.name
        self.require(mine, "order.not-yours", "no.not_yours", station=self.told(station))

    def charge(self, price: Goods, rule: str) -> list[Phrase]:
        self.afford(self.faction, price, rule)
        return self.pay(self.faction, price, rule)

    def succeeds(self, rule: str) -> bool:
        """Throw the 1d2 that building and the like hang on."""
        [(face,)] = self.throw(D2, rule=rule)
        self.note(rule, "roll.d2", face=face, needed=self.rules.number("roll.d2_success"))
        return face >= self.rules.number("roll.d2_success")

    def vote_passes(self, rule: str) -> bool:
        [(face,)] = self.throw(D10, rule=rule)
        passed = face >= (needed := self.rules.number("roll.vote_pass"))
        self.announce(rule, "vote.passed" if passed else "vote.failed", face=face, needed=needed)
        return passed

    def once_a_turn(self, what: str, rule: str) -> None:
        if what in self.faction.used:
            self.refuse(Refusal("order.free-timing", "no.once").citing(rule))
        self.set(self.faction, used=(*self.faction.used, what))
