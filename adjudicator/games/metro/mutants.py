"""The mutants' side of a fight."""

from __future__ import annotations

from typing import NamedTuple

from adjudicator.core.phrases import Phrase, say
from adjudicator.games.metro import geography
from adjudicator.games.metro.army import Strength
from adjudicator.games.metro.position import Faction, Position, Station
from adjudicator.games.metro.scene import Scene
from adjudicator.games.metro.scores import Throw


class Pack(NamedTuple):
    name: Phrase
    strength: Strength
    trophies: int


def pack(position: Position, station: Station, face: int, throw: Throw) -> Pack:
    rules = position.rules
    shift = rules.number("raid.bio_shift")
    if face <= shift and "bio" in geography.zones(position, station):
        face = min(face + shift, 10)
    parts = (
        ("mutants", rules.number("mutant.strength", face - 1)),
        ("roll", throw.mutant_score(rules)),
    )
    return Pack(say(f"mutant.{face}"), Strength(parts), rules.number("mutant.trophies", face - 1))


def reward(scene: Scene, faction: Faction, beaten: Pack, rule: str, key: str) -> None:
    scene.announce(rule, key, gained=scene.gain(faction, {"trophies": beaten.trophies}, rule))
