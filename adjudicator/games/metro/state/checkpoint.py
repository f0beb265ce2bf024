"""What may be open just after an opening post, and has no place in a saved position."""

from __future__ import annotations

from dataclasses import replace

from msgspec import Struct

from adjudicator.engine import stored
from adjudicator.engine.court import Court, OutcomeName
from adjudicator.engine.history import Checkpoint
from adjudicator.engine.record import Json
from adjudicator.games.metro.state import saved
from adjudicator.games.metro.state.numbers import MetroNumbers
from adjudicator.games.metro.state.position import Entry, Lapse, Position


class _Open(Struct):
    # The opening post's question, and the factions that it skipped.
    lapse: tuple[OutcomeName, tuple[str, ...]] | None = None
    ledger: dict[str, tuple[Entry, ...]] = {}


def dump(court: Court, position: Position) -> Json:
    """The opening has settled or skipped every dialogue, choice and held order."""
    lapse = position.lapse
    named = (court.name_of(lapse.outcome), lapse.names) if lapse else None
    return stored.as_json(_Open(named, dict(position.ledger)))


def load(court: Court, checkpoint: Checkpoint, rules: MetroNumbers) -> Position:
    rest = checkpoint.rest_as(_Open)
    position = replace(saved.load(checkpoint.settled_position(), rules), ledger=rest.ledger)
    if lapse := rest.lapse:
        return replace(position, lapse=Lapse(court.outcome(lapse[0]), lapse[1]))
    return position
