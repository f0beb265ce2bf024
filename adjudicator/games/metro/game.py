"""Metro as the core sees it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache

from adjudicator.core.court import Court, Hearing
from adjudicator.core.dice import Cup
from adjudicator.core.drafts import Draft, Section
from adjudicator.core.game import Game, Waiting
from adjudicator.core.messages import Message
from adjudicator.core.phrases import Catalogue, Phrase
from adjudicator.core.record import Json
from adjudicator.core.verdicts import Verdict
from adjudicator.games.metro import adjustments, book, drafts, moscow, saved, slots
from adjudicator.games.metro.judge import Judge
from adjudicator.games.metro.master import Master
from adjudicator.games.metro.rules import Rules
from adjudicator.games.metro.scene import Scene


class Metro(Game):
    gm_rule = "gm.final"
    # Nothing in it is secret, so `export` may give players all that it is judged from.
    played_in_the_open = True

    def __init__(self, court: Court, start: Json, rules: Mapping[str, Json]) -> None:
        self._journal = court.journal
        self._position = saved.load(start, Rules(rules))
        self._dumped: saved.Dumped = {}
        self._judge = Judge(court, self._position)
        self._master = Master(court, self._position, self._judge)

    @classmethod
    def default_start(cls) -> Json:
        return moscow.position()

    @classmethod
    @cache
    def catalogue(cls) -> Catalogue:
        return Catalogue("adjudicator.games.metro")

    def players(self) -> Mapping[str, str | None]:
        return {faction.name: faction.trip for faction in self._position.living}

    def hear(self, message: Message) -> None:
        self._judge.hear(message)
        self._judge.release()

    def rule(self, message: Message, words: str) -> None:
        self._master.rule(message, words)

    def finish(self, message: Message) -> None:
        self._judge.release()
        self._master.finish(message)
        self._judge.release()

    def skip(self, message: Message, hearing: Hearing, player: str) -> None:
        slots.skip(self._master.scene(message, hearing), self._position.factions[player])

    def rebind(self, hearing: Hearing, player: str, trip: str) -> None:
        self._journal.set(self._position.factions[player], trip=trip)

    def adjust(self, hearing: Hearing, words: str) -> None:
        adjustments.adjust(Scene.at(hearing, self._position, Cup(())), words)

    def amend(self, rules: Mapping[str, Json]) -> None:
        # Before the first turn there is no turn to wait out.
        field = "next_rules" if self._position.turn else "rules"
        self._journal.set(self._position, **{field: Rules(rules, self._position.rules.effects)})

    def position(self) -> dict[str, Json]:
        return saved.dump(self._position, self._dumped)

    def waiting(self) -> Waiting:
        return slots.waiting(self._position)

    def openly_awaited(self) -> Sequence[Phrase]:
        position = self._position
        return [drafts.awaited(position)] if position.turn and position.living else []

    def standings(self) -> Sequence[Phrase]:
        return [drafts.awaited(self._position), *drafts.standings(self._position)]

    def book(self, rule: str | None) -> Sequence[Section]:
        return book.sections(self._position, rule)

    def recap(self) -> Sequence[Section]:
        return drafts.recap(self._position)

    def draft(self, verdicts: Sequence[Verdict]) -> Draft:
        return drafts.draft(self._journal, self._position, self._this_turn(verdicts))

    def picture(self, verdicts: Sequence[Verdict], catalogue: Catalogue) -> str | None:
        from adjudicator.games.metro.picture import turn

        return turn.svg(self._journal, self._position, self._this_turn(verdicts), catalogue)

    def _this_turn(self, verdicts: Sequence[Verdict]) -> Sequence[Verdict]:
        labels = [verdict.label for verdict in verdicts]
        return verdicts[labels.index(self._master.opened_by) if self._master.opened_by else 0 :]
