"""`sync --rejudge`: the whole game judged again by today's config and release, and its undoing."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from adjudicator.app import sync, terms
from adjudicator.app.session import Session
from adjudicator.disk import secret_files
from adjudicator.engine.stored import DamagedError
from adjudicator.errors import CannotRunError
from adjudicator.outputs import changes
from adjudicator.store import ingest, log, roll_markup
from adjudicator.text.phrases import say
from parsers.board import UnreadableError

# Is shown what would change, and says whether to go ahead.
Agree = Callable[[list[str]], bool]


class _Declined(Exception):
    """Takes back what was logged to see its effect."""


def rejudge(session: Session, agree: Agree) -> bool:
    """Whether it was done. New posts are fetched and stored in any case."""
    config, store = session.config, session.store
    if not log.terms(store):
        if failures := session.sync().failures:
            raise CannotRunError(" ".join(map(str, failures)))
        return agree([])
    start = terms.proposed(config, store, rejudge=True)
    assert start
    session.synced = sync.fetch(config, store)
    # A thread that could not be fetched might be taken for one that is no longer listed.
    known = store.sources()
    if any(name not in known for name in config.threads):
        raise CannotRunError(" ".join(map(str, session.synced.failures)))
    listed = {known[name]["thread"] for name in config.threads}
    numbers = [thread["number"] for thread in store.threads(dropped_too=True)]
    return _change(session, partial(_begin_anew, session, start, set(numbers) - listed), agree)


def with_start(session: Session, text: str, agree: Agree) -> bool:
    """Judge the stored posts again from that text, which then replaces the start position's."""
    config, store = session.config, session.store
    assert config.start
    position = terms.from_toml(text, config.start.name)
    terms.try_out(session.rulebook, position, config.settings.rules)
    start = (terms.proposed(config, store, rejudge=True) or {}) | {"position": position}
    dropped = set(store.dropped_threads())
    if agreed := _change(session, partial(_begin_anew, session, start, dropped), agree):
        secret_files.write(config.start, text)
    return agreed


def undo(session: Session, agree: Agree) -> bool:
    """Go back to the game as it was before the last rejudging."""
    starts = session.store.rows("start")
    if len(starts) < 2:
        raise CannotRunError("This game has not been rejudged, so there is nothing to undo.")
    entries = {end: starts[-1].body.get(end, starts[-1].seq) for end in ("first", "last")}
    return _change(session, partial(_take_back, session, entries), agree)


def with_roll_markup(session: Session, markup: Sequence[str], agree: Agree) -> bool:
    """Read the stored posts again with that for the board's rolls. The game's terms stay."""

    def log_it() -> None:
        store = session.store
        first, (start, *later) = store.last_entry + 1, log.terms(store)
        store.append("roll_markup", {"markup": list(markup)})
        _read_again(session)
        last = store.last_entry + 1 + len(later)
        store.append("start", start.body | {"first": first, "last": last})
        for change in later:
            store.append("settings", change.body)

    return _change(session, log_it, agree)


def _take_back(session: Session, entries: dict[str, int]) -> None:
    markup = roll_markup.in_force(session.store)
    session.store.append("undo", entries)
    # The posts that came since were read with the markup that is now taken back.
    if markup != roll_markup.in_force(session.store):
        _read_again(session)


def _begin_anew(session: Session, start: dict[str, Any], dropped: set[int]) -> None:
    store = session.store
    first = store.last_entry + 1
    if dropped != set(store.dropped_threads()):
        store.append("dropped", {"threads": sorted(dropped)})
    _read_again(session)
    store.append("start", start | {"first": first})


def _read_again(session: Session) -> None:
    try:
        ingest.read_again(session.store, session.config.options)
    except UnreadableError as error:
        raise CannotRunError(f"A stored post no longer reads: {error}. Restore [forum].") from error


def _change(session: Session, log_it: Callable[[], None], agree: Agree) -> bool:
    """It is tried and taken back first, so that the database is not held while the GM thinks."""
    store, before = session.store, None
    threads = {one["number"]: store.count_posts(one["number"]) for one in store.threads()}
    # Rejudging is also the way out for a game that can no longer be judged as it was logged.
    with suppress(CannotRunError, DamagedError):
        before = session.replay()
    with suppress(_Declined), store.writing():
        log_it()
        after = session.replay(save=False)
        kept = {thread["number"] for thread in store.threads()}
        lines = [say("history.thread", number=n, n=threads[n]) for n in threads.keys() - kept]
        lines += changes.in_whole_game(before, after) if before else []
        listed = list(map(after.catalogue.text, lines))
        raise _Declined
    if not agree(listed):
        return False
    with store.writing():
        log_it()
        session.replay()
    return True
