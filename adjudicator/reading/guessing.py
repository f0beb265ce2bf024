"""Words that no stem matches: other forms, contractions, words run together, and typos."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Protocol

from adjudicator.reading.mending import Mender, TypoIndex
from adjudicator.reading.morphology import Part, analyse, forms, is_russian
from adjudicator.reading.russian import endings, letters
from adjudicator.reading.terms import Sense, Term
from adjudicator.reading.tokens import Shape, Token, stem

# Kinds that a word must not get from a mere likeness of stems.
_DECISIVE = ("verb", "mood", "correction")
_MOST_GUESSES = 200
# Of those, words that the dictionary lacks too. Each costs a search of the whole vocabulary.
_MOST_TYPOS = 20
_SURE_IN_LATIN = 7


class KnownWords(Protocol):
    """What guessing needs of a lexicon."""

    @property
    def typo_indexes(self) -> list[TypoIndex]: ...
    @property
    def words(self) -> list[str]: ...
    def keys(self, token: Token) -> list[str]: ...
    def exact_senses(self, word: str) -> tuple[Sense, ...]: ...
    def senses_of(self, words: Iterable[str]) -> tuple[Sense, ...]: ...
    def longest(
        self, tokens: Sequence[Token], keys: Sequence[Sequence[str]], at: int
    ) -> tuple[Term, int]: ...


class Guesser:
    def __init__(self, lexicon: KnownWords) -> None:
        self._lexicon = lexicon

    def read(self, tokens: list[Token]) -> list[Term]:
        keys = list(map(self._lexicon.keys, tokens))
        terms: list[Term] = []
        at, guesses, typos = 0, _MOST_GUESSES, _MOST_TYPOS
        while at < len(tokens):
            term, length = self._lexicon.longest(tokens, keys, at)
            if length == 1 and (senses := self._contracted(tokens[at : at + 3])):
                term, length = replace(term, senses=senses, end=tokens[at + 2].end), 3
            elif length == 1 and any(map(term.means, _DECISIVE)):
                term = self._true_to_form(term)
            elif guesses and typos and not term.senses and tokens[at].shape is Shape.WORD:
                guesses -= 1
                typos -= not analyse(term.head).listed
                if halves := self._run_together(tokens[at]):
                    tokens[at : at + 1] = halves
                    keys[at : at + 1] = map(self._lexicon.keys, halves)
                    continue
                term, length = self._mended(tokens, keys, at)
            terms.append(term)
            at += length
        return terms

    @cached_property
    def _mender(self) -> Mender:
        return Mender(self._lexicon.typo_indexes)

    def _true_to_form(self, term: Term) -> Term:
        """A stem joins «меня» to «меняю» and «занимается» to «занимаю»; a dictionary does not."""
        word = term.head
        plain = term.literal or word.endswith(endings("plain_present"))
        kinds = {sense.kind for sense in term.senses} - {"threat"}
        if not is_russian(word) or (plain and len(kinds) == 1):
            return term
        if not analyse(word).listed:
            return term
        exact = self._lexicon.exact_senses(word)
        passive = word[:-2] if word.endswith(endings("reflexive")) and not exact else ""
        true = self._lexicon.senses_of(forms(word)) or self._lexicon.senses_of(forms(passive))
        true += exact
        return replace(term, senses=_as_used(word, tuple(dict.fromkeys(true))))

    def _run_together(self, token: Token) -> list[Token]:
        """«Добываюеду» as two words."""
        word = token.text
        if not is_russian(word) or analyse(word).listed or len(word) != token.end - token.start:
            return []
        for cut in range(2, len(word) - 2):
            halves = [
                token._replace(text=word[:cut], end=token.start + cut),
                token._replace(text=word[cut:], start=token.start + cut, glued=False),
            ]
            terms = [
                self._lexicon.longest([half], [self._lexicon.keys(half)], 0)[0] for half in halves
            ]
            if (
                terms[0].senses
                and terms[1].senses
                and (terms[0].literal or analyse(word[:cut]).listed)
                and analyse(word[cut:]).listed
            ):
                return halves
        return []

    def _contracted(self, tokens: Sequence[Token]) -> tuple[Sense, ...]:
        """«Вент-ция»: a word's beginning and its end, with a hyphen for the rest."""
        if len(tokens) < 3 or tokens[1].text != "-" or tokens[2].start != tokens[0].end + 1:
            return ()
        start, end = tokens[0].text, tokens[2].text[:-1]
        known = self._lexicon.words
        fitting = [word for word in known if word.startswith(start) and word[:-1].endswith(end)]
        return self._lexicon.senses_of(fitting) if end and start.isalpha() and len(end) < 4 else ()

    def _mended(self, tokens: list[Token], keys: list[list[str]], at: int) -> tuple[Term, int]:
        def read_as(word: str) -> tuple[Term, int]:
            keys[at] = [f"={word}", word, f"~{word}", stem(word), f"~{stem(word)}"]
            return self._lexicon.longest(tokens, keys, at)

        unknown, word = self._lexicon.longest(tokens, keys, at), tokens[at].text
        if senses := _as_used(word, self._lexicon.senses_of(forms(word) if len(word) > 2 else ())):
            return replace(unknown[0], senses=senses), 1
        if word.startswith(letters("awhile")) and analyse(word).part in (
            Part.VERB,
            Part.INFINITIVE,
        ):
            # «Пособираю» is «собираю» for a while.
            verbs = tuple(
                one for one in self._lexicon.senses_of(forms(word[2:])) if one.kind == "verb"
            )
            if verbs:
                return replace(unknown[0], senses=verbs), 1
        dotted = [one.text for one in tokens[at + 1 : at + 2]] == ["."] and tokens[at + 2 :]
        if analyse(word).listed and not (dotted and self._mender.is_beginning(word)):
            return unknown
        if (plain := re.sub(r"(.)\1+", r"\1", word)) != word and read_as(plain)[0].senses:
            return read_as(plain)
        # With no dictionary of English, a short word may be a right one that we lack.
        near = self._mender.nearest(word)
        cut = all(one.startswith(word) for one in near)
        sure = bool(near) and (is_russian(word) or len(word) >= _SURE_IN_LATIN)
        found = [read_as(one) for one in near or self._mender.resembling(word)]
        found = sorted((one for one in found if one[0].senses), key=lambda one: -one[1])
        if not found:
            return unknown
        term, length = found[0]
        rivals = [other for other, size in found if size == length]
        verbs = tuple(one for other in rivals for one in other.senses if one.kind == "verb")
        if sure and length == 1 and verbs and cut:
            # «Предл.» is the verb, whichever of its kin it was cut from.
            return replace(term, senses=tuple(dict.fromkeys(verbs)), mended=True), 1
        sure = sure and all(set(term.senses) & set(other.senses) for other in rivals)
        return replace(term, guessed=not sure, mended=True, literal=False), length


def _as_used(word: str, senses: tuple[Sense, ...]) -> tuple[Sense, ...]:
    """A participle describes a thing, and orders nothing."""
    others = tuple(sense for sense in senses if sense.kind not in ("verb", "threat"))
    part = analyse(word).part
    return others if part is Part.ADJECTIVE or (others and part is Part.PREDICATE) else senses
