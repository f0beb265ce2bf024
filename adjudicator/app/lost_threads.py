"""What a failed fetch means for a thread that is already stored."""

from __future__ import annotations

from datetime import datetime

from adjudicator.config.config_file import Config
from adjudicator.fetch.network import FetchError, NoThreadError, ThreadGoneError
from adjudicator.store import threads
from adjudicator.store.database import Store


def superseded(config: Config, store: Store) -> set[str]:
    """The stored sources from which the game has moved on to another stored thread."""
    known = store.sources()
    listed = [(name, known[name]["thread"]) for name in config.threads if name in known]
    return {
        name
        for at, (name, thread) in enumerate(listed)
        if any(later != thread for _, later in listed[at:])
    }


def note_no_gap(store: Store, source: str) -> None:
    """It was read after the game had left it, or the GM has been told what may be missing."""
    if not store.note(key := _no_gap(store.sources()[source]["thread"])):
        store.set_note(key, "yes")


def with_gap(config: Config, store: Store, source: str, error: FetchError) -> FetchError:
    """The failure of the game's own thread, with what its death may have cost."""
    gap = isinstance(error, ThreadGoneError) and _gap(config, store, source)
    return ThreadGoneError(f"{error} {gap}") if gap else error


def let_go(config: Config, store: Store, source: str, error: FetchError) -> list[str]:
    """A superseded thread's failure stops nothing. Returns the warnings that it is worth."""
    gap = _gap(config, store, source)
    if not isinstance(error, ThreadGoneError | NoThreadError):
        # The fault may pass, so the gap is not yet for good.
        return [f"{error} The game has left that thread. {gap}"] if gap else []
    store.update("sources", {"gone": isinstance(error, ThreadGoneError)}, source=source)
    note_no_gap(store, source)
    return [f"{source}, which the game has left, can no longer be read. {gap}"] if gap else []


def _gap(config: Config, store: Store, source: str) -> str | None:
    known = store.sources()
    if source not in known:
        return None
    thread = known[source]["thread"]
    if store.note(_no_gap(thread)) or threads.closed_since(store, thread):
        return None
    read = datetime.fromisoformat(known[source]["fetched"]).astimezone(config.options.timezone)
    return (
        f"Its last posts may be missing: it was last read on {read:%Y-%m-%d at %H:%M}, and is "
        f"stored up to post {store.last_post(thread)}. If you find a later copy, saved or on an "
        "archive site, list it in `threads` in place of the address."
    )


def _no_gap(thread: int) -> str:
    return f"no gap {thread}"
