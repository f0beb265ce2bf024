"""What a GM has in mind when he reads one post. Each game supplies it from its position."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from adjudicator.reading.lexicon import Lexicon
from adjudicator.reading.model.mentions import Mention, Name
from adjudicator.reading.model.passage import Passage
from adjudicator.reading.terms import Sense


@dataclass(frozen=True, slots=True)
class Background:
    lexicon: Lexicon
    # The author's situation in short tags, such as "awaited". The model learns what they imply.
    facts: Sequence[str]
    names: Mapping[Sense, Name]
    # All of the game's state that an order can change.
    state: Callable[[], object]
    # What the author has now, by the vocabulary's name for each thing.
    counts: Callable[[], Mapping[str, int]] = dict
    # Finds details that are more than a name or a number, such as a list of cards.
    spot: Callable[[Passage], Iterable[Mention]] = lambda _: ()
    # A secret outcome of an open order may rest on hidden dice or on another player's secret.
    discreet: bool = False
