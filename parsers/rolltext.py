"""The text of a roll's result, in any board's wording. Its numbers must add up."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import unquote_plus

from parsers.post import Roll, Span, tidy

_SHAPE = re.compile(r"(\d{1,3})\s?[dд%]\s?(\d{1,6})(?:\s?([+-])\s?(\d{1,6}))?", re.IGNORECASE)
_NUMBER = re.compile(r"(?<![\d)\]])-\d{1,9}|\d{1,9}")
_COMMENT = re.compile(r'(?: -)? ["«].*')
_IN_TEXT = re.compile(
    r"(?:##)?\d{1,3}d\d{1,6}(?:[+-]\d{1,6})?(?:##)? ?(?::|=|→|->) ?"
    r"(?:[(\[][\d +,]{1,600}[)\]](?: ?[+-] ?\d+)?(?: ?= ?-?\d+)?|\d+)",
    re.IGNORECASE,
)


@lru_cache(maxsize=1024)
def read(
    text: str, pattern: re.Pattern[str] | None = None, dice: str = "", tooltip: str = ""
) -> Roll | None:
    """The throw that `text` tells of.

    `pattern` is the GM's, with the groups `dice`, `total` and maybe `faces`. `dice` names the
    throw if the text does not, and `tooltip` may list its faces.
    """
    if pattern:
        found = pattern.search(text)
        groups = found.groupdict("") if found else {}
        text = " | ".join(groups.get(name, "") for name in ("dice", "faces", "total"))
    text = _COMMENT.sub("", text)
    shape = _SHAPE.search(text) or _SHAPE.search(text := f"{dice} | {text}")
    if not shape:
        return None
    number, sides = int(shape[1]), int(shape[2])
    modifier = int(shape[3] + shape[4]) if shape[3] else 0
    result = f"{text[: shape.start()]} {text[shape.end() :]}"
    rest = _numbers(result)
    if modifier and len(rest) == number + 1 and _ends_in(modifier, result):
        thrown = tuple(rest[:number])
        roll = Roll(number, sides, modifier, thrown, sum(thrown) + modifier)
        return roll if roll.possible else None
    if len(rest) == 1:
        rest = _numbers(tooltip)[:number] + rest
    if not rest:
        return None
    first, last = tuple(rest[:number]), tuple(rest[-number:])
    layouts: list[tuple[tuple[int, ...] | None, int]] = []
    if len(rest) > number:
        layouts += [(first, rest[-1]), (last, rest[0])]
    elif len(rest) == number and "=" not in text:
        # Faces with no total. A lone number is a total all the same.
        layouts.append((first, sum(first) + modifier if number > 1 else rest[0]))
    if len(rest) == 1:
        layouts.append((None, rest[0]))
    rolls = (Roll(number, sides, modifier, faces, total) for faces, total in layouts)
    return next((roll for roll in rolls if roll.possible), None)


def _ends_in(modifier: int, result: str) -> bool:
    """As in "Rolled 4 + 2", where the modifier follows the faces and no total does."""
    found = re.search(r"\d[)\]]?\s?([+-])\s?(-?\d{1,9})\D*$", result)
    return bool(found and int(found[2]) * (-1 if found[1] == "-" else 1) == modifier)


def _numbers(text: str) -> list[int]:
    return [int(number) for number in _NUMBER.findall(text)]


def from_email(field: str) -> str:
    """The throw that an e-mail field such as `dice 3d10` asked for."""
    asked = re.match(r"(?:mailto:)?(?:.*\s)?dice\s+(\d*)(d\d+)\s?([+-]?\d+)?", unquote_plus(field))
    return f"{asked[1] or 1}{asked[2]}{int(asked[3] or 0):+}" if asked else ""


def trusted(spans: Iterable[Span], pattern: re.Pattern[str] | None) -> tuple[Span, ...]:
    """The spans with bare roll text taken for rolls. Anyone can type such text."""
    out = []
    for span in spans:
        at = 0
        for found in (pattern or _IN_TEXT).finditer(span.text):
            if roll := read(found[0], pattern):
                out += [Span(span.text[at : found.start()], span.style), Span("", span.style, roll)]
                at = found.end()
        out.append(span._replace(text=span.text[at:]))
    return tidy(out)
