"""The mutants' raid that starts each turn."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from adjudicator.engine.drafts import Line, Section
from adjudicator.engine.game import GM
from adjudicator.games.metro.rules import army, geography, holdings, mutants, scores, water
from adjudicator.games.metro.rules.army import Strength
from adjudicator.games.metro.rules.scores import Throw
from adjudicator.games.metro.state.context import BATTLE, MetroContext
from adjudicator.games.metro.state.position import (
    ABANDONED,
    BRANCHES,
    CULT,
    METRO2,
    Dialogue,
    Faction,
    Position,
    Station,
)
from adjudicator.text.phrases import Phrase, say


class Entrance(NamedTuple):
    station: Station
    mouth: str

    def told(self, position: Position) -> Phrase:
        return say(
            "raid.entrance",
            station=position.told(self.station),
            mouth=position.told_mouth(self.mouth),
        )


def entrances(position: Position, faction: Faction) -> list[Entrance]:
    """Every way in, the one to offer first."""
    found = [
        Entrance(station, mouth)
        for station in position.holdings(faction.name)
        for mouth in geography.mouths(position, station)
        if _exposed(position, station, mouth)
    ]
    return sorted(
        found,
        key=lambda way: (
            way.station.checkpoints.get(way.mouth, 0),
            way.station.id == faction.capital,
        ),
    )


def cult_entrances(position: Position, faction: Faction) -> list[Entrance]:
    """Where the cult may come instead: by Metro-2, or from a station of its own."""
    lairs = {station.id for station in position.holdings(CULT)}
    ways = entrances(position, faction) if lairs and not faction.cult_ally else []
    return [way for way in ways if way.mouth == METRO2 or way.mouth in lairs]


def _exposed(position: Position, station: Station, mouth: str) -> bool:
    link = position.links[station.id].get(mouth)
    if link and not (link.usable and link.kind != "service"):
        return False
    if link and position.stations[mouth].condition == "flooded":
        return False
    return station.passable(mouth) and not geography.controlled(position, station, mouth)


def at_stake(station: Station) -> list[str]:
    if station.special == "polis":
        return []
    return [name for name, steps in BRANCHES.items() if set(steps) & set(station.buildings)]


@dataclass(frozen=True, slots=True)
class Raid(Dialogue):
    """Rolled, and waiting for the GM to say where it falls."""

    what = "raid_summary"

    victim: Faction
    face: int
    throw: Throw

    @property
    def who(self) -> str:
        return GM

    @property
    def defender(self) -> Faction:
        return self.victim

    def aimed(self, way: Entrance, branch: str | None = None, *, cult: bool = False) -> AimedRaid:
        branch = branch or next(iter(at_stake(way.station)), None)
        return AimedRaid(self.victim, self.face, self.throw, way, branch, cult)

    def skip(self, context: MetroContext) -> None:
        context.set(context.position, dialogue=None)
        for way in entrances(context.position, self.victim)[:1]:
            self.aimed(way).skip(context)

    def call(self, position: Position) -> Section:
        ways = entrances(position, self.victim)
        if not ways:
            return Section(say("heading.no_raid"), [Line(say("raid.sealed", who=self.victim.name))])
        raid = self.aimed(ways[0])
        ruling = say("raid.ruling", entrance=ways[0].told(position))
        if raid.branch and not raid.spared(position):
            ruling = say("raid.ruling_stake", ruling=ruling, branch=say(f"branch.{raid.branch}"))
        return Section(ruling, raid.call(position).lines, whole=True)


@dataclass(frozen=True, slots=True)
class AimedRaid(Raid):
    what = "raid_answer"

    way: Entrance
    branch: str | None
    # The cult comes in the mutants' place.
    cult: bool

    @property
    def who(self) -> str:
        return self.victim.name

    def spared(self, position: Position) -> bool:
        return (
            position.rules.on("protect_last_station")
            and len(position.holdings(self.victim.name)) == 1
        )

    def attackers(self, position: Position) -> mutants.Pack:
        if self.cult:
            pack = mutants.named(position, CULT, self.throw)
        else:
            pack = mutants.pack(position, self.way.station, self.face, self.throw)
        total = pack.strength.total
        change = int(total * position.rules.factor("raid.factor")) - total
        return pack._replace(strength=pack.strength.plus(factor=change))

    def skip(self, context: MetroContext) -> None:
        force = army.standing(context, self.victim, self.way.station)
        self.settle(
            context, force, None if context.cup.missing([BATTLE]) else context.throw(BATTLE)[0]
        )

    def settle(self, context: MetroContext, force: Strength, faces: tuple[int, ...] | None) -> None:
        position, (station, mouth) = context.position, self.way
        force, throw = (
            scores.with_roll(context, force, faces) if faces else (force.plus(roll=0), None)
        )
        force = force.plus(checkpoint=geography.checkpoint_bonus(position, station, mouth))
        pack = self.attackers(position)
        context.set(position, dialogue=None)
        context.note(pack.rule, "raid.pack", name=pack.name, strength=pack.strength.told())
        total = pack.strength.total
        context.announce(
            "raid.answer",
            "raid.fought",
            station=context.told(station),
            strength=force.told(),
            total=total,
        )
        if force.total >= total:
            mutants.reward(context, self.victim, pack, "raid.win", "raid.beaten")
        else:
            self._overrun(context)
        if throw:
            scores.award(context, self.victim, throw)

    def _overrun(self, context: MetroContext) -> None:
        station = self.way.station
        spared = self.spared(context.position)
        context.announce(
            "raid.loss", "raid.spared" if spared else "cult.took" if self.cult else "raid.lost"
        )
        army.lose(context, self.victim, context.rules.number("loss.battle"), "raid.loss")
        context.set(station, tanks=0)
        if spared:
            return
        if self.branch:
            holdings.remove_buildings(context, station, BRANCHES[self.branch])
            context.announce("raid.loss", "raid.wrecked", branch=say(f"branch.{self.branch}"))
        context.set(station, armoured_cars=0)
        holdings.hand_over(context, station, CULT if self.cult else ABANDONED)
        water.seep(context, station)

    def call(self, position: Position) -> Section:
        pack = self.attackers(position)
        facts = say(
            "call.raid",
            who=self.victim.name,
            name=pack.name,
            strength=pack.strength.total,
        )
        return Section(
            say("heading.raid", entrance=self.way.told(position)),
            [Line(facts), Line(say("call.raid_answer", who=self.victim.name))],
        )


def begin(context: MetroContext, victim: Faction, face: int, faces: tuple[int, ...]) -> None:
    throw = scores.read(faces, context.rules)
    context.note(
        "raid.rolls", "raid.rolled", who=victim.name, name=say(f"mutant.{face}"), throw=throw.told()
    )
    if entrances(context.position, victim):
        context.set(context.position, dialogue=Raid(victim, face, throw))
    else:
        context.announce("raid.target", "raid.none", who=victim.name)
