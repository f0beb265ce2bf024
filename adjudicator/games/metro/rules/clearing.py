"""A faction's fight with mutants on their own ground, which waits for the GM's roll."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from adjudicator.engine.court import Refusal
from adjudicator.engine.drafts import Line, Section
from adjudicator.engine.game import GM
from adjudicator.engine.verdicts import Outcome
from adjudicator.games.metro.rules import mutants, scores
from adjudicator.games.metro.rules.army import Strength
from adjudicator.games.metro.rules.columns import Column
from adjudicator.games.metro.rules.scores import Throw
from adjudicator.games.metro.state.context import BATTLE, D10, MetroContext
from adjudicator.games.metro.state.position import Dialogue, Faction, Position, Station
from adjudicator.text.phrases import Dice, PostLink, say


@dataclass(frozen=True, slots=True)
class Clearing(Dialogue):
    what = "mutant_roll"

    column: Column
    station: Station
    force: Strength
    throw: Throw
    order: Outcome
    # What follows a victory.
    then: Callable[[MetroContext], None]

    @property
    def who(self) -> str:
        return GM

    @property
    def actor(self) -> Faction:
        return self.column.faction

    def dice(self, position: Position) -> list[Dice]:
        return [BATTLE] if mutants.guardian(position, self.station) else [D10, BATTLE]

    def skip(self, context: MetroContext) -> None:
        raise Refusal("explore.roll", "no.mutants_unrolled", post=PostLink(self.order.label))

    def settle(self, context: MetroContext) -> None:
        position = context.position
        *kind, faces = context.throw(*self.dice(position))
        throw = scores.read(faces, context.rules)
        if guardian := mutants.guardian(position, self.station):
            pack = mutants.named(position, guardian, throw)
        else:
            pack = mutants.pack(position, self.station, kind[0][0], throw)
        context.set(position, dialogue=None)
        context.note(pack.rule, "explore.rolled", name=pack.name, throw=throw.told())
        context.note("explore.roll", "see.outcome", post=PostLink(self.order.label))
        told = context.under(self.order)
        told.announce("explore.roll", "raid.pack", name=pack.name, strength=pack.strength.told())
        if self.force.total > pack.strength.total:
            mutants.reward(told, self.actor, pack, "explore.roll", "explore.won")
            self.then(told)
        else:
            told.announce("explore.roll", "explore.lost")
            self.column.rout(told, "explore.roll")
        scores.award(told, self.actor, self.throw)

    def call(self, position: Position) -> Section:
        key = "call.mutants" if D10 in self.dice(position) else "call.guardian"
        text = say(key, station=position.told(self.station), kind=D10, roll=BATTLE)
        return Section(say("heading.mutants"), [Line(text)], whole=True)
