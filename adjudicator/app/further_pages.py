"""Which pages of a forum thread a poll reads, besides the one that the config names."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from msgspec import Struct

from adjudicator.engine import stored
from adjudicator.fetch import threads
from adjudicator.fetch.network import FetchError
from adjudicator.fetch.sources import Source
from adjudicator.store.database import Store
from parsers.board import Options, Page

# A poll reads this many of the latest pages again, and as many older ones in their turn.
_PAGES = 3


class _Known(Struct):
    urls: list[str] = []
    # Where among them the next poll's older pages begin.
    turn: int = 0


def stretches(store: Store, source: Source, first: Page, options: Options) -> Iterator[Page]:
    """Runs of pages, each joined as one. A page that fails raises once the rest are given."""
    key = f"pages {source.name}"
    note = store.note(key)
    known = stored.decode(note, _Known, "the list of a thread's pages") if note else _Known()

    def run_from(at: int, most: int | None = None) -> threads.Run:
        if not at:
            return threads.read_on(source, first, options, most)
        page = threads.further_page(source, known.urls[at], first, options)
        return threads.read_on(replace(source, name=known.urls[at]), page, options, most)

    start = max(0, len(known.urls) - _PAGES)
    try:
        latest = run_from(start)
    except FetchError:
        # Deletions may have left the thread shorter, so the next poll counts its pages anew.
        store.set_note(key, "")
        raise
    yield latest.joined()
    turn = known.turn if known.turn < start else 0
    failure = latest.failure
    if start and not failure:
        older = run_from(turn, _PAGES)
        yield older.joined()
        # Runs overlap by a page, so that a post deleted from a page's edge is missed by none.
        failure, turn = older.failure, turn + _PAGES - 1
    store.set_note(key, stored.encode(_Known([*known.urls[:start], *latest.pages], turn)).decode())
    if failure:
        raise failure
