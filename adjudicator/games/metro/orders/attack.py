from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.orders.advance import WAY, Advance, advances, check_wide
from adjudicator.games.metro.orders.expedition import Faces, send
from adjudicator.games.metro.orders.order import Circumstances, MetroOrder
from adjudicator.games.metro.orders.tactic import TACTIC, told_tactic
from adjudicator.games.metro.orders.troops import TROOPS, troops, with_troops
from adjudicator.games.metro.orders.war import check_at_war
from adjudicator.games.metro.rules import battles
from adjudicator.games.metro.rules.army import Troops
from adjudicator.games.metro.rules.columns import Column
from adjudicator.games.metro.state.context import BATTLE, TYPES, MetroContext, MetroMove
from adjudicator.games.metro.state.position import Position
from adjudicator.reading.frames import Fit
from adjudicator.text.phrases import Phrase


class Attack(MetroOrder, frozen=True):
    verb = "attack"
    needs = ("target", "platoons")
    frame = (*WAY, *TROOPS, TACTIC)
    dice = (BATTLE, TYPES)
    absorbs = ("mobilise", "arm", "choose", "tactic", "blast_gate", "hack", "ram")

    way: Advance
    asked: Troops
    tactic: int | None

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        rivals = given.position.factions.keys() - {given.faction.name}
        for way in advances(fit, given, lambda station: station.owner in rivals):
            yield from (cls(way, asked, fit.number("tactic")) for asked in troops(fit))

    @classmethod
    def implied(cls, fit: Fit, given: Circumstances) -> bool:
        rivals = given.position.factions.keys() - {given.faction.name}
        aimed = "enemy" in fit.slots or given.aims_at(fit, lambda station: station.owner in rivals)
        return aimed and given.has(BATTLE) and given.has(TYPES) and not given.attacked

    def told(self, position: Position) -> Phrase:
        order = self.way.told(position, "order.attack")
        return with_troops(order, self.asked, *told_tactic(self.tactic), *self.way.details())

    def judge(self, move: MetroMove) -> None:
        way, faction = self.way, move.faction
        enemy = move.position.holder(way.target)
        way.check_target(move, enemy not in (None, faction), "no.attack_target")
        if not enemy or enemy is faction:
            raise Refusal("combat.target", "no.defender", station=move.told(way.target))
        links = way.set_out(move)
        check_wide(move, links)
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

    def _arrive(self, context: MetroContext, column: Column, faces: Faces) -> None:
        # It may have changed hands while the column was crossing the surface.
        if (enemy := context.position.holder(self.way.target)) and enemy is not column.faction:
            side = battles.Side.of(
                context, column.strength(context, "attack"), faces, "attack", self.tactic
            )
            battles.begin(context, column, side, enemy, self.way.target, self.way.mouth)
