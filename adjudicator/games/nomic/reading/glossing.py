"""The lexicon as the model sees it: a number may also name a rule, a proposal or a price."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace

from adjudicator.reading.lexicon import Lexicon, Sense, Term
from adjudicator.reading.model import numerals

# The further senses of a term, given the term after it.
Gloss = Callable[[Term, Term | None], Iterable[Sense]]


class Glossed(Lexicon):
    def __init__(self, plain: Lexicon, gloss: Gloss) -> None:
        super().__init__(plain)
        self._plain, self._gloss = plain, gloss

    @property
    def lasting(self) -> Lexicon:
        return self._plain

    def read(self, text: str, *, guess: bool = False) -> list[Term]:
        terms = numerals.whole(self._plain.read(text, guess=guess))
        return [
            replace(term, senses=(*term.senses, *more))
            if (more := tuple(self._gloss(term, following)))
            else term
            for term, following in zip(terms, [*terms[1:], None], strict=False)
        ]
