"""Pages that the GM has saved in a browser and handed over, kept beside the config."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from adjudicator.app import following
from adjudicator.app.session import Session
from adjudicator.config import editing
from adjudicator.disk import files
from adjudicator.fetch.sources import is_url
from adjudicator.fetch.threads import read_thread
from adjudicator.store import threads
from parsers.sources import split_page

_FOLDER = "saved"


@contextmanager
def kept(folder: Path, data: bytes) -> Iterator[Path]:
    """A new file under a name of ours, which is removed if the block raises."""
    names = (folder / _FOLDER / f"thread-{number}.html" for number in count(1))
    path = next(one for one in names if not one.exists())
    # A forum's page may hold the players' private messages.
    files.write_bytes(path, data, private=True)
    try:
        yield path
    except BaseException:
        files.remove(path)
        raise


def take(session: Session, data: bytes, agree: Callable[[str], bool]) -> None:
    """A newer copy of one of the game's threads, or its next thread.

    `agree` is given any warning, and either agrees or raises to leave all as it was.
    """
    config, store = session.config, session.store
    with kept(config.folder, data) as path:
        page = read_thread(str(path), config.options).page
        thread, known = threads.find(store, page, config.options), store.sources()
        same = [one for one in config.threads if one in known and known[one]["thread"] == thread]
        name = path.relative_to(config.folder).as_posix()
        if not same and store.threads():
            following.follow(config, store, str(path), agree)
            same = [str(path.resolve())]
        elif same and page.board.paged and _opener(session, same[-1]) != page.fragments[0].id:
            with editing.edited(config.path) as document:
                document["game"]["threads"].append(name)
            return
        old = (same or config.threads)[-1]
        if is_url(old):
            agree(f"{old} will no longer be polled: the saved page takes its place.")
        with editing.edited(config.path) as document:
            listed = document["game"]["threads"]
            if Path(old).parent == Path(_FOLDER) and Path(old).name.startswith("thread-"):
                files.write_bytes(config.folder / old, data, private=True)
                files.remove(path)
            else:
                listed[list(listed).index(old)] = name


def _opener(session: Session, source: str) -> int:
    """The first post of that source's page: a forum's thread has several pages."""
    return split_page(session.store.snapshot(source), session.config.options).fragments[0].id
