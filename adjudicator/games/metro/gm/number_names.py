"""Which of Metro's numbers some words name, in any order and any case."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from functools import cache
from typing import NamedTuple

from adjudicator.games.metro.reading import vocabulary
from adjudicator.reading.gm.cues import COMMON, Cues
from adjudicator.reading.morphology import lemma
from adjudicator.reading.tokens import stem
from adjudicator.text import resources
from adjudicator.text.phrases import LANGUAGES

CUES = Cues("adjudicator.games.metro", "number_words")
PRICE = "price"
_THINGS = ("goods", "building", "vehicle", "ideology", "zone")
# Stands for a word of `same`, by its place there. No board lets such a character through.
_FIRST_MARK = 0xE000
_MARK_OR_WORD = re.compile(r"[\ue000-\ue0ff]|[^\W_]+")


class Match(NamedTuple):
    # Most often one; «электрофикация» is both its levels.
    names: tuple[str, ...]
    # How many of the name's words are lacking, and how many slight ones differ.
    lacking: int
    slight: int
    shared: int
    # Of the shared, those that tell one number from another, as «цена» does not.
    telling: int

    @property
    def is_sure(self) -> bool:
        return not self.lacking or self.lacking < self.telling


def marked(text: str) -> str:
    """With each word of `same` as one character, so that no figure in a name is an amount."""
    for at, name in enumerate(CUES.kinds("same")):
        text = CUES.pattern(f"same.{name}").sub(f" {chr(_FIRST_MARK + at)} ", text)
    return " ".join(text.split())


def concepts(text: str) -> frozenset[str]:
    """What the words of a marked text mean, whatever their forms."""
    text, same, found = CUES.pattern("cue.idle").sub(" ", text), CUES.kinds("same"), set()
    for term in reversed(vocabulary.common().read(text)):
        things = [value for kind in _THINGS for value in term.values(kind)]
        if things := things or ["platoons"] * term.means("platoons", "some"):
            found.add(things[0])
            text = f"{text[: term.start]} {text[term.end :]}"
    for word in _MARK_OR_WORD.findall(text):
        at = ord(word[0]) - _FIRST_MARK
        found.add(same[at] if 0 <= at < len(same) else stem(lemma(word)))
    return frozenset(found)


@cache
def _known() -> list[tuple[tuple[str, ...], frozenset[str]]]:
    package = "adjudicator.games.metro"
    tables = [resources.table(package, f"number.{one}.toml")["number"]["name"] for one in LANGUAGES]
    named = [pair for table in tables for pair in table.items()]
    aliases = resources.table(package, "number_words.ru.toml")["alias"]
    named += [(name, one) for name, some in aliases.items() for one in some]
    return [
        (tuple(name.split()), concepts(marked(words.lower().translate(COMMON.folding))))
        for name, words in named
    ]


def _weighty(found: Collection[str]) -> set[str]:
    return {one for one in found if not CUES.pattern("cue.slight").fullmatch(one)}


def names_something(said: Collection[str]) -> bool:
    return bool(_weighty(said))


def matches(said: frozenset[str], implied: Collection[str]) -> Iterator[Match]:
    """The names that have every word said. `implied` words may stand for the rest of a name."""
    weighty = _weighty(said)
    # «Станция стоит 3е» is not about all prices.
    wanted = said if weighty == {PRICE} else weighty
    for names, words in _known() if weighty else ():
        if wanted <= words and (shared := _weighty(words & {*said, *implied})):
            lacking = _weighty(words) - shared
            slight = len(said - words) + len(words - said - lacking - set(implied))
            yield Match(names, len(lacking), slight, len(shared), len(weighty - {PRICE}))


def nearest(said: frozenset[str]) -> list[str]:
    """Names that share the most words with these."""
    shared = {
        names[0]: len(_weighty(words & said)) / len(words | said) for names, words in _known()[::-1]
    }
    return [name for name in sorted(shared, key=lambda name: -shared[name]) if shared[name]]
