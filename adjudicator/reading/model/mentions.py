"""The names and numbers in a post. Any likeness counts here; the model weighs it later."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from adjudicator.reading.frames import is_glue
from adjudicator.reading.model.forms import NUMBER
from adjudicator.reading.model.passage import Passage, Word
from adjudicator.reading.nicks import variants
from adjudicator.reading.terms import Sense
from adjudicator.reading.tokens import fold, stem

# How far from the bold a plain word may be and still give a detail.
_NEAR = 24
# As in the nick «dr0p».
_LETTERS = {"0": "o", "1": "i", "3": "e", "4": "a"}
_DIGIT_FOR_LETTER = re.compile("(?<=[a-zA-Z])[0134](?=[0134]*[a-zA-Z])|(?<=[a-zA-Z]0)0")


class Name(NamedTuple):
    """A player, a place or another thing that a post may name."""

    # As a plain wording spells it.
    spelling: str
    # What it is to the post's author, such as "own". A name with none is found only if spelt right.
    ties: tuple[str, ...] = ()
    # A text whose words may stand for it, such as a proposal's.
    topic: str = ""
    # The labels of the posts whose links may stand for it.
    posts: tuple[str, ...] = ()
    # How the words begin that tell it from a namesake, if they stand beside the name.
    marks: tuple[str, ...] = ()


class Mention(NamedTuple):
    kind: str
    # As a plain wording spells it.
    value: str
    # Its first and last word; None for a name that the post does not mention.
    at: int | None
    last: int
    # How the words resemble the name, or how the number is written.
    likeness: str
    ties: tuple[str, ...] = ()
    # For a number: the senses of what it counts.
    unit: tuple[Sense, ...] = ()


def mentions(
    passage: Passage, names: Mapping[Sense, Name], spotted: Iterable[Mention] = ()
) -> list[Mention]:
    tied = {sense: name for sense, name in names.items() if name.ties}
    bold = [word.at for word in passage.words if word.is_bold]
    near = {other for at in bold for other in range(at - _NEAR, at + _NEAR + 1)}
    found = list(spotted)
    for word in passage.words:
        if word.opens_term and (word.at in near or word.term.means("link")):
            last = passage.end_of_term(word)
            found += _numbers(passage, word, last)
            for sense, likeness in _named(word, names, tied):
                name = names[sense]
                likeness += _marked(passage, word.at, last, name) if name.marks else ""
                found.append(Mention(sense.kind, name.spelling, word.at, last, likeness, name.ties))
    seen = {(one.kind, one.value) for one in found}
    for sense, name in tied.items():
        if (sense.kind, name.spelling) not in seen:
            found.append(Mention(sense.kind, name.spelling, None, 0, "unmentioned", name.ties))
    return found


def _marked(passage: Passage, first: int, last: int, name: Name) -> str:
    beside = [*passage.around(first, -1, 2), *passage.around(last, 1, 6)]
    return " marked" * any(word.text.startswith(name.marks) for word in beside)


def _numbers(passage: Passage, word: Word, last: int) -> Iterator[Mention]:
    if (number := word.number) is not None:
        unit = _unit(passage, word.at, last)
        yield Mention(NUMBER, str(abs(number)), word.at, last, word.key[:2], (), unit)
    elif word.is_bold and word.is_word and _is_thing(word):
        # A bare noun counts as one of its kind.
        counted = any(one.number is not None for one in passage.around(word.at, -1, 1))
        yield from [Mention(NUMBER, "1", word.at, last, "bare", (), word.senses)] * (not counted)


def _unit(passage: Passage, at: int, last: int) -> tuple[Sense, ...]:
    after = [one for one in passage.around(last, 1, 2) if one.clause == passage.words[at].clause]
    before = [one for one in passage.around(at, -1, 2) if one.clause == passage.words[at].clause]
    # A unit before a colon belongs to the next number.
    labels = [one.text for one in after[1:]] == [":"]
    for word in [*after[: not labels], *before, *after[1:]]:
        if _is_thing(word):
            return word.senses
    return ()


def _is_thing(word: Word) -> bool:
    plain = ("number", "verb", "negation", "mood", "player", "station", "chat")
    kinds = {sense.kind for sense in word.senses}
    return bool(kinds) and not is_glue(word.term) and not kinds <= set(plain)


def _named(
    word: Word, names: Mapping[Sense, Name], tied: Mapping[Sense, Name]
) -> Iterator[tuple[Sense, str]]:
    exact = [sense for sense in word.senses if sense in names]
    sure = "guessed" if word.term.guessed else "exact" if len(exact) == 1 else "shared"
    yield from ((sense, sure) for sense in exact)
    links = [link[2:] for link in word.term.values("link")]
    if not (links or (word.is_word and len(word.text) > 1 and (word.capital or _is_free(word)))):
        return
    for sense, name in tied.items():
        if links:
            if any(label.rpartition("/")[2] in links for label in name.posts):
                yield sense, "link"
        elif sense not in exact and (likeness := likeness_of(word.text, name.spelling, name.topic)):
            yield sense, likeness + " rival" * bool(exact)


def _is_free(word: Word) -> bool:
    return len(word.text) > 3 or not is_glue(word.term)


@lru_cache(maxsize=1 << 16)
def likeness_of(word: str, name: str, topic: str) -> str:
    # It is slow to import, and a game of plain posts never needs it.
    from rapidfuzz.distance import OSA, Prefix

    parts, initials = _spellings(name)
    if word in initials or word[:-1] in initials:
        return "initials"
    best = max(parts, key=lambda part: Prefix.similarity(word, part), default="")
    shared = Prefix.similarity(word, best)
    left, cut = len(word) - shared, len(best) - shared
    if shared > 2 and left <= 2 and cut <= 2:
        return "declined"
    if shared > 2 and (shared > 4 or left <= 4):
        return f"begins {min(shared, 6)} {min(left, 3)}"
    if shared == 2 and left <= 2 and cut <= 2:
        return "short"
    if len(word) > 3 and any(OSA.distance(stem(word), stem(one)) <= len(one) // 4 for one in parts):
        return "near"
    if len(word) > 3 and stem(word)[:5] in _roots(topic, 5):
        return "topic"
    return "akin" if len(word) > 2 and stem(word)[:3] in _roots(topic, 3) else ""


@lru_cache(maxsize=1024)
def _spellings(name: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The name's words in both alphabets, and its initials."""
    spelt = _DIGIT_FOR_LETTER.sub(lambda found: _LETTERS[found[0]], name.partition("(")[0])
    words = [fold(word) for word in re.findall(r"[^\W\d_]+", spelt)]
    whole = "".join(words)
    parts = [one for word in [*words, whole] for one in (word, *list(variants(word))[:1]) if one]
    initials = ("".join(word[0] for word in words if len(word) > least) for least in (0, 2))
    return tuple(dict.fromkeys(parts)), tuple(one for one in initials if len(one) > 1)


@lru_cache(maxsize=256)
def _roots(text: str, length: int) -> frozenset[str]:
    return frozenset(stem(fold(word))[:length] for word in re.findall(r"[^\W\d_]{4,}", text))
