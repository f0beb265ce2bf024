"""Which of the game's threads a page shows. A thread is known by its opening post."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime

from adjudicator.reading.tokens import spelling
from adjudicator.store import log
from adjudicator.store.database import Store
from parsers.board import Options, Page
from parsers.post import Post
from parsers.sources import first_post


def gist(post: Post) -> object:
    """What two renderings of one post share, and an edit would change."""
    text = "".join(span.text for span in post.spans)
    return post.trip, spelling(text), "".join("".join(post.bold).split()), post.rolls, post.private


def find(store: Store, page: Page, options: Options) -> int | None:
    first = first_post(page, options)
    for thread in store.threads(dropped_too=True):
        number = int(thread["number"])
        if page.board.paged and thread["board"] == page.board.name:
            # Where the forum names no thread, all its pages count as one.
            named = store.note(f"forum thread {number}")
            if not (named and page.thread) or named == page.thread:
                return number
        elif thread["opener"] == page.fragments[0].id:
            # An opening post that cannot be read, now or before, is known by its number alone.
            if first.id != thread["opener"] or not store.has_post(number, first.id):
                return number
            kept = log.decode(store.first_copy(number, first.id))
            if kept.time == first.time or gist(kept) == gist(first):
                return number
    return None


def add(store: Store, page: Page, followed_by: Sequence[int]) -> int:
    """`followed_by` are the stored threads that the config lists after this one."""
    threads = store.threads(dropped_too=True)
    ranks = [0.0, *(thread["rank"] for thread in threads)]
    later = [at for at, thread in enumerate(threads) if thread["number"] in followed_by]
    rank = (ranks[later[0]] + ranks[later[0] + 1]) / 2 if later else ranks[-1] + 1
    row = {"number": len(threads) + 1, "rank": rank, "opener": page.fragments[0].id}
    store.put("threads", row | _facts(page))
    if page.thread:
        store.set_note(f"forum thread {row['number']}", page.thread)
    return len(threads) + 1


def describe(store: Store, thread: int, page: Page) -> None:
    # A transcript or an archive's copy says nothing of where the GM posts.
    if page.board.live:
        known = {key: value for key, value in _facts(page).items() if value}
        store.update("threads", known, number=thread)


def closed_since(store: Store, thread: int) -> datetime | None:
    """When the thread was first seen closed, if it still is."""
    note = store.note(f"closed {thread}")
    return datetime.fromisoformat(note) if note else None


def note_closed(store: Store, thread: int, time: datetime | None) -> None:
    """`time` is None for a thread that is open, as a locked one may be again."""
    if bool(time) != bool(closed_since(store, thread)):
        store.set_note(f"closed {thread}", time.isoformat() if time else "")


def closed(store: Store) -> datetime | None:
    """The same of the thread in which the game now goes on."""
    return next((closed_since(store, last["number"]) for last in store.threads()[-1:]), None)


def _facts(page: Page) -> dict[str, object]:
    return {"board": page.board.name, "post_limit": page.limit, "bump_limit": page.bump_limit}
