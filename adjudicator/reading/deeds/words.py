"""An order as it was read, and how a verb may be worded."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from adjudicator.reading.lexicon import Term

# Kinds of term that name someone in the game.
NAMES = ("player", "look", "guild")
# A capitalised word that names nobody, and anything else in quotes.
STRANGER, TITLE = "stranger", "title"


def is_any(term: Term, kinds: Container[str]) -> bool:
    return any(kind in kinds for kind, _ in term.senses)


@dataclass(frozen=True)
class Wording:
    # The kinds of term that the verb explains, parted by spaces.
    takes: str = ""
    # A kind of term that tells this verb from others with the same word.
    cue: str = ""
    # The cue alone, with no verb, is this order.
    implied: bool = False
    # Words that the game does not know only describe the deed.
    described: bool = False
    # Free text follows, such as a demand, and is kept as written.
    speaks: bool = False
    # A name after "for" is its detail, as in a vote, and no battle cry.
    backs: bool = False

    @cached_property
    def kinds(self) -> frozenset[str]:
        return frozenset([*self.takes.split(), self.cue])


class Word(NamedTuple):
    term: Term
    text: str
    # The roles of the preposition before it.
    roles: tuple[str, ...] = ()
    # Only commas, conjunctions and prepositions part it from a name before it.
    listed: bool = False
    # The unknown word right after it, which it may describe.
    before: str = ""


@dataclass(frozen=True, slots=True)
class Deed:
    verb: str
    words: str
    parts: Sequence[Word] = ()
    speech: str = ""
    # Unknown words that stand where a name might.
    loose: Sequence[str] = ()

    def each(self, kind: str) -> list[Word]:
        return [word for word in self.parts if word.term.means(kind)]

    def values(self, kind: str) -> list[str]:
        return list(dict.fromkeys(value for word in self.parts for value in word.term.values(kind)))

    def has(self, kind: str, value: str | None = None) -> bool:
        return any(word.term.means(kind, value) for word in self.parts)
