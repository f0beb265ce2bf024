"""One game, opened from its config: what each command does, apart from printing."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path

from adjudicator.core.drafts import Section
from adjudicator.core.errors import CannotRunError
from adjudicator.core.game import Game
from adjudicator.core.phrases import Catalogue, PostLink, say
from adjudicator.core.record import LoggedPost, Record, Route
from adjudicator.core.replay import Replay
from adjudicator.intake import config, following, ingest, log, rulebooks, seals, sync
from adjudicator.intake.addresses import Addresses, without_keys
from adjudicator.intake.cache import Cache
from adjudicator.intake.config import Config
from adjudicator.intake.history import Divergence, History
from adjudicator.intake.sources import FetchError, is_url
from adjudicator.intake.store import Store
from adjudicator.outputs import draft, evidence, report
from adjudicator.outputs.draft import Drafted
from adjudicator.outputs.report import Finding
from parsers.boards import BOARDS
from parsers.markup import Markup

# How long before the bump limit the next thread is drafted.
_POSTS_TO_MOVE = 20
# A replay, and the closed turns that it judges otherwise than their records.
Audited = tuple[Replay, list[Divergence]]


@dataclass(frozen=True, slots=True)
class Report:
    findings: list[Finding]
    posts: int


class Session:
    def __init__(self, settings: Config, store: Store) -> None:
        self.config, self.store = settings, store
        self.synced = sync.Synced()

    @classmethod
    @contextmanager
    def open(cls, path: Path) -> Iterator[Session]:
        settings = config.load(path)
        with Store.open(settings.database) as store:
            yield cls(settings, store)

    @cached_property
    def rulebook(self) -> type[Game]:
        return rulebooks.find(self.config.rulebook)

    @property
    def catalogue(self) -> Catalogue:
        return self.rulebook.catalogue().speaking(self.config.language)

    def sync(self, *, offline: bool = False, rejudge: bool = False) -> sync.Synced:
        self.synced = sync.sync(self.config, self.store, offline=offline, rejudge=rejudge)
        return self.synced

    def replay(self, at: datetime | None = None) -> Replay:
        return self._replay(at, audit=False)[0]

    @property
    def markup(self) -> Markup:
        """That of the last thread's board."""
        thread = self.store.threads()[-1]
        markup = BOARDS[thread["board"]].markup.marking(self.config.options.order_mark)
        return replace(markup, limit=self.config.post_limit or thread["post_limit"] or markup.limit)

    def draft(self, replay: Replay) -> Drafted:
        drafted, thread = draft.draft(replay, self.markup), self.store.threads()[-1]
        posts = [one for one in replay.record.entries if isinstance(one, LoggedPost)]
        if url := following.next_thread(self.config, posts, thread["number"]):
            offer = self.catalogue.text(say("next_thread.linked", url=url))
            return replace(drafted, asides=[*drafted.asides, offer])
        limit = self.config.bump_limit or thread["bump_limit"] or BOARDS[thread["board"]].bump_limit
        count = self.store.count_posts(thread["number"])
        if limit and count >= limit - min(_POSTS_TO_MOVE, limit // 10):
            return draft.with_next_thread(drafted, replay, self.markup, count, limit)
        return drafted

    def quick_draft(self, at: datetime | None = None) -> Drafted:
        """The draft, with no replay if nothing has changed since the last one."""
        cache, until = Cache(self.config, self.store), str(at or self._fetched())
        kept = cache.get()
        if kept and kept["until"] in (until, None):
            return Drafted(**kept["draft"])
        drafted = self.draft(self.replay(at))
        has_timers = self.rulebook.advance is not Game.advance
        cache.put({"until": until if has_timers else None, "draft": asdict(drafted)})
        return drafted

    def rules(self, rule: str | None, turn: int | None) -> list[str]:
        """The rules as they stand, or as they stood when `turn` opened, ready to post."""
        replay = self.replay()
        books: dict[int, Sequence[Section]] = {}

        def opened(then: Replay, closed: int) -> None:
            if closed + 1 == turn:
                books.setdefault(closed + 1, then.game.book(rule))

        if turn is not None:
            first = Replay(self.rulebook, replace(replay.record, entries=(), until=None)).game
            if first.position().get("turn") == turn:
                books[turn] = first.book(rule)
            else:
                Replay(self.rulebook, replay.record, opened)
            if not books:
                raise CannotRunError(f"This game has had no turn {turn}. Leave out --turn.")
        book = replay.game.book(rule) if turn is None else books[turn]
        return draft.posts(book, self.catalogue, self.markup)

    def audited(self, at: datetime | None = None) -> Audited:
        return self._replay(at, audit=True)

    def verify(
        self, at: datetime | None = None, *, private: bool = False, audited: Audited | None = None
    ) -> Report:
        """`audited` saves the replay for a caller that has already made it."""
        from adjudicator.outputs import overdue

        failures = self.synced.failures
        found = [self._unfetched(failure) for failure in failures]
        if failures and not self.store.threads() and isinstance(failures[0], FetchError):
            return Report(found, 0)
        replay, divergences = audited or self.audited(at)
        found += [self._changed(divergence, replay) for divergence in divergences]
        posts = sum(message.route is Route.THREAD for message in replay.messages.values())
        found += report.findings(replay, private=private)
        found += overdue.findings(replay, self.config.overdue_hours, private=private)
        return Report(self._linked(found, replay.record), posts)

    def unreported(self, findings: list[Finding]) -> list[Finding]:
        """The findings that no earlier call has returned."""
        keys = {ingest.digest(repr(one.identity).encode()): one for one in findings}
        reported = self.store.db.table("reported")
        with self.store.writing():
            known = {row["finding"] for row in reported.rows}
            # A fault that has passed is news again when it comes back.
            for key in known - set(keys) if not self.synced.failures else ():
                reported.delete(key)
            reported.insert_all({"finding": key} for key in keys if key not in known)
        return [finding for key, finding in keys.items() if key not in known]

    def record(self, at: datetime | None = None) -> Record:
        if not self.store.threads():
            raise next(iter(self.synced.failures), None) or CannotRunError(
                f"{self.config.database} holds no posts yet. Run `adjudicator sync` first."
            )
        return replace(
            seals.opened(log.record(self.store), self.store, seals.key_path(self.config)),
            until=at or self._fetched(),
            bold_orders=self.config.bold_orders,
            language=self.config.language,
            zone=self.config.options.timezone,
        )

    def _replay(self, at: datetime | None, *, audit: bool) -> Audited:
        record = self.record(at)
        history = History(self.store, audit)
        replay = Replay(self.rulebook, record, history.closed)
        history.save()
        return replay, history.divergences

    def _fetched(self) -> datetime | None:
        """Timers stop at the last good fetch: an outage is not the players' silence."""
        source = self.config.threads[-1]
        last = self.store.sources().get(source)
        return datetime.fromisoformat(last["fetched"]) if last and is_url(source) else None

    def _linked(self, found: list[Finding], record: Record) -> list[Finding]:
        addresses, wanted = Addresses(self.config, self.store), {one.post for one in found}
        urls: dict[str | None, str | None] = {
            entry.label: addresses.post(entry.thread, entry.post.id)
            for entry in record.entries
            if isinstance(entry, LoggedPost) and entry.label in wanted
            if entry.route is Route.THREAD
        }
        return [finding._replace(url=urls.get(finding.post)) for finding in found]

    def _unfetched(self, failure: Exception) -> Finding:
        known, zone = self.store.sources(), self.config.options.timezone
        times = [known[source]["fetched"] for source in self.config.threads if source in known]
        last = (
            evidence.audit(
                "last_fetch", time=evidence.when(datetime.fromisoformat(max(times)), zone)
            )
            if times
            else evidence.audit("never_fetched")
        )
        text = self.catalogue.text(say("report.fetch_failed", error=without_keys(str(failure))))
        return Finding("fetch_failed", None, text, evidence.lines([last], self.catalogue))

    def _changed(self, change: Divergence, replay: Replay) -> Finding:
        what = (
            [say("report.history_posts", posts=[PostLink(post) for post in change.posts])]
            if change.posts
            else []
        )
        what += [say("report.history_position")] if change.position else []
        text = say("report.history_changed", turn=change.turn, version=change.version, what=what)
        grounds = [evidence.audit("rejudged", turn=change.turn, version=change.version)]
        for post in change.posts:
            if outcomes := replay.verdicts[post].public().outcomes:
                statuses = [say(f"status.{outcome.status}") for outcome in outcomes]
                grounds.append(evidence.audit("verdict_now", post=PostLink(post), status=statuses))
        shown = evidence.lines(grounds, self.catalogue)
        return Finding("history_changed", change.post, self.catalogue.text(text), shown)
