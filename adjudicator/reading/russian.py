"""The letters, endings and small words that the code asks for by name."""

from __future__ import annotations

from functools import cache

from adjudicator.text import resources


@cache
def endings(name: str) -> tuple[str, ...]:
    return tuple(resources.table("adjudicator.reading", "endings.ru.toml")[name])


@cache
def heads(name: str) -> tuple[str, ...]:
    """Words as a term's `head` has them, for where the very word matters and not its sense."""
    return tuple(resources.table("adjudicator.reading", "russian.toml")["heads"][name])


@cache
def letters(name: str) -> str:
    return str(resources.table("adjudicator.reading", "russian.toml")["letters"][name])


def example(name: str) -> str:
    return str(resources.table("adjudicator.reading", "russian.toml")["example"][name])
