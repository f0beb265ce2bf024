"""A plain twin, taken apart into a game's forms and their details."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

from adjudicator.reading.model.background import Background
from adjudicator.reading.model.forms import NUMBER, TEXT, TITLE, Form, Forms, Slot
from adjudicator.reading.model.passage import Passage, Style
from adjudicator.reading.tokens import Shape, Token, stem, tokenize

# Each detail's right values: a shared name has several.
Details = dict[str, set[str]]
Label = list[tuple[Form, Details]]
_LONGEST_NAME = 7


@lru_cache(maxsize=4096)
def _stems(text: str) -> tuple[str, ...]:
    return tuple(_key(token) for token in tokenize(text) if token.shape is not Shape.MARK)


def _key(token: Token) -> str:
    return stem(token.text)[:7]


class Labeller:
    def __init__(self, twin: str, forms: Forms, background: Background) -> None:
        self._twin, self._forms, self._background = twin, forms, background
        self._tokens = [token for token in tokenize(twin) if token.shape is not Shape.MARK]
        self._keys = tuple(map(_key, self._tokens))
        self._passage = Passage.of([(twin, Style.BOLD)], background.lexicon)

    def label(self, at: int = 0, used: tuple[str, ...] = ()) -> Label | None:
        """None if the twin is not made of the game's forms. A post has no form twice."""
        if at == len(self._tokens):
            return []
        for form in (*self._forms.by_name.values(), *self._forms.synonyms):
            for end, details in self._parts(form, 0, at, {}) if form.name not in used else ():
                if end > at and (rest := self.label(end, (*used, form.name))) is not None:
                    return [(self._forms.by_name[form.name], details), *rest]
        return None

    def _parts(self, form: Form, n: int, at: int, given: Details) -> Iterator[tuple[int, Details]]:
        if n == len(form.parts):
            yield at, given
            return
        for end, details in self._pieces(form.parts[n].pieces, at, given):
            yield from self._parts(form, n + 1, end, details)
        if form.parts[n].optional:
            yield from self._parts(form, n + 1, at, given)

    def _pieces(
        self, pieces: Sequence[str | Slot], at: int, given: Details
    ) -> Iterator[tuple[int, Details]]:
        if not pieces:
            yield at, given
        elif isinstance(piece := pieces[0], str):
            if (end := self._after(piece, at)) is not None and self._has_sign(piece[-1], end):
                yield from self._pieces(pieces[1:], end, given)
        else:
            for end, values in self._values(piece.kind, at):
                yield from self._pieces(pieces[1:], end, {**given, piece.name: values})

    def _has_sign(self, mark: str, at: int) -> bool:
        """A form may give its number's sign."""
        return mark not in "+−" or any(one.text[0] == mark for one in self._tokens[at : at + 1])

    def _after(self, words: str, at: int) -> int | None:
        wanted = _stems(words)
        return at + len(wanted) if self._keys[at : at + len(wanted)] == wanted else None

    def _values(self, kind: str, at: int) -> Iterator[tuple[int, set[str]]]:
        tokens = self._tokens
        if kind in self._forms.choices:
            ends = ((self._after(one, at), one) for one in self._forms.choices[kind])
            yield from ((end, {one}) for end, one in ends if end is not None)
            yield from self._unlisted(kind, at)
        elif kind == NUMBER:
            if tokens[at : at + 1] and tokens[at].shape is Shape.NUMBER:
                yield at + 1, {tokens[at].text.lstrip("+-−–")}
            else:
                yield from self._numerals(at)
        elif kind in (TEXT, TITLE):
            for end in range(at + 1, len(tokens) + 1):
                text = self._twin[tokens[at].start : tokens[end - 1].end]
                opened = self._twin[: tokens[at].start].rstrip().endswith("«")
                # A text in quotes runs to where they close.
                after = self._twin[tokens[at].start : tokens[end].start if tokens[end:] else None]
                if not opened or after.count("»") > after.count("«"):
                    yield end, {text}
        else:
            yield from self._spotted(kind, at)
            for sense, name in self._background.names.items():
                is_long = sense.kind == kind and len(_stems(name.spelling)) > _LONGEST_NAME
                if is_long and (whole := self._after(name.spelling, at)) is not None:
                    yield whole, {name.spelling}
            for end in range(min(at + _LONGEST_NAME, len(tokens)), at, -1):
                if names := self._names(kind, self._twin[tokens[at].start : tokens[end - 1].end]):
                    yield end, names

    def _numerals(self, at: int) -> Iterator[tuple[int, set[str]]]:
        starts = [token.start for token in self._tokens[at : at + 1]]
        for word in self._passage.words:
            if word.token.start in starts and word.number is not None:
                yield at + 1, {str(word.number)}

    def _unlisted(self, kind: str, at: int) -> Iterator[tuple[int, set[str]]]:
        """A choice in another word of the vocabulary, or one that the forms do not list."""
        read, start = self._background.lexicon.read, self._tokens[at : at + 1]
        for word in self._passage.words:
            if start and word.token.start == start[0].start and word.term.means(kind):
                listed = self._forms.choices[kind]
                same = {one for one in listed if read(one)[0].senses == word.senses}
                end = sum(token.start < word.term.end for token in self._tokens)
                yield end, same or {self._passage.spelt(word.at, word.at)}
        # A shade that nobody lists teaches nothing, but the rest of its founding does.
        yield from [(len(self._tokens), set[str]())] * (kind == "colour" and bool(start))

    def _spotted(self, kind: str, at: int) -> Iterator[tuple[int, set[str]]]:
        words = self._passage.words
        for one in self._background.spot(self._passage):
            if one.kind == kind and one.at is not None:
                span = words[one.at].token.start, words[one.last].token.end
                first, end = (sum(token.start < edge for token in self._tokens) for edge in span)
                if first == at:
                    yield end, {one.value}

    def _names(self, kind: str, text: str) -> set[str]:
        names = self._background.names
        terms = self._background.lexicon.read(text + ")" * (text.count("(") - text.count(")")))
        senses = terms[0].senses if len(terms) == 1 else ()
        spelt = (
            one.spelling for s, one in names.items() if s.kind == kind and one.spelling == text
        )
        return {
            *spelt,
            *(names[one].spelling for one in senses if one.kind == kind and one in names),
        }
