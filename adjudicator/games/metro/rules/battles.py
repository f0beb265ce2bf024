"""A battle between two factions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from adjudicator.engine.court import Refusal
from adjudicator.engine.drafts import Line, Section
from adjudicator.engine.verdicts import Outcome
from adjudicator.games.metro.rules import army, geography, holdings, scores, water
from adjudicator.games.metro.rules.army import Strength
from adjudicator.games.metro.rules.columns import Column
from adjudicator.games.metro.rules.scores import Throw
from adjudicator.games.metro.state.context import BATTLE, TYPES, Move, Scene
from adjudicator.games.metro.state.position import Faction, Position, Station
from adjudicator.games.metro.state.requests import Dialogue
from adjudicator.text.phrases import PostLink, Series, say

# In a faction's `used`, before the id of a station that it may raze this turn.
WON = "won"


@dataclass(frozen=True, slots=True)
class Side:
    strength: Strength
    throw: Throw | None = None
    # The battle types that its 3d10 offers.
    digits: tuple[int, ...] = ()

    @classmethod
    def of(
        cls,
        scene: Scene,
        force: Strength,
        thrown: list[tuple[int, ...]],
        role: str,
        tactic: int | None,
    ) -> Side:
        faces, types = thrown
        side = cls(*scores.with_roll(scene, force, faces), tuple(face % 10 for face in types))
        return side.picking(scene, role, tactic)

    def picking(self, scene: Scene, role: str, tactic: int | None) -> Side:
        values = {digit: scene.rules.number(f"type.{role}", digit) for digit in self.digits}
        digit = max(values, key=values.__getitem__)
        if tactic is not None and tactic % 10 in values:
            digit = tactic % 10
        elif tactic is not None:
            scene.announce("combat.type", "battle.tactic_missed", digit=tactic)
        offered = Series(" ", self.digits)
        scene.note("combat.type", "roll.type", digits=offered, digit=digit, value=values[digit])
        return replace(self, strength=self.strength.plus(type=values[digit]))


@dataclass(frozen=True, slots=True)
class Defence(Dialogue):
    what = "defence"

    column: Column
    attack: Side
    holder: Faction
    station: Station
    mouth: str
    order: Outcome

    @property
    def who(self) -> str:
        return self.holder.name

    @property
    def actor(self) -> Faction:
        return self.column.faction

    @property
    def defender(self) -> Faction:
        return self.holder

    def skip(self, scene: Scene) -> None:
        force = army.standing(scene, self.holder, self.station).plus(roll=0)
        rolled = not scene.cup.missing([BATTLE, TYPES])
        self.settle(
            scene,
            Side.of(scene, force, scene.throw(BATTLE, TYPES), "defence", None)
            if rolled
            else Side(force),
        )

    def settle(self, scene: Scene, defence: Side) -> None:
        position, station = scene.position, self.station
        held = defence.strength.plus(
            checkpoint=geography.checkpoint_bonus(position, station, self.mouth),
            tanks=station.tanks * scene.rules.number("tank.defence"),
        )
        attack, name = self.attack.strength.total, scene.told(station)
        taken = attack > held.total - (scene.rules.choice("ties") == "attacker")
        scene.set(position, dialogue=None)
        scene.announce(
            "combat.total", "battle.defence", station=name, strength=held.told(), attack=attack
        )
        key = "battle.taken" if taken else "battle.tied" if attack == held.total else "battle.held"
        scene.announce("combat.total", key, who=self.actor.name)
        scene.of(self.order).note("combat.total", "see.outcome", post=PostLink(scene.outcome.label))
        if taken:
            army.lose(scene, self.holder, scene.rules.number("loss.battle"), "combat.total")
            self.column.occupy(scene, station)
            scene.set(self.actor, used=(*self.actor.used, f"{WON} {station.id}"))
            holdings.hand_over(scene, station, self.actor.name)
        else:
            self.column.rout(scene, "combat.total")
        for faction, side in ((self.actor, self.attack), (self.holder, defence)):
            if side.throw:
                scores.award(scene, faction, side.throw)

    def drown(self, move: Move, station: Station, mouths: Sequence[str]) -> None:
        """The defender opens a closed gate to a flooded tunnel."""
        position, rule = move.position, "combat.flood-answer"
        wet = [
            mouth
            for mouth, link in position.links[station.id].items()
            if link.condition == "flooded" and station.gates.get(mouth) == "closed"
        ]
        if station is not self.station or not wet or not set(mouths) <= set(wet):
            raise Refusal(rule, "no.no_water")
        move.require(water.can_flood(station), "map.polis", "no.polis")
        move.require(len(position.holdings(self.holder.name)) > 1, rule, "no.last_station")
        move.set(position, dialogue=None)
        move.announce(rule, "water.let_in")
        holdings.set_gate(move, station, (mouths or wet)[0], "open")
        army.lose(move, self.actor, move.rules.number("loss.flood_answer"), rule)
        water.flood_station(move, station)

    def call(self, position: Position) -> Section:
        text = say(
            "call.defence",
            who=self.holder.name,
            enemy=self.actor.name,
            station=position.told(self.station),
            total=self.attack.strength.total,
        )
        return Section(say("heading.defence"), [Line(text)])


def begin(
    scene: Scene, column: Column, side: Side, enemy: Faction, station: Station, mouth: str
) -> None:
    scene.set(scene.position, dialogue=Defence(column, side, enemy, station, mouth, scene.outcome))
    scene.announce(
        "combat.total", "battle.attack", station=scene.told(station), strength=side.strength.told()
    )
