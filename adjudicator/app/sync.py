"""Bringing the log up to date with every thread in the config."""

from __future__ import annotations

import zlib
from dataclasses import dataclass, field, replace
from datetime import datetime
from threading import Thread

from adjudicator.app import (
    earlier_game,
    following,
    further_pages,
    learning_rolls,
    lost_threads,
    reminders,
    terms,
)
from adjudicator.config.config_file import Config
from adjudicator.engine import stored
from adjudicator.errors import CannotRunError
from adjudicator.fetch import sources
from adjudicator.fetch.network import Copy, FetchError
from adjudicator.fetch.sources import Source
from adjudicator.store import ingest, log, threads
from adjudicator.store.database import Store, now
from adjudicator.store.ingest import Changes
from parsers.board import Page, UnreadableError
from parsers.boards import BOARDS
from parsers.sources import split_page
from parsers.unknown_rolls import has_roll_like_text


@dataclass(slots=True)
class Synced:
    changes: list[Changes] = field(default_factory=list)
    failures: list[CannotRunError] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # Warnings that every sync gives while their cause lasts.
    reminders: list[str] = field(default_factory=list)

    @property
    def counts(self) -> tuple[int, int, int]:
        return (
            sum(len(changes.posts) for changes in self.changes),
            sum(changes.edits for changes in self.changes),
            sum(changes.deletions for changes in self.changes),
        )

    def summary(self) -> str:
        return "New posts: {}. Edited: {}. Deleted: {}.".format(*self.counts)


def sync(config: Config, store: Store, *, offline: bool = False) -> Synced:
    start = terms.proposed(config, store, rejudge=False)
    logged = log.terms(store)
    synced = Synced() if offline else fetch(config, store)
    # A game that has no post yet has not begun, and its config is still free to change.
    if store.threads():
        # While a slow board was awaited, another run may have logged a newer config.
        if not logged or logged == log.terms(store):
            terms.update(config, store, start)
        synced.reminders += reminders.standing(config, store)
    return synced


def fetch(config: Config, store: Store) -> Synced:
    """Store what is new in the threads, and leave the game's terms as they are logged."""
    synced, is_new = Synced(), not store.threads()
    known, superseded = store.sources(), lost_threads.superseded(config, store)
    errors: dict[str, CannotRunError] = {}
    for place, name in enumerate(config.threads):
        if name in superseded and known[name]["gone"]:
            continue
        try:
            _ThreadSync(config, store, place, synced, in_play=not is_new).sync()
        except CannotRunError as error:
            errors[name] = error
    # The thread that supersedes another may have been stored only just now.
    superseded = lost_threads.superseded(config, store)
    for name in superseded - errors.keys():
        lost_threads.note_no_gap(store, name)
    for name, failure in errors.items():
        if not isinstance(failure, FetchError):
            synced.failures.append(failure)
        elif name in superseded:
            synced.warnings += lost_threads.let_go(config, store, name, failure)
        else:
            synced.failures.append(lost_threads.with_gap(config, store, name, failure))
    if is_new and store.threads():
        posts = [post for changes in synced.changes for post in changes.posts]
        synced.warnings += earlier_game.warnings(config, store, posts)
    known, dropped = store.sources(), store.dropped_threads()
    synced.warnings += [
        f"{name} was dropped from the game. To bring it back, run `adjudicator sync --rejudge`."
        for name in config.threads
        if name in known and known[name]["thread"] in dropped
    ]
    return synced


class _ThreadSync:
    def __init__(
        self, config: Config, store: Store, place: int, synced: Synced, *, in_play: bool
    ) -> None:
        self.config, self.store, self.synced = config, store, synced
        self.name, known = config.threads[place], store.sources()
        self.last = known.get(self.name)
        self.later = [known[one]["thread"] for one in config.threads[place + 1 :] if one in known]
        self.current = not any(map(sources.is_url, config.threads[place + 1 :]))
        self.began, self.in_play = now(), in_play

    def sync(self) -> None:
        last, store = self.last, self.store
        if (until := store.note(f"wait {self.name}")) and self.began < datetime.fromisoformat(
            until
        ):
            raise FetchError(
                f"Did not fetch {self.name}: the board asked us to wait until {until}."
            )
        known = Copy(b"", last["url"], last["etag"], last["modified"]) if last else None
        source = Source(self.name, self.config.network, self.config.folder, known, self.current)
        try:
            self._read_named_page(source)
            self._read_further_pages(source)
        except FetchError as error:
            if error.not_before:
                store.set_note(f"wait {self.name}", error.not_before.isoformat())
            raise

    def _read_named_page(self, source: Source) -> None:
        while copy := source.copy():
            try:
                self._store(copy, source.saved())
                return
            except UnreadableError as fault:
                source.reject(copy, fault)
        if sources.is_url(self.name):
            self.store.update("sources", {"fetched": self.began.isoformat()}, source=self.name)

    def _read_further_pages(self, source: Source) -> None:
        store, options = self.store, self.config.options
        row = store.sources().get(self.name) if sources.is_url(self.name) else None
        boards = {one["number"]: BOARDS[one["board"]] for one in store.threads(dropped_too=True)}
        if not row or not boards[row["thread"]].paged:
            return
        try:
            first = split_page(store.snapshot(self.name), options)
            pages = further_pages.stretches(store, source, first, options)
            for page in pages if first.next_page else ():
                with store.writing():
                    changes = ingest.ingest(store, row["thread"], page, options)
                self._tell(page, changes)
        except UnreadableError as fault:
            raise FetchError(f"Cannot read {self.name} as a thread: {fault}.") from fault
        except FetchError:
            # Timers must not run on while the players' latest posts are unread.
            until = (
                self.last["fetched"] if self.last else log.posts(store)[-1].post.time.isoformat()
            )
            store.update("sources", {"fetched": until}, source=self.name)
            raise

    def _store(self, copy: Copy, saved: datetime | None) -> None:
        store, stamp = self.store, stored.digest(copy.data)
        row = {"url": copy.url, "etag": copy.etag, "modified": copy.modified, "digest": stamp}
        row["fetched"] = self.began.isoformat()
        if self.last and self.last["digest"] == stamp:
            if copy.url:
                store.update("sources", row, source=self.name)
                # The archive may serve the very bytes that the board did.
                if _is_archived(copy):
                    threads.note_closed(store, self.last["thread"], self.began)
            elif copy.etag:
                store.update("sources", {"etag": copy.etag}, source=self.name)
            return
        # zlib lets other threads run, so a long page is packed while it is being read.
        packed: list[bytes] = []
        packer = Thread(target=lambda: packed.append(zlib.compress(copy.data, 1)), daemon=True)
        packer.start()
        page = split_page(copy.data, replace(self.config.options, served=saved))
        if self._holds_back(page, live=bool(copy.url)):
            return
        with store.writing():
            thread = self._thread(page, live=bool(copy.url))
            changes = ingest.ingest(store, thread, page, self.config.options)
            if (closed := page.closed or _is_archived(copy)) or page.board.live:
                threads.note_closed(store, thread, self.began if closed else None)
            if changes.deletions:
                # A faulty reply may bear the whole thread's tags, and then no 304 would mend it.
                row |= {"etag": None, "modified": None}
            if changes.unread:
                # Mended settings or a later release may read them, so the page is tried again.
                row |= {"etag": None, "modified": None, "digest": ""}
            packer.join()
            kept = {"source": self.name, "thread": thread, "snapshot": packed[0]}
            store.put("sources", row | kept)
        self._tell(page, changes)

    def _tell(self, page: Page, changes: Changes) -> None:
        self.synced.changes.append(changes)
        self.synced.warnings += [f"{self.name}: {one}." for one in self._warnings(page, changes)]

    def _holds_back(self, page: Page, *, live: bool) -> bool:
        """Warn of a thread that is new to a game in play, and may not be this game's."""
        config, store = self.config, self.store
        if (live and self.last) or not self.in_play:
            return False
        if threads.find(store, page, config.options) is not None:
            return False
        if self.later or following.is_vouched_for(store, page, config.options):
            return False
        doubt = following.doubt(config, store, page)
        if self.last and doubt:
            self.synced.warnings.append(
                f"{self.name} now holds another thread, which was not read: {doubt}. Put the "
                f"game's thread back or, if the game does go on there, run `adjudicator follow "
                f"{self.name}`."
            )
        elif self.last:
            self.synced.warnings.append(
                f"{self.name} now holds another thread, which was added as the game's next. If "
                "that is a mistake, put the game's thread back and run "
                "`adjudicator sync --rejudge`."
            )
        elif doubt:
            self.synced.warnings.append(following.warning(self.name, doubt))
        return bool(self.last and doubt)

    def _thread(self, page: Page, *, live: bool) -> int:
        thread = threads.find(self.store, page, self.config.options)
        if live and self.last and not page.board.paged:
            if thread != self.last["thread"]:
                raise UnreadableError("it now shows another opening post")
            if len(page.fragments) == 1 and self.store.count_posts(self.last["thread"]) > 2:
                raise UnreadableError("it now shows the opening post alone")
        if thread is None:
            return threads.add(self.store, page, self.later)
        threads.describe(self.store, thread, page)
        return thread

    def _warnings(self, page: Page, changes: Changes) -> list[str]:
        warnings = [] if self.last else list(page.warnings)
        if changes.lacking:
            warnings.append(
                f"the page lacks {changes.lacking} stored posts; none is taken for deleted"
            )
        if changes.restored:
            back = ", ".join(map(str, changes.restored))
            warnings.append(f"post {back} is on the page again, and is no longer taken for deleted")
        return warnings if page.board.rolls_seen else warnings + self._of_rolls(page, changes)

    def _of_rolls(self, page: Page, changes: Changes) -> list[str]:
        own = learning_rolls.look_at(self.config, self.store, changes.thread, changes.posts)
        warnings = list(filter(None, own.values()))[-1:]
        odd = [
            str(one.id) for one in changes.posts if one.id not in own and has_roll_like_text(one)
        ]
        if odd:
            advice = (
                "roll once under your own trip and run `adjudicator learn-roll`"
                if page.board.learns_rolls
                else "set roll_selector (or trust_rolls, if the board marks nothing) under [board] "
                "and run `adjudicator sync --rejudge`"
            )
            warnings.append(
                f"roll-like text that is in no known wrapper stands in post {', '.join(odd[:8])}. "
                f"If the board rolled it, {advice}"
            )
        return warnings


def _is_archived(copy: Copy) -> bool:
    return any(board.is_in_archive(copy.url or "") for board in BOARDS.values())
