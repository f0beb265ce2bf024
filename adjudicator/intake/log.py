"""Posts and settings as the log holds them, and the record that they add up to."""

from __future__ import annotations

import heapq
from collections import defaultdict
from dataclasses import replace
from datetime import datetime
from typing import Any

from adjudicator.core.errors import CannotRunError
from adjudicator.core.record import Entry, LoggedPost, Record, Settings
from adjudicator.intake import offthread
from adjudicator.intake.store import Row, Store
from parsers.post import Post, Roll, Span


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
    spans = tuple(
        [Span(one[0], one[1], _roll(one[2])) if one[2:] else Span(*one) for one in body["spans"]]
    )
    time = datetime.fromisoformat(body["time"])
    return Post(row.post, time, body["name"], body["trip"], spans, body["private"], body["files"])


def _roll(values: list[Any]) -> Roll:
    number, sides, modifier, faces, total = values
    return Roll(number, sides, modifier, None if faces is None else tuple(faces), total)


def settings(row: Row) -> Settings:
    return Settings(tuple(row.body["gm"]), row.body["rules"])


def terms(store: Store) -> list[Row]:
    """The `start` entry in force, then each change of settings since."""
    rows = store.rows("start", "settings")
    starts = [at for at, row in enumerate(rows) if row.kind == "start"]
    return rows[starts[-1] :] if starts else []


def posts(store: Store) -> list[LoggedPost]:
    threads: dict[int, dict[int, LoggedPost]] = {row["number"]: {} for row in store.threads()}
    for row in store.rows("post", "edit", "deletion"):
        thread = threads.setdefault(row.thread, {})
        if row.kind == "post":
            thread[row.post] = LoggedPost(row.body["label"], row.thread, decode(row))
        elif row.kind == "edit":
            thread[row.post] = replace(thread[row.post], edited=decode(row))
        else:
            thread[row.post] = replace(thread[row.post], deleted=True)
    merged: list[LoggedPost] = []
    for thread in filter(None, threads.values()):
        ordered = [thread[id] for id in sorted(thread)]
        # A straggler in the old thread keeps its place in time. Threads whose clocks
        # do not follow on are simply put one after the other.
        if merged and ordered[0].post.time > merged[0].post.time:
            merged = list(heapq.merge(merged, ordered, key=lambda entry: entry.post.time))
        else:
            merged += ordered
    return merged


def record(store: Store) -> Record:
    logged, (start, *changes) = posts(store), terms(store)
    after: dict[str | None, list[Entry]] = defaultdict(list)
    rulings = offthread.rulings(store)
    placed: list[tuple[Row, Entry]] = [*((row, settings(row)) for row in changes), *rulings]
    for row, change in sorted(placed, key=lambda pair: pair[0].seq):
        after[row.body["after"]].append(change)
    entries = after[None] + [
        one for entry in logged for one in (entry, *after.get(entry.label, ()))
    ]
    start_after = start.body["start_after"]
    if start_after and all(entry.label != start_after for entry in logged):
        raise CannotRunError(
            f"start_after names post {start_after}, which is in none of the threads. "
            "Correct it and run `adjudicator sync --rejudge`."
        )
    return Record(
        start.body["position"],
        settings(start),
        offthread.with_inbox(store, entries),
        store.seed,
        start_after=start_after,
        withdrawn=offthread.withdrawn(store),
    )
