"""What the GM does off the thread: rules, withdraws a ruling, records a private message."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import NamedTuple

from adjudicator.app import ruling_checks, ruling_list, saved_clock
from adjudicator.app.player_names import player_named
from adjudicator.app.ruling_list import named_posts
from adjudicator.app.session import Session
from adjudicator.engine.record import LoggedPost, Record, Route
from adjudicator.engine.replay import Replay
from adjudicator.engine.results import cited
from adjudicator.errors import CannotRunError
from adjudicator.outputs import changes
from adjudicator.outputs.effects import Effects, shortened
from adjudicator.reading.russian import example
from adjudicator.store import database, off_thread
from adjudicator.text.phrases import Catalogue, Phrase, say
from parsers.markup import printable

Check = Callable[[Replay], None]
_LINK_WITH_THREAD = re.compile(r">>([0-9]{1,9})/([0-9]{1,18})")


class UnreadRulingError(CannotRunError):
    """`reason` is None for words that are no ruling at all."""

    def __init__(self, message: str, reason: Phrase | None = None) -> None:
        super().__init__(message)
        self.reason = reason


class ClosedTurnError(CannotRunError):
    def __init__(self, changes: list[Phrase], catalogue: Catalogue) -> None:
        super().__init__(
            f"This would change a closed turn: {'; '.join(map(catalogue.text, changes))}. "
            "Nothing was recorded. Repeat it with --yes to go ahead."
        )
        self.changes = changes


class UnreadThreadError(CannotRunError):
    def __init__(self) -> None:
        super().__init__(
            "The thread has not been read just now, so the player may have moved already. "
            "Nothing was recorded. Skip him once `adjudicator sync` works, or add --yes."
        )


class Answer(NamedTuple):
    """The ruling and its effects, and those of the effects that rest on no secret."""

    lines: list[str]
    public: list[Phrase]
    # How the orders of the posts that it names are now read, apart from secret ones.
    readings: Sequence[Phrase] = ()
    # It changes the verdict of a post that it does not name.
    reaches_others: bool = False
    changes_closed_turn: bool = False


# Is shown the answer before it stands, and may raise to have the entry taken back.
Review = Callable[[Answer], None]


class _DryRun(Exception):
    """Takes back the entry that is being logged."""


@dataclass(slots=True)
class _Change:
    """One entry being logged, with the game as it was without it."""

    session: Session
    before: Replay
    # Is shown the game with the entry, and may raise to have it taken back.
    check: Check | None = None
    moved: list[Phrase] = field(default_factory=list)
    answer: Answer = field(init=False)

    @property
    def told(self) -> list[str]:
        return [self.session.catalogue.text(one) for one in self.moved]

    @property
    def last_post(self) -> LoggedPost:
        entries = (one for one in self.before.record.entries[::-1] if isinstance(one, LoggedPost))
        return next(one for one in entries if one.route is Route.THREAD)

    @property
    def clock(self) -> datetime:
        """The game's own time. That of a saved page stands at its last post."""
        entries = self.before.record.entries[::-1]
        latest = next(one.post.time for one in entries if isinstance(one, LoggedPost))
        return max(latest, self.last_post.post.time, self.session.clock or latest)

    def judge(self) -> Replay:
        """Replay with the new entry, and note what it does to closed turns."""
        after = self.session.replay(earlier=self.before)
        if self.check:
            self.check(after)
        self.moved = shortened(changes.in_closed_turns(self.before, after))
        return after

    def tell(self, after: Replay, label: str, effects: Effects) -> None:
        closed = [one for one in self.moved if one.key == "off_thread.moved"]
        steps = (step for one in after.verdicts[label].outcomes for step in one.steps)
        # What is open in the turn has no value to show, so the ruling's own steps tell of it.
        told = [*(effects.told() or (step.phrase for step in steps)), *closed]
        lines = [after.catalogue.text(say("explain.plain_step", text=one)) for one in told]
        named = {*named_posts(self.before, label), *named_posts(after, label)}
        outcomes = (one for post in sorted(named) for one in after.verdicts[post].public().outcomes)
        self.answer = Answer(
            [*ruling_list.lines(after, label), *lines],
            effects.told(public=True),
            [one.reading for one in outcomes if one.reading],
            reaches_others=bool(effects.posts - named),
            changes_closed_turn=bool(self.moved),
        )

    def insist(self, yes: bool) -> None:
        if self.moved and not yes:
            raise ClosedTurnError(self.moved, self.session.catalogue)


def rule(
    session: Session,
    text: str,
    why: str = "",
    *,
    yes: bool = False,
    check: Check | None = None,
    dry_run: bool = False,
    unread: bool = False,
    review: Review | None = None,
) -> Answer:
    """Log a ruling after the last post, and tell its effects. One that cannot be carried out,
    or changes nothing, is not logged. `unread` says that the thread could not be fetched first.
    """
    with _changing(session, check, dry_run=dry_run) as change:
        last, time = change.last_post, change.clock
        words, thread = _within_thread(printable(text), change.before.record)
        after = replace(last, thread=thread or last.thread)
        label = off_thread.add_ruling(session.store, words, printable(why), time, after)
        replay = change.judge()
        if not replay.verdicts[label].outcomes:
            raise UnreadRulingError(
                f"{text!r:.80} is no ruling that this game knows, so nothing was recorded. "
                f"The manual lists the wordings, such as «{example('ruling')}»."
            )
        effects = Effects(change.before, replay, label)
        for reason in ruling_checks.faults(change.before, replay, label, effects):
            message = f"The ruling was not recorded: {session.catalogue.text(reason)}."
            raise UnreadRulingError(message, reason)
        change.tell(replay, label, effects)
        if review:
            review(change.answer)
        skips = any(one.kind == "skip" for one in replay.ruling_index.spoken[label])
        if skips and unread and not (yes or dry_run):
            raise UnreadThreadError
        change.insist(yes or dry_run)
    return change.answer


def undo(
    session: Session,
    number: int,
    why: str = "",
    *,
    yes: bool = False,
    check: Check | None = None,
    dry_run: bool = False,
    review: Review | None = None,
) -> Answer:
    """Rulings that were made together off the thread are withdrawn together."""
    with _changing(session, check, dry_run=dry_run) as change:
        given = change.before.rulings
        if not 1 <= number <= len(given) or given[number - 1].outcome is None:
            raise CannotRunError(
                f"No ruling {number} is in force. `adjudicator rule --list` shows the numbers."
            )
        label, ruling_index = given[number - 1].label, change.before.ruling_index
        together = [one for one in given if one.label == label and one.outcome is not None]
        is_off_thread = ruling_index.post(label).route is Route.RULING
        for one in together if is_off_thread else [given[number - 1]]:
            off_thread.add_withdrawal(session.store, label, one.words, printable(why))
        replay = change.judge()
        change.tell(replay, label, Effects(change.before, replay, label))
        if review:
            review(change.answer)
        change.insist(yes or dry_run)
    return change.answer


def inbox(
    session: Session, player: str, text: str, at: datetime | None, *, yes: bool = True
) -> tuple[list[str], list[str]]:
    """Log a private message. Returns its verdict, and what it changes in closed turns."""
    if not text.strip():
        raise CannotRunError("The message is empty. Give its text in quotes after the player.")
    with _changing(session) as change:
        latest = max(database.now(), change.last_post.post.time)
        if at and at > latest + saved_clock.SLACK:
            raise CannotRunError(f"--at {at.isoformat()} is in the future. Give the time it came.")
        name = player_named(change.before, player)
        # It came after any draft made so far, but must not run an old page's clock up to today.
        at = at or (latest if session.is_live else change.clock + timedelta(seconds=1))
        label = off_thread.add_message(session.store, name, printable(text), at)
        verdict = change.judge().verdicts[label]
        change.insist(yes)
    status = say(f"status.{verdict.status}")
    lines = [say("state.verdict", post=label, who=name, status=status, rules="")]
    lines += [say("explain.plain_step", text=cited(step)) for step in verdict.steps]
    return [session.catalogue.text(line) for line in lines], change.told


@contextmanager
def _changing(
    session: Session, check: Check | None = None, *, dry_run: bool = False
) -> Iterator[_Change]:
    change = _Change(session, session.standing(), check)
    with suppress(_DryRun), session.store.writing():
        yield change
        if dry_run:
            raise _DryRun


def _within_thread(text: str, record: Record) -> tuple[str, int | None]:
    """`>>2/12` is `>>12` said in thread 2: the plain words, and the thread if one is named."""
    named = {(int(thread), int(post)) for thread, post in _LINK_WITH_THREAD.findall(text)}
    threads = {thread for thread, _ in named}
    entries = record.entries if named else ()
    stored = {(one.thread, one.post.id) for one in entries if isinstance(one, LoggedPost)}
    if len(threads) > 1:
        raise CannotRunError(
            "The ruling names posts of several threads, so nothing was recorded. "
            "Give a ruling for each thread."
        )
    for thread, post in named - stored:
        raise CannotRunError(
            f"Thread {thread} has no post {post}, so nothing was recorded. "
            "`adjudicator state` lists the posts."
        )
    return _LINK_WITH_THREAD.sub(r">>\2", text), next(iter(threads), None)
