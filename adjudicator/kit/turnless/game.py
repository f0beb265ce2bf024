"""A game with no turns: orders act as they are posted, and timers run between the posts."""

from __future__ import annotations

import json
from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import datetime
from functools import cache, partial
from typing import ClassVar, Generic, Self

from msgspec import Struct

from adjudicator.engine import drafts, hidden, stored
from adjudicator.engine.court import Court, Hearing, Question, Refusal
from adjudicator.engine.drafts import Draft, Line, Papers, Section
from adjudicator.engine.game import POSITION_FORMAT, Game
from adjudicator.engine.history import Checkpoint
from adjudicator.engine.messages import Message
from adjudicator.engine.record import Json, Route
from adjudicator.engine.results import Fact
from adjudicator.engine.verdicts import Verdict
from adjudicator.errors import CannotRunError
from adjudicator.kit import timers
from adjudicator.kit.documents import Table
from adjudicator.kit.timers import Timer
from adjudicator.kit.turnless import bulletin, forms
from adjudicator.kit.turnless.context import (
    NO_CHARACTER,
    Chronicle,
    Decree,
    Entry,
    Move,
    P,
    Scene,
    W,
)
from adjudicator.kit.turnless.judge import Clerk, HeldOrder
from adjudicator.kit.turnless.numbers import Numbers
from adjudicator.kit.turnless.verbs import Verb
from adjudicator.kit.turnless.world import check_roster
from adjudicator.reading.deeds.verbatim import is_glue
from adjudicator.reading.deeds.words import Order, Word
from adjudicator.reading.lexicon import Lexicon, grammar_words
from adjudicator.text import resources
from adjudicator.text.phrases import LANGUAGES, Catalogue, Phrase, say


@cache
def vocabulary(package: str, name: str) -> Lexicon:
    shared = resources.table("adjudicator.reading", "deeds.ru.toml")["words"]
    return Lexicon(grammar_words()).learn(shared).learn(resources.table(package, name))


class _Rest(Struct):
    """What a checkpoint holds besides the position."""

    entries: list[Entry] = []
    held: list[HeldOrder] = []


class LiveGame(Game, Generic[W, P]):
    """Its package's data folder holds numbers.toml, sheets.toml and the catalogues words,
    rulings, say and book.
    """

    has_turns = False
    closes_turns = True
    closes_drafted = bulletin.REMINDERS + 1
    rulebook: ClassVar[str]
    package: ClassVar[str]
    # Rules whose refusals and questions rest on a secret.
    secret_rules: ClassVar[Collection[str]]
    form: type[W]
    verbs: Mapping[str, Verb[W, P]]
    # By the first words of a ruling. `adjust` gets what follows «Поправка».
    decrees: Mapping[str, Callable[[Decree[W]], None]]

    def __init__(
        self, court: Court, start: Json, rules: Mapping[str, Json], at: Checkpoint | None = None
    ) -> None:
        top = Table.position(start, self.rulebook)
        self.world = forms.load(self.form, top)
        rest = at.rest_as(_Rest) if at else _Rest()
        chronicle = Chronicle(rest.entries, len(rest.entries), (at and at.turn) or 0)
        self.scene = Scene(court, self.world, Numbers(self.package, rules), chronicle)
        if not at:
            check_roster(self.world, top)
            self.prepare(top)
        self._clerk = Clerk(
            self.scene,
            self.verbs,
            self.secret_rules,
            lambda: self.lexicon(vocabulary(self.package, "words.ru.toml")),
            self._judge,
            self._settle,
        )
        self._clerk.hold(rest.held)

    @classmethod
    def resumed(cls, court: Court, checkpoint: Checkpoint, rules: Mapping[str, Json]) -> Self:
        return cls(court, checkpoint.position, rules, checkpoint)

    def checkpoint(self, *, open_only: bool = False) -> Json:
        entries = [] if open_only else bulletin.still_needed(self.scene)
        return stored.as_json(_Rest(entries, self._clerk.held()))

    @abstractmethod
    def prepare(self, top: Table) -> None:
        """Check the start position beyond its types, and fill in what a sheet implies."""

    @abstractmethod
    def cast(self) -> Mapping[str, P]: ...

    @abstractmethod
    def lexicon(self, words: Lexicon) -> Lexicon:
        """`words` with the names in play."""

    @abstractmethod
    def running(self) -> Iterable[Timer]:
        """Of timers due at one moment, the first listed rings first."""

    @abstractmethod
    def judge(self, move: Move[W, P]) -> None:
        """Apply what holds for every order, and the order's own verb."""

    @abstractmethod
    def board(self) -> Iterable[Phrase]:
        """What is going on, as the thread may know it."""

    @abstractmethod
    def note(self, player: P) -> Iterable[Phrase]:
        """What this player may know of his own state."""

    @abstractmethod
    def ledger(self) -> Iterable[Phrase]:
        """What only the GM knows, and no note holds."""

    @abstractmethod
    def hints(self) -> Iterable[Phrase]:
        """What the GM has yet to decide."""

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
        self.scene.set(self.world, clock=max(time, self.world.clock or time))

    def _settle(self) -> None:
        self.advance(self.scene.now)

    def moves_by(self, time: datetime) -> bool:
        return not self.world.over and any(timer.due <= time for timer in self.running())

    def hear(self, message: Message) -> None:
        if message.route is Route.THREAD:
            self.seen(message)
        self._clerk.hear(message)

    def _judge(self, hearing: Hearing, message: Message, order: Order) -> None:
        actor, scene = self.cast().get(message.player or ""), self.scene
        if actor is None or actor.dead:
            raise Refusal(NO_CHARACTER, "live.no_character")
        if self.world.over:
            raise Refusal(None, "live.over")
        parts = scene.court, scene.world, scene.numbers, scene.chronicle
        self.judge(Move(*parts, hearing, order, message, actor))

    def rule(self, message: Message, words: str) -> None:
        order = self._decree(words)
        is_set_phrase = " " in words and not (order.parts or order.loose)
        # Without a colon or a number, a heading such as «Война близко» is only talk.
        if order.verb and (is_set_phrase or ":" in words or order.has("number")):
            hearing = self.scene.court.open(message, words)
            hearing.decide(partial(self._enact, hearing, order))

    def adjust(self, hearing: Hearing, words: str) -> None:
        order = self._decree(words, "adjust")
        self._enact(hearing, order)

    def _decree(self, words: str, verb: str = "") -> Order:
        read = partial(self._read_decree, words, verb)
        return self.scene.court.readings.of(f"ruling {verb} {words}", Order, read)

    def _read_decree(self, words: str, verb: str) -> Order:
        terms = self.lexicon(vocabulary(self.package, "rulings.ru.toml")).read(words)
        terms = [term for term in terms if not term.means("filler", "gap")]
        if not verb and terms and terms[0].means("decree"):
            [verb] = terms.pop(0).values("decree")
        spelt = [Word(term, words[term.start : term.end]) for term in terms if not is_glue(term)]
        loose = [word.text for word in spelt if not word.term.senses]
        return Order(verb, words, [word for word in spelt if word.term.senses], "", loose)

    def _enact(self, hearing: Hearing, order: Order) -> None:
        scene = self.scene
        decree = Decree(scene.court, scene.world, scene.numbers, scene.chronicle, hearing, order)
        if order.verb != "end":
            self.decrees[order.verb](decree)
        elif order.parts or order.loose:
            raise Question(self.gm_rule, "ruling.garbled", example=say("live.end_example"))
        else:
            scene.set(self.world, over=True)
            decree.tell(self.gm_rule, say("live.ended"))

    def finish(self, message: Message) -> None:
        if self.scene.court.verdicts[message.label].outcomes:
            self._clerk.hear_held()
            self._settle()
        headings = (self.catalogue().speaking(one).text(bulletin.HEADING) for one in LANGUAGES)
        lines = [line.strip() for line in message.words.splitlines()]
        if message.route is Route.THREAD and any(heading in lines for heading in headings):
            # What the thread has been told is history, and is kept as a closed turn would be.
            chronicle = self.scene.chronicle
            self.scene.set(chronicle, bulletins=chronicle.bulletins + 1)
            self.scene.court.closing = chronicle.bulletins

    def rebind(self, hearing: Hearing, player: str, trip: str) -> None:
        self.scene.set(self.world.players[player], trip=trip)

    def amend(self, rules: Mapping[str, Json]) -> None:
        self.scene.numbers.amend(rules)

    def position(self) -> dict[str, Json]:
        return {"format": POSITION_FORMAT, "rulebook": self.rulebook, **forms.dump(self.world)}

    def standings(self) -> Sequence[Phrase]:
        lines = [*self._situation()]
        for player in self.cast().values():
            lines += [say("text", text=""), *self.note(player)]
        return [*lines, say("text", text=""), *self.ledger()]

    def _situation(self) -> list[Phrase]:
        if not self.world.clock or self.world.over:
            return []
        lines = list(self.board())
        time = timers.shown(self.world.clock, self.scene.court.zone)
        return [say("live.as_of", time=time), *lines] if lines else []

    def book(self, rule: str | None) -> Sequence[Section]:
        texts = resources.table(self.package, "book.ru.toml")["book"]
        values = {key.replace(".", "_"): one for key, one in self.scene.numbers.values.items()}
        sections = []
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
        scene, court = self.scene, self.scene.court
        owed = [] if self.world.over else [Line(one, bold=True) for one in self.owed()]
        sections = [
            bulletin.news(scene),
            Section(say("live.heading.objections"), drafts.objections(verdicts)),
            Section(say("live.heading.board"), [Line(line) for line in self._situation()]),
            Section(None, owed),
            hidden.promise(hidden.commitment(court.seed)),
        ]
        if self.world.over:
            return Draft([*sections, hidden.disclosure(court.seed, court.hidden_rolls)])
        hints = list(self.hints()) if self.world.players else [say("live.no_sheets")]
        if readers := bulletin.owed_notes(scene):
            hints.append(say("live.send_notes", players=readers))
        return Draft(sections, hints)

    def results(self) -> Sequence[Fact]:
        facts = (fact for line in bulletin.news(self.scene).lines for fact in line.facts)
        return [fact for fact in facts if not isinstance(fact.about, str)]

    def papers(self, verdicts: Sequence[Verdict]) -> Papers:
        notes = {
            name: [
                *self.note(player),
                *bulletin.whispers(self.scene, name),
                *bulletin.refusals(one for one in verdicts if one.author == name),
            ]
            for name, player in self.cast().items()
        }
        sheet = [*self.standings(), *bulletin.secrets(self.scene), *bulletin.refusals(verdicts)]
        return Papers(notes, sheet)


@cache
def _catalogue(package: str) -> Catalogue:
    return Catalogue(package)


def _toml(text: str) -> str:
    return json.dumps("".join(filter(str.isprintable, text)), ensure_ascii=False)
