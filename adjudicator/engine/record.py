"""Everything that a game is replayed from."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, tzinfo
from enum import Enum, auto
from typing import Any

from adjudicator.engine.sealed import Letter
from parsers.post import Post

Json = Any


class Route(Enum):
    THREAD = auto()
    # The GM's `rule` command.
    RULING = auto()
    # A private message that the GM has recorded.
    INBOX = auto()


# Not frozen, which would treble the cost of loading a long game.
@dataclass(slots=True)
class LoggedPost:
    """A post as first seen, and what has happened to it since."""

    label: str
    thread: int
    post: Post
    edited: Post | None = None
    deleted: bool = False
    route: Route = Route.THREAD
    # The GM's reason for a ruling made off the thread.
    why: str = ""
    # Where in the log it was first seen, and each edit with the same. `edited` is the last.
    logged: int = 0
    edits: tuple[tuple[int, Post], ...] = ()
    # For a post first seen after its turn had closed: the last closing post of that time.
    late_after: str | None = None
    # For a ruling off the thread: when it was made, by the wall clock.
    made: datetime | None = None
    # What a bundle, which has no log, says in its place: that the entry was logged under format 1,
    # and which skips came after the post was made but before it was fetched.
    format_1: bool = False
    overtaken_by: tuple[str, ...] = ()
    # It was taken for deleted, and is on the board again.
    restored: bool = False

    def edit_as_of(self, logged: int) -> int:
        """Which of `edits` a GM who accepted an edit at that point of the log had before him."""
        return max(0, sum(seen <= logged for seen, _ in self.edits) - 1)


def post_number(label: str) -> str:
    """As a link gives it: the 12 of `2/12`."""
    return label.rpartition("/")[2]


@dataclass(frozen=True, slots=True)
class Settings:
    gm: tuple[str, ...]
    rules: Mapping[str, Json]


Entry = LoggedPost | Settings


@dataclass(frozen=True, slots=True)
class Record:
    start: Json
    settings: Settings
    # Posts in thread order, with each later change of settings where it was made.
    entries: Sequence[Entry]
    # For a game's hidden dice.
    seed: str = ""
    # Timers run up to here; by default, to the last post.
    until: datetime | None = None
    bold_orders: bool = True
    # The start position already holds this post and all before it.
    start_after: str | None = None
    # Rulings that the GM has taken back: the post's label and the ruling's words.
    withdrawn: Collection[tuple[str, str]] = ()
    # What each seal that could be opened holds, and the key that players seal to.
    letters: Mapping[str, Letter] = field(default_factory=dict)
    public_key: str | None = None
    # For times that a draft shows.
    zone: tzinfo = UTC
    # That of drafts and reports.
    language: str = "ru"
    # The game goes on at a forum, so drafts ask for no tripcode.
    accounts: bool = False
    # The log's last entry, and the last that was made under format 1.
    seen: int = 0
    format_1_until: int = 0
