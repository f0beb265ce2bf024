"""The map of the moment that the draft tells."""

from __future__ import annotations

from collections.abc import Sequence

from adjudicator.core.dice import Cup
from adjudicator.core.drawing import Words
from adjudicator.core.journal import Journal
from adjudicator.core.phrases import Catalogue
from adjudicator.core.verdicts import Outcome, Verdict
from adjudicator.games.metro import slots, turns
from adjudicator.games.metro.picture.diagram import Diagram
from adjudicator.games.metro.picture.fights import fights
from adjudicator.games.metro.position import Position
from adjudicator.games.metro.scene import Scene


def svg(
    journal: Journal, position: Position, verdicts: Sequence[Verdict], catalogue: Catalogue
) -> str:
    """`verdicts` are the current turn's. A draft that opens the next shows it after the close."""
    fought = fights(position, verdicts)
    with journal.trial():
        if slots.opening_is_due(position):
            turns.advance(Scene(journal, Outcome("", "", ""), position=position, cup=Cup(())))
        return Diagram(position, fought, Words(catalogue)).svg()
