"""The mutants' side of a fight."""

from __future__ import annotations

from typing import NamedTuple

from adjudicator.games.metro.rules import geography
from adjudicator.games.metro.rules.army import Strength
from adjudicator.games.metro.rules.scores import Throw
from adjudicator.games.metro.state.context import MetroContext
from adjudicator.games.metro.state.position import CULT, Faction, Position, Station
from adjudicator.text.phrases import Phrase, say

_RULES = {CULT: "cult.raid", "worm": "cult.end", "biomass": "metro2.d6"}


class Pack(NamedTuple):
    name: Phrase
    strength: Strength
    trophies: int
    # The rule that says who they are.
    rule: str


def pack(position: Position, station: Station, face: int, throw: Throw) -> Pack:
    rules, rule = position.rules, "raid.rolls"
    shift = rules.number("raid.bio_shift")
    if face <= shift and "bio" in geography.zones(position, station):
        face, rule = min(face + shift, 10), "threat.bio"
    strength = _strength(position, rules.number("mutant.strength", face - 1), throw)
    return Pack(say(f"mutant.{face}"), strength, rules.number("mutant.trophies", face - 1), rule)


def named(position: Position, name: str, throw: Throw) -> Pack:
    """The cult, its Worm, or Biomass."""
    strength = _strength(position, position.rules.number(f"strength.{name}"), throw)
    return Pack(
        say(f"mutant.{name}"), strength, position.rules.number(f"trophies.{name}"), _RULES[name]
    )


def guardian(position: Position, station: Station) -> str | None:
    if station.owner == CULT:
        return CULT if len(position.holdings(CULT)) > 1 else "worm"
    return "biomass" if station.special == "d6" else None


def _strength(position: Position, own: int, throw: Throw) -> Strength:
    return Strength((("mutants", own), ("roll", throw.mutant_score(position.rules))))


def reward(context: MetroContext, faction: Faction, beaten: Pack, rule: str, key: str) -> None:
    context.announce(rule, key, gained=context.gain(faction, {"trophies": beaten.trophies}, rule))
