"""What all of Nomic's verbs share."""

from __future__ import annotations

from typing import ClassVar, Self

from adjudicator.games.nomic.reading.said import Details, Said
from adjudicator.games.nomic.state.context import NomicMove, shares
from adjudicator.games.nomic.state.position import Position
from adjudicator.kit.orders import Order
from adjudicator.text.phrases import Phrase, say


class NomicOrder(Details, Order, frozen=True):
    # The rule that it needs.
    rule: ClassVar[int | None] = None
    # False for what runs on its own clock, and goes on while turns are paused.
    of_the_turn: ClassVar[bool] = True

    @classmethod
    def of(cls, said: Said) -> Self:
        return cls(**{name: getattr(said, name) for name in Details.__struct_fields__})

    @classmethod
    def readings(cls, said: Said, move: NomicMove) -> list[Self]:
        return [cls.of(said)]

    @property
    def is_secret(self) -> bool:
        return self.private

    def told(self, position: Position) -> Phrase:
        return self.told_as(self.verb)

    def told_as(self, key: str, role: Phrase | str = "") -> Phrase:
        sums = shares((who, n or 0) for who, n in zip(self.players, self.amounts, strict=False))
        plain = say(f"order.{key}", players=sums or list(self.players), role=role)
        return say("order.instead", slot="", order=plain) if self.replaces else plain

    @property
    def told_slot(self) -> str:
        return f" {self.slot}" if self.slot else ""
