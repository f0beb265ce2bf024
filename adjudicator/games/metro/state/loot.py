"""One line of a stalking table: what it costs, and what there is to choose from."""

from __future__ import annotations

from msgspec import Struct

from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.goods import BASIC, Goods
from adjudicator.text.phrases import Phrase, Series, say


class Loot(Struct, frozen=True):
    cost: Goods
    # So many of food, weapons and tech, freely mixed.
    mix: int
    # Or one of these whole.
    lots: tuple[Goods, ...]

    @classmethod
    def parse(cls, text: str) -> Loot:
        costs, mix = [], 0
        lots: list[Goods] = []
        for option in text.replace(";", "|").split("|"):
            match option.split():
                case ["any", number]:
                    mix = abs(int(number))
                case ["same", number]:
                    lots += [{kind: abs(int(number))} for kind in BASIC]
                case _:
                    amount = goods.parse(option)
                    costs.append({kind: -n for kind, n in amount.items() if n < 0})
                    lots.append({kind: n for kind, n in amount.items() if n > 0})
        return cls(goods.total(costs), mix, tuple(filter(None, lots)))

    @property
    def gives(self) -> bool:
        return bool(self.mix or self.lots)

    def all_in(self, kind: str) -> Goods | None:
        """The whole gain taken as one kind, if it can be."""
        if self.mix and kind in BASIC:
            return {kind: self.mix}
        return next((lot for lot in self.lots if kind in lot), None)

    def default(self) -> Goods:
        return self.all_in("food") or self.all_in("cargo_cars") or self.lots[0]

    def line(self) -> object:
        """Its cost and its gain, as the table has them."""
        lost = goods.signed(goods.times(self.cost, -1))
        if not self.gives:
            return lost if self.cost else goods.told({})
        return say("book.loot", cost=lost, gain=self.told()) if self.cost else self.told()

    def told(self) -> Phrase:
        options: list[object] = [say("loot.mix", n=self.mix)] if self.mix else []
        options += [goods.told(lot) for lot in self.lots]
        return say("text", text=Series(say("or"), options))
