"""Players' nicks as other players write them: declined, in the other alphabet, or fondly."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from adjudicator.reading.lexicon import Lexicon, Sense
from adjudicator.text import resources

_MOST_SPELLINGS = 16
_LONGEST_RESPELT = 30


@lru_cache(maxsize=32)
def with_nicks(names: tuple[str, ...], parent: Lexicon) -> Lexicon:
    """A variant never takes a word that already means something; a shared one means both."""
    exact = Lexicon(parent)
    for name in names:
        exact.learn_name(name, Sense("player", name))
    loose = Lexicon(exact)
    for name in names:
        forms = (*variants(name.casefold()), *_last_word(name), *_cyrillic_forms(name))
        for variant in dict.fromkeys(forms):
            if not any(term.senses for term in exact.read(variant)):
                loose.learn_name(variant, Sense("player", name))
    return loose


def with_cyrillic(names: Iterable[str], known: Lexicon) -> Lexicon:
    """Latin names in Russian letters too, where those mean nothing else."""
    spelt = [(form, name) for name in names for form in _cyrillic_forms(name)]
    respelt = Lexicon(known) if spelt else known
    for form, name in spelt:
        if not any(term.senses for term in known.read(form)):
            respelt.learn_name(form, Sense("player", name))
    return respelt


def _last_word(name: str) -> list[str]:
    """«Ворон» is how people call Старый Ворон."""
    return [word for word in name.split()[1:][-1:] if word.isalpha() and len(word) > 3]


def _cyrillic_forms(name: str) -> list[str]:
    return [one for part in (name, *_last_word(name)) for one in in_cyrillic(part.casefold())]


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


@lru_cache(maxsize=256)
def in_cyrillic(name: str) -> tuple[str, ...]:
    """A Latin name by its letters and by its sound: Crow is Кров, Кроу or Крау."""
    forms = resources.table("adjudicator.reading", "nicks.ru.toml")
    if not (name.isascii() and name[:1].isalpha() and len(name) <= _LONGEST_RESPELT):
        return ()
    plain = {one: [its] for one, its in forms["from_latin"].items() if one not in forms["sounds"]}
    sounds = forms["sounds"] | plain
    pieces = re.finditer("|".join(f"({one})" for one in (*sounds, ".")), name)
    choices: list[list[str]] = [*sounds.values(), []]
    # Each with how many of its letters are not read in the likeliest way.
    found = [(0, "")]
    for piece in pieces:
        ways = choices[(piece.lastindex or 0) - 1] or [piece[0]]
        longer = [(odd + bool(at), so + way) for odd, so in found for at, way in enumerate(ways)]
        found = sorted(longer, key=lambda one: one[0])[:_MOST_SPELLINGS]
    # A shorter one is likelier to be some other word.
    spelt = [one for odd, one in found if len(one) > 3 or not odd]
    return tuple(dict.fromkeys(form for one in spelt for form in (one, *_soft_stem(one))))


def _respelt(name: str, letters: dict[str, str]) -> str:
    longest_first = "|".join(sorted(letters, key=len, reverse=True))
    return re.sub(longest_first, lambda found: letters[found[0]], name)
