"""Metro as the core sees it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Self

from adjudicator.engine.cards import Card, Place, Posting
from adjudicator.engine.court import Court, Hearing
from adjudicator.engine.drafts import Draft, Section
from adjudicator.engine.forms import Setting
from adjudicator.engine.free_words.speech import Paraphrase, Speech
from adjudicator.engine.game import Game, Waiting
from adjudicator.engine.history import Checkpoint
from adjudicator.engine.messages import Message
from adjudicator.engine.record import Json
from adjudicator.engine.results import AS_RECORDED
from adjudicator.engine.verdicts import Status, Verdict
from adjudicator.games.metro.gm.statements import GmStatements
from adjudicator.games.metro.judge import MetroJudge
from adjudicator.games.metro.output import book, drafts, summary
from adjudicator.games.metro.rules import slots
from adjudicator.games.metro.rules.house import MetroWorld
from adjudicator.games.metro.state import checkpoint, moscow, saved
from adjudicator.games.metro.state.context import MetroContext
from adjudicator.games.metro.state.effects import CHOICES
from adjudicator.games.metro.state.numbers import MetroNumbers
from adjudicator.kit.house import questions, standings
from adjudicator.kit.house import rulings as house_rulings
from adjudicator.text.phrases import Catalogue, Phrase, say


class Metro(Game):
    gm_rule = "gm.final"
    # Nothing in it is secret, so `export` may give players all that it is judged from.
    played_in_the_open = True
    closes_turns = True
    has_flags = True
    closes_drafted = 1
    misread = frozenset({"ask.adjustment", "ask.raid", "ask.law_effect"})
    asks_leave = frozenset({"ask.by_hand"})

    def __init__(
        self, court: Court, start: Json, rules: Mapping[str, Json], at: Checkpoint | None = None
    ) -> None:
        self._court, self._journal, numbers = court, court.journal, MetroNumbers(rules)
        self.state = checkpoint.load(court, at, numbers) if at else saved.load(start, numbers)
        self._dumped: saved.Dumped = {}
        self.judge = MetroJudge(court, self.state)
        self._gm = GmStatements(court, self.state, self.judge)

    @classmethod
    def resumed(cls, court: Court, checkpoint: Checkpoint, rules: Mapping[str, Json]) -> Self:
        return cls(court, None, rules, checkpoint)

    def checkpoint(self, *, open_only: bool = False) -> Json:
        return checkpoint.dump(self._court, self.state)

    @classmethod
    def default_start(cls) -> Json:
        return moscow.position()

    @classmethod
    @cache
    def catalogue(cls) -> Catalogue:
        return Catalogue("adjudicator.games.metro")

    def players(self) -> Mapping[str, str | None]:
        return {faction.name: faction.trip for faction in self.state.living}

    def hear(self, message: Message) -> None:
        self.judge.hear(message)
        self.judge.release()
        self._settle_house_rules(message)

    def house_rules(self, hearing: Hearing | None = None) -> MetroWorld:
        return MetroWorld(MetroContext.of(self._court, self.state, hearing))

    def _settle_house_rules(self, message: Message) -> None:
        """What they do after a post is told as that post's."""
        house, outcomes = self.state.house, self._court.verdicts[message.label].outcomes
        if house.happened or house.unposted:
            hearing = Hearing(self._journal, outcomes[-1]) if outcomes else None
            questions.put(self.house_rules(hearing), message)

    def rule(self, message: Message, words: str) -> None:
        if not house_rulings.rule(self.house_rules, message, words):
            self._gm.rule(message, words)

    def awaited_rulings(self, speech: Speech) -> list[str]:
        from adjudicator.games.metro.gm import free_words

        return free_words.awaited(speech, self.state)

    def paraphrases(self, speech: Speech) -> list[Paraphrase]:
        from adjudicator.games.metro.gm import free_words

        return free_words.paraphrases(speech, self.state)

    def finish(self, message: Message) -> None:
        self.judge.release()
        self._gm.finish(message)
        self.judge.release()
        self._settle_house_rules(message)

    def skip(self, message: Message, hearing: Hearing, player: str) -> None:
        self.judge.skip(self._gm.context(message, hearing), self.state.factions[player])

    def rebind(self, hearing: Hearing, player: str, trip: str) -> None:
        self._journal.set(self.state.factions[player], trip=trip)

    def adjust(self, hearing: Hearing, words: str) -> None:
        from adjudicator.games.metro.gm import adjustments

        world = self.house_rules(hearing)
        if not house_rulings.adjust(world, words, self.judge.reader.lexicon):
            adjustments.adjust(world.context, self._court.readings, words)

    def amend(self, rules: Mapping[str, Json]) -> None:
        # Before the first turn there is no turn to wait out.
        field = "next_rules" if self.state.turn else "rules"
        self._journal.set(self.state, **{field: self.state.rules.resettled(rules)})

    def position(self) -> dict[str, Json]:
        return saved.dump(self.state, self._dumped)

    def waiting(self) -> Waiting:
        return slots.waiting(self.state)

    def card(self, player: str, posting: Posting) -> Card:
        from adjudicator.games.metro.output import card

        return card.card(self, self.judge, self.state.factions[player], posting)

    def overview(self) -> Sequence[Phrase]:
        return self.standings()

    def places(self) -> Mapping[str, Place]:
        from adjudicator.games.metro.output import card

        return {id: card.place(self.state, one) for id, one in self.state.stations.items()}

    def place_names(self) -> list[str]:
        return [one.name for one in self.state.stations.values()]

    def openly_awaited(self) -> Sequence[Phrase]:
        position = self.state
        return [summary.awaited(position)] if position.turn and position.living else []

    def standings(self) -> Sequence[Phrase]:
        return [
            summary.awaited(self.state),
            *summary.standings(self.state),
            *standings.held(self.house_rules()),
        ]

    def book(self, rule: str | None) -> Sequence[Section]:
        own = summary.house_rules(self.house_rules(), rule)
        return own if own and rule else [*own, *book.sections(self.state, rule)]

    @classmethod
    def settings_form(cls, rules: Mapping[str, Json]) -> Sequence[Setting]:
        return [
            Setting(name, say(f"number.name.{name}"), usual, CHOICES.get(name, ()))
            for name, usual in MetroNumbers.usual().items()
        ]

    @classmethod
    def setting_in_words(cls, name: str, rules: Mapping[str, Json]) -> Sequence[Phrase]:
        return book.about_setting(name, MetroNumbers(rules))

    def recap(self) -> Sequence[Section]:
        world = self.house_rules()
        return [*summary.recap(self.state), summary.held(world), *summary.house_rules(world)]

    def draft(self, verdicts: Sequence[Verdict]) -> Draft:
        return drafts.draft(self._court, self.state, verdicts)

    def picture(self, verdicts: Sequence[Verdict], catalogue: Catalogue) -> str | None:
        from adjudicator.games.metro.output.picture import turn

        return turn.svg(self._court, self.state, verdicts, catalogue)

    def tables(self, catalogue: Catalogue) -> str | None:
        from adjudicator.games.metro.output.picture import turn

        return turn.tables_svg(self._court, self.state, catalogue)

    @classmethod
    def founds(cls, verdict: Verdict) -> bool:
        keys = {step.phrase.key for step in verdict.steps}
        # Format 1 kept only a status, and a faction's first accepted post is its founding.
        return "found.done" in keys or (AS_RECORDED in keys and verdict.status is Status.ACCEPTED)
