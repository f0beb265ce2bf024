"""One game, opened from its config: what each command does, apart from printing."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from pathlib import Path

from adjudicator.app import earlier_game, flags, following, saved_clock, seals, sync, telling
from adjudicator.app.addresses import Addresses
from adjudicator.app.cache import Cache
from adjudicator.config import config_file, rulebooks
from adjudicator.config.config_file import Config
from adjudicator.engine import hidden
from adjudicator.engine.game import Game
from adjudicator.engine.messages import UNREAD
from adjudicator.engine.record import LoggedPost, Record
from adjudicator.engine.replay import Replay
from adjudicator.errors import CannotRunError
from adjudicator.fetch.sources import is_url
from adjudicator.outputs import draft, wording
from adjudicator.outputs.draft import Drafted
from adjudicator.store import backups, log, threads
from adjudicator.store.database import VERSION, Store
from adjudicator.store.history import StoredHistory, with_late_posts
from adjudicator.text.phrases import Catalogue, PostLink, say
from parsers.boards import BOARDS
from parsers.markup import Markup

# How long before the bump limit the next thread is drafted.
_POSTS_TO_MOVE = 20


class Session:
    def __init__(self, settings: Config, store: Store) -> None:
        self.config, self.store = settings, store
        self.synced = sync.Synced()
        # For one who keeps the game in memory: it as it stands, and what notes each judged post.
        self.kept: Replay | None = None
        self.on_post: Callable[[Replay, LoggedPost], None] | None = None
        self._is_online = False
        self._migration_notes: list[str] = []
        if store.version < VERSION:
            from adjudicator.app import migration

            self._migration_notes = migration.migrate(settings, store)

    @classmethod
    @contextmanager
    def open(cls, path: Path) -> Iterator[Session]:
        settings = config_file.load(path)
        with Store.open(settings.database) as store:
            yield cls(settings, store)

    @cached_property
    def rulebook(self) -> type[Game]:
        return rulebooks.find(self.config.rulebook)

    @property
    def catalogue(self) -> Catalogue:
        return self.rulebook.catalogue().speaking(self.config.language)

    @property
    def is_live(self) -> bool:
        """The game's thread is read from a board, and not from a saved page."""
        return is_url(self.config.threads[-1])

    @property
    def clock(self) -> datetime | None:
        """Timers stop at the last good fetch of an open thread: an outage is nobody's silence."""
        source = self.config.threads[-1]
        last = self.store.sources().get(source)
        if not last:
            return None
        if not self.is_live:
            return saved_clock.moved_to(self.store)
        closed = threads.closed_since(self.store, last["thread"])
        return closed or datetime.fromisoformat(last["fetched"])

    @property
    def markup(self) -> Markup:
        """That of the last thread's board."""
        thread = self.store.threads()[-1]
        markup = BOARDS[thread["board"]].markup.marking(self.config.options.order_mark)
        limit = self.config.post_limit or thread["post_limit"] or markup.limit
        unread = "" if self.config.bold_orders else UNREAD
        post_url = Addresses(self.config, self.store).any_post()
        return replace(markup, limit=limit, unread=unread, post_url=post_url)

    def sync(self, *, offline: bool = False) -> sync.Synced:
        self.synced = sync.sync(self.config, self.store, offline=offline)
        self._is_online = not (offline or self.synced.failures)
        self.synced.warnings[:0], self._migration_notes = self._migration_notes, []
        return self.synced

    def record(self, at: datetime | None = None) -> Record:
        if not (self.store.threads() and log.terms(self.store)):
            raise next(iter(self.synced.failures), None) or CannotRunError(
                f"{self.config.database} holds no posts yet. Run `adjudicator sync` first."
            )
        return replace(
            seals.opened(log.record(self.store), self.store, seals.key_path(self.config)),
            until=at or self.clock,
            bold_orders=self.config.bold_orders,
            language=self.config.language,
            accounts=BOARDS[self.store.threads()[-1]["board"]].accounts,
            zone=self.config.options.timezone,
        )

    def replay(
        self,
        at: datetime | None = None,
        *,
        save: bool = True,
        on_post: Callable[[Replay, LoggedPost], None] | None = None,
        earlier: Replay | None = None,
    ) -> Replay:
        """The game as it stands. Its closed turns can be read only while the session is open.

        `earlier` is the game before the latest entries were logged. It only saves time.
        """
        store, record = self.store, self.record(at)
        # Just before a rejudging, the config may name another.
        rulebook, history = (
            rulebooks.find(log.terms(store)[0].body["rulebook"]),
            StoredHistory(store, earlier.history if earlier else None),
        )
        replay = Replay(
            rulebook, with_late_posts(record, history), history, on_post or self.on_post, earlier
        )
        if save:
            history.save()
            if not store.db.in_transaction:
                backups.refresh(store.path, store.db, store.seed)
        if rulebook.has_flags:
            if save and self._is_online and not store.db.in_transaction:
                self._is_online = False
                flags.fetch_new(self.config, store, replay)
            replay.court.flags = flags.shown(store, replay)
        return replay

    def standing(self) -> Replay:
        """As `replay`, but with no judging where the game is kept and its clock has not run on."""
        kept, has_timers = self.kept, self.rulebook.advance is not Game.advance
        if kept and kept.record.seen == self.store.last_entry:
            return self.replay() if has_timers and kept.record.until != self.clock else kept
        return self.replay()

    def draft(self, replay: Replay) -> Drafted:
        drafted, thread = telling.drafted(self.store, replay, self.markup), self.store.threads()[-1]
        drafted = self._with_seed_warning(drafted)
        if url := following.next_thread_in(self.config, replay.ruling_index, thread["number"]):
            offer = self.catalogue.text(say("next_thread.linked", url=url))
            return replace(drafted, asides=[*drafted.asides, offer])
        if threads.closed(self.store):
            return draft.with_next_thread(drafted, replay, self.markup, say("next_thread.closed"))
        limit = self.config.bump_limit or thread["bump_limit"] or BOARDS[thread["board"]].bump_limit
        count = self.store.count_posts(thread["number"]) if limit else 0
        if limit and count >= limit - min(_POSTS_TO_MOVE, limit // 10):
            near = say("next_thread.near", count=count, limit=limit)
            return draft.with_next_thread(drafted, replay, self.markup, near)
        return drafted

    def quick_draft(self, at: datetime | None = None) -> Drafted:
        """The draft, with no replay if nothing has changed since the last one."""
        cache, until = Cache(self.config, self.store), str(at or self.clock)
        kept = cache.get()
        if kept and kept["until"] in (until, None):
            return Drafted(*kept["draft"])
        replay = self.replay(at)
        drafted = self.draft(replay)
        if cache.lacked_names:
            wording.decline_names(replay.game)
        has_timers = self.rulebook.advance is not Game.advance
        texts = drafted.parts, drafted.asides, drafted.next_thread
        cache.put({"until": until if has_timers else None, "draft": texts})
        return drafted

    def rules(self, rule: str | None, turn: int | None) -> list[str]:
        """The rules as they stand, or as they stood when `turn` opened, ready to post."""
        replay = self.replay()
        game = replay.game if turn is None else self._game_at(replay, turn)
        return draft.posts(game.book(rule), self.catalogue, self.markup)

    def _game_at(self, replay: Replay, turn: int) -> Game:
        first = Replay(self.rulebook, replace(replay.record, entries=(), until=None)).game
        if first.position().get("turn") == turn:
            return first
        for closed in replay.turns:
            if closed.number == turn - 1:
                return replay.game_after(closed)
        raise CannotRunError(f"This game has had no turn {turn}. Leave out --turn.")

    def _with_seed_warning(self, drafted: Drafted) -> Drafted:
        """For as long as the draft would announce a second seed."""
        post, ours = self.store.note(earlier_game.OTHER_SEED), hidden.commitment(self.store.seed)
        if not (post and any(ours in part for part in drafted.parts)):
            return drafted
        warning = say("history.earlier_seed", post=PostLink(post), database=self.store.path.name)
        return replace(drafted, asides=[self.catalogue.text(warning), *drafted.asides])
