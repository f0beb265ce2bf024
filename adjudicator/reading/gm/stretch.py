"""Where something stands in a text."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass


class Stretch:
    start: int
    end: int


@dataclass
class Hit(Stretch):
    """A cue or a link, and which it is."""

    kind: str
    start: int
    end: int


def is_covered(what: Stretch, by: Iterable[Stretch]) -> bool:
    return any(one.start < what.end and what.start < one.end for one in by)


def only_kind(hits: Iterable[Hit]) -> str | None:
    kinds = {hit.kind for hit in hits}
    return kinds.pop() if len(kinds) == 1 else None
