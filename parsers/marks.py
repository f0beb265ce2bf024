"""Where players cannot bold, a mark at the start of a line stands in for it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from parsers.post import BOLD, QUOTE, Span, tidy


def marked_as_bold(spans: Iterable[Span], mark: str) -> tuple[Span, ...]:
    opening = re.compile(rf"[ \xa0]*(?!>>[0-9]){re.escape(mark)}[ \xa0]*", re.IGNORECASE)
    out: list[Span] = []
    for line in _lines(spans):
        found = opening.match("".join(span.text for span in line))
        skip = found.end() if found else 0
        for text, style, roll in line:
            # The mark may be the board's own sign for a quote.
            out.append(Span(text[skip:], style & ~QUOTE | BOLD if found else style, roll))
            skip = max(0, skip - len(text))
    return tidy(out)


def _lines(spans: Iterable[Span]) -> Iterator[list[Span]]:
    line: list[Span] = []
    for span in spans:
        *ended, rest = span.text.split("\n")
        for text in ended:
            yield [*line, span._replace(text=text)]
            yield [span._replace(text="\n")]
            line = []
        line.append(span._replace(text=rest))
    yield line
