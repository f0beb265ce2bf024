"""The game as the desk shows it between two changes of the log."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import datetime
from difflib import SequenceMatcher
from functools import cached_property
from itertools import count
from secrets import token_hex

from adjudicator.app import verifying
from adjudicator.app.addresses import Addresses
from adjudicator.app.session import Session
from adjudicator.desk import wording
from adjudicator.engine import stored
from adjudicator.engine.game import Game
from adjudicator.engine.record import LoggedPost, Route
from adjudicator.engine.replay import Replay
from adjudicator.engine.verdicts import Verdict
from adjudicator.kit import timers
from adjudicator.outputs import asides, picture
from adjudicator.text.phrases import PostLink, say

# A draft may name the moment of the last poll, which moves on with no change in the game.
_CLOCK = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d")
# A page left open across a restart must not take the new run's first version for its own.
_RUN, _numbers = token_hex(4), count(1)


class Snapshot:
    """`before` is the snapshot that this one follows."""

    def __init__(
        self, session: Session, replay: Replay, since: datetime | None, before: Snapshot | None
    ) -> None:
        self.addresses, self.awaited_since = Addresses(session.config, session.store), since
        self.version = f"{_RUN}-{next(_numbers)}"
        self.config, self.replay, self.markup = session.config, replay, session.markup
        self.drafted = session.draft(replay)
        self.findings = verifying.verify(session, replay=replay).findings
        self.closed_turns = [turn for turn in replay.turns if turn.number is not None]
        self.thread_address = self.addresses.threads.get(session.store.threads()[-1]["number"])
        self.entries = {
            entry.label: entry
            for entry in self.replay.record.entries
            if isinstance(entry, LoggedPost)
        }
        self.questions = asides.questions(replay)
        # What an answer rests on. The mere passing of time, or a post of chatter, leaves it be.
        self.grounds = list(self._grounds())
        self.basis = digest("\n".join(self.grounds))
        # Drawing is slow: it waits until it is asked for, and a bare poll does not repeat it.
        self.picture_version = (
            f"{replay.record.seen}-{digest(self.basis + str(replay.court.flags))}"
        )
        self._pictures: dict[str, str | None] = before._pictures if before else {}

    @property
    def draws(self) -> bool:
        return type(self.replay.game).picture is not Game.picture

    @property
    def picture(self) -> str | None:
        if self.picture_version not in self._pictures:
            self._pictures = {self.picture_version: picture.svg(self.replay)}
        return self._pictures[self.picture_version]

    def address(self, label: str) -> str | None:
        """Where the board shows that post, if it was fetched from one."""
        entry = self.entries[label]
        on_board = entry.route is Route.THREAD
        return self.addresses.post(entry.thread, entry.post.id) if on_board else None

    @cached_property
    def keeps_secrets(self) -> bool:
        return bool(self.replay.game.papers([]).sheet)

    @property
    def hints(self) -> list[str]:
        """The draft's asides without the questions, which have their own place on the desk."""
        asking = self.replay.catalogue.templates["ask.question"].partition("{")[0]
        return [aside for aside in self.drafted.asides if not aside.startswith((asking, " "))]

    def _grounds(self) -> Iterator[str]:
        catalogue = wording.catalogue(self.replay.catalogue, self.config.language)
        for verdict in self.questions:
            yield catalogue.text(_asked(verdict))
        record = self.replay.record
        for part in self.drafted.parts:
            part = (
                part.replace(timers.shown(record.until, record.zone), "…") if record.until else part
            )
            yield from filter(None, _CLOCK.sub("…", part).splitlines())
        for number, (_, _, outcome) in enumerate(self.replay.rulings, 1):
            key = "desk.grounds.withdrawn" if outcome is None else "desk.grounds.ruling"
            yield catalogue.text(say(key, number=number))


def _asked(verdict: Verdict) -> object:
    public = [one for one in verdict.public().outcomes if one.open_question]
    about = [[one.words, *one.suggestions] for one in public] or say("desk.secret")
    return say("desk.grounds.question", post=PostLink(verdict.label), about=about)


def digest(text: str) -> str:
    return stored.digest(text.encode(errors="replace"))[:16]


def differences(then: list[str], now: list[str]) -> list[tuple[bool, str]]:
    """Each line that went or came, with whether it came."""
    found: list[tuple[bool, str]] = []
    for kind, start, end, new_start, new_end in SequenceMatcher(None, then, now).get_opcodes():
        if kind != "equal":
            found += [(False, line) for line in then[start:end]]
            found += [(True, line) for line in now[new_start:new_end]]
    return found
