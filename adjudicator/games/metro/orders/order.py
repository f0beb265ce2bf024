"""What every verb's module provides."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import ClassVar, Self

from msgspec import Struct

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.state.position import Faction, Position, Station
from adjudicator.kit.dice import Cup
from adjudicator.kit.orders import Order
from adjudicator.reading.frames import Chunk, Fit, Slot
from adjudicator.reading.grammar import Said
from adjudicator.text.phrases import Dice, Phrase, say

# What «столица» and «Д6» mean in place of a station's id.
CAPITAL, D6 = "@capital", "@d6"
HERE = ("", "at", "to")


class Timing(Enum):
    # Spends the slot.
    ACTION = auto()
    # From the start of one's slot until the next faction acts.
    FREE = auto()
    # The same, and also while under attack.
    DEFENSIVE = auto()
    # A further part of the action that this post has already spent its slot on.
    JOINED = auto()
    # Whenever the order's own rule allows: answers, choices, treaties.
    ANY = auto()


class Circumstances(Struct, frozen=True):
    """What an order's omitted details can be filled in from."""

    position: Position
    faction: Faction
    cup: Cup
    # All of the post's orders.
    post: Sequence[Said] = ()

    @property
    def own(self) -> list[Station]:
        return self.position.holdings(self.faction.name)

    def stations(self, ids: Sequence[str]) -> list[Station]:
        bunker = (
            next((station.id for station in self.position.special("d6")), None)
            if D6 in ids
            else None
        )
        found = ({CAPITAL: self.faction.capital, D6: bunker}.get(id, id) for id in ids)
        return [self.position.stations[id] for id in dict.fromkeys(found) if id]

    def named(self, fit: Fit, slot: str) -> list[Station]:
        """Every station that the slot's word may mean."""
        found = self.stations(fit.values(slot))
        if D6 in fit.values(slot) and not found:
            raise Refusal("metro2.search", "no.d6_unfound").citing("combat.target")
        return found

    def factions(self, fit: Fit, slot: str) -> list[Faction]:
        """The other factions that the slot's word may mean; all of them if it is empty."""
        names = fit.values(slot)
        others = (faction for faction in self.position.living if faction is not self.faction)
        return [faction for faction in others if not names or faction.name in names]

    def aims_at(self, fit: Fit, suits: Callable[[Station], bool]) -> bool:
        """Whether the words name a target, and one of the kind that `suits`."""
        return any(map(suits, self.stations(fit.values("target"))))

    @property
    def attacked(self) -> bool:
        dialogue = self.position.dialogue
        return dialogue is not None and dialogue.defender is self.faction

    def has(self, dice: Dice) -> bool:
        return not self.cup.missing([dice])


class MetroOrder(Order, frozen=True):
    # Keys under [verb] in the vocabulary that may mean it, besides `verb` itself.
    words: ClassVar[tuple[str, ...]] = ()
    frame: ClassVar[tuple[Slot, ...]] = ()
    # The slots that leave nothing to fill in, so that plain prose beside them is harmless.
    needs: ClassVar[tuple[str, ...] | None] = None
    timing: ClassVar[Timing] = Timing.ACTION
    # Where a word may mean several verbs, a post with just these dice speaks for this one.
    dice: ClassVar[tuple[Dice, ...]] = ()
    # Verbs that, in the same post, only add detail to this one.
    absorbs: ClassVar[tuple[str, ...]] = ()
    # Orders of one post that share this are one action.
    joins: ClassVar[str | None] = None
    # Whether «за 2т» is the player's own sum of its price.
    priced: ClassVar[bool] = True

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        """By default an order has no details."""
        return [cls()]

    @classmethod
    def implied(cls, fit: Fit, given: Circumstances) -> bool:
        """Whether words with no verb, which fill this frame, are this order."""
        return False

    @classmethod
    def when(cls, fit: Fit, given: Circumstances) -> Timing:
        return cls.timing

    @property
    def subjects(self) -> tuple[str, ...]:
        """The things that a ban on its verb may be narrowed to."""
        return ()

    def told(self, position: Position) -> Phrase:
        return say(f"order.{self.verb}")


def is_price(chunk: Chunk) -> bool:
    """«За 2т» or «−2т»: the player's own sum, which is checked but changes nothing."""
    return chunk.number is not None and (chunk.number < 0 or "for" in chunk.markers)


def not_price(chunk: Chunk) -> bool:
    return not is_price(chunk)


def counted(chunk: Chunk) -> bool:
    return chunk.number is not None and chunk.number >= 0


PRICE = Slot("price", "goods", many=True, only=is_price)
