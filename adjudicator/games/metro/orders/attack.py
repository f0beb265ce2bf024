from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from adjudicator.core.court import Refusal
from adjudicator.core.phrases import Phrase
from adjudicator.core.reading.frames import Fit
from adjudicator.games.metro import battles
from adjudicator.games.metro.army import Troops
from adjudicator.games.metro.orders.advance import WAY, Advance, advances
from adjudicator.games.metro.orders.order import Context, Order
from adjudicator.games.metro.orders.tactic import TACTIC, told_tactic
from adjudicator.games.metro.orders.troops import TROOPS, troops, with_troops
from adjudicator.games.metro.orders.war import check_peace_may_end
from adjudicator.games.metro.position import Position
from adjudicator.games.metro.scene import BATTLE, TYPES, Move


@dataclass(frozen=True)
class Attack(Order):
    verb = "attack"
    frame = (*WAY, *TROOPS, TACTIC)
    dice = (BATTLE, TYPES)
    absorbs = ("mobilise", "arm", "choose", "tactic")

    way: Advance
    asked: Troops
    tactic: int | None

    @classmethod
    def readings(cls, fit: Fit, context: Context) -> Iterable[Self]:
        rivals = context.position.factions.keys() - {context.faction.name}
        for way in advances(fit, context, lambda station: station.owner in rivals):
            yield from (cls(way, asked, fit.number("tactic")) for asked in troops(fit))

    def told(self, position: Position) -> Phrase:
        order = self.way.told(position, "order.attack")
        return with_troops(order, self.asked, *told_tactic(self.tactic))

    def judge(self, move: Move) -> None:
        target, faction = self.way.target, move.faction
        enemy = move.position.holder(target)
        self.way.check_target(move, enemy not in (None, faction), "no.attack_target")
        if not enemy or enemy is faction:
            raise Refusal("combat.target", "no.defender", station=move.told(target))
        link = self.way.set_out(move)
        move.require(link.kind != "service", "map.service", "no.service")
        if "war" not in move.position.relation(faction.name, enemy.name):
            check_peace_may_end(move, enemy, "combat.war")
            move.refuse(Refusal("combat.war", "no.war", who=enemy.name))
        self.way.check_gate(move, "closed", "welded")
        force = self.way.march(move, link, self.asked)
        side = battles.Side.rolling(move, force, "attack", self.tactic)
        battles.begin(move, side, enemy, target, self.way.mouth)
