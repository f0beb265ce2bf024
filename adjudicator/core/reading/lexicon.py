"""Tokens to terms: the longest run of words that the vocabulary or the game's names know."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple

from adjudicator.core import resources
from adjudicator.core.reading.tokens import Shape, Token, stem, tokenize

_SHORTEST_GUESS = 4
_LEAST_LIKENESS = 78


class Sense(NamedTuple):
    kind: str
    value: str


@dataclass(frozen=True, slots=True)
class Term:
    """A word or a phrase with all that it may mean. An unknown word has no senses."""

    senses: tuple[Sense, ...]
    # The first word, folded: its ending shows tense and person.
    head: str
    start: int
    end: int
    # Written exactly as the vocabulary or the name has it.
    literal: bool = False
    # The senses are those of a word that it resembles.
    guessed: bool = False

    def values(self, kind: str) -> tuple[str, ...]:
        return tuple(sense.value for sense in self.senses if sense.kind == kind)

    def means(self, kind: str, value: str | None = None) -> bool:
        return any(s.kind == kind and value in (None, s.value) for s in self.senses)


@dataclass(slots=True)
class _Node:
    edges: dict[str, _Node] = field(default_factory=dict)
    senses: dict[Sense, None] = field(default_factory=dict)
    spellings: set[str] = field(default_factory=set)


@cache
def endings(name: str) -> tuple[str, ...]:
    return tuple(resources.table("adjudicator.core", "endings.ru.toml")[name])


class Lexicon:
    """A trie over stems. Vocabulary files are `[kind]` tables of `value = [phrases]`.

    A word matches by its stem. `=word`, and any of up to two letters, matches only as written;
    `#в` only when glued to a number.
    """

    def __init__(self, *parents: Lexicon) -> None:
        self._root = _Node()
        self._roots: list[_Node] = [root for parent in parents for root in parent._roots]
        self._roots.append(self._root)
        self._stems: list[str] = []

    def learn(self, vocabulary: Mapping[str, Any]) -> Lexicon:
        for kind, entries in vocabulary.items():
            for value, phrases in entries.items():
                for phrase in phrases:
                    tokens = tokenize(phrase.removeprefix("#") if phrase[1:] else phrase)
                    self._add(_edges(phrase, tokens), tokens, Sense(kind, value))
        return self

    def learn_name(self, name: str, sense: Sense, *, whole: bool = False) -> None:
        """A proper name in every case; unless `whole`, also without its punctuation."""
        tokens = tokenize(name)
        bare = [token for token in tokens if token.shape is not Shape.MARK]
        for spelt in [tokens] if whole or bare == tokens else [tokens, bare]:
            if spelt:
                self._add([_declined(token) for token in spelt], spelt, sense)

    def _add(self, path: Sequence[Iterable[str]], tokens: Sequence[Token], sense: Sense) -> None:
        nodes, self._stems = [self._root], []
        for keys in path:
            # Alternatives share the nodes they create, so a long name costs no more than its words.
            fresh, reached = _Node(), {}
            for node in nodes:
                for key in keys:
                    child = node.edges.setdefault(key, fresh)
                    reached[id(child)] = child
            nodes = list(reached.values())
        for node in nodes:
            node.senses[sense] = None
            node.spellings.add(_spelt(tokens))

    def read(self, text: str, *, guess: bool = False) -> list[Term]:
        tokens = tokenize(text)
        keys = [self._keys(token) for token in tokens]
        terms: list[Term] = []
        at = 0
        while at < len(tokens):
            term, length = self._longest(tokens, keys, at)
            if guess and not term.senses and (likely := self._likely(tokens[at].text)):
                keys[at] = [likely, f"~{likely}"]
                term, length = self._longest(tokens, keys, at)
                term = replace(term, guessed=bool(term.senses))
            terms.append(term)
            at += length
        return terms

    def _keys(self, token: Token) -> list[str]:
        if token.glued and any(f"#{token.text}" in root.edges for root in self._roots):
            return [f"#{token.text}"]
        if _is_short(token):
            return [f"={token.text}"]
        return [f"={token.text}", stem(token.text)]

    def _longest(
        self, tokens: Sequence[Token], keys: Sequence[Sequence[str]], at: int
    ) -> tuple[Term, int]:
        first, nodes = tokens[at], self._roots
        best: list[_Node] = []
        length = 1
        for end in range(at, len(tokens)):
            nodes = [node.edges[key] for node in nodes for key in keys[end] if key in node.edges]
            if not nodes:
                break
            if ending := [node for node in nodes if node.senses]:
                best, length = ending, end - at + 1
        senses = tuple(dict.fromkeys(sense for node in best for sense in node.senses))
        if length == 1:
            senses += _own_senses(first, known=bool(senses))
        spelt = _spelt(tokens[at : at + length])
        literal = any(spelt in node.spellings for node in best)
        return Term(senses, first.text, first.start, tokens[at + length - 1].end, literal), length

    def _likely(self, word: str) -> str | None:
        """The known stem that a misspelt word is nearest to. It suggests, and never decides."""
        if len(word) <= _SHORTEST_GUESS:
            return None
        from rapidfuzz import fuzz, process

        if not self._stems:
            keys = (key for root in self._roots for key in root.edges if key[0] not in "=#")
            self._stems = [key.lstrip("~") for key in keys if len(key) >= _SHORTEST_GUESS]
        found = process.extractOne(
            stem(word), self._stems, scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS
        )
        return found[0] if found else None


@cache
def grammar_words() -> Lexicon:
    """Prepositions, numerals and the like, which every game shares."""
    return Lexicon().learn(resources.table("adjudicator.core", "words.ru.toml"))


def _spelt(tokens: Sequence[Token]) -> str:
    return " ".join(token.text for token in tokens)


def _edges(phrase: str, tokens: list[Token]) -> list[list[str]]:
    if phrase.startswith("#") and phrase[1:]:
        return [[f"#{tokens[0].text}"]]
    exact = phrase.startswith("=") and len(tokens) > 1
    if exact:
        del tokens[0]
    return [
        [f"={token.text}" if exact or _is_short(token) else stem(token.text)] for token in tokens
    ]


def _is_short(token: Token) -> bool:
    return token.shape is not Shape.WORD or len(token.text) <= 2


def _declined(token: Token) -> list[str]:
    """All of a name's cases. Stems will not do: they part Орден from Ордену and join it to Орда."""
    word = token.text
    if _is_short(token):
        return [f"={word}"]
    cut = next((end for end in endings("nominative") if word.endswith(end)), "")
    bases = {word.removesuffix(cut)}
    if word[-2:] in ("ок", "ек", "ец"):
        bases.add(word[:-2] + word[-1])
    elif cut and word.removesuffix(cut).endswith("к"):
        bases |= {f"{word.removesuffix(cut)[:-1]}{vowel}к" for vowel in "ое"}
    forms = {word} | {base + end for base in bases if len(base) > 2 for end in endings("case")}
    return [f"~{stem(word)}", *(f"={form}" for form in sorted(forms))]


def _own_senses(token: Token, *, known: bool) -> tuple[Sense, ...]:
    if token.shape is Shape.NUMBER:
        number = token.text.replace("−", "-").replace("–", "-")
        return (Sense("number" if number.lstrip("+-").isdigit() else "fraction", number),)
    if token.shape is Shape.MARK:
        return () if known else (Sense("filler", "mark"),)
    if token.shape in (Shape.WORD, Shape.NAME):
        return ()
    return (Sense(token.shape.name.lower(), token.text),)
