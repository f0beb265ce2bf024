"""What must hold in every game. Each check names the faults that it sees."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

from adjudicator.engine.replay import Replay
from adjudicator.engine.verdicts import Status, Step, Verdict
from adjudicator.games.metro.game import Metro
from adjudicator.games.metro.rules import laws, vehicles
from adjudicator.games.metro.state.position import NEUTRALS, UPGRADES, Position
from adjudicator.outputs import draft, explain, report, state
from adjudicator.text.phrases import Catalogue
from benchmarks.metro_bots.foresight import Forecast
from benchmarks.metro_bots.thread import BOARD, Thread


class Save(NamedTuple):
    posts: int
    position: Any

    @classmethod
    def of(cls, thread: Thread) -> Save:
        return cls(len(thread.entries), json.loads(json.dumps(thread.game.position())))


def misreadings(forecast: Forecast, verdict: Verdict, catalogue: Catalogue) -> Iterator[str]:
    """The post must do just what its orders do when judged without any words."""
    if forecast.halt:
        if forecast.halt.rule not in verdict.summary()["rules"]:
            yield f"{catalogue.text(forecast.words)!r} is not stopped by {forecast.halt.rule}"
        return

    def told(steps: Sequence[Step]) -> list[str]:
        return [catalogue.text(step.phrase) for step in steps]

    if verdict.status is not Status.ACCEPTED or len(verdict.outcomes) != len(forecast.steps):
        reasons = told([one.reason for one in verdict.outcomes if one.reason])
        yield f"{catalogue.text(forecast.words)!r} is {verdict.status}: {reasons}"
        return
    for words, steps, outcome in zip(forecast.words, forecast.steps, verdict.outcomes, strict=True):
        # A vote's tally and the GM's consent may add steps around the order's own.
        if not set(told(steps)) <= set(told(outcome.steps)):
            yield f"{catalogue.text(words)!r} gives {told(outcome.steps)}, not {told(steps)}"


def absurdities(position: Position) -> Iterator[str]:
    for faction in position.factions.values():
        if min([faction.platoons, faction.armed, *faction.stock.values()]) < 0:
            yield f"{faction.name} has a negative stock"
        if faction.armed > faction.platoons:
            yield f"{faction.name} has armed more platoons than it has"
        if not faction.out and position.stations[faction.capital or ""].owner != faction.name:
            yield f"{faction.name} does not hold its capital"
    if position.ballot and position.ballot.passed is None and not laws.awaited(position):
        yield "every vote is in, and the law is not counted"
    owners = {*NEUTRALS, *(faction.name for faction in position.living)}
    for station in position.stations.values():
        holdable = station.condition == "intact" and station.kind == "underground"
        if station.owner not in (owners if holdable else {None}):
            yield f"{station.id} is {station.condition} and belongs to {station.owner}"
        if (station.tanks or station.armoured_cars) and not position.holder(station):
            yield f"{station.id} has vehicles and no faction"


def broken_rules(position: Position) -> Iterator[str]:
    """What only the GM's own word may bring about."""
    for station in position.stations.values():
        if station.special == "polis" and (
            station.condition != "intact" or not {*UPGRADES} <= {*station.buildings}
        ):
            yield f"{station.id}, in Polis, is ruined or stripped"
        parked = station.tanks or station.armoured_cars
        if parked and min(vehicles.room(position, station, one) for one in vehicles.VEHICLES) < 0:
            yield f"{station.id} has more vehicles than room"


def divergences(thread: Thread, saves: Sequence[Save], *, honest: bool) -> Iterator[str]:
    """A plain replay of the thread, and of its rest from each saved position, ends the same."""
    whole, end = Replay(Metro, thread.record), Save.of(thread)
    if state.as_json(whole) != state.as_json(thread):
        yield "a replay of the whole thread differs from the game as played"
    if draft.draft(whole, BOARD.markup).parts != thread.draft():
        yield "a replay of the whole thread gives another draft"
    for label in whole.verdicts:
        if not list(explain.explain(whole, label)):
            yield f"post {label} has no explanation"
    for finding in report.findings(whole, private=True):
        if honest and finding.kind in ("impostor", "imitated_roll", "wrong_totals"):
            yield f"post {finding.post} is reported as {finding.kind}"
    to_the_end = [(save, end) for save in saves[len(saves) // 2 :][:1]]
    for start, stop in [*pairwise([*saves, end]), *to_the_end]:
        rest = thread.entries[start.posts : stop.posts]
        resumed = Replay(Metro, replace(thread.record, start=start.position, entries=rest))
        if (reached := resumed.game.position()) != stop.position:
            keys = _differences(reached, stop.position)
            yield f"saved after post {start.posts}, it differs at post {stop.posts}: {keys}"


def gains(cheating: Sequence[Save], honest: Sequence[Save]) -> Iterator[str]:
    """The first turn, if any, after which the two games differ."""
    for turn, (one, other) in enumerate(zip(cheating, honest, strict=False)):
        # What a faction has used this turn names posts by number.
        keys = _differences(one.position, other.position)
        if keys := [key for key in keys if not key.endswith("/used")]:
            yield f"cheating has changed turn {turn}, by post {one.posts}: {keys}"
            return


def _differences(one: Any, other: Any, path: str = "") -> list[str]:
    if not (isinstance(one, dict) and isinstance(other, dict)):
        return [] if one == other else [path]
    keys = dict.fromkeys([*one, *other])
    return [
        at for key in keys for at in _differences(one.get(key), other.get(key), f"{path}/{key}")
    ]
