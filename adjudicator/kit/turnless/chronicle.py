"""All that has happened in a game with no turns, and who may read of it."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from adjudicator.engine.court import Court
from adjudicator.text.phrases import Phrase


class Entry(NamedTuple):
    time: datetime
    rule: str | None
    phrase: Phrase
    # The players who may read it besides the GM; None for the whole thread.
    readers: tuple[str, ...] | None
    # The open post that caused it.
    post: str | None
    # How many bulletins had been posted by then.
    bulletin: int


@dataclass(frozen=True, eq=False)
class Chronicle:
    """All that has happened. The journal keeps only the length, so a long game copies nothing."""

    _entries: list[Entry] = field(default_factory=list)
    length: int = 0
    bulletins: int = 0

    @property
    def entries(self) -> list[Entry]:
        return self._entries[: self.length]

    def add(self, court: Court, entry: Entry) -> None:
        self._entries[self.length :] = [entry]
        court.journal.set(self, length=self.length + 1)
