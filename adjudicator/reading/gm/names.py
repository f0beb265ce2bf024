"""Names as a GM writes them: declined, by one of their words, by initials or respelt."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from adjudicator.reading.gm.cues import COMMON
from adjudicator.reading.gm.stretch import Stretch
from adjudicator.reading.lexicon import Lexicon, Sense, grammar_words
from adjudicator.reading.morphology import Part, analyse, forms
from adjudicator.reading.nicks import in_cyrillic, variants, with_nicks
from adjudicator.reading.tokens import Shape, tokenize


@dataclass
class Named(Stretch):
    # More than one where the words fit several.
    names: tuple[str, ...]
    start: int
    end: int
    # It may as well be a plain word: «псы» where Ржавые Псы play.
    weak: bool = False


def find(text: str, names: Sequence[str]) -> list[Named]:
    whole, parts = _lexicons(tuple(names))
    # One who writes names without capitals gives no sign by leaving one out.
    capitals = any(letter.isupper() for letter in text)
    found = [
        Named(named, term.start, term.end, capitals and _is_plain_word(text[term.start : term.end]))
        for term in whole.read(text)
        if (named := term.values("player"))
    ]
    for term in parts.read(text):
        named, written = term.values("player"), text[term.start : term.end]
        if not named or any(one.start < term.end and term.start < one.end for one in found):
            continue
        if len(written) < 3 and not written[0].isupper():
            continue
        word = analyse(term.head)
        is_noun = word.part is Part.NOUN or not word.listed
        if is_noun or not written.islower():
            opens = not text[: term.start].strip()
            weak = (capitals and _is_plain_word(written)) or (opens and not is_noun)
            found.append(Named(named, term.start, term.end, weak))
    return list(_joined(sorted(found, key=lambda one: one.start), text))


def _is_plain_word(written: str) -> bool:
    return written.islower() and " " not in written and analyse(written).listed


def _joined(found: Iterable[Named], text: str) -> Iterator[Named]:
    """«Доктора Ватсона» may be found word by word."""
    last = None
    for one in found:
        if last and one.names == last.names and not text[last.end : one.start].strip():
            last = Named(one.names, last.start, one.end)
            continue
        yield from [last] if last else ()
        last = one
    yield from [last] if last else ()


@lru_cache(maxsize=16)
def _lexicons(names: tuple[str, ...]) -> tuple[Lexicon, Lexicon]:
    whole, parts = Lexicon(with_nicks(names, grammar_words())), Lexicon()
    for name in names:
        sense = Sense("player", name)
        words = [one.text for one in tokenize(name) if one.shape is Shape.WORD]
        for word in words:
            if len(word) > 1 + word.isascii() and not COMMON.pattern("cue.title").fullmatch(word):
                _learn(whole if len(words) == 1 else parts, word, sense)
        if len(words) > 1:
            parts.learn_name("".join(word[0] for word in words), sense)
    return whole, parts


def _learn(lexicon: Lexicon, word: str, sense: Sense) -> None:
    respelt = [next(variants(word)), *in_cyrillic(word)] if word.isascii() else []
    for form in dict.fromkeys((word, *respelt)):
        lexicon.learn_name(form, sense)
    # The dictionary knows that Орёл gives Орла, and Псы gives Псам.
    if analyse(word).listed and analyse(word).part is Part.NOUN:
        cases = [one for one in forms(word) if analyse(one).part is Part.NOUN]
        lexicon.learn({sense.kind: {sense.value: [f"={one}" for one in cases]}})
