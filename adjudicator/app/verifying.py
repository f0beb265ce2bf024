"""`verify`: the findings on a game."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from adjudicator.app.addresses import Addresses, without_keys
from adjudicator.app.session import Session
from adjudicator.engine import stored
from adjudicator.engine.record import Route
from adjudicator.engine.replay import Replay
from adjudicator.fetch.network import FetchError
from adjudicator.outputs import changes, evidence, overdue, report
from adjudicator.outputs.report import Finding
from adjudicator.store import unread
from adjudicator.text.phrases import PostLink, say


@dataclass(frozen=True, slots=True)
class Report:
    findings: list[Finding]
    posts: int


def verify(
    session: Session,
    at: datetime | None = None,
    *,
    private: bool = False,
    replay: Replay | None = None,
    known: report.Known | None = None,
) -> Report:
    """`replay` is the game as it stands, for a caller that already has it."""
    failures = session.synced.failures
    found = [_unfetched(session, failure) for failure in failures]
    if failures and not session.store.threads() and isinstance(failures[0], FetchError):
        return Report(found, 0)
    replay = replay or session.replay(at)
    found += _judged_otherwise_today(replay) if private else ()
    found += report.findings(replay, private=private, known=known)
    found += overdue.findings(replay, session.config.overdue_hours, private=private)
    found += _unreadable(session)
    index = replay.ruling_index
    found += _edited_unseen(session, replay)
    addresses = Addresses(session.config, session.store)

    def linked(finding: Finding) -> Finding:
        entry = index.post(finding.post) if finding.post in index.places else None
        if not entry or entry.route is not Route.THREAD:
            return finding
        return finding._replace(url=addresses.post(entry.thread, entry.post.id))

    return Report(list(map(linked, found)), len(index.thread_posts()))


def unreported(session: Session, findings: list[Finding]) -> list[Finding]:
    """The findings that no earlier call has returned."""
    keys = {stored.digest(repr(one.identity).encode()): one for one in findings}
    store = session.store
    with store.writing():
        known = {key for (key,) in store.db.execute("SELECT finding FROM reported")}
        # A fault that has passed is news again when it comes back.
        for key in known - set(keys) if not session.synced.failures else ():
            store.db.execute("DELETE FROM reported WHERE finding = ?", (key,))
        for key in set(keys) - known:
            store.put("reported", {"finding": key})
    return [finding for key, finding in keys.items() if key not in known]


def _unfetched(session: Session, failure: Exception) -> Finding:
    known, config, catalogue = session.store.sources(), session.config, session.catalogue
    times = [known[source]["fetched"] for source in config.threads if source in known]
    last = evidence.audit("never_fetched")
    if times:
        when = evidence.when(datetime.fromisoformat(max(times)), config.options.timezone)
        last = evidence.audit("last_fetch", time=when)
    text = catalogue.text(say("report.fetch_failed", error=without_keys(str(failure))))
    return Finding("fetch_failed", None, text, evidence.lines([last], catalogue))


def _unreadable(session: Session) -> Iterator[Finding]:
    for thread in session.store.threads():
        for post in unread.of_thread(session.store, thread["number"]):
            text = session.catalogue.text(say("report.unreadable_post", error=str(post)))
            yield Finding("unreadable_post", None if post.id is None else str(post.id), text)


def _edited_unseen(session: Session, replay: Replay) -> Iterator[Finding]:
    """Players' orders that a forum marked as edited when they were first seen."""
    rows = session.store.rows("post")
    marked = {(row.thread, row.post) for row in rows if "edited" in row.body}
    posts = replay.ruling_index.thread_posts() if marked else ()
    for entry in (one for one in posts if (one.thread, one.post.id) in marked):
        verdict = replay.verdicts[entry.label].public()
        if verdict.outcomes and entry.post.trip not in replay.settings.gm:
            text = say("report.about", who=verdict.author, text=say("report.edited_unseen"))
            yield Finding("edited_post", entry.label, replay.catalogue.text(text))


def _judged_otherwise_today(replay: Replay) -> Iterator[Finding]:
    """The first closed turn that a rejudging would change. It is no fault of anyone's."""
    today = Replay(replay.rulebook, replay.record)
    for turn in replay.turns:
        labels = (one.label for one in replay.history.judged(turn).verdicts)
        posts = [one for one in labels if today.verdicts[one].status != replay.verdicts[one].status]
        moved = changes.at_close(replay, today, turn) != []
        if posts or moved:
            what = [say("report.history_posts", posts=list(map(PostLink, posts)))] * bool(posts)
            what += [say("report.history_position")] * moved
            text = say("report.history_changed", post=PostLink(turn.closed_by), what=what)
            grounds = evidence.lines([evidence.audit("rejudged")], replay.catalogue)
            yield Finding("history_changed", turn.closed_by, replay.catalogue.text(text), grounds)
            return
