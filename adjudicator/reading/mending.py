"""The known words that a misspelt one may be."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, lru_cache
from operator import itemgetter

from adjudicator.reading.russian import letters
from adjudicator.reading.tokens import stem

_SHORTEST = 4
_LONGEST_ENDING = 4
_LEAST_LIKENESS = 78
# Letters that spelling by ear mixes up.
_SOUNDS = str.maketrans(letters("mixed_up"), letters("heard_as"), letters("silent"))
_DOUBLED = re.compile(r"(.)\1")


@lru_cache(maxsize=1 << 15)
def sound(word: str) -> str:
    return _DOUBLED.sub(itemgetter(1), word.translate(_SOUNDS))


def _slips_allowed(length: int) -> int:
    return (length > _SHORTEST) + (length > 9)


class TypoIndex:
    """The stems and words of one layer of a lexicon. A new name adds a layer, and leaves these."""

    def __init__(self, stems: Collection[str], words: Collection[str]) -> None:
        self.stems = {one: sound(one) for one in sorted(stems) if len(one) >= _SHORTEST}
        self.words = {one: sound(one) for one in sorted(words) if len(one) >= _SHORTEST}
        self._spelt = list(self.words)
        # A slip may put a word's first letter second.
        self._by_letter: dict[str, list[str]] = {}
        for known, spoken in self.stems.items():
            for letter in set(spoken[:2]):
                self._by_letter.setdefault(letter, []).append(known)

    def near_stems(self, word: str) -> Iterator[tuple[str, int]]:
        """Each with the slips that part it from the word's beginning."""
        from rapidfuzz.distance.OSA import distance

        heard = sound(word)
        for known in self._by_letter.get(heard[:1], ()):
            spoken = self.stems[known]
            loose = len(known) == _SHORTEST < len(word) - 2 and not word.startswith(known)
            if -1 <= len(heard) - len(spoken) <= _LONGEST_ENDING and not loose:
                ends = (len(spoken) - 1, len(spoken), len(spoken) + 1)
                yield known, min(distance(spoken, heard[:end]) for end in ends)

    def near_words(self, word: str) -> Iterator[tuple[str, int]]:
        """Each with its slips, by ear and by letter."""
        from rapidfuzz.distance.OSA import distance
        from rapidfuzz.process import extract_iter

        heard = sound(word)
        for typed, among in ((heard, list(self.words.values())), (word, self._spelt)):
            for _, slips, at in extract_iter(typed, among, scorer=distance, score_cutoff=2):
                if abs(len(self.words[known := self._spelt[at]]) - len(heard)) <= 2:
                    yield known, int(slips)


class Mender:
    def __init__(self, indexes: Sequence[TypoIndex]) -> None:
        self._indexes = indexes

    def nearest(self, word: str) -> list[str]:
        """Words or stems a slip away, or two in a long word; else those that it is cut from."""
        cut_from = self._beginning_with(word)
        if len(word) < _SHORTEST or (cut_from and len(word) > _SHORTEST):
            return cut_from if len(word) > 2 else []
        near: dict[str, int] = {}
        for search in (TypoIndex.near_stems, TypoIndex.near_words):
            for known, n in sorted(pair for one in self._indexes for pair in search(one, word)):
                if n <= _slips_allowed(len(known)):
                    near[known] = min(n, near.get(known, n))
        if not near:
            return cut_from
        best = [known for known, n in near.items() if n == min(near.values())]
        best = [known for known in best if known[0] == word[0]] or best
        if whole_words := [one for one in best if self._is_word(one) and len(one) == len(word)]:
            return whole_words
        # «Техобслуживане» is nearer to the word that explains more of it.
        longest = max(len(stem(known)) for known in best)
        return [known for known in best if len(stem(known)) >= longest - 1]

    def is_beginning(self, word: str) -> bool:
        """«Мобил.» is a word of its own, but with its dot it is more likely cut short."""
        long_enough = len(word) > _SHORTEST and word[-1] not in letters("vowels")
        return long_enough and any(len(one) > len(word) + 3 for one in self._beginning_with(word))

    def resembling(self, word: str) -> list[str]:
        """A looser likeness, good only for a suggestion."""
        from rapidfuzz import fuzz, process

        found = len(word) > _SHORTEST and process.extractOne(
            stem(word), self._stems, scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS
        )
        return [found[0]] if found else []

    @cached_property
    def _stems(self) -> list[str]:
        return sorted(known for one in self._indexes for known in one.stems)

    def _is_word(self, known: str) -> bool:
        return any(known in one.words for one in self._indexes)

    def _beginning_with(self, word: str) -> list[str]:
        found = {known for one in self._indexes for known in one.words if known.startswith(word)}
        return sorted(found)
