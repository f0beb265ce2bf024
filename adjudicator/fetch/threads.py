"""A source to its posts, through all of a forum thread's pages."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from adjudicator.fetch.network import FetchError, Network, ThreadGoneError
from adjudicator.fetch.sources import Source, is_url
from parsers import paging
from parsers.board import Options, Page, UnknownLayoutError, UnreadableError
from parsers.post import Post
from parsers.sources import first_post, read_what_can_be, split_page

# Given a page that no adapter knows, the options by which it can be read, if there are any.
Guess = Callable[[bytes, Options], Options | None]


class Thread(NamedTuple):
    page: Page
    posts: list[Post]
    options: Options
    # What is missing from `posts`, each a warning.
    gaps: list[str]


@dataclass(slots=True)
class Run:
    """Pages that follow one another, by address, and why the next one could not be read."""

    pages: dict[str, Page]
    failure: FetchError | None = None

    def joined(self) -> Page:
        return paging.joined(list(self.pages.values()))


def read_thread(
    name: str,
    options: Options,
    network: Network | None = None,
    *,
    most_pages: int | None = None,
    guess: Guess | None = None,
) -> Thread:
    source = Source(name, network or Network())
    page, options = _page(source, options, guess)
    run = read_on(source, page, options, most_pages) if is_url(name) else Run({name: page})
    page, posts = read_what_can_be(run.joined(), options)
    gaps = [f"{name}: {one}." for one in page.unread]
    return Thread(page, posts, options, gaps + [str(run.failure)] * bool(run.failure))


def read_on(source: Source, page: Page, options: Options, most: int | None = None) -> Run:
    """`page`, which `source` gave, and those after it."""
    run, url = Run({source.name: page}), source.name
    seen = set(map(paging.identity, page.fragments))
    while len(run.pages) != most and (following := paging.next_url(page, url)):
        if following in run.pages:
            break
        try:
            page, url = further_page(source, following, page, options), following
        except FetchError as error:
            run.failure = error
            break
        # Asked for a page past the end, a forum serves its last one again.
        if seen >= (posts := set(map(paging.identity, page.fragments))):
            break
        seen |= posts
        run.pages[url] = page
    return run


def further_page(source: Source, url: str, sibling: Page, options: Options) -> Page:
    """Another page of the thread that `sibling` belongs to."""
    lost = f"The posts from {url} on were not read"
    try:
        page, _ = _page(Source(url, source.network, current=source.current), options)
    except FetchError as error:
        # Whatever has befallen one page, the thread has not died.
        cause = "the forum has no such page" if isinstance(error, ThreadGoneError) else ""
        failure = FetchError(f"{lost}: {cause}. Try again later." if cause else f"{lost}. {error}")
        failure.not_before = error.not_before
        raise failure from error
    if page.board is not sibling.board or page.thread != sibling.thread:
        raise FetchError(f"{lost}: that page is of another thread. List each page in `threads`.")
    return page


def _page(source: Source, options: Options, guess: Guess | None = None) -> tuple[Page, Options]:
    while True:
        copy = source.copy()
        assert copy
        try:
            return _split(copy.data, replace(options, served=source.saved()), guess)
        except UnreadableError as fault:
            source.reject(copy, fault)


def _split(data: bytes, options: Options, guess: Guess | None) -> tuple[Page, Options]:
    try:
        page = split_page(data, options)
    except UnknownLayoutError:
        if guess and (guessed := guess(data, options)):
            return _split(data, guessed, None)
        raise
    first_post(page, options)
    return page, options
