"""A page into the log. A post counts as first seen; what changes later is only recorded."""

from __future__ import annotations

from bisect import bisect
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from adjudicator.engine.stored import digest
from adjudicator.store import log, roll_markup, unread
from adjudicator.store.database import Entry, Row, Store
from adjudicator.store.progress import counted
from adjudicator.store.threads import gist
from parsers.board import Fragment, Options, Page, UnreadPost
from parsers.boards import BOARDS
from parsers.post import Post
from parsers.sources import read_post, try_post

# A page that lacks its oldest replies is trimmed, if it lacks this many or is this long.
_TRIMMED_POSTS, _TRIMMED_PAGE = 3, 250
# More posts than this, and over half of all, do not vanish by deletion.
_MOST_DELETED = 10


@dataclass(slots=True)
class Changes:
    thread: int
    posts: list[Post] = field(default_factory=list)
    edits: int = 0
    deletions: int = 0
    # Posts that were taken for deleted and are back.
    restored: list[int] = field(default_factory=list)
    # Posts that the page lacks and that are not taken for deleted.
    lacking: int = 0
    unread: list[UnreadPost] = field(default_factory=list)


def ingest(store: Store, thread: int, page: Page, options: Options) -> Changes:
    """Call while writing."""
    options = roll_markup.applied(store, options)
    changes, copies = Changes(thread, unread=list(page.unread)), _copies(store, thread)
    others = ", ".join(str(one["number"]) for one in store.threads() if one["number"] != thread)
    taken = f"SELECT 1 FROM log WHERE kind = 'post' AND thread IN ({others}) AND post = ?"
    fragments = _numbered(page.fragments, copies)
    deleted = _deleted(store, thread)
    alive = set(copies) - deleted
    # An older copy of the page shows earlier texts, and nobody has edited them back.
    ends_early = max(fragment.id for fragment in fragments) < max(alive, default=0)
    is_older = ends_early and not page.next_page
    entries: list[Entry] = []
    for fragment in counted(fragments, "Reading posts"):
        seen, stamp = copies.get(fragment.id, []), digest(fragment.raw.encode())
        seen = seen if is_older else seen[-1:]
        if any(row.body["digest"] == stamp for row in seen):
            continue
        post = try_post(page.board, fragment, options)
        if isinstance(post, UnreadPost):
            changes.unread.append(post)
            continue
        body = log.encode(post) | {"board": page.board.name, "digest": stamp}
        if not seen:
            is_taken = others and store.db.execute(taken, (post.id,)).fetchone()
            label = f"{thread}/{post.id}" if is_taken else str(post.id)
            body |= {"label": label, "key": fragment.key}
            body |= {"edited": True} if fragment.edited else {}
            entries.append(("post", body, thread, post.id, fragment.raw))
            changes.posts.append(post)
        elif all(gist(_reread(store, row, options)) != gist(post) for row in seen):
            entries.append(("edit", body, thread, post.id, fragment.raw))
            changes.edits += 1
    store.append_all(entries)
    present = sorted(fragment.id for fragment in fragments)
    unread.note(store, thread, present, changes.unread)
    gone = _vanished(page, present, alive)
    if len(gone) > max(_MOST_DELETED, len(alive) // 2):
        changes.lacking, gone = len(gone), set()
    marked = {fragment.id for fragment in fragments if fragment.deleted} - deleted
    gone |= {post for post in marked if store.has_post(thread, post)}
    for post_id in sorted(gone):
        store.append("deletion", {}, thread, post_id)
    changes.deletions = len(gone)
    shown = () if is_older else (one.id for one in fragments if not one.deleted)
    for post_id in sorted(deleted.intersection(shown)):
        # Another site's copy of the thread keeps what the board has deleted.
        if page.board.live or copies[post_id][0].body["board"] == page.board.name:
            store.append("restoration", {}, thread, post_id)
            changes.restored.append(post_id)
    return changes


def read_again(store: Store, options: Options) -> None:
    """Log anew, with what befell it, each post that today's parser and settings read otherwise."""
    options = roll_markup.applied(store, options)
    for thread in store.threads():
        fates = _fates(store, thread["number"])
        for post, rows in _copies(store, thread["number"]).items():
            first = [row for row in rows if row.kind == "post"][-1]
            story = [row for row in rows if row.seq >= first.seq]
            reread = [_reread(store, row, options) for row in story]
            if reread == [log.decode(row) for row in story]:
                continue
            for row, copy in zip(story, reread, strict=True):
                body: dict[str, Any] = {"logged": row.seq} | row.body | log.encode(copy)
                store.append(row.kind, body, row.thread, post, store.raw(row))
            if post in fates:
                store.append(fates[post], {}, first.thread, post)


def _fates(store: Store, thread: int) -> dict[int, str]:
    """For each post that has ever gone missing, the kind of the latest entry on that."""
    return {row.post: row.kind for row in store.rows("deletion", "restoration", thread=thread)}


def _deleted(store: Store, thread: int) -> set[int]:
    return {post for post, kind in _fates(store, thread).items() if kind == "deletion"}


def _copies(store: Store, thread: int) -> dict[int, list[Row]]:
    copies: dict[int, list[Row]] = {}
    for row in store.rows("post", "edit", thread=thread):
        copies.setdefault(row.post, []).append(row)
    return copies


def _numbered(fragments: list[Fragment], copies: dict[int, list[Row]]) -> list[Fragment]:
    """A post known by its key keeps its number, and a new one gets a free number."""
    numbers = {rows[0].body["key"]: post for post, rows in copies.items()}
    used, numbered = set(copies), []
    for fragment in fragments:
        if fragment.key:
            free = (number for number in count(fragment.id) if number not in used)
            fragment = fragment._replace(id=numbers.get(fragment.key) or next(free))
            used.add(fragment.id)
        numbered.append(fragment)
    return numbered


def _reread(store: Store, row: Row, options: Options) -> Post:
    """A stored copy by today's parser, so that a better parser is not taken for an edit."""
    return read_post(BOARDS[row.body["board"]], Fragment(row.post, store.raw(row)), options)


def _vanished(page: Page, present: list[int], alive: set[int]) -> set[int]:
    """Only a later post proves a deletion: a cut-off page or an older copy just ends early."""
    missing = {post for post in alive - set(present) if present[0] < post < present[-1]}
    # It may be the post that stands in its place with no number.
    unnumbered = {post.after for post in page.unread}
    missing = {post for post in missing if present[bisect(present, post) - 1] not in unnumbered}
    # A forum may pin the opening post above each later page.
    if not missing or (page.board.paged and not page.is_later_page):
        return missing
    oldest = {post for post in missing if post < present[1]}
    is_long = len(present) >= _TRIMMED_PAGE and not page.board.paged
    trimmed = page.endless or len(oldest) >= _TRIMMED_POSTS or is_long
    return missing - oldest if trimmed else missing
