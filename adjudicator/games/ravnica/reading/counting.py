"""How many copies of a card or a part a list means: «×2», «2 шт.», «дважды»."""

from __future__ import annotations

from collections.abc import Sequence

from adjudicator.reading.model.passage import Word
from adjudicator.reading.morphology import analyse

# Bounds the length of a plain wording. No hand or device is as large.
MOST = 20


def cardinal(word: Word) -> int | None:
    """«Две катушки» are two, and «вторая катушка» is one."""
    is_ordinal = word.is_word and analyse(word.text).ordinal
    return min(abs(word.number), MOST) if word.number and not is_ordinal else None


def after(words: Sequence[Word]) -> tuple[int, tuple[int, ...]]:
    """The count that those words begin with, and the places of its words. It is 1 if none."""
    said = [word for word in words[:4] if not word.term.means("joint")]
    if said and said[0].term.means("times", "twice"):
        return 2, (said[0].at,)
    for count, mark, side in ((1, 0, "before"), (0, 1, "after")) if said[1:] else ():
        if (number := said[count].number) and said[mark].term.means("times", side):
            return min(abs(number), MOST), (said[0].at, said[1].at)
    return 1, ()
