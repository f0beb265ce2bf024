"""Where this turn's battles were, read from what the thread has been told."""

from __future__ import annotations

from collections.abc import Sequence

from adjudicator.engine.verdicts import Verdict
from adjudicator.games.metro.rules.raids import AimedRaid
from adjudicator.games.metro.state.position import Position

_KINDS = {
    **dict.fromkeys(("battle.attack", "battle.defence"), "war"),
    **dict.fromkeys(("raid.fought", "explore.begun", "explore.crossing"), "mutants"),
}


def fights(position: Position, verdicts: Sequence[Verdict]) -> dict[str, str]:
    """The kind of each station's latest battle, by its id."""
    found = {
        station.id: _KINDS[step.phrase.key]
        for verdict in verdicts
        for step in verdict.steps
        if step.phrase.key in _KINDS
        for station in position.stations.values()
        if position.told(station) == step.phrase.values["station"]
    }
    if isinstance(position.dialogue, AimedRaid):
        found[position.dialogue.way.station.id] = "mutants"
    return found
