"""The game as the desk shows it between two changes of the log."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import cached_property
from itertools import count
from secrets import token_hex

from adjudicator.app import owed, saved_clock, verifying
from adjudicator.app.addresses import Addresses
from adjudicator.app.session import Session
from adjudicator.desk import wording
from adjudicator.engine import stored
from adjudicator.engine.game import GM, Game
from adjudicator.engine.record import LoggedPost, Route
from adjudicator.engine.replay import Replay
from adjudicator.engine.ruling_index import RulingIndex
from adjudicator.engine.verdicts import Verdict
from adjudicator.kit import timers
from adjudicator.kit.house.world import HasHouseRules
from adjudicator.outputs import asides, picture, report
from adjudicator.store import roll_markup
from adjudicator.text.phrases import PostLink, say

# A draft may name the moment of the last poll, which moves on with no change in the game.
_CLOCK = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d")
_OFFER = re.compile(r"house-rule add (\S+)((?: \S+=\S+)*)(?: --rule (\d+))?")
_FOLLOW = re.compile(r"(https?://\S+)\. .*adjudicator follow")
# A page left open across a restart must not take the new run's first version for its own.
_RUN, _numbers = token_hex(4), count(1)


class _Posts(Mapping[str, LoggedPost]):
    """By label."""

    def __init__(self, index: RulingIndex) -> None:
        self._index = index

    def __getitem__(self, label: str) -> LoggedPost:
        return self._index.post(label)

    def __iter__(self) -> Iterator[str]:
        return iter(self._index.places)

    def __len__(self) -> int:
        return len(self._index.places)


class Snapshot:
    """`before` is the snapshot that this one follows."""

    def __init__(
        self, session: Session, replay: Replay, since: datetime | None, before: Snapshot | None
    ) -> None:
        self.addresses, self.awaited_since = Addresses(session.config, session.store), since
        # It is open only while `Snapshots.current` is, which sets it anew each time.
        self.session = session
        self.config, self.replay, self.markup = session.config, replay, session.markup
        self.drafted = session.draft(replay)
        self.known: report.Known = before.known if before and before.config == self.config else {}
        self.findings = verifying.verify(session, replay=replay, known=self.known).findings
        self.closed_turns = [turn for turn in replay.turns if turn.number is not None]
        self.closed_numbers = tuple(turn.number for turn in self.closed_turns)
        self.thread_address = self.addresses.threads.get(session.store.threads()[-1]["number"])
        self.entries = _Posts(replay.ruling_index)
        self.questions = asides.questions(replay)
        # By question, the rulings that were found to settle it.
        self.tried: dict[object, list[str]] = before.tried if before else {}
        self.recount()
        # What an answer rests on. The mere passing of time, or a post of chatter, leaves it be.
        self.grounds = list(self._grounds())
        self.basis = digest("\n".join(self.grounds))
        # Drawing is slow: it waits until it is asked for, and a bare poll does not repeat it.
        self.picture_version = (
            f"{replay.record.seen}-{digest(self.basis + str(replay.court.flags))}"
        )
        # The earlier turn that was last looked at, and its picture.
        self.past_picture: tuple[str, str | None] = "", None
        self._pictures: dict[str, str | None] = before._pictures if before else {}

    def recount(self) -> None:
        """Find what the GM owes. His marks change that, and not the game."""
        store = self.session.store
        self.version = f"{_RUN}-{next(_numbers)}"
        self.unanswered = list(owed.unanswered(store, self.replay))
        self.unowned = owed.unowned(store, self.replay)
        self.unsent = owed.unsent(store, self.replay) if self.keeps_secrets else []

    @property
    def waits_for_gm(self) -> bool:
        """No player is late while his post, or his question, lies unanswered."""
        who = self.replay.game.waiting().who
        asking = (self.replay.verdicts[one.label].player for one in self.unanswered)
        return bool(who == GM or self.questions or who in asking)

    @property
    def saved_clock(self) -> datetime | None:
        """Where the clock of a saved page stands. None for a game on a board."""
        session = self.session
        if session.is_live:
            return None
        return session.clock or saved_clock.last_post_time(session.store)

    @cached_property
    def linked_thread(self) -> str | None:
        """The next thread's address, where the draft's hints offer to follow it."""
        found = (_FOLLOW.search(one) for one in self.drafted.asides)
        return next((one[1] for one in found if one), None)

    @property
    def has_learned_roll(self) -> bool:
        return bool(roll_markup.in_force(self.session.store))

    @property
    def has_house_rules(self) -> bool:
        return isinstance(self.replay.game, HasHouseRules)

    @property
    def rule_offers(self) -> dict[str, dict[str, str]]:
        """The templates that the draft's hints offer, each with its blanks and its `rule`."""
        found = filter(None, map(_OFFER.search, self.drafted.asides))
        return {
            one[1]: dict(blank.split("=", 1) for blank in one[2].split()) | {"rule": one[3] or ""}
            for one in found
        }

    @property
    def draws(self) -> bool:
        return type(self.replay.game).picture is not Game.picture

    @property
    def has_tables(self) -> bool:
        return type(self.replay.game).tables is not Game.tables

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
        rulings = self.replay.rulings
        for number, (_, _, outcome) in enumerate(rulings, 1):
            if outcome is None or number == len(rulings):
                key = "desk.grounds.withdrawn" if outcome is None else "desk.grounds.ruling"
                yield catalogue.text(say(key, number=number))


def _asked(verdict: Verdict) -> object:
    public = [one for one in verdict.public().outcomes if one.open_question]
    about = [[one.words, *one.suggestions] for one in public] or say("desk.secret")
    return say("desk.grounds.question", post=PostLink(verdict.label), about=about)


def digest(text: str) -> str:
    return stored.digest(text.encode(errors="replace"))[:16]
