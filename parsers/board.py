"""What an adapter for one board engine provides."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import tzinfo
from typing import ClassVar, NamedTuple

from parsers.markup import Markup
from parsers.post import Post


class UnreadableError(Exception):
    """The bytes are not a thread that can be read. The message says what is wrong."""


@dataclass(frozen=True, slots=True)
class Options:
    timezone: tzinfo
    trust_rolls: bool = False


class Fragment(NamedTuple):
    """One post as the board served it."""

    id: int
    raw: str


@dataclass(frozen=True, slots=True)
class Page:
    board: Board
    fragments: list[Fragment]
    limit: int | None = None
    bump_limit: int | None = None
    # An endless thread drops its oldest replies, which is no deletion.
    endless: bool = False
    warnings: tuple[str, ...] = ()


class Board(ABC):
    """Cuts a page into posts and reads each alone, so one post's markup cannot reach another."""

    # Stored with every post: never rename one.
    name: ClassVar[str]
    markup: ClassVar[Markup]
    # False for a copy of a thread, which nobody posts to.
    live: ClassVar[bool] = True
    # What a GM should know before running a game there.
    caveats: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def split(self, text: str) -> Page | None:
        """The page's posts, or None if it is not this engine's."""

    @abstractmethod
    def read(self, raw: str, options: Options) -> Post: ...

    def data_url(self, url: str) -> str | None:
        """Where this engine would keep the data of a thread shown at `url`, if elsewhere."""
        return None

    def archive_url(self, url: str) -> str | None:
        """Where this engine would move that thread once it has died."""
        return None
