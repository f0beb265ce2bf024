"""Numbers in figures and in words."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from adjudicator.reading.gm.cues import COMMON
from adjudicator.reading.gm.stretch import Stretch
from adjudicator.reading.tokens import Shape, tokenize


@dataclass
class Number(Stretch):
    size: float
    start: int
    end: int
    # 1 or -1 where a sign is written, else 0.
    sign: int = 0
    ordinal: bool = False
    spelt: bool = False

    @property
    def text(self) -> str:
        return f"{self.size:.12g}"


def find(folded: str) -> list[Number]:
    found: list[Number] = []
    for one in sorted([*_figures(folded), *_words(folded)], key=lambda one: one.start):
        last = found[-1] if found else None
        round_ten = last and last.spelt and last.size >= 20 and not last.ordinal
        if last and round_ten and one.spelt and one.size < 10 and one.start == last.end + 1:
            found[-1] = replace(one, size=last.size + one.size, start=last.start, sign=last.sign)
        else:
            found.append(_signed(one, folded))
    return found


def _figures(folded: str) -> Iterator[Number]:
    for token in tokenize(folded):
        if token.shape is Shape.NUMBER:
            sign = 1 if token.text[0] == "+" else 0 if token.text[0].isdigit() else -1
            size = float(token.text.lstrip("+-−–").replace(",", "."))
            ending = COMMON.pattern("cue.ordinal_ending").match(folded, token.end + 1)
            end = ending.end() if ending and folded[token.end] == "-" else token.end
            ordinal = end > token.start + len(token.text)
            yield Number(size, token.start, end, sign, ordinal)


def _words(folded: str) -> Iterator[Number]:
    for table in ("cardinal", "ordinal"):
        for size in COMMON.kinds(table):
            for word in COMMON.pattern(f"{table}.{size}").finditer(folded):
                yield Number(
                    float(size.replace(",", ".")), *word.span(), 0, table == "ordinal", True
                )


def _signed(number: Number, folded: str) -> Number:
    before = re.search(r"(\w+|[+−]) $", folded[max(0, number.start - 12) : number.start])
    for name, sign in (("plus", 1), ("minus", -1)):
        if before and COMMON.pattern(f"cue.{name}").fullmatch(before[1]):
            return replace(number, sign=sign, start=number.start - len(before[0]))
    return number
