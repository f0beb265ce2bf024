"""A post's text as words, each with its style and senses, grouped into sentences and clauses."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import groupby

from adjudicator.reading.lexicon import Lexicon
from adjudicator.reading.model import families, numerals
from adjudicator.reading.terms import Sense, Term
from adjudicator.reading.tokens import Shape, Token, stem, tokenize

_STOPS = frozenset(".!?…;\n")
_PAUSES = frozenset(",()|/")


class Style(StrEnum):
    BOLD = "bold"
    PLAIN = "plain"
    ITALIC = "italic"
    QUOTE = "quote"


Stretch = tuple[str, Style]


@dataclass(slots=True)
class Word:
    """A token of any shape: a number or a mark too."""

    at: int
    token: Token
    style: Style
    # The term that covers it, and whether it is that term's first word.
    term: Term
    opens_term: bool
    capital: bool
    # The stem, or what stands for all numbers, links and dice of its kind.
    key: str
    sentence: int = 0
    clause: int = 0
    families: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return self.token.text

    @property
    def senses(self) -> tuple[Sense, ...]:
        return self.term.senses

    @property
    def is_bold(self) -> bool:
        return self.style is Style.BOLD

    @property
    def is_mark(self) -> bool:
        return self.token.shape is Shape.MARK

    @property
    def is_word(self) -> bool:
        return self.token.shape is Shape.WORD

    @property
    def number(self) -> int | None:
        values = self.term.values("number") if self.opens_term else ()
        return int(values[0]) if values and values[0].lstrip("+-").isdigit() else None


@dataclass(slots=True)
class Passage:
    text: str = ""
    words: list[Word] = field(default_factory=list)

    @classmethod
    def of(cls, stretches: Sequence[Stretch], lexicon: Lexicon) -> Passage:
        passage = cls()
        for text, style in stretches:
            passage._add(text, style, lexicon)
        passage._number_sentences()
        return passage

    def spelt(self, first: int, last: int) -> str:
        span = self.text[self.words[first].token.start : self.words[last].token.end]
        return " ".join(span.split())

    def end_of_term(self, word: Word) -> int:
        at = word.at
        while at + 1 < len(self.words) and not self.words[at + 1].opens_term:
            at += 1
        return at

    def segments(self) -> list[range]:
        """The bold part of each sentence, and of each of its clauses."""
        bold = [word for word in self.words if word.is_bold]
        found = [*_runs(bold, "sentence"), *_runs(bold, "clause")]
        return list(dict.fromkeys(found))

    def around(self, at: int, step: int, most: int) -> Iterator[Word]:
        """The words before or after that one, the nearest first, to the end of its sentence."""
        for other in range(at + step, at + step * (most + 1), step):
            if not 0 <= other < len(self.words):
                return
            if self.words[other].sentence != self.words[at].sentence:
                return
            yield self.words[other]

    def _add(self, text: str, style: Style, lexicon: Lexicon) -> None:
        terms = iter(numerals.whole(lexicon.read(text, guess=style is Style.BOLD)))
        term, shift = next(terms, None), len(self.text)
        for token in tokenize(text):
            while term and term.end <= token.start:
                term = next(terms, None)
            covering = term or Term((), token.text, token.start, token.end)
            moved = token._replace(start=token.start + shift, end=token.end + shift)
            basics = len(self.words), moved, style, covering, covering.start >= token.start
            self.words.append(Word(*basics, text[token.start].isupper(), _key(token)))
        self.text += text

    def _number_sentences(self) -> None:
        sentence = clause = 0
        for before, word, after in zip(
            [None, *self.words], self.words, [*self.words[1:], None], strict=False
        ):
            clause += bool(before and before.style is not word.style)
            clause += word.is_word and word.term.means("joint")
            word.sentence, word.clause = sentence, clause
            # A full stop before a small letter ends a shortened word, and not the sentence.
            shortens = word.text == "." and before and after and len(before.text) < 5
            goes_on = shortens and after and after.is_word and not after.capital
            if word.text[0] in _STOPS and not goes_on:
                sentence, clause = sentence + 1, clause + 1
            clause += word.text in _PAUSES

    def find_families(self) -> None:
        """Only the model needs them, and each word costs a look in the dictionary."""
        for word in (one for one in self.words if one.is_word and not one.term.means("player")):
            before = (one.text for one in self.around(word.at, -1, 2) if one.clause == word.clause)
            word.families = families.of(word.text, list(before))


def _key(token: Token) -> str:
    if token.shape is Shape.WORD:
        return stem(token.text)
    if token.shape is Shape.NUMBER:
        return "+N" if token.text[0] == "+" else "N" if token.text[0].isdigit() else "-N"
    return token.text.replace("\n", "¶") if token.shape is Shape.MARK else token.shape.name


def _runs(words: Sequence[Word], unit: str) -> Iterator[range]:
    for _, group in groupby(words, key=lambda word: getattr(word, unit)):
        run = list(group)
        if any(not word.is_mark for word in run) or len(run) == len(words):
            yield range(run[0].at, run[-1].at + 1)
