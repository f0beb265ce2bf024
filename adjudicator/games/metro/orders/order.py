"""What every verb's module provides."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar, Self

from adjudicator.core.dice import Cup
from adjudicator.core.phrases import Dice, Phrase
from adjudicator.core.reading.frames import Chunk, Fit, Slot
from adjudicator.core.reading.reader import Said
from adjudicator.games.metro.position import Faction, Position, Station
from adjudicator.games.metro.scene import Move

# The value that the word «столица» has in place of a station's id.
CAPITAL = "@capital"
HERE = ("", "at", "to")


class Timing(Enum):
    # Spends the slot.
    ACTION = auto()
    # From the start of one's slot until the next faction acts.
    FREE = auto()
    # The same, and also while under attack.
    DEFENSIVE = auto()
    # Whenever the order's own rule allows: answers, choices, treaties.
    ANY = auto()


@dataclass(frozen=True, slots=True)
class Context:
    """What an order's omitted details can be filled in from."""

    position: Position
    faction: Faction
    cup: Cup
    # All of the post's orders.
    post: Sequence[Said] = ()

    @property
    def own(self) -> list[Station]:
        return self.position.holdings(self.faction.name)

    def stations(self, ids: Iterable[str]) -> list[Station]:
        found = (self.faction.capital if id == CAPITAL else id for id in ids)
        return [self.position.stations[id] for id in dict.fromkeys(found) if id]

    def named(self, fit: Fit, slot: str) -> list[Station]:
        """Every station that the slot's word may mean."""
        return self.stations(fit.values(slot))

    def has(self, dice: Dice) -> bool:
        return not self.cup.missing([dice])


class Order(ABC):
    """A typed order. Subclasses are frozen dataclasses."""

    # Its key under [verb] in the vocabulary.
    verb: ClassVar[str]
    frame: ClassVar[tuple[Slot, ...]] = ()
    timing: ClassVar[Timing] = Timing.ACTION
    # Where a word may mean several verbs, a post with just these dice speaks for this one.
    dice: ClassVar[tuple[Dice, ...]] = ()
    # Verbs that, in the same post, only add detail to this one.
    absorbs: ClassVar[tuple[str, ...]] = ()

    @classmethod
    @abstractmethod
    def readings(cls, fit: Fit, context: Context) -> Iterable[Self]:
        """Every order that the words may mean, legal or not. Each is then tried."""

    @classmethod
    def implied(cls, fit: Fit, context: Context) -> bool:
        """Whether words with no verb, which fill this frame, are this order."""
        return False

    @classmethod
    def when(cls, context: Context) -> Timing:
        return cls.timing

    @property
    def gist(self) -> object:
        """Readings with the same gist differ in nothing worth a question."""
        return self

    @abstractmethod
    def told(self, position: Position) -> Phrase:
        """The order in words that read back as itself."""

    @abstractmethod
    def judge(self, move: Move) -> None:
        """Check rules, price and dice, in that order, and carry it out."""


def is_price(chunk: Chunk) -> bool:
    """«За 2т» or «−2т»: the player's own sum, which is checked but changes nothing."""
    return chunk.number is not None and (chunk.number < 0 or "for" in chunk.markers)


def not_price(chunk: Chunk) -> bool:
    return not is_price(chunk)


def counted(chunk: Chunk) -> bool:
    return chunk.number is not None and chunk.number >= 0


PRICE = Slot("price", "goods", many=True, only=is_price)
