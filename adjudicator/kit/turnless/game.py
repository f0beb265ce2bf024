"""A game with no turns: orders act as they are posted, and timers run between the posts."""

from __future__ import annotations

import json
import re
from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from functools import cache, partial
from typing import Any, ClassVar, Generic, Self

from msgspec import Struct

from adjudicator.engine import drafts, hidden, stored
from adjudicator.engine.cards import Card, Posting
from adjudicator.engine.court import Court, Hearing, Question
from adjudicator.engine.drafts import Draft, Line, Papers, Section
from adjudicator.engine.forms import Setting, SheetField, sheet_fields
from adjudicator.engine.free_words.speech import Paraphrase, Speech
from adjudicator.engine.game import POSITION_FORMAT, Game
from adjudicator.engine.history import Checkpoint
from adjudicator.engine.messages import Message
from adjudicator.engine.record import Json, Route
from adjudicator.engine.results import Fact
from adjudicator.engine.verdicts import Verdict
from adjudicator.errors import CannotRunError
from adjudicator.kit import timers
from adjudicator.kit.documents import Table, dump
from adjudicator.kit.legal_orders import Candidate, Tryout
from adjudicator.kit.numbers import Numbers
from adjudicator.kit.timers import Timer
from adjudicator.kit.turnless import bulletin, ending
from adjudicator.kit.turnless.chronicle import Chronicle, Entry
from adjudicator.kit.turnless.context import Decree, TurnlessContext, W
from adjudicator.kit.turnless.judge import HeldOrder, TurnlessJudge
from adjudicator.kit.turnless.reader import TurnlessReader
from adjudicator.kit.turnless.world import check_roster
from adjudicator.reading.deeds.words import Deed
from adjudicator.reading.lexicon import Lexicon
from adjudicator.reading.model.background import Background
from adjudicator.text import resources
from adjudicator.text.phrases import LANGUAGES, Catalogue, Phrase, say


class _Rest(Struct):
    """What a checkpoint holds besides the position."""

    entries: list[Entry] = []
    held: list[HeldOrder] = []


class TurnlessGame(Game, Generic[W]):
    """Its package's data folder holds numbers.toml, sheets.toml, model.npz and the catalogues
    words, hints, forms, patterns, rulings, say, cards and book.
    """

    has_turns = False
    closes_turns = True
    closes_drafted = bulletin.REMINDERS + 1
    rulebook: ClassVar[str]
    package: ClassVar[str]
    # The keys of the news that a draft tells first.
    headlines: ClassVar[frozenset[str]] = frozenset()
    form: type[W]
    numbers: ClassVar[type[Numbers]]
    judge_class: ClassVar[type[TurnlessJudge]]
    # By the first words of a ruling. `adjust` gets what follows «Поправка».
    decrees: Mapping[str, Callable[[Decree[W]], None]]
    # Adds the names in play to a vocabulary.
    lexicon: Callable[[W, Lexicon], Lexicon]
    # What the learned reader knows when it reads a player's post.
    background: Callable[[TurnlessContext[W], Message], Background]
    # What is going on, as the thread may know it.
    board: Callable[[TurnlessContext[W]], Iterable[Phrase]]
    # What a player may know of his own state.
    note: Callable[[TurnlessContext[W], Any], Iterable[Phrase]]
    # What only the GM knows, and no note holds.
    ledger: Callable[[TurnlessContext[W]], Iterable[Phrase]]
    # Wordings for a player's card, of orders whose fate rests on no secret.
    candidates: Callable[[TurnlessContext[W], Any], Iterable[Candidate]]
    # The game's own rulings that the GM's free words may mean.
    free_words: Callable[[Speech, W], list[Paraphrase]]
    # What the GM has yet to decide.
    hints: Callable[[TurnlessContext[W]], Iterable[Phrase]]

    def __init__(
        self, court: Court, start: Json, rules: Mapping[str, Json], at: Checkpoint | None = None
    ) -> None:
        top = Table.position(start, self.rulebook)
        self.world = top.load(self.form)
        rest = at.rest_as(_Rest) if at else _Rest()
        chronicle = Chronicle(rest.entries, len(rest.entries), (at and at.turn) or 0)
        numbers = self.numbers(rules)
        self.context = TurnlessContext.of(court, self.world, numbers=numbers, chronicle=chronicle)
        if not at:
            check_roster(self.world, top)
            self.prepare(top)
        names, background = (
            partial(self.lexicon, self.world),
            partial(self.background, self.context),
        )
        reader = TurnlessReader(self.package, names, background)
        self.judge = self.judge_class(self.context, reader, self._settle)
        self.judge.hold(rest.held)

    @classmethod
    def resumed(cls, court: Court, checkpoint: Checkpoint, rules: Mapping[str, Json]) -> Self:
        return cls(court, checkpoint.position, rules, checkpoint)

    def checkpoint(self, *, open_only: bool = False) -> Json:
        entries = [] if open_only else bulletin.still_needed(self.context)
        return stored.as_json(_Rest(entries, self.judge.held()))

    @abstractmethod
    def prepare(self, top: Table) -> None:
        """Check the start position beyond its types, and fill in what a sheet implies."""

    @abstractmethod
    def running(self) -> Iterable[Timer]:
        """Of timers due at one moment, the first listed rings first."""

    def owed(self) -> Iterable[Phrase]:
        """Rulings that the next draft carries."""
        return ()

    def seen(self, message: Message) -> None:
        """Called for each player's post in the thread, before its orders."""

    @classmethod
    def default_start(cls) -> Json:
        return {"format": POSITION_FORMAT, "rulebook": cls.rulebook, "players": {}}

    @classmethod
    def sheets(cls, posters: Mapping[str, str]) -> str:
        # Commented out: not everyone who posts under a trip plays.
        blanks = (
            f"\n# [players.{_toml(name)}]\n# trip = {_toml(trip)}\n"
            for trip, name in posters.items()
        )
        return resources.text(cls.package, "sheets.toml") + "".join(blanks)

    @classmethod
    def catalogue(cls) -> Catalogue:
        return _catalogue(cls.package)

    def players(self) -> Mapping[str, str | None]:
        return {name: one.trip for name, one in self.world.players.items() if not one.dead}

    def advance(self, time: datetime) -> None:
        self._pass_to(self.world.clock or time)
        if not self.world.over:
            timers.run(self.running, time, self._pass_to)
        self._pass_to(time)

    def _pass_to(self, time: datetime) -> None:
        self.context.set(self.world, clock=max(time, self.world.clock or time))

    def _settle(self) -> None:
        self.advance(self.context.now)

    def moves_by(self, time: datetime) -> bool:
        return not self.world.over and any(timer.due <= time for timer in self.running())

    def hear(self, message: Message) -> None:
        if message.route is Route.THREAD:
            self.seen(message)
        self.judge.hear(message)

    def rule(self, message: Message, words: str) -> None:
        deed = self._decree(words)
        is_set_phrase = " " in words and not (deed.parts or deed.loose)
        # Without a colon or a number, a heading such as «Война близко» is only talk.
        if deed.verb and (is_set_phrase or ":" in words or deed.has("number")):
            hearing = self.context.court.open(message, words)
            hearing.decide(partial(self._enact, hearing, deed))

    def paraphrases(self, speech: Speech) -> list[Paraphrase]:
        return ending.read(speech) or self.free_words(speech, self.world)

    def adjust(self, hearing: Hearing, words: str) -> None:
        self._enact(hearing, self._decree(words, "adjust"))

    def _decree(self, words: str, verb: str = "") -> Deed:
        read = partial(self.judge.reader.read_decree, words, verb)
        return self.context.court.readings.of(f"ruling {verb} {words}", Deed, read)

    def _enact(self, hearing: Hearing, deed: Deed) -> None:
        decree = self.context.under(hearing, Decree, deed=deed)
        if deed.verb != "end":
            self.decrees[deed.verb](decree)
        elif deed.parts or deed.loose:
            raise Question(self.gm_rule, "ruling.garbled", example=say("live.end_example"))
        else:
            decree.set(self.world, over=True)
            decree.tell(self.gm_rule, say("live.ended"))

    def finish(self, message: Message) -> None:
        if self.context.court.verdicts[message.label].outcomes:
            self.judge.hear_held()
            self._settle()
        headings = (self.catalogue().speaking(one).text(bulletin.HEADING) for one in LANGUAGES)
        lines = [line.strip() for line in message.words.splitlines()]
        if message.route is Route.THREAD and any(heading in lines for heading in headings):
            # What the thread has been told is history, and is kept as a closed turn would be.
            chronicle = self.context.chronicle
            self.context.set(chronicle, bulletins=chronicle.bulletins + 1)
            self.context.court.closing = chronicle.bulletins

    def rebind(self, hearing: Hearing, player: str, trip: str) -> None:
        self.context.set(self.world.players[player], trip=trip)

    def amend(self, rules: Mapping[str, Json]) -> None:
        self.context.numbers = self.numbers(rules)

    def position(self) -> dict[str, Json]:
        return {"format": POSITION_FORMAT, "rulebook": self.rulebook, **dump(self.world)}

    def standings(self) -> Sequence[Phrase]:
        lines = [*self._situation()]
        for player in self.world.players.values():
            lines += [say("text", text=""), *self.note(self.context, player)]
        return [*lines, say("text", text=""), *self.ledger(self.context)]

    def card(self, player: str, posting: Posting) -> Card:
        """His sheet is secret, so whatever rests on it is only a pattern."""
        candidates = [*self.candidates(self.context, self.world.players[player])]
        for chapter, kinds in resources.table(self.package, "patterns.ru.toml").items():
            candidates += [
                Candidate(say(f"cards.group.{chapter}"), one, secret=kind == "secret", untried=True)
                for kind, patterns in kinds.items()
                for one in patterns
                if self.in_force(chapter)
            ]
        orders = Tryout(self, self.judge, player, posting).legal(candidates)
        return Card([*self._situation(), say("cards.sheet")], () if self.world.over else orders)

    def _situation(self) -> list[Phrase]:
        if not self.world.clock or self.world.over:
            return []
        lines = list(self.board(self.context))
        time = timers.shown(self.world.clock, self.context.court.zone)
        return [say("live.as_of", time=time), *lines] if lines else []

    def book(self, rule: str | None) -> Sequence[Section]:
        texts = resources.table(self.package, "book.ru.toml")["book"]
        values, sections = _for_templates(self.context.numbers), []
        for chapter, rules in texts.items():
            lines = [
                Line(say("live.rule", id=id, text=say(f"book.{id}", **values)))
                for id in (f"{chapter}.{name}" for name in rules)
                if rule in (None, id, chapter) and self.in_force(chapter)
            ]
            sections += [Section(say(f"chapter.{chapter}"), lines)] if lines else []
        if not sections:
            raise CannotRunError(
                f"No rule {rule!s:.60} is in force. `adjudicator rules` lists them."
            )
        return sections

    @classmethod
    def sheet_form(cls) -> Sequence[SheetField]:
        return sheet_fields(cls.package)

    @classmethod
    def settings_form(cls, rules: Mapping[str, Json]) -> Sequence[Setting]:
        usual = cls.numbers.usual()
        return [Setting(name, say(f"setting_name.{name}"), usual[name]) for name in usual]

    @classmethod
    def setting_in_words(cls, name: str, rules: Mapping[str, Json]) -> Sequence[Phrase]:
        texts = resources.flatten(resources.table(cls.package, "book.ru.toml")["book"])
        values = _for_templates(cls.numbers(rules))
        field = re.compile(rf"\{{{name.replace('.', '_')}[:}}]")
        return [say(f"book.{id}", **values) for id, text in texts.items() if field.search(text)]

    def in_force(self, chapter: str) -> bool:
        return True

    def recap(self) -> Sequence[Section]:
        roster = [
            say("live.member", who=one.name, trip=one.trip or say("none"))
            for one in self.world.players.values()
        ]
        return [
            Section(None, [Line(say("live.roster", players=roster))] if roster else []),
            Section(say("live.heading.board"), [Line(line) for line in self._situation()]),
        ]

    def draft(self, verdicts: Sequence[Verdict]) -> Draft:
        context, court = self.context, self.context.court
        owed = [] if self.world.over else [Line(one, bold=True) for one in self.owed()]
        situation = [Line(line) for line in self._situation()]
        sections = [
            Section(say("live.heading.board"), situation, leads=True),
            *bulletin.headed(bulletin.news(context), self.headlines),
            Section(say("live.heading.objections"), drafts.objections(verdicts)),
            Section(None, owed),
            hidden.promise(hidden.commitment(court.seed)),
        ]
        if self.world.over:
            return Draft([*sections, hidden.disclosure(court.seed, court.hidden_rolls)])
        hints = list(self.hints(context)) if self.world.players else [say("live.no_sheets")]
        if readers := bulletin.owed_notes(context):
            hints.append(say("live.send_notes", players=readers))
        return Draft(sections, hints)

    def results(self) -> Sequence[Fact]:
        facts = (fact for line in bulletin.news(self.context).lines for fact in line.facts)
        return [fact for fact in facts if not isinstance(fact.about, str)]

    def chronicle(self) -> Sequence[Fact]:
        return [Fact(one.facts[0].about, one.phrase) for one in bulletin.news(self.context).lines]

    def papers(self, verdicts: Sequence[Verdict]) -> Papers:
        notes = {
            name: [
                *self.note(self.context, player),
                *bulletin.whispers(self.context, name),
                *bulletin.refusals(one for one in verdicts if one.author == name),
            ]
            for name, player in self.world.players.items()
        }
        sheet = [*self.standings(), *bulletin.secrets(self.context), *bulletin.refusals(verdicts)]
        return Papers(notes, sheet)


def _for_templates(numbers: Numbers) -> dict[str, Any]:
    return {key.replace(".", "_"): one for key, one in numbers.values.items()}


@cache
def _catalogue(package: str) -> Catalogue:
    return Catalogue(package)


def _toml(text: str) -> str:
    return json.dumps("".join(filter(str.isprintable, text)), ensure_ascii=False)
