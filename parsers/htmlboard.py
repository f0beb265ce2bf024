"""An adapter for HTML pages that needs only its selectors."""

from __future__ import annotations

import re
from datetime import datetime
from typing import ClassVar, NamedTuple

from selectolax.lexbor import LexborNode

from parsers.board import Board, Options, Page
from parsers.cutting import Cutter
from parsers.html import Dialect, parse, read_spans, text_of
from parsers.post import Post, Span
from parsers.times import read_time


class Selectors(NamedTuple):
    """CSS selectors within a post's head."""

    name: str
    trip: str
    time: str
    file: str


class HtmlBoard(Board):
    cutter: ClassVar[Cutter]
    dialect: ClassVar[Dialect]
    selectors: ClassVar[Selectors]
    # The selector of what the opening post's head shows once the thread is closed.
    closed_icon: ClassVar[str | None] = None

    def split(self, text: str, options: Options) -> Page | None:
        fragments = self.cutter.cut(text)
        if fragments is None:
            return None
        return Page(self, fragments, closed=bool(fragments) and self._is_closed(fragments[0].raw))

    def _is_closed(self, opener: str) -> bool:
        head = self.cutter.message.split(opener, maxsplit=1)[0]
        return bool(self.closed_icon and parse(head).css_first(self.closed_icon))

    def read(self, raw: str, options: Options) -> Post:
        # The head is parsed apart, so nothing in a message can pass for a name or a trip.
        opening = self.cutter.message.search(raw)
        if opening and (post := self.read_plain(raw, opening, options)):
            return post
        head = parse(raw[: opening.start()] if opening else raw)
        message = parse(raw[opening.start() :]).child if opening else None
        name, trip, time = map(head.css_first, self.selectors[:3])
        return Post(
            id=self.cutter.number(raw),
            time=self.time(time, options),
            name=text_of(name).partition(" ID:")[0],
            trip=text_of(trip) or None,
            spans=self.spans(message, head, options) if message else (),
            files=len(head.css(self.selectors.file)),
        )

    def read_plain(self, raw: str, opening: re.Match[str], options: Options) -> Post | None:
        """The same post by a quicker way, if its head is in the engine's usual form."""
        return None

    def time(self, node: LexborNode | None, options: Options) -> datetime:
        return read_time(text_of(node), options.timezone)

    def spans(self, message: LexborNode, head: LexborNode, options: Options) -> tuple[Span, ...]:
        return read_spans(message, self.dialect, options)
