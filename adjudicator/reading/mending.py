"""The known words that a misspelt one may be."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import lru_cache

from adjudicator.reading.russian import letters
from adjudicator.reading.tokens import stem

_SHORTEST = 4
_LONGEST_ENDING = 4
_LEAST_LIKENESS = 78
# Letters that spelling by ear mixes up.
_SOUNDS = str.maketrans(letters("mixed_up"), letters("heard_as"), letters("silent"))


# Each founding makes a new lexicon of nearly the same words.
@lru_cache(maxsize=1 << 15)
def sound(word: str) -> str:
    return re.sub(r"(.)\1", r"\1", word.translate(_SOUNDS))


def _slips_allowed(length: int) -> int:
    return (length > _SHORTEST) + (length > 9)


class Mender:
    def __init__(self, stems: Collection[str], words: Collection[str]) -> None:
        self._stems = {one: sound(one) for one in sorted(stems) if len(one) >= _SHORTEST}
        self._words = {one: sound(one) for one in sorted(words) if len(one) >= _SHORTEST}

    def nearest(self, word: str) -> list[str]:
        """Words or stems a slip away, or two in a long word; else those that it is cut from."""
        from rapidfuzz.distance.OSA import distance

        cut_from = [known for known in self._words if known.startswith(word)]
        if len(word) < _SHORTEST or (cut_from and len(word) > _SHORTEST):
            return cut_from if len(word) > 2 else []
        heard, slips = sound(word), {}
        for known, spoken in self._stems.items():
            if -1 <= len(heard) - len(spoken) <= _LONGEST_ENDING and heard[0] in spoken[:2]:
                if len(known) == _SHORTEST < len(word) - 2 and not word.startswith(known):
                    continue
                ends = (len(spoken) - 1, len(spoken), len(spoken) + 1)
                slips[known] = min(distance(spoken, heard[:end]) for end in ends)
        for known, spoken in self._words.items():
            if abs(len(spoken) - len(heard)) <= 2:
                whole = min(distance(spoken, heard), distance(known, word))
                slips[known] = min(whole, slips.get(known, whole))
        near = {known: n for known, n in slips.items() if n <= _slips_allowed(len(known))}
        if not near:
            return cut_from
        best = [known for known, n in near.items() if n == min(near.values())]
        best = [known for known in best if known[0] == word[0]] or best
        if whole_words := [one for one in best if one in self._words and len(one) == len(word)]:
            return whole_words
        # «Техобслуживане» is nearer to the word that explains more of it.
        longest = max(len(stem(known)) for known in best)
        return [known for known in best if len(stem(known)) >= longest - 1]

    def is_beginning(self, word: str) -> bool:
        """«Мобил.» is a word of its own, but with its dot it is more likely cut short."""
        long_enough = len(word) > _SHORTEST and word[-1] not in letters("vowels")
        return long_enough and any(
            one.startswith(word) and len(one) > len(word) + 3 for one in self._words
        )

    def resembling(self, word: str) -> list[str]:
        """A looser likeness, good only for a suggestion."""
        from rapidfuzz import fuzz, process

        found = len(word) > _SHORTEST and process.extractOne(
            stem(word), list(self._stems), scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS
        )
        return [found[0]] if found else []
