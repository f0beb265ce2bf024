"""A faction's fight for an abandoned station, which waits for the GM's mutant roll."""

from __future__ import annotations

from dataclasses import dataclass

from adjudicator.core.court import Refusal
from adjudicator.core.drafts import Line, Section
from adjudicator.core.game import GM
from adjudicator.core.phrases import PostLink, say
from adjudicator.core.verdicts import Outcome
from adjudicator.games.metro import army, goods, holdings, mutants, scores
from adjudicator.games.metro.army import Strength
from adjudicator.games.metro.position import Faction, Position, Station
from adjudicator.games.metro.requests import Dialogue
from adjudicator.games.metro.scene import BATTLE, D10, Scene
from adjudicator.games.metro.scores import Throw


@dataclass(frozen=True, slots=True)
class Clearing(Dialogue):
    what = "mutant_roll"

    explorer: Faction
    station: Station
    force: Strength
    throw: Throw
    settles: bool
    order: Outcome

    @property
    def who(self) -> str:
        return GM

    @property
    def actor(self) -> Faction:
        return self.explorer

    def skip(self, scene: Scene) -> None:
        raise Refusal("explore.roll", "no.mutants_unrolled", post=PostLink(self.order.label))

    def settle(self, scene: Scene) -> None:
        (face,), faces = scene.throw(D10, BATTLE)
        throw = scores.read(faces, scene.rules)
        pack = mutants.pack(scene.position, self.station, face, throw)
        scene.set(scene.position, dialogue=None)
        scene.note("explore.roll", "explore.rolled", name=pack.name, throw=throw.told())
        scene.note("explore.roll", "see.outcome", post=PostLink(self.order.label))
        told = scene.of(self.order)
        told.announce("explore.roll", "raid.pack", name=pack.name, strength=pack.strength.told())
        if self.force.total > pack.strength.total:
            mutants.reward(told, self.explorer, pack, "explore.roll", "explore.won")
            self._move_in(told)
        else:
            told.announce("explore.roll", "explore.lost")
            army.lose(told, self.explorer, scene.rules.number("loss.battle"), "explore.roll")
        scores.award(told, self.explorer, self.throw)

    def _move_in(self, scene: Scene) -> None:
        price, rule = scene.rules.goods("price.settle"), "explore.settle"
        if not self.settles:
            scene.announce(rule, "explore.declined")
        elif not goods.covers(self.explorer.stock, price):
            scene.announce(rule, "explore.too_poor", price=goods.told(price))
        else:
            scene.announce(rule, "explore.settled", paid=scene.pay(self.explorer, price, rule))
            holdings.hand_over(scene, self.station, self.explorer.name)

    def call(self, position: Position) -> Section:
        text = say("call.mutants", station=position.told(self.station), kind=D10, roll=BATTLE)
        return Section(say("heading.mutants"), [Line(text)], whole=True)
