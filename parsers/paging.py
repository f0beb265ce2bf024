"""A forum thread's pages as one."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from urllib.parse import urljoin, urlsplit

from parsers.board import Fragment, Page

# What a forum adds to its links for a visitor who has no cookies.
_SESSION = re.compile(r"(?:sid|s)=[0-9a-f]{32}")


def next_url(page: Page, url: str) -> str | None:
    """The next page's address, on the host of `url` whatever host the page names."""
    if not page.next_page:
        return None
    try:
        here, there = urlsplit(url), urlsplit(urljoin(url, page.next_page))
    except ValueError:
        return None
    query = "&".join(one for one in there.query.split("&") if not _SESSION.fullmatch(one))
    return here._replace(path=there.path, query=query, fragment="").geturl()


def identity(fragment: Fragment) -> int | str:
    return fragment.key or fragment.id


def joined(pages: Sequence[Page]) -> Page:
    """Each post once: one may move between two fetches, or be pinned to every page."""
    fragments: dict[int | str, Fragment] = {}
    numbers: set[int] = set()
    unread = list(pages[0].unread)
    for before, page in pairwise(pages):
        last = before.fragments[-1].id
        unread += [one if one.after else one._replace(after=last) for one in page.unread]
    for fragment in (fragment for page in pages for fragment in page.fragments):
        if identity(fragment) not in fragments:
            # A number that was made of a post's time may have been made on the page before too.
            while fragment.id in numbers:
                fragment = fragment._replace(id=fragment.id + 1)
            numbers.add(fragment.id)
            fragments[identity(fragment)] = fragment
    return replace(
        pages[0],
        fragments=list(fragments.values()),
        unread=tuple(unread),
        next_page=pages[-1].next_page,
        closed=pages[-1].closed,
    )
