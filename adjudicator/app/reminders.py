"""Warnings that are repeated for as long as their cause lasts."""

from __future__ import annotations

from collections.abc import Iterator

from adjudicator.app import learning_rolls
from adjudicator.config.config_file import Config
from adjudicator.store import threads, unread
from adjudicator.store.database import Store

# What engines print before a tripcode.
_TRIP_MARKS = ("!", "!!", "#", "##")


def standing(config: Config, store: Store) -> Iterator[str]:
    if threads.closed(store):
        yield (
            "The game's thread is closed, locked or archived, so nobody can post to it. Start the "
            "next thread and add it with `adjudicator follow URL`."
        )
    for thread in store.threads()[-1:]:
        if posts := unread.of_thread(store, thread["number"]):
            told = "; ".join(map(str, posts))
            yield (
                f"In the game's thread, {told}. Such a post does not count until it can be read: "
                "if it holds an order, ask its author to post it again."
            )
    yield from learning_rolls.reminder(config, store)
    for trip in config.settings.gm:
        if not store.has_post_by(trip):
            yield _unseen_gm(config, store, trip)


def _unseen_gm(config: Config, store: Store, trip: str) -> str:
    bare = trip.strip().lstrip("!#")
    for shown in (mark + bare for mark in ("", *_TRIP_MARKS)):
        if store.has_post_by(shown):
            return (
                f'`gm` in {config.path} has "{trip}", but the board shows "{shown}", so those '
                "posts are not taken for the GM's. If they are yours, write it as the board does "
                "and run `adjudicator sync --rejudge`."
            )
    return (
        f"No post has the GM's trip {trip} yet. If you have posted, write `gm` in {config.path} "
        "as the board shows it, with any ! before it, and run `adjudicator sync --rejudge`."
    )
