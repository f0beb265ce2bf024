"""The map of the moment that the draft tells."""

from __future__ import annotations

from collections.abc import Sequence

from adjudicator.engine.court import Court
from adjudicator.engine.verdicts import Verdict
from adjudicator.games.metro.output.picture import tables
from adjudicator.games.metro.output.picture.diagram import Diagram
from adjudicator.games.metro.output.picture.fights import fights
from adjudicator.games.metro.rules import slots, turns
from adjudicator.games.metro.state.context import MetroContext
from adjudicator.games.metro.state.position import Position
from adjudicator.text.drawing import Words
from adjudicator.text.phrases import Catalogue


def svg(court: Court, position: Position, verdicts: Sequence[Verdict], catalogue: Catalogue) -> str:
    """`verdicts` are the current turn's. A draft that opens the next shows it after the close."""
    fought = fights(position, verdicts)
    with court.journal.undone():
        if slots.opening_is_due(position):
            turns.advance(MetroContext.of(court, position))
        return Diagram(position, fought, Words(catalogue), court.flags).svg()


def tables_svg(court: Court, position: Position, catalogue: Catalogue) -> str:
    with court.journal.undone():
        if slots.opening_is_due(position):
            turns.advance(MetroContext.of(court, position))
        return tables.svg(position.rules, Words(catalogue))
