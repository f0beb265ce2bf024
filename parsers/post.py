"""A post as every board has it: an author, styled text and the board's own rolls."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from parsers.imitations import ROLL_MARK, may_hold_typed_roll, typed_roll

# Styles are bits of a plain int: they are tested for every span of every post.
BOLD, ITALIC, STRUCK, UNDERLINE, SPOILER, QUOTE = (1 << bit for bit in range(6))
DISOWNED = STRUCK | QUOTE

_DIGIT = re.compile(r"\d")


class Roll(NamedTuple):
    """A throw made by the board's server. `faces` is None where it shows only the total."""

    number: int
    sides: int
    modifier: int
    faces: tuple[int, ...] | None
    total: int

    @property
    def dice(self) -> str:
        return f"{self.number}d{self.sides}" + (f"{self.modifier:+}" if self.modifier else "")

    @property
    def possible(self) -> bool:
        thrown = self.total - self.modifier
        if self.faces is None:
            return self.number <= thrown <= self.number * self.sides
        return (
            len(self.faces) == self.number
            and all(1 <= face <= self.sides for face in self.faces)
            and sum(self.faces) == thrown
        )


class Span(NamedTuple):
    """A run of text in one style, or one roll."""

    text: str
    style: int = 0
    roll: Roll | None = None


class _LateSpans:
    """Room for a post's `load_spans`, which is no field of it."""

    __slots__ = ("_load_spans",)


@dataclass(frozen=True, slots=True)
class Post(_LateSpans):
    id: int
    time: datetime
    name: str
    trip: str | None
    spans: tuple[Span, ...]
    private: str | None = None
    files: int = 0

    @classmethod
    def with_late_spans(
        cls,
        id: int,
        time: datetime,
        name: str,
        trip: str | None,
        load_spans: Callable[[], tuple[Span, ...]],
        private: str | None,
        files: int,
    ) -> Post:
        """One that gets its text when that is first asked for. Most of a long game's never is."""
        post, assign = object.__new__(cls), object.__setattr__
        assign(post, "id", id)
        assign(post, "time", time)
        assign(post, "name", name)
        assign(post, "trip", trip)
        assign(post, "_load_spans", load_spans)
        assign(post, "private", private)
        assign(post, "files", files)
        return post

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name == "spans":
                object.__setattr__(self, name, self._load_spans())
            return object.__getattribute__(self, name)

    @property
    def text(self) -> str:
        return "".join(f"##{span.roll.dice}##" if span.roll else span.text for span in self.spans)

    @property
    def rolls(self) -> tuple[Roll, ...]:
        """The poster's own throws: boards also roll inside quotes and struck text."""
        return tuple(span.roll for span in self.spans if span.roll and not span.style & DISOWNED)

    @property
    def bold(self) -> list[str]:
        stretches = (text for text, counts in self.stretches(BOLD) if counts)
        return [words for text in stretches if (words := " ".join(text.split()))]

    @property
    def imitated_roll(self) -> str | None:
        """Typed text that looks like a roll's result, if the post has any."""
        found = self._may_imitate() and typed_roll().search(self._unquoted())
        return found[0].replace(ROLL_MARK, "…").strip()[:80] if found else None

    def without_imitations(self) -> Post:
        """The post with typed roll results blanked, so that none is read as part of an order."""
        if not self._may_imitate():
            return self
        text = self._unquoted()
        blanked = typed_roll().sub(lambda found: "\0" * len(found[0]), text)
        if blanked == text:
            return self
        spans, at = [], 0
        for span in self.spans:
            pairs = zip(span.text, blanked[at : at + len(span.text)], strict=True)
            spans.append(span._replace(text="".join(a if b != "\0" else " " for a, b in pairs)))
            at += len(span.text) + bool(span.roll)
        return replace(self, spans=tuple(spans))

    def _may_imitate(self) -> bool:
        """Every result has a typed digit. Looking for one is far quicker than the pattern."""
        has_digit = _has_digit("".join([span.text for span in self.spans]))
        return has_digit and may_hold_typed_roll(self._unquoted())

    def _unquoted(self) -> str:
        """A character for each of the text's and one for each roll, with quotes wiped."""
        pieces = ((ROLL_MARK if roll else text, style) for text, style, roll in self.spans)
        return "".join("\n" * len(text) if style & QUOTE else text for text, style in pieces)

    def stretches(self, style: int) -> Iterator[tuple[str, bool]]:
        """All the text in turn, each piece with whether it is the poster's own, in `style`."""
        text, counted = "", False
        for span in self.spans:
            counts = span.style & (style | DISOWNED) == style and not span.roll
            if counts != counted:
                yield text, counted
                text = ""
            text, counted = text + span.text, counts
        yield text, counted


@lru_cache(maxsize=4)
def _has_digit(text: str) -> bool:
    """Remembered, because a post is looked at several times running."""
    return bool(_DIGIT.search(text))


def tidy(spans: Iterable[Span]) -> tuple[Span, ...]:
    """Join neighbours of one style and drop empty runs, so that equal text compares equal."""
    joined: list[Span] = []
    for span in spans:
        if span.roll:
            joined.append(span)
        elif joined and joined[-1].style == span.style and not joined[-1].roll:
            joined[-1] = Span(joined[-1].text + span.text, span.style)
        elif span.text:
            joined.append(span)
    return tuple(joined)
