"""The posts of each thread that could not be read when they were last seen."""

from __future__ import annotations

from collections.abc import Sequence

from adjudicator.engine import stored
from adjudicator.store.database import Store
from parsers.board import UnreadPost


def of_thread(store: Store, thread: int) -> list[UnreadPost]:
    return [post for _, post in _placed(store, thread)]


def note(store: Store, thread: int, present: Sequence[int], found: Sequence[UnreadPost]) -> None:
    """`found` take the place of all that was noted among the posts `present`, which are sorted."""
    before = _placed(store, thread)
    after = [(at, post) for at, post in before if not present[0] <= at <= present[-1]]
    after += [(post.id or post.after or present[0], post) for post in found]
    if after != before:
        store.set_note(f"unread {thread}", stored.encode(after).decode())


def _placed(store: Store, thread: int) -> list[tuple[int, UnreadPost]]:
    text = store.note(f"unread {thread}") or "[]"
    return stored.decode(text, list[tuple[int, UnreadPost]], "the list of unreadable posts")
