"""Everything that a game is replayed from."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, tzinfo
from enum import Enum, auto
from typing import Any

from adjudicator.core.sealed import Letter
from parsers.post import Post

Json = Any


class Route(Enum):
    THREAD = auto()
    # The GM's `rule` command.
    RULING = auto()
    # A private message that the GM has recorded.
    INBOX = auto()


@dataclass(frozen=True, slots=True)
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
