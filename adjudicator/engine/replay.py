"""The record to a position and a verdict per post.

Pure: the same record and history give the same result. A closed turn that the history holds is
taken as it stands; only the others are judged, each from the checkpoint before it.
"""

from __future__ import annotations

import gc
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime

from adjudicator.engine import admission, post_hearer, stored
from adjudicator.engine.court import Court
from adjudicator.engine.game import Game
from adjudicator.engine.glossary import Glossary
from adjudicator.engine.history import Checkpoint, ClosedTurn, History, Judged, ListedRuling
from adjudicator.engine.journal import Journal
from adjudicator.engine.post_hearer import Messages, PostHearer, RestatedError
from adjudicator.engine.readings import Readings
from adjudicator.engine.record import LoggedPost, Record, Route, Settings
from adjudicator.engine.ruling_index import RulingIndex
from adjudicator.engine.turn_inputs import TurnInputs
from adjudicator.engine.verdict_book import VerdictBook
from adjudicator.engine.verdicts import Outcome, Verdict
from adjudicator.errors import CannotRunError
from adjudicator.text.phrases import Catalogue

_MOST_UNCOLLECTED = 40_000


class _UnfitCheckpointError(Exception):
    """The game does not take a position that it once gave."""


def _was_changed(entry: LoggedPost) -> bool:
    return bool(entry.edited or entry.deleted)


class Replay:
    """`on_post` is called after each post that is judged. It may set `court.closing`.

    `earlier` is a replay of the same game before its latest entries. It only saves time.
    """

    game: Game
    court: Court
    glossary: Glossary

    def __init__(
        self,
        rulebook: type[Game],
        record: Record,
        history: History | None = None,
        on_post: Callable[[Replay, LoggedPost], None] | None = None,
        earlier: Replay | None = None,
    ) -> None:
        self.rulebook, self.record, self._on_post = rulebook, record, on_post
        self.history = history or History()
        if earlier and (
            earlier.rulebook != rulebook or earlier.history.origin != self.history.origin
        ):
            earlier = None
        index = earlier.ruling_index if earlier else None
        self._gather_rulings(index)
        self._unfit: set[str] = set()
        while True:
            try:
                self._run(earlier)
                break
            except _UnfitCheckpointError:
                # That turn is judged again from the one before, and play goes on from there.
                self._unfit.add(self.turns[-1].key)
            except RestatedError:
                self._gather_rulings(index)
            # A command runs with no collector, and each new start leaves a game behind.
            if gc.get_count()[0] > _MOST_UNCOLLECTED:
                gc.collect()
        if record.until:
            self.game.advance(record.until)
        self._remark_on_edits()

    @property
    def catalogue(self) -> Catalogue:
        catalogue = self.rulebook.catalogue().speaking(self.record.language)
        return catalogue.for_accounts if self.record.accounts else catalogue

    @property
    def settings(self) -> Settings:
        return self._settings_at(self.verdicts.heard)

    @property
    def rulings(self) -> list[ListedRuling]:
        """Every ruling, in the order by which the GM names them."""
        return [*self._closed_rulings, *self._open_rulings()]

    @property
    def revised(self) -> set[str]:
        """The posts whose verdicts a later turn has changed."""
        return {*self._revisers, *self._revised}

    def has_acted(self, label: str) -> bool:
        """Whether that post of the GM's, the latest, has changed the game where it stands."""
        return label in self._hearer.acted or any(one.closed_by == label for one in self.turns[-1:])

    def outcome_of(self, ruling: ListedRuling) -> Outcome | None:
        """None once it is withdrawn."""
        return (
            None if ruling.outcome is None else self.court.outcome((ruling.label, ruling.outcome))
        )

    def recent(self) -> list[Verdict]:
        """The verdicts that a draft or a picture may tell of, with nothing secret."""
        back = self._ends[-self.rulebook.closes_drafted :]
        first = back[0] - 1 if len(back) == self.rulebook.closes_drafted else 0
        return [self.verdicts[one.label].public() for one in self._posts(first)]

    def open_verdicts(self) -> list[Verdict]:
        """Those that the open turn has made or changed."""
        labels = [*sorted(self._revised), *(one.label for one in self._posts(self._first))]
        return [self.verdicts[label] for label in labels]

    def changed_posts(self) -> list[LoggedPost]:
        """Those that were edited or deleted."""
        changed = self.ruling_index.posts_where(_was_changed)
        return [one for one in changed if one.label in self.verdicts]

    def moves_by(self, time: datetime) -> bool:
        """Whether the game would be another at that later time."""
        if (known := self.game.moves_by(time)) is not None:
            return known
        journal = self.court.journal
        with journal.undone():
            mark = journal.mark()
            self.game.advance(time)
            return journal.mark() > mark

    def game_after(self, turn: ClosedTurn) -> Game:
        """A copy of the game as it stood at that close, to be looked at."""
        # Whatever the court has been given for drawing goes with it.
        court = replace(
            self.court, journal=Journal(), readings=Readings(), closing=None, awaits_gm=False
        )
        return self._resumed(court, self.history.checkpoint(turn))

    def go_on_from(self, checkpoint: Checkpoint) -> None:
        """Put the game in that state."""
        self.court = self._new_court()
        self.game = self._resumed(self.court, checkpoint)
        self.glossary = Glossary(checkpoint.taught)

    def checkpoint(self, entry: LoggedPost, *, open_only: bool = False) -> Checkpoint:
        """The state just after that post, which is the last heard."""
        court, game = self.court, self.game
        basics = court.closing, entry.label, self.verdicts.heard - 1, entry.post.time
        state = game.position(), game.checkpoint(open_only=open_only)
        taught = self.glossary.entries
        return Checkpoint(*basics, *state, taught, court.hidden_rolls, court.most_players)

    def _gather_rulings(self, earlier: RulingIndex | None) -> None:
        sentences = self.history.sentences()
        self.ruling_index = RulingIndex(self.record, sentences, self.rulebook.reaches_back, earlier)
        self._inputs = TurnInputs(self.record, self.ruling_index)

    def _run(self, earlier: Replay | None) -> None:
        # The closed turns that stand, and the place after each.
        self.turns: list[ClosedTurn] = []
        self._ends: list[int] = []
        self._closed_rulings: list[ListedRuling] = []
        # For a post whose verdict a later turn changed, the last such turn.
        self._revisers: dict[str, ClosedTurn] = {}
        self.verdicts = VerdictBook(self.ruling_index.places, self._load)
        self.messages = Messages(self.record, self.ruling_index, self.verdicts)
        for turn in self._standing(earlier) if earlier else ():
            self._append(turn)
        in_play = False
        while True:
            if recorded := self._recorded_turn():
                for label in recorded.revised:
                    self.verdicts.at_hand.pop(label, None)
                self._append(recorded)
                in_play = False
                continue
            if not in_play:
                self._begin()
                in_play = True
            if not self._play_turn():
                return

    def _standing(self, earlier: Replay) -> Iterator[ClosedTurn]:
        """Its first turns, for as long as `_recorded_turn` is sure to find them again."""
        marks, old = self._inputs.marks, earlier._inputs.marks
        if self._unfit or marks[: earlier._first] != old[: earlier._first]:
            return
        for turn in earlier.turns:
            is_sure = not turn.awaits_gm and self.history.starting_at.get(turn.start) == [turn]
            if not is_sure and turn != self._recorded_turn():
                return
            yield turn

    @property
    def _first(self) -> int:
        """Where the open turn begins."""
        return self._ends[-1] if self._ends else 0

    @property
    def _state(self) -> str:
        return self.turns[-1].end if self.turns else self.history.origin

    def _posts(self, first: int) -> Iterator[LoggedPost]:
        entries = self.ruling_index.entries[first : self.verdicts.heard]
        return (one for one in entries if isinstance(one, LoggedPost))

    def _settings_at(self, place: int) -> Settings:
        changes = reversed(self.ruling_index.changes)
        return next((one for at, one in changes if at < place), self.record.settings)

    def _recorded_turn(self) -> ClosedTurn | None:
        first = self._first
        for turn in self.history.starting_at.get(self._state, ()):
            end = first + turn.count
            inputs = self._inputs.digest(first, end, turn.revised, awaits_gm=turn.awaits_gm)
            if inputs == turn.inputs and turn.key not in self._unfit:
                return turn
        return None

    def _append(self, turn: ClosedTurn) -> None:
        self.verdicts.heard = self._first + turn.count
        self.verdicts.questioned.update(turn.questions)
        for label in turn.revised:
            self._revisers[label] = turn
        self.turns.append(turn)
        self._closed_rulings += turn.rulings
        self._ends.append(self.verdicts.heard)

    def _load(self, label: str) -> None:
        places = self.ruling_index.places
        turn = self._revisers.get(label) or self.turns[bisect_right(self._ends, places[label])]
        for verdict in self.history.judged(turn).verdicts:
            if self._revisers.get(verdict.label, turn) is turn:
                self.verdicts.at_hand.setdefault(verdict.label, verdict)

    def _new_court(self) -> Court:
        return Court(
            self.record.seed,
            verdicts=self.verdicts,
            messages=self.messages,
            later_statements=self.ruling_index.after,
            zone=self.record.zone,
        )

    def _begin(self) -> None:
        if not self.turns:
            self.court = self._new_court()
            self.glossary, start = Glossary.taken_from(self.record.start)
            self.court.most_players, start = admission.taken_from(start)
            self.game = self.rulebook(self.court, start, self.record.settings.rules)
            return
        checkpoint = self.history.checkpoint(self.turns[-1])
        try:
            self.go_on_from(checkpoint)
        except CannotRunError as error:
            raise _UnfitCheckpointError from error

    def _resumed(self, court: Court, checkpoint: Checkpoint) -> Game:
        game = self.rulebook.resumed(court, checkpoint, self._settings_at(checkpoint.place).rules)
        court.hidden_rolls, court.most_players = checkpoint.hidden_rolls, checkpoint.most_players
        court.journal.commit()
        return game

    def _play_turn(self) -> bool:
        """Judge the entries up to the next close. False if they ran out before it."""
        ruling_index, marks, book = self.ruling_index, self._inputs.marks, self.verdicts
        self._hearer = PostHearer(self.game, self.court, self.glossary, ruling_index)
        self._revised: set[str] = set()
        self.court.readings = readings = self.history.readings(self._state)
        self.court.awaits_gm, self.court.closing = False, None
        start_after = ruling_index.places.get(self.record.start_after or "", -1)
        # All that the GM has changed so far in this turn. A reading stands while this does.
        changed = ""
        for place in range(self._first, len(ruling_index.entries)):
            entry, book.heard = ruling_index.entries[place], place + 1
            if isinstance(entry, Settings):
                if entry.rules != self._settings_at(place).rules:
                    self.game.amend(entry.rules)
                continue
            readings.post = f"{changed} {ruling_index.wording(entry)}"
            self._hear(entry, started=place > start_after)
            if marks[place] != entry.label or entry.route is not Route.THREAD:
                changed = stored.digest(f"{changed} {marks[place]}".encode(), 8)
            if self.court.closing is not None or (place > start_after and self._may_close(entry)):
                self._close(entry)
                return True
        return False

    def _hear(self, entry: LoggedPost, *, started: bool) -> None:
        if started and not self.ruling_index.is_late(entry):
            self.game.advance(entry.post.time)
        self._hearer.hear(entry, self.messages.add(entry, self.game), started=started)
        places, first = self.ruling_index.places, self._first
        for target, _, _ in self.court.journal.commit():
            if isinstance(target, Outcome | Verdict) and places[target.label] < first:
                self._revised.add(target.label)
        if self._on_post:
            self._on_post(self, entry)

    def _may_close(self, entry: LoggedPost) -> bool:
        """A game with no closing post closes at the GM's posts, if its position is all of it."""
        by_gm = entry.label in self.ruling_index.spoken and entry.route is Route.THREAD
        if self.rulebook.closes_turns or not by_gm:
            return False
        with self.court.journal.undone():
            try:
                position = stored.as_json(self.game.position())
                twin = self.rulebook(self.court, position, self.settings.rules)
                return bool(twin.__getstate__() == self.game.__getstate__())
            # A plug-in may fail in any way on what it never expected as a start.
            except Exception:
                return False

    def _close(self, entry: LoggedPost) -> None:
        first, end, awaits_gm = self._first, self.verdicts.heard, self.court.awaits_gm
        revised = tuple(sorted(self._revised))
        inputs = self._inputs.digest(first, end, revised, awaits_gm=awaits_gm)
        again = self.history.starting_at.get(self._state, ())
        if turn := next((one for one in again if one.inputs == inputs), None):
            self._append(turn)
            return
        checkpoint, verdicts = self.checkpoint(entry), self.open_verdicts()
        if not self.rulebook.closes_turns:
            checkpoint = stored.decode(stored.encode(checkpoint), Checkpoint, "a position")
        judged = Judged(verdicts, list(self.game.results()))
        turn = ClosedTurn(
            self._state,
            self._same_state(checkpoint) or stored.digest(f"{self._state}{inputs}".encode(), 8),
            inputs,
            end - first,
            entry.label,
            self.court.closing,
            self.history.version,
            self.record.seen,
            revised,
            tuple(one.label for one in verdicts if one.asks),
            tuple(self._open_rulings()),
            judged.digests(),
            awaits_gm,
            self.history.origin,
        )
        self.history.add(turn, judged, checkpoint, self.turns[-1] if self.turns else None)
        self._append(turn)

    def _same_state(self, checkpoint: Checkpoint) -> str | None:
        """Where a ruling leaves a turn's end as it was, the later turns stand as recorded."""
        for turn in self.history.closed_by.get(checkpoint.label, ())[::-1]:
            if turn.origin == self.history.origin and (
                stored.as_json(self.history.checkpoint(turn)) == stored.as_json(checkpoint)
            ):
                return turn.end
        return None

    def _open_rulings(self) -> list[ListedRuling]:
        return [
            ListedRuling(label, words, self.court.name_of(outcome)[1] if outcome else None)
            for label, words, outcome in self._hearer.rulings
        ]

    def _remark_on_edits(self) -> None:
        started = self.ruling_index.places.get(self.record.start_after or "", -1)
        for entry in self.changed_posts():
            if (verdict := self.verdicts[entry.label]).place > started:
                rule = self.rulebook.edit_rule
                steps = post_hearer.afterwards(entry, verdict, self.ruling_index, rule)
                self.court.journal.set(verdict, afterwards=steps)
