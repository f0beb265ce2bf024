"""What the GM does off the thread: rules, withdraws a ruling, records a private message."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from adjudicator.core.drafts import cited
from adjudicator.core.errors import CannotRunError
from adjudicator.core.nicks import with_nicks
from adjudicator.core.phrases import Phrase, PostLink, say
from adjudicator.core.reading.lexicon import grammar_words
from adjudicator.core.record import Json, LoggedPost, Record, Route
from adjudicator.core.replay import Replay
from adjudicator.core.verdicts import Status
from adjudicator.intake import log, offthread, store
from adjudicator.session import Session
from parsers.markup import printable

# A mistyped year would run every timer out for good; a wrong zone should not be refused.
_CLOCK_SLACK = timedelta(days=1)


@dataclass(slots=True)
class _Judged:
    replay: Replay
    # Each closed turn's number and position, and how many posts those turns hold.
    turns: list[tuple[int, Json]]
    closed_posts: int


@dataclass(slots=True)
class _Change:
    """One entry being logged, with the game as it was without it."""

    session: Session
    record: Record
    before: _Judged
    moved: list[str] = field(default_factory=list)

    def judge(self) -> Replay:
        """Replay with the new entry, and note what it does to closed turns."""
        logged = log.record(self.session.store)
        record = replace(self.record, entries=logged.entries, withdrawn=logged.withdrawn)
        after = _judged(self.session, record)
        self.moved = [self.session.catalogue.text(one) for one in _moved(self.before, after)]
        return after.replay

    def insist(self, yes: bool) -> None:
        if self.moved and not yes:
            raise CannotRunError(
                f"This would change a closed turn: {'; '.join(self.moved)}. "
                "Nothing was recorded. Repeat it with --yes to go ahead."
            )


def rule(session: Session, text: str, why: str = "", *, yes: bool = False) -> list[str]:
    """Log a ruling after the last post. One that cannot be carried out is not logged."""
    with _changing(session) as change:
        last = log.posts(session.store)[-1]
        time = max(store.now(), last.post.time)
        label = offthread.add_ruling(session.store, printable(text), printable(why), time, last)
        replay = change.judge()
        outcomes = replay.verdicts[label].outcomes
        if not outcomes:
            raise CannotRunError(
                f"{text!r:.80} is no ruling that this game knows, so nothing was recorded. "
                "The manual lists the wordings, such as «Разрешаю >>12»."
            )
        for outcome in outcomes:
            if outcome.reason and outcome.status in (Status.QUESTION, Status.REJECTED):
                reason = session.catalogue.text(cited(outcome.reason))
                raise CannotRunError(f"The ruling was not recorded: {reason}.")
        change.insist(yes)
    return [*_listed(replay, label), *change.moved]


def undo(session: Session, number: int, why: str = "", *, yes: bool = False) -> list[str]:
    with _changing(session) as change:
        given = change.before.replay.rulings
        if not 1 <= number <= len(given) or given[number - 1].outcome is None:
            raise CannotRunError(
                f"No ruling {number} is in force. `adjudicator rule --list` shows the numbers."
            )
        label, words, _ = given[number - 1]
        offthread.add_withdrawal(session.store, label, words, printable(why))
        replay = change.judge()
        change.insist(yes)
    return [*_listed(replay, label), *change.moved]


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
        name = _player(change.before.replay, player)
        label = offthread.add_message(session.store, name, printable(text), at or latest)
        verdict = change.judge().verdicts[label]
    status = say(f"status.{verdict.status}")
    lines = [say("state.verdict", post=label, who=name, status=status, rules="")]
    lines += [say("explain.plain_step", text=cited(step)) for step in verdict.steps]
    return [session.catalogue.text(line) for line in lines], change.moved


@contextmanager
def _changing(session: Session) -> Iterator[_Change]:
    record = session.record()
    before = _judged(session, record)
    with session.store.writing():
        yield _Change(session, record, before)


def _judged(session: Session, record: Record) -> _Judged:
    turns: list[tuple[int, Json]] = []
    heard = [0]

    def closed(replay: Replay, turn: int) -> None:
        turns.append((turn, replay.game.position()))
        heard.append(len(replay.verdicts))

    return _Judged(Replay(session.rulebook, record, closed), turns, heard[-1])


def _moved(before: _Judged, after: _Judged) -> Iterator[Phrase]:
    for label, old in list(before.replay.verdicts.items())[: before.closed_posts]:
        new = after.replay.verdicts[label]
        if new.status is not old.status:
            was, becomes = say(f"status.{old.status}"), say(f"status.{new.status}")
            post = PostLink(label)
            yield say("off_thread.changed", post=post, who=old.author, before=was, after=becomes)
    for at, closed in enumerate(before.turns):
        if after.turns[at : at + 1] != [closed]:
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


def _player(replay: Replay, written: str) -> str:
    players = replay.game.players()
    terms = with_nicks(tuple(players), grammar_words()).read(written)
    named = [name for name, trip in players.items() if written in (name, trip)]
    named = named or list(terms[0].values("player") if len(terms) == 1 else ())
    if len(named) != 1:
        known = ", ".join(players) or "nobody yet"
        raise CannotRunError(f"{written!r:.60} names no one player. In the game: {known}.")
    return named[0]
