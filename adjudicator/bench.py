"""What the GM does off the thread: rules, withdraws a ruling, records a private message."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import partial
from typing import NamedTuple

from adjudicator.core.drafts import cited
from adjudicator.core.errors import CannotRunError
from adjudicator.core.nicks import with_nicks
from adjudicator.core.phrases import Catalogue, Phrase, PostLink, say
from adjudicator.core.reading.lexicon import grammar_words
from adjudicator.core.record import Json, LoggedPost, Record, Route
from adjudicator.core.replay import Replay
from adjudicator.core.verdicts import Status
from adjudicator.intake import log, offthread, store
from adjudicator.session import Session
from parsers.markup import printable

# A mistyped year would run every timer out for good; a wrong zone should not be refused.
_CLOCK_SLACK = timedelta(days=1)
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


@dataclass(slots=True)
class ClosedTurns:
    """Pass `note` to the replay as `on_close`."""

    # Each one's number and position, and how many posts they hold in all.
    turns: list[tuple[int, Json]] = field(default_factory=list)
    posts: int = 0

    def note(self, replay: Replay, turn: int) -> None:
        self.turns.append((turn, replay.game.position()))
        self.posts = len(replay.verdicts)


class Judged(NamedTuple):
    replay: Replay
    closed: ClosedTurns


class Judges(NamedTuple):
    """For a caller that holds the game replayed, and wants to keep the next replay too."""

    before: Judged
    after: Callable[[Record], Judged]


@dataclass(slots=True)
class _Change:
    """One entry being logged, with the game as it was without it."""

    session: Session
    judges: Judges
    moved: list[Phrase] = field(default_factory=list)

    @property
    def before(self) -> Replay:
        return self.judges.before.replay

    @property
    def told(self) -> list[str]:
        return [self.session.catalogue.text(one) for one in self.moved]

    def judge(self) -> Replay:
        """Replay with the new entry, and note what it does to closed turns."""
        logged = log.record(self.session.store)
        record = replace(self.before.record, entries=logged.entries, withdrawn=logged.withdrawn)
        after = self.judges.after(record)
        self.moved = list(_moved(self.judges.before, after))
        return after.replay

    def insist(self, yes: bool) -> None:
        if self.moved and not yes:
            raise ClosedTurnError(self.moved, self.session.catalogue)


def rule(
    session: Session, text: str, why: str = "", *, yes: bool = False, judges: Judges | None = None
) -> list[str]:
    """Log a ruling after the last post. One that cannot be carried out is not logged."""
    with _changing(session, judges) as change:
        last = log.posts(session.store)[-1]
        time = max(store.now(), last.post.time)
        words, thread = _within_thread(printable(text), change.before.record)
        after = replace(last, thread=thread or last.thread)
        label = offthread.add_ruling(session.store, words, printable(why), time, after)
        replay = change.judge()
        outcomes = replay.verdicts[label].outcomes
        if not outcomes:
            raise UnreadRulingError(
                f"{text!r:.80} is no ruling that this game knows, so nothing was recorded. "
                "The manual lists the wordings, such as «Разрешаю >>12»."
            )
        for outcome in outcomes:
            if outcome.reason and outcome.status in (Status.QUESTION, Status.REJECTED):
                reason = cited(outcome.reason)
                message = f"The ruling was not recorded: {session.catalogue.text(reason)}."
                raise UnreadRulingError(message, reason)
        change.insist(yes)
    return [*_listed(replay, label), *change.told]


def undo(
    session: Session, number: int, why: str = "", *, yes: bool = False, judges: Judges | None = None
) -> list[str]:
    with _changing(session, judges) as change:
        given = change.before.rulings
        if not 1 <= number <= len(given) or given[number - 1].outcome is None:
            raise CannotRunError(
                f"No ruling {number} is in force. `adjudicator rule --list` shows the numbers."
            )
        label, words, _ = given[number - 1]
        offthread.add_withdrawal(session.store, label, words, printable(why))
        replay = change.judge()
        change.insist(yes)
    return [*_listed(replay, label), *change.told]


def rulings(session: Session) -> list[str]:
    return _listed(session.replay())


def inbox(
    session: Session, player: str, text: str, at: datetime | None
) -> tuple[list[str], list[str]]:
    """Log a private message. Returns its verdict, and what it changes in closed turns."""
    if not text.strip():
        raise CannotRunError("The message is empty. Give its text in quotes after the player.")
    with _changing(session) as change:
        latest = max(store.now(), log.posts(session.store)[-1].post.time)
        if at and at > latest + _CLOCK_SLACK:
            raise CannotRunError(f"--at {at.isoformat()} is in the future. Give the time it came.")
        name = player_named(change.before, player)
        label = offthread.add_message(session.store, name, printable(text), at or latest)
        verdict = change.judge().verdicts[label]
    status = say(f"status.{verdict.status}")
    lines = [say("state.verdict", post=label, who=name, status=status, rules="")]
    lines += [say("explain.plain_step", text=cited(step)) for step in verdict.steps]
    return [session.catalogue.text(line) for line in lines], change.told


@contextmanager
def _changing(session: Session, judges: Judges | None = None) -> Iterator[_Change]:
    judge = partial(_judged, session)
    change = _Change(session, judges or Judges(judge(session.record()), judge))
    with session.store.writing():
        yield change


def _judged(session: Session, record: Record) -> Judged:
    closed = ClosedTurns()
    return Judged(Replay(session.rulebook, record, closed.note), closed)


def _within_thread(text: str, record: Record) -> tuple[str, int | None]:
    """`>>2/12` is `>>12` said in thread 2: the plain words, and the thread if one is named."""
    named = {(int(thread), int(post)) for thread, post in _LINK_WITH_THREAD.findall(text)}
    threads = {thread for thread, _ in named}
    stored = {(one.thread, one.post.id) for one in record.entries if isinstance(one, LoggedPost)}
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


def _moved(before: Judged, after: Judged) -> Iterator[Phrase]:
    for label, old in list(before.replay.verdicts.items())[: before.closed.posts]:
        new = after.replay.verdicts[label]
        if new.status is not old.status:
            was, becomes = say(f"status.{old.status}"), say(f"status.{new.status}")
            post = PostLink(label)
            yield say("off_thread.changed", post=post, who=old.author, before=was, after=becomes)
    for at, closed in enumerate(before.closed.turns):
        if after.closed.turns[at : at + 1] != [closed]:
            yield say("off_thread.moved", turn=closed[0])
            return


def _listed(replay: Replay, only: str | None = None) -> list[str]:
    reasons = {e.label: e.why for e in replay.record.entries if isinstance(e, LoggedPost)}
    lines = [
        say(
            "off_thread.listed",
            number=number,
            post=PostLink(label) if replay.messages[label].route is Route.THREAD else label,
            words=words,
            status=say(f"status.{outcome.status}" if outcome else "off_thread.status_withdrawn"),
            why=say("off_thread.why", text=reasons[label]) if reasons[label] else "",
        )
        for number, (label, words, outcome) in enumerate(replay.rulings, 1)
        if only in (None, label)
    ]
    return [replay.catalogue.text(line) for line in lines]


def player_named(replay: Replay, written: str) -> str:
    players = replay.game.players()
    terms = with_nicks(tuple(players), grammar_words()).read(written)
    named = [name for name, trip in players.items() if written in (name, trip)]
    named = named or list(terms[0].values("player") if len(terms) == 1 else ())
    if len(named) != 1:
        known = ", ".join(players) or "nobody yet"
        raise CannotRunError(f"{written!r:.60} names no one player. In the game: {known}.")
    return named[0]
