"""A source, which is a URL or a saved file, to its bytes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from adjudicator.config.config_file import Network
from adjudicator.disk import files
from adjudicator.errors import CannotRunError
from parsers.board import Options, Page, UnreadableError
from parsers.post import Post
from parsers.sources import read_posts, split_page

T = TypeVar("T")


class FetchError(CannotRunError):
    """The board gave no thread this time."""

    # When the board has asked us to come back.
    not_before: datetime | None = None


class ThreadGoneError(FetchError):
    """It has died, or never was."""


class NoThreadError(FetchError):
    """The board answered, with something else."""


@dataclass(frozen=True, slots=True)
class Copy:
    """The bytes as served, and how to ask next time whether they have changed."""

    data: bytes
    url: str | None = None
    etag: str | None = None
    modified: str | None = None


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def obtain(
    source: str,
    accept: Callable[[Copy], T],
    *,
    folder: Path = Path(),
    network: Network | None = None,
    last: Copy | None = None,
    current: bool = True,
) -> T | None:
    """What `accept` makes of the source, or None if the board says that it is as it was."""
    if is_url(source):
        from adjudicator.fetch import boards

        return boards.thread(source, last, network or Network(), accept, current=current)
    try:
        return accept(Copy(files.read_bytes(folder / source)))
    except UnreadableError as error:
        raise CannotRunError(
            f"Cannot read {source} as a thread: {error}. Give a thread's address or its saved "
            "page; a forum needs [forum] in the config."
        ) from error


def read_whole(
    source: str, options: Options, network: Network | None = None
) -> tuple[Page, list[Post]]:
    def accept(copy: Copy) -> tuple[Page, list[Post]]:
        page = split_page(copy.data, options)
        return page, read_posts(page, options)

    read = obtain(source, accept, network=network)
    assert read
    return read
