"""What the GM logs apart from the thread: rulings, their withdrawal, and the inbox."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from datetime import datetime

from adjudicator.engine.record import Entry, LoggedPost, Route
from adjudicator.store.database import Row, Store, now
from adjudicator.store.log_entries import time_in
from parsers.post import BOLD, Post, Span


def add_ruling(store: Store, text: str, why: str, time: datetime, after: LoggedPost) -> str:
    label = f"r{len(store.rows('ruling')) + 1}"
    body = {"label": label, "text": text, "why": why, "time": time.isoformat()}
    store.append("ruling", body | {"after": after.label, "made": now().isoformat()}, after.thread)
    return label


def add_withdrawal(store: Store, label: str, words: str, why: str) -> None:
    store.append("withdrawal", {"label": label, "words": words, "why": why})


def add_message(store: Store, player: str, text: str, time: datetime) -> str:
    label = f"m{len(store.rows('inbox')) + 1}"
    body = {"label": label, "player": player, "text": text, "time": time.isoformat()}
    store.append("inbox", body)
    return label


def rulings(store: Store) -> list[tuple[Row, LoggedPost]]:
    found = []
    for row in store.rows("ruling"):
        body = row.body
        post = Post(0, _time(row), "", None, (Span(body["text"], BOLD),))
        entry = LoggedPost(body["label"], row.thread, post, route=Route.RULING, why=body["why"])
        entry.logged = row.seq
        entry.made = time_in({"time": body["made"]}, row.seq) if "made" in body else None
        found.append((row, entry))
    return found


def withdrawn(store: Store) -> frozenset[tuple[str, str]]:
    return frozenset((row.body["label"], row.body["words"]) for row in store.rows("withdrawal"))


def with_inbox(store: Store, entries: Sequence[Entry]) -> list[Entry]:
    """Each inbox item at the time it was received, after any post of the same moment."""
    inbox = deque(sorted(store.rows("inbox"), key=_time))
    if not inbox:
        return list(entries)
    merged: list[Entry] = []
    for entry in entries:
        while inbox and isinstance(entry, LoggedPost):
            logged = entry.logged if entry.route is Route.RULING else 0
            if (_time(inbox[0]), inbox[0].seq) > (entry.post.time, logged):
                break
            merged.append(_message(inbox.popleft()))
        merged.append(entry)
    return [*merged, *map(_message, inbox)]


def _message(row: Row) -> LoggedPost:
    post = Post(0, _time(row), row.body["player"], None, (), row.body["text"])
    return LoggedPost(row.body["label"], 0, post, route=Route.INBOX, logged=row.seq)


def _time(row: Row) -> datetime:
    return time_in(row.body, row.seq)
