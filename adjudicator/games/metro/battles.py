"""A battle between two factions."""

from __future__ import annotations

from dataclasses import dataclass, replace

from adjudicator.core.drafts import Line, Section
from adjudicator.core.phrases import PostLink, Series, say
from adjudicator.core.verdicts import Outcome
from adjudicator.games.metro import army, geography, holdings, scores
from adjudicator.games.metro.army import Strength
from adjudicator.games.metro.position import Faction, Position, Station
from adjudicator.games.metro.requests import Dialogue
from adjudicator.games.metro.scene import BATTLE, TYPES, Move, Scene
from adjudicator.games.metro.scores import Throw


@dataclass(frozen=True, slots=True)
class Side:
    strength: Strength
    throw: Throw | None = None
    # The battle types that its 3d10 offers.
    digits: tuple[int, ...] = ()

    @classmethod
    def rolling(cls, scene: Scene, force: Strength, role: str, tactic: int | None) -> Side:
        faces, types = scene.throw(BATTLE, TYPES)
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

    attacker: Faction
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
        return self.attacker

    @property
    def defender(self) -> Faction:
        return self.holder

    def skip(self, scene: Scene) -> None:
        force = army.standing(scene, self.holder, self.station).plus(roll=0)
        rolled = not scene.cup.missing([BATTLE, TYPES])
        self.settle(scene, Side.rolling(scene, force, "defence", None) if rolled else Side(force))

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
        scene.announce("combat.total", key, who=self.attacker.name)
        scene.of(self.order).note("combat.total", "see.outcome", post=PostLink(scene.outcome.label))
        loser = self.holder if taken else self.attacker
        army.lose(scene, loser, scene.rules.number("loss.battle"), "combat.total")
        if taken:
            scene.set(station, tanks=0, armoured_cars=0)
            holdings.hand_over(scene, station, self.attacker.name)
        for faction, side in ((self.attacker, self.attack), (self.holder, defence)):
            if side.throw:
                scores.award(scene, faction, side.throw)

    def call(self, position: Position) -> Section:
        text = say(
            "call.defence",
            who=self.holder.name,
            enemy=self.attacker.name,
            station=position.told(self.station),
            total=self.attack.strength.total,
        )
        return Section(say("heading.defence"), [Line(text)])


def begin(move: Move, side: Side, enemy: Faction, station: Station, mouth: str) -> None:
    battle = Defence(move.faction, side, enemy, station, mouth, move.outcome)
    move.set(move.position, dialogue=battle)
    move.announce(
        "combat.total", "battle.attack", station=move.told(station), strength=side.strength.told()
    )
