"""A word or a phrase with all that it may mean."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple


class Sense(NamedTuple):
    kind: str
    value: str


@dataclass(frozen=True, slots=True)
class Term:
    """An unknown word has no senses."""

    senses: tuple[Sense, ...]
    # The first word, folded: its ending shows tense and person.
    head: str
    start: int
    end: int
    # Written exactly as the vocabulary or the name has it.
    literal: bool = False
    # The senses are those of a word that it only resembles: a suggestion, never a decision.
    guessed: bool = False
    # It was misspelt, though beyond doubt.
    mended: bool = False
    # Names that a word of plain prose may be a nickname for.
    hints: tuple[Sense, ...] = ()

    def only(self, kind: str, value: str) -> Term:
        return replace(self, senses=(Sense(kind, value),))

    def without(self, kind: str) -> Term:
        """The term in its other senses, or as a filler if it has none."""
        others = tuple(sense for sense in self.senses if sense.kind != kind)
        return replace(self, senses=others or (Sense("filler", "idle"),))

    def values(self, kind: str) -> tuple[str, ...]:
        return tuple(sense.value for sense in self.senses if sense.kind == kind)

    def means(self, kind: str, value: str | None = None) -> bool:
        # A generator would triple the cost of the reader's hottest call.
        for sense in self.senses:
            if sense[0] == kind and (value is None or sense[1] == value):
                return True
        return False
