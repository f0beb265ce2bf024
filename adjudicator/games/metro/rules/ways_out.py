"""What would work, for a refusal to say."""

from __future__ import annotations

from adjudicator.games.metro.rules import geography
from adjudicator.games.metro.state.position import Position, Station
from adjudicator.text.phrases import Phrase, say

_MOST_NAMED = 4


def gate(position: Position, station: Station, mouth: str) -> Phrase:
    """That gate with its state."""
    state = say(f"gate.{station.gates.get(mouth, 'open')}")
    name, side = position.told(station), position.told_mouth(mouth)
    return say("way_out.gate", station=name, mouth=side, state=state)


def instead_of(position: Position, owner: str, target: Station) -> Phrase:
    """Where the target can be reached from, or else which stations like it are in reach."""
    beside = {
        other: held
        for held in position.holdings(owner)
        for other, link in geography.neighbours(position, held)
        if link.usable and link.kind != "service" and other.owner == target.owner != owner
    }
    if target in beside:
        return say("way_out.from", station=position.told(beside[target]))
    names = [position.told(one) for one in beside][:_MOST_NAMED]
    if names:
        return say("way_out.in_reach", stations=names)
    near = [position.told(one) for one, _ in geography.neighbours(position, target)]
    return say("way_out.neighbours", stations=near[:_MOST_NAMED] or say("none"))
