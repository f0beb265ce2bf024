"""A page into the log. A post counts as first seen; what changes later is only recorded."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from adjudicator.core.reading.tokens import spelling
from adjudicator.intake import log
from adjudicator.intake.store import Row, Store
from parsers.board import Fragment, Options, Page
from parsers.boards import BOARDS
from parsers.post import Post
from parsers.sources import read_post


@dataclass(slots=True)
class Changes:
    thread: int
    posts: int = 0
    edits: int = 0
    deletions: int = 0


def digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=16).hexdigest()


def ingest(store: Store, page: Page, options: Options, followed_by: Sequence[int]) -> Changes:
    """Call while writing. `followed_by` are the stored threads that the config lists later."""
    changes = Changes(_thread_of(store, page, options, followed_by))
    thread = changes.thread
    copies: dict[int, list[Row]] = {}
    for row in store.rows("post", "edit", thread=thread):
        copies.setdefault(row.post, []).append(row)
    others = store.db.execute("SELECT post FROM log WHERE kind = 'post' AND thread != ?", (thread,))
    taken = {post for (post,) in others}
    for fragment in page.fragments:
        seen, stamp = copies.get(fragment.id, []), digest(fragment.raw.encode())
        if any(row.body["digest"] == stamp for row in seen):
            continue
        post = read_post(page.board, fragment, options)
        body = log.encode(post) | {"board": page.board.name, "digest": stamp}
        if not seen:
            label = f"{thread}/{post.id}" if post.id in taken else str(post.id)
            store.append("post", body | {"label": label}, thread, post.id, fragment.raw)
            changes.posts += 1
        elif all(_gist(_reread(store, row, options)) != _gist(post) for row in seen):
            store.append("edit", body, thread, post.id, fragment.raw)
            changes.edits += 1
    gone = _vanished(page, set(copies)) - {
        row.post for row in store.rows("deletion", thread=thread)
    }
    for post_id in sorted(gone):
        store.append("deletion", {}, thread, post_id)
    changes.deletions = len(gone)
    return changes


def _thread_of(store: Store, page: Page, options: Options, followed_by: Sequence[int]) -> int:
    """A thread is known by its opening post, wherever the page came from."""
    opener = read_post(page.board, page.fragments[0], options)
    facts = {"board": page.board.name, "post_limit": page.limit, "bump_limit": page.bump_limit}
    threads = store.threads()
    for thread in threads:
        if thread["opener"] == opener.id:
            rows = store.rows("post", thread=thread["number"])
            first = log.decode(next(row for row in rows if row.post == opener.id))
            if first.time == opener.time or _gist(first) == _gist(opener):
                # A transcript or an archive's copy says nothing of where the GM posts.
                if page.board.live:
                    store.db.table("threads").update(thread["number"], facts)
                return int(thread["number"])
    ranks = [0.0, *(thread["rank"] for thread in threads)]
    later = [at for at, thread in enumerate(threads) if thread["number"] in followed_by]
    rank = (ranks[later[0]] + ranks[later[0] + 1]) / 2 if later else ranks[-1] + 1
    number = len(threads) + 1
    store.db.table("threads").insert({"number": number, "rank": rank, "opener": opener.id} | facts)
    return number


def _reread(store: Store, row: Row, options: Options) -> Post:
    """A stored copy by today's parser, so that a better parser is not taken for an edit."""
    return read_post(BOARDS[row.body["board"]], Fragment(row.post, store.raw(row)), options)


def _gist(post: Post) -> object:
    """What two renderings of one post share, and an edit would change."""
    text = "".join(span.text for span in post.spans)
    return post.trip, spelling(text), "".join("".join(post.bold).split()), post.rolls, post.private


def _vanished(page: Page, stored: set[int]) -> set[int]:
    """Only a later post proves a deletion: a cut-off page or an older copy just ends early."""
    present = sorted(fragment.id for fragment in page.fragments)
    oldest = present[min(1, len(present) - 1)] if page.endless else present[0]
    return {post for post in stored - set(present) if oldest < post < present[-1]}
