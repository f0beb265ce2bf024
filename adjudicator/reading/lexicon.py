"""Tokens to terms: the longest run of words that the vocabulary or the game's names know."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import repeat
from typing import Any, NamedTuple

from adjudicator.reading.guessing import Guesser
from adjudicator.reading.mending import TypoIndex
from adjudicator.reading.russian import endings, heads, letters, without_fleeting_vowel
from adjudicator.reading.terms import Sense, Term
from adjudicator.reading.tokens import Shape, Token, may_be_english, plain_words, stem, tokenize
from adjudicator.text import resources

__all__ = ["Lexicon", "Name", "Sense", "Term", "endings", "grammar_words", "prose_words"]

_MOST_REMEMBERED = 500
# A word of up to so many letters matches only as written.
_SHORT = 2


class Name(NamedTuple):
    """`text`, `sense` and `whole` are as `Lexicon.learn_name` takes them."""

    text: str
    sense: Sense
    whole: bool = False
    # One word, which is left out if it has a meaning before any spare name is learnt.
    spare: bool = False


# Names, each with its place among all that a layer was given.
_Numbered = list[tuple[int, Name]]


class _Node:
    __slots__ = ("edges", "senses", "spellings")

    def __init__(self) -> None:
        self.edges: dict[str, _Node] = {}
        self.senses: dict[Sense, None] = {}
        self.spellings: set[str] = set()


class Lexicon:
    """A trie over stems. Vocabulary files are `[kind]` tables of `value = [phrases]`.

    A word matches by its stem. `=word`, and any of up to two letters, matches only as written;
    `#в` only when glued to a number.
    """

    def __init__(self, *parents: Lexicon) -> None:
        self._root = _Node()
        self._layers: list[Lexicon] = [layer for parent in parents for layer in parent._layers]
        self._layers.append(self)
        self._english_sources: list[Callable[[Lexicon], object]] = []
        # Single words that match in any form, with what each means.
        self._words: dict[str, dict[Sense, None]] = {}
        # Players repeat themselves, and one post is read by several parts of a game.
        self._read_before: dict[tuple[str, bool], list[Term]] = {}
        self._names: list[tuple[tuple[str, ...], Sense]] = []
        # Of `learn_names`: by their first letters those yet to be learnt, and by place the others.
        self._waiting: dict[str, _Numbered] = {}
        self._learnt: dict[int, tuple[tuple[str, ...], Sense]] = {}

    def learn(self, vocabulary: Mapping[str, Any]) -> Lexicon:
        for kind, entries in vocabulary.items():
            for value, phrases in entries.items():
                sense = Sense(kind, value)
                for phrase in phrases:
                    self._add_phrase(phrase, sense)
        self._read_before.clear()
        return self

    def _add_phrase(self, phrase: str, sense: Sense) -> None:
        mark = phrase[0] if phrase[0] in "=#" and phrase[1:2].isalnum() else ""
        phrase, node = phrase.removeprefix(mark), self._root
        words, unstemmed = plain_words(phrase), []
        if words is None:
            tokens = tokenize(phrase)
            words = [token.text for token in tokens]
            unstemmed = [token.text for token in tokens if _is_short(token)]
        for word in words:
            exact = mark or len(word) <= _SHORT or word in unstemmed
            key = f"{mark or '='}{word}" if exact else stem(word)
            node = node.edges.get(key) or node.edges.setdefault(key, _Node())
        node.senses[sense] = None
        node.spellings.add(" ".join(words))
        if len(words) == 1 and not exact:
            self._words.setdefault(words[0], {})[sense] = None

    def learn_words(self, package: str, name: str) -> Lexicon:
        """A package's `NAME.ru.toml`, and its `NAME.en.toml` for texts with Latin words."""
        if resources.exists(package, english := f"{name}.en.toml"):
            self.learn_english(lambda layer: layer.learn(resources.table(package, english)))
        return self.learn(resources.table(package, f"{name}.ru.toml"))

    def learn_english(self, teach: Callable[[Lexicon], object]) -> None:
        """`teach` is called when the first text that may be English is read."""
        self._english_sources.append(teach)

    def learn_name(self, name: str, sense: Sense, *, whole: bool = False) -> None:
        """A proper name in every case; unless `whole`, also without its punctuation."""
        tokens = tokenize(name)
        bare = [token for token in tokens if token.shape is not Shape.MARK]
        spellings = [tokens] if whole or bare == tokens else [tokens, bare]
        # The last dot of «С.Т.А.Л.К.Е.Р.» may be left out, or run into a full stop.
        spellings += [tokens[:-1]] * (name.endswith(".") and not whole)
        for spelt in spellings:
            if spelt:
                path = [_declined(token, alone=len(bare) < 2) for token in spelt]
                self._add(path, spelt, sense)
        if bare and not whole:
            self._names.append((tuple(token.text for token in bare), sense))

    def learn_names(self, names: Iterable[Name]) -> None:
        """All that this layer will know. A map's names take long to decline and a post needs few,
        so those of a Russian initial are learnt only when some word begins with it.
        """
        assert not self._root.edges
        numbered = [(at, name, _initials(name.text)) for at, name in enumerate(names)]
        mixed = {one for _, _, some in numbered if some[1:] for one in some}
        now: _Numbered = []
        for at, name, initials in numbered:
            waits = initials and initials[0] in letters("alphabet") and initials[0] not in mixed
            (self._waiting.setdefault(initials[0], []) if waits else now).append((at, name))
        self._learn_numbered(now)

    def _learn_numbered(self, names: _Numbered) -> None:
        taken: set[str] | None = None
        for at, name in names:
            if name.spare and taken is None:
                spare = (one.text for _, one in names if one.spare)
                taken = {word for word in spare if self.read(word)[0].senses}
            if not (name.spare and name.text in (taken or ())):
                self.learn_name(name.text, name.sense, whole=name.whole)
                self._learnt |= {at: self._names.pop()} if self._names else {}

    def _learn_waiting(self, initials: Iterable[str]) -> None:
        """They are learnt apart and then joined, so another thread never sees half of them."""
        for initial in initials:
            if names := self._waiting.get(initial):
                part = Lexicon()
                part._layers[:0] = self._layers[:-1]
                part._learn_numbered(names)
                self._root.edges |= part._root.edges
                self._learnt |= part._learnt
                self._waiting.pop(initial, None)

    def _learn_for(self, keys: Sequence[str]) -> None:
        for layer in self._layers:
            if layer._waiting:
                layer._learn_waiting([key.lstrip("=~")[:1] for key in keys])

    @property
    def _all_names(self) -> list[tuple[tuple[str, ...], Sense]]:
        self._learn_waiting(list(self._waiting))
        return self._names or self._learnt_in_order

    @cached_property
    def _learnt_in_order(self) -> list[tuple[tuple[str, ...], Sense]]:
        return [name for _, name in sorted(self._learnt.items())]

    @property
    def names(self) -> list[tuple[tuple[str, ...], Sense]]:
        """Each proper name as its folded words."""
        return [name for layer in self._layers for name in layer._all_names]

    def _add(self, path: Sequence[Iterable[str]], tokens: Sequence[Token], sense: Sense) -> None:
        nodes = {self._root}
        self._read_before.clear()
        for keys in path:
            # Alternatives share the nodes they create, so a long name costs no more than its words.
            fresh, reached = repeat(_Node()), set[_Node]()
            for node in nodes:
                reached.update(map(node.edges.setdefault, keys, fresh))
            nodes = reached
        for node in nodes:
            node.senses[sense] = None
            node.spellings.add(_spelt(tokens))

    @property
    def lasting(self) -> Lexicon:
        """Without any senses that hold for one post only."""
        return self

    @cached_property
    def _english(self) -> Lexicon:
        layer = Lexicon()
        for teach in self._english_sources:
            teach(layer)
        return layer

    @cached_property
    def _bilingual(self) -> Lexicon:
        return Lexicon(self, *(layer._english for layer in self._layers))

    def read(self, text: str, *, guess: bool = False) -> list[Term]:
        """With `guess`, a word that no stem matches is tried in its other forms and as a typo."""
        if (text, guess) not in self._read_before:
            if len(self._read_before) > _MOST_REMEMBERED:
                self._read_before.clear()
            tokens = tokenize(text)
            lexicon = self._bilingual if may_be_english(tokens) else self
            self._read_before[text, guess] = lexicon._read(tokens, guess)
        return list(self._read_before[text, guess])

    def _read(self, tokens: list[Token], guess: bool) -> list[Term]:
        if guess:
            return self._guesser.read(tokens)
        keys, terms, at = list(map(self.keys, tokens)), [], 0
        while at < len(tokens):
            term, length = self.longest(tokens, keys, at)
            terms.append(term)
            at += length
        return terms

    @cached_property
    def _guesser(self) -> Guesser:
        return Guesser(self)

    @property
    def typo_indexes(self) -> list[TypoIndex]:
        return [layer._typo_index for layer in self._layers]

    @cached_property
    def _typo_index(self) -> TypoIndex:
        words = [*self._words, *(name[0] for name, _ in self._all_names)]
        keys = self._root.edges
        # The many case forms of names are left to their stems.
        words += [key[1:] for key in keys if key[0] == "=" and f"~{stem(key[1:])}" not in keys]
        return TypoIndex({key.lstrip("~") for key in keys if key[0] not in "=#"}, set(words))

    @property
    def words(self) -> list[str]:
        return [word for layer in self._layers for word in layer._words]

    def exact_senses(self, word: str) -> tuple[Sense, ...]:
        self._learn_for([word])
        nodes = [layer._root.edges.get(f"={word}") for layer in self._layers]
        return tuple(sense for node in nodes if node for sense in node.senses)

    def keys(self, token: Token) -> list[str]:
        if token.glued and any(f"#{token.text}" in one._root.edges for one in self._layers):
            return [f"#{token.text}"]
        if _is_short(token):
            return [f"={token.text}"]
        return [f"={token.text}", stem(token.text)]

    def longest(
        self, tokens: Sequence[Token], keys: Sequence[Sequence[str]], at: int
    ) -> tuple[Term, int]:
        self._learn_for(keys[at])
        first, nodes = tokens[at], [layer._root for layer in self._layers]
        best: list[_Node] = []
        length = 1
        for end in range(at, len(tokens)):
            reached = [node.edges[key] for node in nodes for key in keys[end] if key in node.edges]
            # Two keys may lead to one node, and its copies would double with each word of a name.
            nodes = list(dict.fromkeys(reached)) if reached[1:] else reached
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

    def senses_of(self, words: Iterable[str]) -> tuple[Sense, ...]:
        found = (
            sense for word in words for one in self._layers for sense in one._words.get(word, ())
        )
        return tuple(dict.fromkeys(found))


@cache
def grammar_words() -> Lexicon:
    """Prepositions, numerals and the like, which every game shares."""
    return Lexicon().learn_words("adjudicator.reading", "words")


def _initials(name: str) -> str:
    """The first letters of its spellings, folded. It has two if it begins with a mark."""
    if plain_words(start := name[:2].lower()):
        return start[0]
    tokens = tokenize(name)
    bare = [token for token in tokens if token.shape is not Shape.MARK]
    return "".join(dict.fromkeys(token.text[:1] for token in (*tokens[:1], *bare[:1])))


def _spelt(tokens: Sequence[Token]) -> str:
    return " ".join([token.text for token in tokens])


def _is_short(token: Token) -> bool:
    return token.shape is not Shape.WORD or len(token.text) <= _SHORT


@lru_cache(maxsize=2048)
def _declined(token: Token, *, alone: bool) -> list[str]:
    """All of a name's cases. Stems will not do: they part Орден from Ордену and join it to Орда.
    Those of Ил or Ухо are too like other words, unless the rest of the name stands by.
    """
    word, shortest = token.text, 3 if alone else 2
    if token.shape is not Shape.WORD or len(word) < (3 if word.isascii() else shortest):
        return [f"={word}"]
    if word.isascii():
        return [f"~{stem(word)}", f"={word}", f"={word}s"]
    cut = next((end for end in endings("nominative") if word.endswith(end)), "")
    bases = {word.removesuffix(cut)}
    if cut and word.removesuffix(cut).endswith(last := letters("after_fleeting")):
        bases |= {f"{word.removesuffix(cut)[:-1]}{one}{last}" for one in letters("fleeting")}
    bases = {base for base in bases if len(base) >= shortest}
    if (fleeting := without_fleeting_vowel(word)) and (
        len(fleeting) > 2 or word in heads("short_names")
    ):
        bases.add(fleeting)
    forms = {word} | {base + end for base in bases for end in endings("case")}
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


@cache
def prose_words() -> Lexicon:
    """The shared words, and those by which a reader tells an order from the talk around it."""
    return Lexicon(grammar_words()).learn_words("adjudicator.reading", "prose")
