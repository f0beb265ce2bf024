"""Raising, arming and losing platoons."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from adjudicator.games.metro.rules import geography
from adjudicator.games.metro.state.context import MetroContext, MetroMove
from adjudicator.games.metro.state.position import Faction, Link, Position, Station
from adjudicator.text.phrases import Phrase, Series, say

ALL = 10**19


class Troops(NamedTuple):
    """What a post asks for. None is not stated; `ALL` is as many as there can be."""

    platoons: int | None = None
    weapons: int | None = None

    def told(self) -> list[Phrase]:
        return [
            say(f"troops.all_{what}") if number == ALL else say(f"amount.{what}", n=number)
            for what, number in self._asdict().items()
            if number is not None
        ]


class Strength(NamedTuple):
    """One side's total, as named parts."""

    parts: tuple[tuple[str, int], ...]

    @property
    def total(self) -> int:
        return sum(value for _, value in self.parts)

    def plus(self, **parts: int) -> Strength:
        return Strength((*(part for part in self.parts if part[0] not in parts), *parts.items()))

    def told(self) -> Phrase:
        terms = [
            say(
                "sum.first" if not at else "sum.minus" if value < 0 else "sum.plus",
                n=abs(value),
                what=say(f"part.{name}"),
            )
            for at, (name, value) in enumerate(self.parts)
            if value or name in ("platoons", "roll")
        ]
        return say("sum.total", terms=Series(" ", terms), total=self.total)


def limit(position: Position, faction: Faction) -> int:
    return geography.army_limit(position, faction, position.holdings(faction.name))


def affordable(faction: Faction, kind: str, each: int) -> int:
    return faction.has(kind) // each if each else ALL


def mobilise(move: MetroMove, number: int) -> None:
    faction, rules = move.faction, move.rules
    paid = move.charge({"food": number * rules.number("army.food")}, "army.mobilise")
    enlist(move, faction, number)
    move.announce(
        "army.mobilise", "army.raised", n=number, until=faction.mobilised_until, paid=paid
    )


def enlist(context: MetroContext, faction: Faction, number: int) -> None:
    """Platoons added to a standing army serve out its term."""
    term = context.position.turn + context.rules.number("army.turns") - 1
    until = faction.mobilised_until if faction.platoons else term
    context.set(faction, platoons=faction.platoons + number, mobilised_until=until)


def arm(move: MetroMove, wanted: int | None, platoons: int) -> None:
    """Arm up to `wanted` of the platoons. Weapons paid for earlier this turn still count."""
    faction, each = move.faction, move.rules.number("army.weapon_cost")
    if not wanted:
        return
    armed = min(wanted, platoons, faction.armed + affordable(faction, "weapons", each))
    if armed < wanted != ALL:
        move.warn("excess", "army.weapons", "army.weapons_cut", wanted=wanted, n=armed)
    if armed > faction.armed:
        paid = move.pay(faction, {"weapons": (armed - faction.armed) * each}, "army.weapons")
        move.set(faction, armed=armed)
        move.announce("army.weapons", "army.armed", n=armed, paid=paid)


def muster(move: MetroMove, station: Station, asked: Troops, *, attacking: bool) -> int:
    """Mobilise for a battle post if no army stands, and say how many fight. Excess is cut."""
    faction, position = move.faction, move.position
    wanted = asked.platoons
    if wanted is None:
        wanted = ALL if attacking or faction.platoons else 0
    cause = "army.top-up"
    if not faction.platoons or (move.rules.on("allow_top_up") and asked.platoons):
        room = limit(position, faction) - faction.platoons
        fed = affordable(faction, "food", move.rules.number("army.food"))
        cause = "army.limit" if room <= fed else "army.mobilise"
        if (raised := min(wanted - faction.platoons, room, fed)) > 0:
            mobilise(move, raised)
    fighting = min(wanted, faction.platoons)
    if fighting < wanted != ALL:
        move.warn("excess", cause, f"cut.{cause}", wanted=wanted, n=fighting)
    return _within_reach(move, faction, station, fighting)


def lose_to_mental_threats(move: MetroMove, links: Sequence[Link], platoons: int) -> int:
    """Returns how many of the platoons are lost on those links."""
    if not (haunted := sum("mental" in link.threats for link in links)) or not platoons:
        return 0
    move.announce("threat.mental", "army.mental")
    loss = min(platoons, haunted * move.rules.number("loss.mental"))
    return lose(move, move.faction, loss, "threat.mental")


def standing(context: MetroContext, faction: Faction, station: Station) -> Strength:
    """What a faction that gives no answer fights with."""
    return strength(context, faction, _within_reach(context, faction, station, faction.platoons))


def strength(context: MetroContext, faction: Faction, platoons: int) -> Strength:
    bonus = min(faction.armed, platoons) * context.rules.number("army.weapon_bonus")
    return Strength((("platoons", platoons), ("weapons", bonus)))


def _within_reach(context: MetroContext, faction: Faction, station: Station, platoons: int) -> int:
    position = context.position
    joined = faction.ideology == "ancom"
    stations = position.holdings(faction.name) if joined else geography.group(position, station)
    most = geography.army_limit(position, faction, stations)
    if platoons > most:
        context.announce("army.split", "army.split", station=context.told(station), n=most)
    return min(platoons, most)


def lose(context: MetroContext, faction: Faction, number: int, rule: str) -> int:
    lost = min(number, faction.platoons)
    if lost:
        left = faction.platoons - lost
        until = faction.mobilised_until if left else 0
        context.set(faction, platoons=left, mobilised_until=until, armed=min(faction.armed, left))
        context.announce(rule, "army.lost", who=faction.name, n=lost, left=left)
    return lost
