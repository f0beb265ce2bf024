"""Tanks and armoured cars, which stand at stations."""

from __future__ import annotations

from adjudicator.games.metro.state.context import MetroContext
from adjudicator.games.metro.state.position import Position, Station
from adjudicator.text.phrases import Phrase, say

TANKS, CARS = VEHICLES = ("tanks", "armoured_cars")


def count(station: Station, kind: str) -> int:
    return station.tanks if kind == TANKS else station.armoured_cars


def told(station: Station) -> list[Phrase]:
    return [say(f"amount.{kind}", n=n) for kind in VEHICLES if (n := count(station, kind))]


def room(position: Position, station: Station, kind: str) -> int:
    cap = position.rules.number("tank.cap" if kind == TANKS else "car.cap")
    return (cap if kind == TANKS or station.outpost else 0) - count(station, kind)


def add(context: MetroContext, station: Station, kind: str, number: int) -> None:
    context.set(station, **{kind: max(0, count(station, kind) + number)})


def car_range(position: Position, station: Station) -> int:
    return position.rules.number(f"car.range.{station.outpost}") if station.outpost else 0
