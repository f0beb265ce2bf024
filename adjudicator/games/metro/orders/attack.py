from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.orders.advance import WAY, Advance, advances
from adjudicator.games.metro.orders.expedition import Faces, send
from adjudicator.games.metro.orders.order import Context, Order
from adjudicator.games.metro.orders.tactic import TACTIC, told_tactic
from adjudicator.games.metro.orders.troops import TROOPS, troops, with_troops
from adjudicator.games.metro.orders.war import check_at_war
from adjudicator.games.metro.rules import battles
from adjudicator.games.metro.rules.army import Troops
from adjudicator.games.metro.rules.columns import Column
from adjudicator.games.metro.state.context import BATTLE, TYPES, Move, Scene
from adjudicator.games.metro.state.position import Position
from adjudicator.reading.frames import Fit
from adjudicator.text.phrases import Phrase


@dataclass(eq=False, repr=False)
class Attack(Order):
    verb = "attack"
    needs = ("target", "platoons")
    frame = (*WAY, *TROOPS, TACTIC)
    dice = (BATTLE, TYPES)
    absorbs = ("mobilise", "arm", "choose", "tactic", "blast_gate", "hack", "ram")

    way: Advance
    asked: Troops
    tactic: int | None

    @classmethod
    def readings(cls, fit: Fit, context: Context) -> Iterable[Self]:
        rivals = context.position.factions.keys() - {context.faction.name}
        for way in advances(fit, context, lambda station: station.owner in rivals):
            yield from (cls(way, asked, fit.number("tactic")) for asked in troops(fit))

    @classmethod
    def implied(cls, fit: Fit, context: Context) -> bool:
        rivals = context.position.factions.keys() - {context.faction.name}
        aimed = "enemy" in fit.slots or context.aims_at(
            fit, lambda station: station.owner in rivals
        )
        return aimed and context.has(BATTLE) and context.has(TYPES) and not context.attacked

    def told(self, position: Position) -> Phrase:
        order = self.way.told(position, "order.attack")
        return with_troops(order, self.asked, *told_tactic(self.tactic), *self.way.details())

    def judge(self, move: Move) -> None:
        way, faction = self.way, move.faction
        enemy = move.position.holder(way.target)
        way.check_target(move, enemy not in (None, faction), "no.attack_target")
        if not enemy or enemy is faction:
            raise Refusal("combat.target", "no.defender", station=move.told(way.target))
        links = way.set_out(move)
        move.require(all(link.kind != "service" for link in links), "map.service", "no.service")
        check_at_war(move, enemy)
        send(
            move,
            way,
            links,
            self.asked,
            barring=("closed", "welded"),
            dice=self.dice,
            arrive=self._arrive,
        )

    def _arrive(self, scene: Scene, column: Column, faces: Faces) -> None:
        # It may have changed hands while the column was crossing the surface.
        if (enemy := scene.position.holder(self.way.target)) and enemy is not column.faction:
            side = battles.Side.of(
                scene, column.strength(scene, "attack"), faces, "attack", self.tactic
            )
            battles.begin(scene, column, side, enemy, self.way.target, self.way.mouth)
