"""The map of the moment that the draft tells."""

from __future__ import annotations

from collections.abc import Sequence

from adjudicator.core.dice import Cup
from adjudicator.core.drawing import Words
from adjudicator.core.game import GM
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
        if _opening_is_due(position):
            turns.advance(Scene(journal, Outcome("", "", ""), position=position, cup=Cup(())))
        return Diagram(position, fought, Words(catalogue)).svg()


def _opening_is_due(position: Position) -> bool:
    least = 1 if position.turn else max(1, position.rules.number("min_factions"))
    return (
        len(position.living) >= least
        and slots.waiting(position) == (GM, "opening")
        and not slots.first_awaited(position)
    )
