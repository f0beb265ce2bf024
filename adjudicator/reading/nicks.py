"""Players' nicks as other players write them: declined, in the other alphabet, or fondly."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from adjudicator.reading.lexicon import Lexicon, Sense
from adjudicator.text import resources


@lru_cache(maxsize=32)
def with_nicks(names: tuple[str, ...], parent: Lexicon) -> Lexicon:
    """A variant never takes a word that already means something; a shared one means both."""
    exact = Lexicon(parent)
    for name in names:
        exact.learn_name(name, Sense("player", name))
    loose = Lexicon(exact)
    for name in names:
        # «Ворон» is how people call Старый Ворон.
        last = [word for word in name.split()[1:][-1:] if word.isalpha() and len(word) > 3]
        for variant in (*variants(name.casefold()), *last):
            if not any(term.senses for term in exact.read(variant)):
                loose.learn_name(variant, Sense("player", name))
    return loose


@lru_cache(maxsize=64)
def with_names(names: tuple[tuple[str, Sense], ...], parent: Lexicon) -> Lexicon:
    """Names of other things, and players' second names, in every case."""
    lexicon = Lexicon(parent)
    for name, sense in names:
        for form in (name, *_soft_stem(name)):
            lexicon.learn_name(form, sense)
    return lexicon


def _soft_stem(name: str) -> list[str]:
    """The lexicon declines Клавий as an adjective; its genitive brings the noun's cases."""
    soft = resources.table("adjudicator.reading", "deeds.ru.toml")["soft_stem"]
    return [name.removesuffix(end) + soft[end] for end in soft if name.endswith(end)]


def variants(name: str) -> Iterator[str]:
    forms = resources.table("adjudicator.reading", "nicks.ru.toml")
    cyrillic = _respelt(name, forms["from_latin"])
    yield cyrillic
    yield from _soft_stem(cyrillic)
    yield _respelt(name, forms["to_latin"])
    if not cyrillic.isalpha():
        return
    # The lexicon leaves a name as short as Ива or Ян undeclined.
    ending = cyrillic[-1] if cyrillic[-1] in forms["short"] else ""
    if len(base := cyrillic.removesuffix(ending)) > 2:
        yield from (base + suffix for suffix in forms["fond"])
    elif len(base) == 2:
        yield from (base + case for case in forms["short"][ending])


def _respelt(name: str, letters: dict[str, str]) -> str:
    longest_first = "|".join(sorted(letters, key=len, reverse=True))
    return re.sub(longest_first, lambda found: letters[found[0]], name)
