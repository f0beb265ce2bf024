"""The words by which players refer to a rule or to a proposal."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any

from adjudicator.games.nomic.state import book
from adjudicator.games.nomic.state.book import Change
from adjudicator.games.nomic.state.position import Position
from adjudicator.reading.tokens import fold, stem
from adjudicator.text import resources
from adjudicator.text.phrases import LANGUAGES, Phrase

_WORD = re.compile(r"[^\W\d_]{4,}")


@cache
def listed(table: str) -> dict[str, Any]:
    return dict(resources.table("adjudicator.games.nomic", "topics.ru.toml")[table])


def worded(phrase: Phrase) -> str:
    return book.catalogue().speaking(LANGUAGES[0]).text(phrase)


def root(word: str) -> str:
    return stem(fold(word))[:5]


def of_rule(position: Position, number: int) -> str:
    return str(listed("rule").get(str(number)) or position.book[number].text or "")


def of_proposals(position: Position) -> dict[int, str]:
    """By slot, with only the words that tell it from the others."""
    said = {
        slot: _WORD.findall(" ".join(_about(position, one.change)))
        for slot, one in position.turn.proposals.items()
    }
    uses = Counter(one for words in said.values() for one in set(map(root, words)))
    return {
        slot: " ".join(word for word in words if uses[root(word)] == 1)
        for slot, words in said.items()
    }


def _about(position: Position, change: Change) -> Iterator[str]:
    kinds = listed("kind")
    yield kinds["rewrite" if change.rewrites else change.kind]
    if change.rule:
        yield of_rule(position, change.rule)
        for name, new in change.params.items():
            yield worded(book.param_told(name))
            yield kinds["raise" if new > position.book[change.rule].params[name] else "lower"]
    yield from (shift.player for shift in change.shifts)
    if change.has_text:
        yield change.text
