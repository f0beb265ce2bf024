"""Sabotage, and the chemical, biological and nuclear strikes."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice, product
from typing import Self

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.orders.order import Circumstances, MetroOrder, Timing
from adjudicator.games.metro.rules import choices, diplomacy, geography, holdings, threats
from adjudicator.games.metro.state.context import MetroMove
from adjudicator.games.metro.state.position import (
    ANARCHIC,
    HANSA,
    INDEPENDENT,
    OUTPOSTS,
    Position,
    Station,
)
from adjudicator.reading.frames import Fit, Slot
from adjudicator.text.phrases import Phrase, say

SABOTAGE = "sabotage"
_STRIKES = (SABOTAGE, "chemical", "bio", "nuke")
_MOST_READINGS = 32


def use_up(move: MetroMove, weapon: str) -> None:
    held = list(move.faction.superweapons)
    if weapon in held:
        held.remove(weapon)
    else:
        move.refuse(Refusal("order.not-yours", "no.no_super", what=say(f"super.{weapon}")))
    move.set(move.faction, superweapons=tuple(held))


def _weapons(fit: Fit, given: Circumstances) -> tuple[str, ...]:
    """The one named, or chosen in the same post, or else any that is held."""
    chosen = (
        said.fits["choose"].values("superweapon") for said in given.post if "choose" in said.fits
    )
    held = tuple(name for name in _STRIKES if name in given.faction.superweapons)
    return fit.values("weapon") or next(filter(None, chosen), held)


class Strike(MetroOrder, frozen=True):
    verb = "use"
    needs = ("weapon", "targets")
    frame = (
        Slot(
            "weapon",
            "superweapon",
            only=lambda chunk: chunk.term.values("superweapon")[0] in _STRIKES,
        ),
        Slot("targets", "station", many=True),
        Slot("enemy", "player"),
    )

    weapon: str
    targets: tuple[Station, ...]

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        options = [given.stations(ids) for ids in fit.each("targets")]
        aims = list(islice(product(*options), _MOST_READINGS)) if options else []
        return [cls(one, aim) for one in _weapons(fit, given) if one in _STRIKES for aim in aims]

    @classmethod
    def when(cls, fit: Fit, given: Circumstances) -> Timing:
        return Timing.ANY if _weapons(fit, given) == (SABOTAGE,) else Timing.ACTION

    def told(self, position: Position) -> Phrase:
        return say(
            "order.use",
            what=say(f"super.{self.weapon}"),
            stations=[position.told(one) for one in self.targets],
        )

    def judge(self, move: MetroMove) -> None:
        if self.weapon == SABOTAGE:
            self._spend_choice(move)
        else:
            use_up(move, self.weapon)
        self._check_targets(move)
        names = [move.told(target) for target in self.targets]
        move.announce(
            f"super.{self.weapon}", "super.struck", what=say(f"super.{self.weapon}"), stations=names
        )
        if self.weapon == SABOTAGE:
            _sabotage(move, self.targets[0])
            return
        if self.weapon == "nuke":
            _nuke(move, self.targets)
        else:
            _poison(move, self.targets[0], self.weapon)
        threats.empty_unprotected(move)

    def _spend_choice(self, move: MetroMove) -> None:
        try:
            choice = choices.offering(move, SABOTAGE)
        except Refusal:
            move.refuse(Refusal("super.sabotage-now", "no.sabotage_now").citing("order.unasked"))
        else:
            move.set(
                move.position,
                choices=tuple(one for one in move.position.choices if one is not choice),
            )

    def _check_targets(self, move: MetroMove) -> None:
        targets, rule = set(self.targets), "super.target"
        wanted = move.rules.number("nuke.stations") if self.weapon == "nuke" else 1
        joined = geography.spread(
            move.position, self.targets[:1], lambda _, __, there: there in targets
        )
        move.require(len(targets) == len(joined) == wanted, rule, "no.super_shape", n=wanted)
        for target in self.targets:
            if target.owner == HANSA:
                move.refuse(
                    Refusal(rule, "no.hansa", station=move.told(target)).citing("diplo.hansa")
                )


def _sabotage(move: MetroMove, target: Station) -> None:
    position, faction = move.position, move.faction
    victim = position.holder(target)
    if not victim or victim is faction:
        raise Refusal("super.target", "no.sabotage_victim")
    apart = not diplomacy.same_quadrant(faction.ideology, victim.ideology)
    move.require(apart, "super.sabotage-quadrant", "no.sabotage_quadrant")
    capitals = {one.capital for one in position.living if one is not faction}
    move.require(
        capitals.isdisjoint([target.id, *position.links[target.id]]),
        "super.sabotage-capital",
        "no.sabotage_capital",
    )
    move.announce("super.sabotage", "battle.taken", who=faction.name)
    holdings.hand_over(move, target, faction.name)
    for other, link in (
        geography.neighbours(position, target) if victim.ideology not in ANARCHIC else ()
    ):
        welded = "welded" in (target.gates.get(other.id), other.gates.get(target.id))
        if other.owner == victim.name and link.usable and not welded:
            move.announce("super.sabotage", "super.revolt", station=move.told(other))
            move.set(other, tanks=0, armoured_cars=0)
            holdings.hand_over(move, other, INDEPENDENT)


def _poison(move: MetroMove, target: Station, threat: str) -> None:
    cleared = {"bio", threat} if threat == "chemical" else {threat}
    move.set(target, threats=(*(one for one in target.threats if one not in cleared), threat))


def _nuke(move: MetroMove, targets: tuple[Station, ...]) -> None:
    cleansing = any("bio" in target.threats for target in targets)
    for station in geography.spread(
        move.position, targets, reach=move.rules.number("zone.radiation")
    ):
        holdings.remove_buildings(move, station, (*OUTPOSTS, "landmark"))
        move.set(station, armoured_cars=0)
    move.announce("super.nuke", "super.cleansed" if cleansing else "super.razed")
    for target in targets:
        if cleansing:
            move.set(target, threats=tuple(one for one in target.threats if one != "bio"))
            continue
        _poison(move, target, "radiation")
        if target.special == "polis":
            move.announce("map.polis", "super.polis_stands", station=move.told(target))
        elif target.condition == "intact" and target.kind == "underground":
            holdings.ruin(move, target, "destroyed")
