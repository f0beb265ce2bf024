"""The things that can be built, and the words that say which one and where."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from adjudicator.games.metro.orders.order import HERE, Circumstances, counted
from adjudicator.games.metro.rules import geography
from adjudicator.games.metro.state.position import BRANCHES, OUTPOSTS, SURFACE, Position, Station
from adjudicator.reading.frames import Fit, Slot
from adjudicator.text.phrases import Phrase, say

CHECKPOINT, TOP_LEVEL = "checkpoint", 3
LADDERS = (BRANCHES["power"], BRANCHES["amenities"], OUTPOSTS)
# The step that must stand first.
PREVIOUS = {step: ladder[at] for ladder in LADDERS for at, step in enumerate(ladder[1:])}

# Built by verbs of their own.
APART = ("industry", "landmark")

WORK = (
    Slot("what", "building", only=lambda chunk: chunk.term.values("building")[0] not in APART),
    Slot("where", "station", after=HERE),
    Slot("side", "station"),
    Slot("mouth", "mouth"),
    Slot("enemy", "player", after=("side",)),
    Slot("level", "level", only=counted),
    Slot("number", "number", only=counted),
)


class Work(NamedTuple):
    station: Station
    item: str
    # For a checkpoint.
    mouth: str = ""
    level: int = 0

    @property
    def price(self) -> tuple[str, int | None]:
        """The setting that holds its price, and the place in that setting."""
        return f"price.{self.item}", self.level - 1 if self.item == CHECKPOINT else None

    def told(self, position: Position) -> Phrase:
        what = say(f"building.{self.item}")
        where = position.told(self.station)
        if self.item != CHECKPOINT:
            return say("work.at", what=what, station=where)
        mouth = position.told_mouth(self.mouth)
        return say("work.checkpoint", level=self.level, station=where, mouth=mouth)


def works(fit: Fit, given: Circumstances, *, standing: bool) -> Iterator[Work]:
    """What the words may name. With no level given: the top one standing, or else the next."""
    level = fit.number("level") if "level" in fit.slots else fit.number("number")
    for station, sides in _sites(fit, given):
        for name in fit.values("what"):
            if name == CHECKPOINT:
                ways = sides or _towards(given.position, station, fit.values("enemy"))
                yield from _checkpoints(station, ways, level, standing)
            elif not sides or (name in OUTPOSTS and sides == [SURFACE]):
                yield from (Work(station, item) for item in _items(station, name, level, standing))


def _sites(fit: Fit, given: Circumstances) -> list[tuple[Station, list[str]]]:
    where, side = given.named(fit, "where"), given.named(fit, "side")
    mouths = list(fit.values("mouth"))
    sites = [(one, [other.id for other in side] + mouths) for one in where or given.own]
    if CHECKPOINT in fit.values("what") and side and "side" not in fit.slots["side"][0].markers:
        # «С Красносельской на Красные Ворота» names the site second.
        sites += [(one, [other.id for other in where] + mouths) for one in side]
    elif side and not where and "side" not in fit.slots["side"][0].markers:
        sites = [(one, mouths) for one in side]
    return sites


def _towards(position: Position, station: Station, enemies: Sequence[str]) -> list[str]:
    """The tunnels to those factions' stations; with none named, all tunnels."""
    if enemies:
        return [id for id in position.links[station.id] if position.stations[id].owner in enemies]
    return [mouth for mouth in geography.mouths(position, station) if mouth != SURFACE]


def _checkpoints(
    station: Station, mouths: list[str], level: int | None, standing: bool
) -> Iterator[Work]:
    for mouth in mouths:
        built = station.checkpoints.get(mouth, 0)
        implied = max(built, 1) if standing else min(built + 1, TOP_LEVEL)
        yield Work(station, CHECKPOINT, mouth, implied if level is None else level)


def _items(station: Station, name: str, level: int | None, standing: bool) -> tuple[str, ...]:
    steps = BRANCHES.get(name, (name,))
    if level is not None:
        return steps[level - 1 : level] if level else ()
    if steps not in LADDERS:
        return steps
    built = sum(step in station.buildings for step in steps)
    return (steps[max(built - 1, 0)],) if standing else (steps[min(built, len(steps) - 1)],)
