"""Nomic as the core sees it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import partial
from typing import Self

from adjudicator.engine.cards import Card, Posting
from adjudicator.engine.court import Court, Hearing
from adjudicator.engine.drafts import Draft, Papers, Section
from adjudicator.engine.forms import Setting, SheetField, sheet_fields
from adjudicator.engine.free_words.speech import Paraphrase, Speech
from adjudicator.engine.game import GM, Ask, Game, Waiting
from adjudicator.engine.history import Checkpoint
from adjudicator.engine.messages import Message
from adjudicator.engine.record import Json, Route
from adjudicator.engine.results import Fact
from adjudicator.engine.verdicts import Verdict
from adjudicator.errors import CannotRunError
from adjudicator.games.nomic.gm import free_words, interview
from adjudicator.games.nomic.gm.statements import GmStatements
from adjudicator.games.nomic.judge import NomicJudge
from adjudicator.games.nomic.output import drafts, notes, owed, viewing
from adjudicator.games.nomic.rules import factions, foresight, grounds, roster
from adjudicator.games.nomic.rules.house import NomicWorld
from adjudicator.games.nomic.state import book, checkpoint, saved, settings
from adjudicator.games.nomic.state.context import GM_RULE, NomicContext
from adjudicator.kit import timers
from adjudicator.kit.house import events, questions, standings
from adjudicator.kit.house import rulings as house_rulings
from adjudicator.text import resources
from adjudicator.text.phrases import Catalogue, Phrase, Series, say


class Nomic(Game):
    gm_rule = GM_RULE
    edit_rule = "104.no-edit"
    first_steps = resources.text("adjudicator.games.nomic", "first-steps.txt").splitlines()
    closes_turns = True
    closes_drafted = 2
    bare_dice_count = True

    def __init__(
        self, court: Court, start: Json, rules: Mapping[str, Json], at: Checkpoint | None = None
    ) -> None:
        self._position = checkpoint.load(court, at) if at else saved.load(start, rules)
        self._context = NomicContext.of(court, self._position)
        self.judge, self._gm = NomicJudge(court, self._position), GmStatements(self._context)
        if self._position.number and not at:
            factions.deal_missing(self._context)

    @classmethod
    def resumed(cls, court: Court, checkpoint: Checkpoint, rules: Mapping[str, Json]) -> Self:
        return cls(court, None, rules, checkpoint)

    def checkpoint(self, *, open_only: bool = False) -> Json:
        return checkpoint.dump(self._context.court, self._position, open_only=open_only)

    @classmethod
    def reaches_back(cls, words: str) -> bool:
        return foresight.gives_class(words)

    @classmethod
    def default_start(cls) -> Json:
        return interview.empty_position()

    @classmethod
    def interview(cls, posters: Mapping[str, str], ask: Ask) -> Json:
        return interview.interview(posters, ask)

    @classmethod
    def sheet_form(cls) -> Sequence[SheetField]:
        return sheet_fields("adjudicator.games.nomic")

    @classmethod
    def settings_form(cls, rules: Mapping[str, Json]) -> Sequence[Setting]:
        return list(settings.offered())

    @classmethod
    def setting_in_words(cls, name: str, rules: Mapping[str, Json]) -> Sequence[Phrase]:
        return [settings.told(name, rules)]

    @classmethod
    def catalogue(cls) -> Catalogue:
        return book.catalogue()

    def players(self) -> Mapping[str, str | None]:
        return {player.name: player.trip for player in self._position.active}

    def advance(self, time: datetime) -> None:
        context, position = self._context, self._position
        context.set(position, clock=position.clock or time)
        if position.number and not position.turn.opened:
            context.set(position.turn, opened=time)
        roster.watch_survivor(context)
        timers.run(partial(roster.running, context), time)
        context.set(position, clock=max(time, position.now))
        events.catch_up(NomicWorld(context))

    def moves_by(self, time: datetime) -> bool:
        position, ends = self._position, self._position.turn.voting_ends
        if not position.clock:
            return True
        dues = [*grounds.marks(position), *filter(None, [ends])]
        dues += [timer.due for timer in roster.running(self._context)]
        dues += [one.due for one in position.applications]
        return any(position.now < due <= time for due in dues)

    def hear(self, message: Message) -> None:
        self._see(message)
        self.judge.hear(message)
        # An objection may have freed a deadline that has already passed.
        self.advance(message.time)
        questions.put(self.house_rules(), message)

    def house_rules(self, hearing: Hearing | None = None) -> NomicWorld:
        return NomicWorld(NomicContext.of(self._context.court, self._position, hearing))

    def rule(self, message: Message, words: str) -> None:
        if not house_rulings.rule(self.house_rules, message, words):
            self._gm.rule(message, words)

    def awaited_rulings(self, speech: Speech) -> list[str]:
        return free_words.awaited(speech, self._position)

    def paraphrases(self, speech: Speech) -> list[Paraphrase]:
        return free_words.paraphrases(speech, self._position)

    def finish(self, message: Message) -> None:
        self._see(message)
        self._gm.finish(message)
        questions.put(self.house_rules(), message)

    def _see(self, message: Message) -> None:
        if message.route is Route.THREAD:
            self._context.set(self._position, last_post=message.label)

    def skip(self, message: Message, hearing: Hearing, player: str) -> None:
        self._context.append(self._position.turn, "skipped", player)
        hearing.announce(GM_RULE, "done.skipped", who=player)

    def rebind(self, hearing: Hearing, player: str, trip: str) -> None:
        self._context.set(self._position.players[player], trip=trip)

    def adjust(self, hearing: Hearing, words: str) -> None:
        if not house_rulings.adjust(self.house_rules(hearing), words, self.judge.reader.lexicon):
            self._gm.adjust(hearing, words)

    def amend(self, rules: Mapping[str, Json]) -> None:
        if self._position.number:
            self._context.set(self._position, next_settings=rules)
        else:
            settings.apply(self._context, rules)

    def position(self) -> dict[str, Json]:
        return saved.dump(self._position)

    def waiting(self) -> Waiting:
        return owed.waiting(self._position)

    def card(self, player: str, posting: Posting) -> Card:
        from adjudicator.games.nomic.output import card

        return card.card(self, self.judge, self._position.players[player], posting)

    def overview(self) -> Sequence[Phrase]:
        return drafts.standings(viewing.view(self._context))

    def book_with_history(self) -> Sequence[Section]:
        rules = [rule for _, rule in sorted(self._position.book.items())]
        return drafts.book(rules, viewing.mechanics(self._context), history=True)

    def openly_awaited(self) -> Sequence[Phrase]:
        """Never who has yet to vote."""
        who, what = self.waiting()
        if what in ("nothing", "start", "newcomers"):
            return []
        owing = [say("gm")] if who == GM else viewing.view(self._context).awaited
        return [say("post_line.awaited", what=Series("; ", owing))]

    def standings(self) -> Sequence[Phrase]:
        public = drafts.standings(viewing.view(self._context))
        hidden = standings.held(self.house_rules(), secret=True)
        return [*public, *map(notes.secrets, self._position.active), *hidden]

    def book(self, rule: str | None) -> Sequence[Section]:
        rules = dict(sorted(self._position.book.items()))
        mechanics = viewing.mechanics(self._context)
        if rule is None:
            in_force = (one for one in rules.values() if not one.repealed)
            return drafts.book(in_force, mechanics, history=False)
        named = [one for number, one in rules.items() if str(number) == rule.partition(".")[0]]
        if not named:
            raise CannotRunError(
                f"The book has no rule {rule:.60}. `adjudicator rules` lists them."
            )
        return drafts.book(named, mechanics, history=True)

    def recap(self) -> Sequence[Section]:
        return [*drafts.recap(viewing.view(self._context)), *self.book(None)]

    def draft(self, verdicts: Sequence[Verdict]) -> Draft:
        return owed.draft(self._context, verdicts)

    def results(self) -> Sequence[Fact]:
        position = self._position
        summaries = [*position.earlier, *filter(None, [position.last])]
        return drafts.results(summaries, viewing.view(self._context))

    def picture(self, verdicts: Sequence[Verdict], catalogue: Catalogue) -> str | None:
        """The scores as the draft tells them: after the close, if it closes the turn."""
        from adjudicator.games.nomic.output import chart

        context = self._context
        with context.journal.undone():
            lines = (line for section in self.draft(verdicts).sections for line in section.lines)
            if any(line.bold and line.phrase.key.startswith("bold.close") for line in lines):
                owed.closed(context)
            return chart.svg(viewing.view(context), catalogue)

    def papers(self, verdicts: Sequence[Verdict]) -> Papers:
        since = (self._position.last_turn or self._position.turn).place
        recent = [one for one in verdicts if one.place > since]
        return notes.papers(self._context, recent)
