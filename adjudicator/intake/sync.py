"""Bringing the log up to date with every thread in the config."""

from __future__ import annotations

import zlib
from dataclasses import dataclass, field

from adjudicator.core.errors import CannotRunError
from adjudicator.intake import ingest, sources, terms
from adjudicator.intake.config import Config
from adjudicator.intake.ingest import Changes
from adjudicator.intake.sources import Copy
from adjudicator.intake.store import Store, now
from parsers.board import UnreadableError
from parsers.sources import split_page


@dataclass(slots=True)
class Synced:
    changes: list[Changes] = field(default_factory=list)
    failures: list[CannotRunError] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def summary(self) -> str:
        posts, edits, deletions = (
            sum(getattr(changes, what) for changes in self.changes)
            for what in ("posts", "edits", "deletions")
        )
        return f"New posts: {posts}. Edited: {edits}. Deleted: {deletions}."


def sync(config: Config, store: Store, *, offline: bool = False, rejudge: bool = False) -> Synced:
    synced = Synced()
    start = terms.proposed(config, store, rejudge=rejudge)
    for place, source in enumerate(() if offline else config.threads):
        try:
            _sync_source(config, store, place, synced)
        except UnreadableError as error:
            synced.failures.append(sources.unreadable(source, error))
        except CannotRunError as error:
            synced.failures.append(error)
    # A game that has no post yet has not begun, and its config is still free to change.
    if store.threads():
        terms.update(config, store, start, rejudge=rejudge)
    return synced


def _sync_source(config: Config, store: Store, place: int, synced: Synced) -> None:
    source, known = config.threads[place], store.sources()
    last = known.get(source)
    began = now().isoformat()
    earlier = last and Copy(b"", last["url"], last["etag"], last["modified"])
    copy = sources.obtain(source, config.folder, earlier or None)
    row: dict[str, object] = {"source": source, "fetched": began}
    if copy:
        row |= {"url": copy.url, "etag": copy.etag, "modified": copy.modified}
    if not copy or (last and last["digest"] == ingest.digest(copy.data)):
        if sources.is_url(source):
            store.db.table("sources").update(source, row)
        return
    page = split_page(copy.data)
    later = [known[other]["thread"] for other in config.threads[place + 1 :] if other in known]
    with store.writing():
        changes = ingest.ingest(store, page, config.options, later)
        row |= {"thread": changes.thread, "digest": ingest.digest(copy.data)}
        store.db.table("sources").insert(
            row | {"snapshot": zlib.compress(copy.data, 1)}, replace=True
        )
    synced.changes.append(changes)
    if not last:
        synced.warnings += [f"{source}: {warning}." for warning in page.warnings]
