"""What a game shows its players: a card each, and the places on its map. None of it is secret."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import NamedTuple

from adjudicator.text.phrases import Dice, Phrase


class Posting(NamedTuple):
    """How an order would reach the thread."""

    time: datetime
    # A wording as a player would paste it on this board.
    spell: Callable[[object], str]
    # False where players cannot bold.
    marked: bool = True


class OfferedOrder(NamedTuple):
    group: Phrase
    words: str
    price: Sequence[Phrase] = ()
    dice: Sequence[Dice] = ()
    # The places that it is about.
    places: Sequence[str] = ()
    # It goes to the GM in private.
    secret: bool = False
    # It is for the player's next slot, which has yet to come.
    later: bool = False
    # A mere pattern: it has blanks, or only a secret would tell whether it is legal.
    untried: bool = False


class Card(NamedTuple):
    lines: Sequence[Phrase] = ()
    orders: Sequence[OfferedOrder] = ()
    # The places that the player holds.
    places: Sequence[str] = ()


class Place(NamedTuple):
    name: Phrase
    lines: Sequence[Phrase]
