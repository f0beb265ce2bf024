"""What a GM has in mind when he reads one post. Each game supplies it from its position."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from adjudicator.reading.lexicon import Lexicon
from adjudicator.reading.terms import Sense

if TYPE_CHECKING:
    from adjudicator.reading.model.mentions import Mention
    from adjudicator.reading.model.passage import Passage


class Name(NamedTuple):
    """A player, a place or another thing that a post may name."""

    # As a plain wording spells it.
    spelling: str
    # What it is to the post's author, such as "own". A name with none is found only if spelt right.
    ties: tuple[str, ...] = ()
    # A text whose words may stand for it, such as a proposal's.
    topic: str = ""
    # The labels of the posts whose links may stand for it.
    posts: tuple[str, ...] = ()
    # How the words begin that tell it from a namesake, if they stand beside the name.
    marks: tuple[str, ...] = ()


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
