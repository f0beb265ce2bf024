"""A source, which is a URL or a saved file, to its page."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from adjudicator.core.errors import CannotRunError
from adjudicator.intake import files
from parsers.board import Options, Page, UnreadableError
from parsers.post import Post
from parsers.sources import read_posts, split_page


class FetchError(CannotRunError):
    """The board gave no page this time."""


@dataclass(frozen=True, slots=True)
class Copy:
    """The bytes as served, and how to ask next time whether they have changed."""

    data: bytes
    url: str | None = None
    etag: str | None = None
    modified: str | None = None


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def obtain(source: str, folder: Path, last: Copy | None = None) -> Copy | None:
    """The source's bytes, or None if the board says that they are as they were."""
    if not is_url(source):
        return Copy(files.read_bytes(folder / source))
    from adjudicator.intake import fetch

    return fetch.thread(source, last)


def unreadable(source: str, error: UnreadableError) -> CannotRunError:
    return CannotRunError(
        f"Cannot read {source} as a thread: {error}. Give a thread's address, "
        "or its page saved from a browser."
    )


def read_whole(source: str, options: Options) -> tuple[Page, list[Post]]:
    copy = obtain(source, Path())
    assert copy
    try:
        page = split_page(copy.data)
        return page, read_posts(page, options)
    except UnreadableError as error:
        raise unreadable(source, error) from error
