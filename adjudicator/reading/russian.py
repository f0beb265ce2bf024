"""The letters, endings and small words that the code asks for by name."""

from __future__ import annotations

from functools import cache

from adjudicator.text import resources


@cache
def endings(name: str) -> tuple[str, ...]:
    return tuple(resources.table("adjudicator.reading", "endings.ru.toml")[name])


def without_fleeting_vowel(word: str) -> str | None:
    """The stem that Уголёк or Стрелец has in its other cases."""
    stems = resources.table("adjudicator.reading", "endings.ru.toml")["fleeting"]
    cut = next((at for at in range(len(word)) if word[at:] in stems), None)
    return None if cut is None else word[:cut] + str(stems[word[cut:]])


@cache
def heads(name: str) -> tuple[str, ...]:
    """Words as a term's `head` has them, for where the very word matters and not its sense."""
    return tuple(resources.table("adjudicator.reading", "russian.toml")["heads"][name])


@cache
def letters(name: str) -> str:
    return str(resources.table("adjudicator.reading", "russian.toml")["letters"][name])


def example(name: str) -> str:
    return str(resources.table("adjudicator.reading", "russian.toml")["example"][name])
