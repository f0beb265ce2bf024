"""What an adapter for one board engine provides."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from parsers.markup import Markup
from parsers.options import Options
from parsers.post import Post

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

    from parsers.html import Dialect

__all__ = [
    "MALFORMED",
    "SEVERAL_THREADS",
    "TOTALS_ONLY",
    "Board",
    "Fragment",
    "Options",
    "Page",
    "UnknownLayoutError",
    "UnreadPost",
    "UnreadableError",
]

# What an adapter meets in a page that only resembles its engine's.
MALFORMED = (KeyError, TypeError, ValueError, AttributeError, OverflowError, OSError)
SEVERAL_THREADS = "it lists several threads; open the game's own thread"
TOTALS_ONLY = (
    "this board shows only the total of a roll, so an order that needs each face will be a "
    'question; in Metro, set roll_reading = "sum" under [rules]'
)


class UnreadableError(Exception):
    """The bytes are not a thread that can be read. The message says what is wrong."""


class UnknownLayoutError(UnreadableError):
    """No adapter knows the page."""


class UnreadPost(NamedTuple):
    """A post that cannot be read. One with no number is told by the post before it."""

    id: int | None
    reason: str
    after: int | None = None

    def __str__(self) -> str:
        if self.id is not None:
            return f"post {self.id} cannot be read: {self.reason}"
        where = "at the top of the page" if self.after is None else f"after post {self.after}"
        return f"a post {where} cannot be read: {self.reason}"


class Fragment(NamedTuple):
    """One post as the board served it."""

    id: int
    raw: str
    # An archive keeps deleted posts, and marks them.
    deleted: bool = False
    # Where posts have no lasting numbers: what this one is known by. `id` is then a proposal.
    key: str | None = None
    # The page says that it has been edited.
    edited: bool = False
    # Why it has no number. `split_page` moves such a one to the page's `unread`.
    fault: str | None = None


@dataclass(frozen=True, slots=True)
class Page:
    board: Board
    fragments: list[Fragment]
    limit: int | None = None
    bump_limit: int | None = None
    # An endless thread drops its oldest replies, which is no deletion.
    endless: bool = False
    warnings: tuple[str, ...] = ()
    # It is flagged closed, locked or archived, so nobody can post to it.
    closed: bool = False
    unread: tuple[UnreadPost, ...] = ()
    # On a forum: what all the thread's pages are known by, and where this one stands among them.
    thread: str | None = None
    next_page: str | None = None
    is_later_page: bool = False


class Board(ABC):
    """Cuts a page into posts and reads each alone, so one post's markup cannot reach another."""

    # Stored with every post: never rename one.
    name: ClassVar[str]
    markup: ClassVar[Markup]
    bump_limit: ClassVar[int | None] = 500
    # The least time between two polls.
    poll_seconds: ClassVar[int] = 30
    # False for a copy of a thread, which nobody posts to.
    live: ClassVar[bool] = True
    # All its pages are stretches of one thread.
    paged: ClassVar[bool] = False
    # Posters have accounts, and no tripcodes.
    accounts: ClassVar[bool] = False
    # The GM writes it himself and can mend it, so a fault in one post refuses the whole.
    strict: ClassVar[bool] = False
    # Whether its rolls have been seen on a served page.
    rolls_seen: ClassVar[bool] = True
    # Its dialect says what players can type, and it has `served_message`.
    learns_rolls: ClassVar[bool] = False
    # What a GM should know before running a game there.
    caveats: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def split(self, text: str, options: Options) -> Page | None:
        """The page's posts, or None if it is not this engine's."""

    @abstractmethod
    def read(self, raw: str, options: Options) -> Post: ...

    def served_message(self, raw: str) -> tuple[LexborNode, Dialect] | None:
        """A post's message as HTML and how it is read, where a roll's markup can be learned."""
        return None

    def data_urls(self, url: str) -> list[str]:
        """Where this engine would keep the data of a thread shown at `url`, if elsewhere."""
        return []

    def post_url(self, url: str) -> str | None:
        """On a forum: the address of post `{0}` of the thread at `url`."""
        return None

    def archive_urls(self, url: str) -> list[str]:
        """Where this engine would move that thread once it has died."""
        return []

    def is_in_archive(self, url: str) -> bool:
        return False
