"""The names of the game's counters, in whatever case they stand."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from adjudicator.games.nomic.reading.items import Item, Items, Kind
from adjudicator.reading.gm.stretch import Hit
from adjudicator.reading.morphology import forms
from adjudicator.reading.tokens import Shape, stem, tokenize

COUNTER = "counter"


def mentions(text: str, names: Iterable[str]) -> Iterator[Hit]:
    """Where one name begins another, the longer is meant."""
    spelt = {name: [one.text for one in tokenize(name)] for name in names}
    tokens, taken = tokenize(text) if spelt else [], 0
    for at, token in enumerate(tokens):
        fitting = [
            name
            for name, words in spelt.items()
            if at >= taken and token.shape is Shape.WORD and len(words) <= len(tokens) - at
            if all(_is_form(one.text, word) for one, word in zip(tokens[at:], words, strict=False))
        ]
        if fitting:
            name = max(fitting, key=lambda one: (len(spelt[one]), spelt[one][0] == token.text))
            taken = at + len(spelt[name])
            yield Hit(name, token.start, tokens[taken - 1].end)


def _is_form(written: str, word: str) -> bool:
    return stem(written) == stem(word) or written in forms(word)


def named(text: str, names: Iterable[str]) -> str | None:
    """The counter that the whole text names."""
    whole = (hit for hit in mentions(text, names) if text[hit.start : hit.end] == text.strip())
    return next((hit.kind for hit in whole), None)


def marked(items: Items, text: str, names: Iterable[str]) -> list[Item]:
    """With each counter as one word, whose second value is its name."""
    found = list(items)
    for hit in mentions(text, names):
        inside = [at for at, one in enumerate(found) if hit.start <= one.start < hit.end]
        if inside and not all(found[at].kind is Kind.PLAYER for at in inside):
            word = Item(Kind.WORD, (COUNTER, hit.kind), hit.kind, hit.start, hit.end)
            found[inside[0] : inside[-1] + 1] = [word]
    return found
