"""Text to words, numbers and marks."""

from __future__ import annotations

import re
import threading
import unicodedata
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from adjudicator.reading.russian import endings, letters

try:
    from Stemmer import Stemmer as stemmer
except ImportError:
    from snowballstemmer import stemmer

# Stands where text that does not count was cut from between two bold stretches.
GAP = "\t"
MAX_DIGITS = 18


class Shape(Enum):
    LINK = auto()
    TRIP = auto()
    COLOUR = auto()
    DICE = auto()
    NUMBER = auto()
    # A setting, such as price.tank.
    NAME = auto()
    WORD = auto()
    MARK = auto()


class Token(NamedTuple):
    shape: Shape
    # Folded: lower case, е for ё, Cyrillic for its Latin twins.
    text: str
    start: int
    end: int
    # A word that follows a number with no space, like the в of 3в.
    glued: bool = False


_TOKEN = re.compile(
    rf"""(?P<LINK>>>[0-9]{{1,{MAX_DIGITS}}})
      | (?P<TRIP>(?<![^\s:])(?:!!?[A-Za-z0-9./+=]{{3,}})+)
      | (?P<COLOUR>\#[0-9a-fA-F]{{6}}\b)
      | (?P<DICE>\#{{0,4}}[0-9]{{1,9}}[{letters("die")}][0-9]+(?:[+-][0-9]+)?\#*)
      | (?P<NUMBER>(?:\+|(?<!\w)[-−–])?[0-9]{{1,{MAX_DIGITS}}}
            (?:(?:\.[0-9]{{1,6}}|,[0-9](?!\w))(?![0-9]))?)
            (?:-?(?:{"|".join(endings("ordinal"))}|st|nd|rd|th)\b)?
      | (?P<NAME>\b[a-z][a-z0-9_]*(?:[._][a-z0-9_]+)+)
      | (?P<WORD>[^\W\d_](?:[^\W\d_]|['’](?=(?:t|s|m|ll|re|ve|d)\b)|[\u0300-\u036f\xad\u200b])*)
      | (?P<MARK>->|=>|\.{{2,}}|[\n\t]|[^\s\u200b-\u200f\ufe0f\ufeff])""",
    re.VERBOSE,
)
_TWINS = str.maketrans("aceopxykmthb", letters("twins"))
_UNSPOKEN = dict.fromkeys([*range(0x300, 0x370), 0xAD, 0x200B, *map(ord, "'’")])
_CYRILLIC = re.compile(f"[{letters('alphabet')}]")
# Most of a vocabulary, which is tokenized at every start.
_PLAIN_WORDS = re.compile(f"{_CYRILLIC.pattern}+(?: {_CYRILLIC.pattern}+)*")
_SHAPES = dict(Shape.__members__)
_ENGLISH_NEXT = re.compile(r" [A-Za-z]{2}")


@lru_cache(maxsize=8192)
def fold(word: str) -> str:
    word = unicodedata.normalize("NFC", word).casefold().translate(_UNSPOKEN)
    word = word.replace(letters("dotted"), letters("undotted"))
    return word.translate(_TWINS) if len(word) == 1 or _CYRILLIC.search(word) else word


class _Stemmers(threading.local):
    """A stemmer holds the word that it works on, so the desk's threads cannot share one."""

    def __init__(self) -> None:
        self.english, self.russian = stemmer("english"), stemmer("russian")
        # `stem` has a cache of its own.
        self.english.maxCacheSize = self.russian.maxCacheSize = 0


_STEMMERS = _Stemmers()


@lru_cache(maxsize=1 << 15)
def stem(word: str) -> str:
    return str((_STEMMERS.english if word.isascii() else _STEMMERS.russian).stemWord(word))


def plain_words(text: str) -> list[str] | None:
    """Those of a text that is only folded Russian words with single spaces, as `tokenize` has."""
    return text.split(" ") if _PLAIN_WORDS.fullmatch(text) else None


def may_be_english(tokens: list[Token]) -> bool:
    words = [token.text for token in tokens if token.shape is Shape.WORD]
    latin = [word for word in words if word.isascii()]
    return bool(latin) and (
        max(map(len, latin)) > 2 or all(len(w) < 2 or w in latin for w in words)
    )


def tokenize(text: str) -> list[Token]:
    if " " not in text and _PLAIN_WORDS.fullmatch(text):
        return [Token(Shape.WORD, text, 0, len(text))]
    tokens: list[Token] = []
    for found in _TOKEN.finditer(text):
        assert found.lastgroup
        shape, value = _SHAPES[found.lastgroup], found[found.lastgroup]
        last = tokens[-1] if tokens else None
        glued = bool(last and last.shape is Shape.NUMBER and last.end == found.start())
        if value in ("a", "A") and _ENGLISH_NEXT.match(text, found.end()):
            value = "an"
        tokens.append(
            Token(shape, fold(value) if shape is Shape.WORD else value, *found.span(), glued)
        )
    return tokens


def spelling(text: str) -> str:
    """What is left of a name or a line when case, spacing and punctuation do not matter."""
    return "".join(fold(word) for word in re.findall(r"[^\W_]+", text))
