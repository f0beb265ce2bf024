"""A battle between two factions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from adjudicator.engine.court import Refusal
from adjudicator.engine.drafts import Line, Section
from adjudicator.engine.verdicts import Outcome
from adjudicator.games.metro.rules import army, geography, holdings, scores, water
from adjudicator.games.metro.rules.army import Strength
from adjudicator.games.metro.rules.columns import Column
from adjudicator.games.metro.rules.scores import Throw
from adjudicator.games.metro.state.context import BATTLE, TYPES, MetroContext, MetroMove
from adjudicator.games.metro.state.position import Dialogue, Faction, Position, Station
from adjudicator.text.phrases import PostLink, Series, say

# In a faction's `used`, before the id of a station that it may raze this turn.
WON = "won"


class Side(Struct, frozen=True):
    strength: Strength
    throw: Throw | None = None
    # The battle types that its 3d10 offers.
    digits: tuple[int, ...] = ()

    @classmethod
    def of(
        cls,
        context: MetroContext,
        force: Strength,
        thrown: list[tuple[int, ...]],
        role: str,
        tactic: int | None,
    ) -> Side:
        faces, types = thrown
        digits = tuple(face % 10 for face in types) or (0,) * TYPES.number
        side = cls(*scores.with_roll(context, force, faces), digits)
        return side.picking(context, role, tactic)

    def picking(self, context: MetroContext, role: str, tactic: int | None) -> Side:
        values = {digit: context.rules.number(f"type.{role}", digit) for digit in self.digits}
        digit = max(values, key=values.__getitem__)
        if tactic is not None and tactic % 10 in values:
            digit = tactic % 10
        elif tactic is not None:
            context.announce("combat.type", "battle.tactic_missed", digit=tactic)
        offered = Series(" ", self.digits)
        context.note("combat.type", "roll.type", digits=offered, digit=digit, value=values[digit])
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

    def skip(self, context: MetroContext) -> None:
        force = army.standing(context, self.holder, self.station).plus(roll=0)
        rolled = not context.cup.missing([BATTLE, TYPES])
        self.settle(
            context,
            Side.of(context, force, context.throw(BATTLE, TYPES), "defence", None)
            if rolled
            else Side(force),
        )

    def settle(self, context: MetroContext, defence: Side) -> None:
        position, station = context.position, self.station
        held = defence.strength.plus(
            checkpoint=geography.checkpoint_bonus(position, station, self.mouth),
            tanks=station.tanks * context.rules.number("tank.defence"),
        )
        attack, name = self.attack.strength.total, context.told(station)
        taken = attack > held.total - (context.rules.choice("ties") == "attacker")
        context.set(position, dialogue=None)
        context.announce(
            "combat.total", "battle.defence", station=name, strength=held.told(), attack=attack
        )
        key = "battle.taken" if taken else "battle.tied" if attack == held.total else "battle.held"
        context.announce("combat.total", key, who=self.actor.name)
        context.under(self.order).note(
            "combat.total", "see.outcome", post=PostLink(context.outcome.label)
        )
        if taken:
            army.lose(context, self.holder, context.rules.number("loss.battle"), "combat.total")
            self.column.occupy(context, station)
            context.set(self.actor, used=(*self.actor.used, f"{WON} {station.id}"))
            holdings.hand_over(context, station, self.actor.name)
        else:
            self.column.rout(context, "combat.total")
        for faction, side in ((self.actor, self.attack), (self.holder, defence)):
            if side.throw:
                scores.award(context, faction, side.throw)

    def drown(self, move: MetroMove, station: Station, mouths: Sequence[str]) -> None:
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
    context: MetroContext, column: Column, side: Side, enemy: Faction, station: Station, mouth: str
) -> None:
    context.set(
        context.position, dialogue=Defence(column, side, enemy, station, mouth, context.outcome)
    )
    context.announce(
        "combat.total",
        "battle.attack",
        station=context.told(station),
        strength=side.strength.told(),
    )
