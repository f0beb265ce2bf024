from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.orders.order import Circumstances, MetroOrder, Timing
from adjudicator.games.metro.rules import holdings
from adjudicator.games.metro.state.context import MetroMove
from adjudicator.games.metro.state.position import ANARCHIC, HANSA, Faction, Position
from adjudicator.reading.frames import Fit, Slot
from adjudicator.text.phrases import Phrase, say


class DeclareWar(MetroOrder, frozen=True):
    verb = "war"
    needs = ("enemy|hansa",)
    frame = (
        Slot("enemy", "player"),
        Slot("hansa", "owner", only=lambda chunk: chunk.term.means("owner", HANSA)),
    )
    timing = Timing.FREE

    # None is Hansa.
    enemy: Faction | None

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        position = given.position
        attacks = [said.fits["attack"] for said in given.post if "attack" in said.fits]
        attacked = [one.owner for attack in attacks for one in given.named(attack, "target")]
        names = fit.values("enemy") or [name for name in attacked if name in position.factions]
        if not names and "hansa" in fit.slots:
            return [cls(None)]
        rivals = given.factions(fit, "enemy")
        return [cls(faction) for faction in rivals if not names or faction.name in names]

    def told(self, position: Position) -> Phrase:
        return say("order.war", who=self.enemy.name) if self.enemy else say("order.war_hansa")

    def judge(self, move: MetroMove) -> None:
        faction, enemy = move.faction, self.enemy
        if not enemy:
            raise Refusal("diplo.hansa", "no.war_hansa")
        if "war" in move.position.relation(faction.name, enemy.name):
            move.note("diplo.war", "war.already", who=enemy.name)
            return
        _check_peace_may_end(move, enemy, "diplo.war")
        if faction.ideology in ANARCHIC:
            move.once_a_turn("war_vote", "vote.war")
            if not move.vote_passes("vote.war"):
                move.announce("vote.war", "war.voted_down", who=enemy.name)
                return
        else:
            move.note("ideology.axes", "war.by_decree")
        holdings.set_relation(move, faction.name, enemy.name, ["war"])
        move.announce("diplo.war", "war.declared", who=enemy.name)


def check_at_war(move: MetroMove, enemy: Faction) -> None:
    if "war" not in move.position.relation(move.faction.name, enemy.name):
        _check_peace_may_end(move, enemy, "combat.war")
        advice = say("way_out.war_vote" if "war_vote" in move.faction.used else "way_out.war")
        move.refuse(Refusal("combat.war", "no.war", who=enemy.name, advice=advice))


def _check_peace_may_end(move: MetroMove, enemy: Faction, rule: str) -> None:
    ties = move.position.relation(move.faction.name, enemy.name)
    for treaty, bar in (("alliance", "diplo.ally"), ("non_aggression", "diplo.pact")):
        if treaty in ties:
            move.refuse(Refusal(bar, f"no.{treaty}", who=enemy.name).citing(rule))
