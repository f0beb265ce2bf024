"""Posts and settings as the log holds them, and the record that they add up to."""

from __future__ import annotations

import heapq
from dataclasses import replace
from typing import Any

from adjudicator.engine.record import Entry, LoggedPost, Record, Settings
from adjudicator.engine.stored import DamagedError
from adjudicator.errors import CannotRunError
from adjudicator.store import off_thread
from adjudicator.store.database import Row, Store
from adjudicator.store.log_entries import time_in
from parsers.post import Post


def encode(post: Post) -> dict[str, Any]:
    return {
        "time": post.time.isoformat(),
        "name": post.name,
        "trip": post.trip,
        "spans": [span if span.roll else span[:2] for span in post.spans],
        "private": post.private,
        "files": post.files,
    }


def decode(row: Row) -> Post:
    body = row.body
    time = time_in(body, row.seq)
    return Post.with_late_spans(
        row.post, time, body["name"], body["trip"], row.spans, body["private"], body["files"]
    )


def settings(row: Row) -> Settings:
    return Settings(tuple(row.body["gm"]), row.body["rules"])


def terms(store: Store) -> list[Row]:
    """The `start` entry in force, then each change of settings since."""
    rows = store.rows("start", "settings")
    starts = [at for at, row in enumerate(rows) if row.kind == "start"]
    if not starts and (rows or store.db.execute("SELECT 1 FROM readings LIMIT 1").fetchone()):
        raise DamagedError("the start of the game is missing from its log")
    return rows[starts[-1] :] if starts else []


def posts(store: Store) -> list[LoggedPost]:
    """The entries are shared between callers, and not to be changed."""
    rows = store.rows("post", "edit", "deletion", "restoration")
    last = rows[-1].seq if rows else 0
    made_from = len(rows), last, store.threads(), store.rows("undo"), store.rows("dropped")
    if store.decoded.posts[0] != made_from:
        store.decoded.posts = made_from, _posts(store, rows)
    return list(store.decoded.posts[1])


def _posts(store: Store, rows: list[Row]) -> list[LoggedPost]:
    threads: dict[int, dict[int, LoggedPost]] = {row["number"]: {} for row in store.threads()}
    for row in rows:
        if (thread := threads.get(row.thread)) is None:
            continue
        logged = row.body.get("logged", row.seq)
        if row.kind == "post":
            thread[row.post] = LoggedPost(row.body["label"], row.thread, decode(row), logged=logged)
        elif not (entry := thread.get(row.post)):
            raise DamagedError(f"post {row.post} is missing from its log")
        elif row.kind == "edit":
            entry.edited = decode(row)
            entry.edits += ((logged, entry.edited),)
        else:
            entry.deleted, entry.restored = row.kind == "deletion", row.kind == "restoration"
    merged: list[LoggedPost] = []
    for thread in filter(None, threads.values()):
        ordered = [thread[id] for id in sorted(thread)]
        # A straggler in the old thread keeps its place in time. Threads whose clocks
        # do not follow on are simply put one after the other.
        if merged and merged[0].post.time < ordered[0].post.time < merged[-1].post.time:
            merged = list(heapq.merge(merged, ordered, key=lambda entry: entry.post.time))
        else:
            merged += ordered
    if store.rows("dropped"):
        _make_labels_distinct(merged)
    return merged


def _make_labels_distinct(entries: list[LoggedPost]) -> None:
    """A thread that has come back into the game finds its numbers taken."""
    taken = set()
    for entry in sorted(entries, key=lambda one: -one.logged):
        if entry.label in taken:
            entry.label = f"{entry.thread}/{entry.post.id}"
        taken.add(entry.label)


def record(store: Store) -> Record:
    logged, (start, *changes) = posts(store), terms(store)
    placed: list[tuple[Row, Entry]] = [(row, settings(row)) for row in changes]
    entries = _with_placed(logged, [*placed, *off_thread.rulings(store)])
    start_after = start.body["start_after"]
    if start_after and all(entry.label != start_after for entry in logged):
        raise CannotRunError(
            f"start_after names post {start_after}, which is in none of the threads. "
            "Correct it and run `adjudicator sync --rejudge`."
        )
    return Record(
        start.body["position"],
        settings(start),
        off_thread.with_inbox(store, entries),
        store.seed,
        start_after=start_after,
        withdrawn=off_thread.withdrawn(store),
        seen=store.last_entry,
        format_1_until=next((row.seq for row in store.rows("migration")), 0),
    )


def _with_placed(logged: list[LoggedPost], placed: list[tuple[Row, Entry]]) -> list[Entry]:
    """Each ruling and change of settings after the post that was the last at the time."""
    named, places = {row.body["after"] for row, _ in placed}, dict[str, int]()
    for at in range(len(logged), 0, -1):
        if len(places) == len(named):
            break
        if (label := logged[at - 1].label) in named:
            places[label] = at

    def place(row: Row) -> int:
        # That post's thread may since have been dropped.
        earlier = (at for at in range(len(logged), 0, -1) if logged[at - 1].logged < row.seq)
        return places.get(row.body["after"]) or next(earlier, 0)

    entries: list[Entry] = list(logged)
    for at, _, entry in sorted(((place(row), row.seq, one) for row, one in placed), reverse=True):
        later = (entries[place] for place in range(at, len(entries)))
        following = next((one for one in later if isinstance(one, LoggedPost)), None)
        # A ruling made over a stale copy of the thread must not run the timers past later posts.
        if isinstance(entry, LoggedPost) and following and entry.post.time > following.post.time:
            entry.post = replace(entry.post, time=following.post.time)
        entries.insert(at, entry)
    return entries
