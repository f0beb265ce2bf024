"""The families of like words that a word belongs to."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache

from adjudicator.reading.morphology import analyse
from adjudicator.reading.tokens import fold
from adjudicator.text import resources


def of(word: str, before: Sequence[str]) -> tuple[str, ...]:
    """`before` are the words just before it, which may deny it."""
    found = _of_word(word)
    if found and not _negations("before").isdisjoint(before):
        return tuple(f"not {one}" for one in found)
    return found


def denies(word: str) -> bool:
    return word in _negations("of_a_deed")


@lru_cache(maxsize=1 << 14)
def _of_word(word: str) -> tuple[str, ...]:
    return _families().get(word) or _families().get(analyse(word).lemma, ())


@cache
def _negations(name: str) -> frozenset[str]:
    return frozenset(_table("negation")[name].split())


@cache
def _families() -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for family, words in _table("family").items():
        for word in map(fold, words.split()):
            found[word] = (*found.get(word, ()), family)
    return found


def _table(name: str) -> dict[str, str]:
    return dict(resources.table("adjudicator.reading", "families.ru.toml")[name])
