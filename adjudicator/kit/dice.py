"""Matching a post's rolls to the orders that need them."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from adjudicator.engine.journal import Journal
from adjudicator.text.phrases import Dice
from parsers.post import Roll


@dataclass(frozen=True, slots=True, eq=False)
class Cup:
    """The rolls not yet used. They go by shape, left to right, so nobody picks among them."""

    rolls: tuple[Roll, ...]

    def missing(self, wanted: Iterable[Dice]) -> list[Dice]:
        shapes = [shape(roll) for roll in self.rolls]
        lacking = []
        for dice in wanted:
            if dice in shapes:
                shapes.remove(dice)
            else:
                lacking.append(dice)
        return lacking

    def take(self, journal: Journal, dice: Dice) -> Roll | None:
        for index, roll in enumerate(self.rolls):
            if shape(roll) == dice:
                journal.set(self, rolls=self.rolls[:index] + self.rolls[index + 1 :])
                return roll
        return None


def shape(roll: Roll) -> Dice | None:
    """None for a roll with a modifier, which no rule asks for."""
    return None if roll.modifier else Dice(roll.number, roll.sides)


def has_any(rolls: Iterable[Roll], shapes: Collection[Dice]) -> bool:
    return any(shape(roll) in shapes for roll in rolls)


def blank(dice: Dice) -> Roll:
    """Stands for dice that were never rolled and count as 0. It has no faces."""
    return Roll(dice.number, dice.sides, 0, (), 0)


def faces(roll: Roll) -> tuple[int, ...] | None:
    """One die shows its face even on a board that gives only totals."""
    return (roll.total - roll.modifier,) if roll.number == 1 else roll.faces
