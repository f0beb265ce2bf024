"""The runs of words that may be a new name or a free text, each as its first and last word."""

from __future__ import annotations

from adjudicator.reading.model.passage import Passage, Word

Span = tuple[int, int]
_LONGEST_TITLE, _LONGEST_TEXT = 5, 150
_MOST_EDGES = 40


def titles(passage: Passage) -> list[Span]:
    words, found = passage.words, []
    firsts = [one for one in words if not one.is_mark and (one.is_bold or _is_value(passage, one))]
    for first in firsts[: 2 * _MOST_EDGES]:
        length = 0
        for word in (
            words[first.at : first.at + 20] if not _is_dotted(passage, first.at - 2) else ()
        ):
            # The letters of a dotted abbreviation are not counted.
            length += not word.is_mark and len(word.text) > 1
            if length > _LONGEST_TITLE or word.key in ("¶", ",", ":") or word.style != first.style:
                break
            found += [(first.at, word.at)] * (not word.is_mark and not _is_dotted(passage, word.at))
    return found


def texts(passage: Passage) -> list[Span]:
    words = passage.words
    said = [word for word in words if not word.is_mark]

    def is_edge(at: int, step: int, within: int) -> bool:
        near = (at + step * n for n in range(1, within + 1))
        return any(
            not 0 <= n < len(words) or words[n].is_mark or words[n].style is not words[at].style
            for n in near
        )

    firsts = [one.at for one in said if is_edge(one.at, -1, 1)][:_MOST_EDGES]
    firsts += [one.at for one in said if one.is_bold and is_edge(one.at, -1, 4)][:_MOST_EDGES]
    lasts = [one.at for one in said if is_edge(one.at, 1, 1)][:_MOST_EDGES]
    pairs = ((first, last) for first in sorted(set(firsts)) for last in lasts)
    return [(first, last) for first, last in pairs if 0 <= last - first < _LONGEST_TEXT]


def ends_dotted(passage: Passage, last: int) -> bool:
    """The dot after that word is the last one of an abbreviation."""
    after = [word.text for word in passage.words[last + 1 : last + 2]]
    return _is_dotted(passage, last - 2) and after == ["."]


def _is_dotted(passage: Passage, at: int) -> bool:
    """That word is a letter, and a dot joins it to another."""
    run = passage.words[at : at + 3] if at >= 0 else []
    shape = [one.text if one.is_mark else len(one.text) for one in run]
    return shape == [1, ".", 1] and run[1].token.end == run[2].token.start


def _is_value(passage: Passage, word: Word) -> bool:
    """It follows a bold label in a form whose values are plain."""
    before = (one for one in passage.around(word.at, -1, 4) if not one.is_mark)
    return next((one.is_bold for one in before), False)
