"""Everything that a game is replayed from."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from parsers.post import Post

Json = Any


@dataclass(frozen=True, slots=True)
class LoggedPost:
    """A post as first seen, and what has happened to it since."""

    label: str
    thread: int
    post: Post
    edited: Post | None = None
    deleted: bool = False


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
