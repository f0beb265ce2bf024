"""The lexicon as the model sees it: a number may also name a rule, a proposal or a price."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace

from adjudicator.games.nomic.reading import lexing
from adjudicator.reading.lexicon import Lexicon, Sense, Term

# The further senses of a term, given the term after it.
Gloss = Callable[[Term, Term | None], Iterable[Sense]]


class Glossed(Lexicon):
    def __init__(self, plain: Lexicon, gloss: Gloss) -> None:
        super().__init__(plain)
        self._plain, self._gloss = plain, gloss

    def read(self, text: str, *, guess: bool = False) -> list[Term]:
        terms = _with_whole_numerals(self._plain.read(text, guess=guess))
        return [
            replace(term, senses=(*term.senses, *more))
            if (more := tuple(self._gloss(term, following)))
            else term
            for term, following in zip(terms, [*terms[1:], None], strict=False)
        ]


def number(term: Term) -> int | None:
    return next(map(int, term.values("number")), None)


def _with_whole_numerals(terms: Iterable[Term]) -> list[Term]:
    """«Двести десятое» is one number."""
    found: list[Term] = []
    for term in terms:
        units, so_far = number(term), number(found[-1]) if found else None
        spelt = bool(found) and (found[-1].head + term.head).isalpha()
        if units and so_far and spelt and lexing.has_room(so_far, units):
            found[-1] = replace(found[-1].only("number", str(so_far + units)), end=term.end)
        else:
            found.append(term)
    return found
