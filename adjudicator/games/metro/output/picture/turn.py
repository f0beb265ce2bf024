"""The map of the moment that the draft tells."""

from __future__ import annotations

from collections.abc import Sequence

from adjudicator.engine.journal import Journal
from adjudicator.engine.verdicts import Outcome, Verdict
from adjudicator.games.metro.output.picture.diagram import Diagram
from adjudicator.games.metro.output.picture.fights import fights
from adjudicator.games.metro.rules import slots, turns
from adjudicator.games.metro.state.context import Scene
from adjudicator.games.metro.state.position import Position
from adjudicator.kit.dice import Cup
from adjudicator.text.drawing import Words
from adjudicator.text.phrases import Catalogue


def svg(
    journal: Journal, position: Position, verdicts: Sequence[Verdict], catalogue: Catalogue
) -> str:
    """`verdicts` are the current turn's. A draft that opens the next shows it after the close."""
    fought = fights(position, verdicts)
    with journal.undone():
        if slots.opening_is_due(position):
            turns.advance(Scene(journal, Outcome("", "", ""), position=position, cup=Cup(())))
        return Diagram(position, fought, Words(catalogue)).svg()
