"""A roll's result in words, for boards whose exact wording is not known."""

from __future__ import annotations

import re
from collections.abc import Iterable

from parsers.post import Roll, Span, tidy

_SHAPE = re.compile(r"(\d{1,3})\s?[dд]\s?(\d{1,6})(?:\s?([+-])\s?(\d{1,6}))?", re.IGNORECASE)
_NUMBER = re.compile(r"-?\d{1,9}")
_IN_TEXT = re.compile(
    r"(?:##)?\d{1,3}d\d{1,6}(?:[+-]\d{1,6})?(?:##)? ?(?::|=|→|->) ?"
    r"(?:[(\[][\d +,]{1,600}[)\]](?: ?[+-] ?\d+)?(?: ?= ?-?\d+)?|\d+)"
)


def read(text: str) -> Roll | None:
    """The throw that `text` tells of, if its numbers make one in any usual order."""
    shape = _SHAPE.search(text)
    if not shape:
        return None
    number, sides = int(shape[1]), int(shape[2])
    modifier = int(shape[3] + shape[4]) if shape[3] else 0
    rest = [int(n) for n in _NUMBER.findall(f"{text[: shape.start()]} {text[shape.end() :]}")]
    if not rest:
        return None
    first, last = tuple(rest[:number]), tuple(rest[-number:])
    layouts: list[tuple[tuple[int, ...] | None, int]] = [(first, rest[-1]), (last, rest[0])]
    if len(rest) == number:
        layouts.append((first, sum(first) + modifier))
    if len(rest) == 1:
        layouts.append((None, rest[0]))
    rolls = (Roll(number, sides, modifier, faces, total) for faces, total in layouts)
    return next((roll for roll in rolls if roll.possible), None)


def trusted(spans: Iterable[Span]) -> tuple[Span, ...]:
    """The spans with bare roll text taken for rolls. Anyone can type such text."""
    out = []
    for span in spans:
        at = 0
        for found in _IN_TEXT.finditer(span.text):
            if roll := read(found[0]):
                out += [Span(span.text[at : found.start()], span.style), Span("", span.style, roll)]
                at = found.end()
        out.append(span._replace(text=span.text[at:]))
    return tidy(out)
