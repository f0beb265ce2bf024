"""Whether the likeliest reading is likely enough to be taken with no question."""

from __future__ import annotations

from collections.abc import Sequence

from adjudicator.reading.model.forms import Forms
from adjudicator.reading.model.options import Manner
from adjudicator.reading.model.ranking import Candidate, Row


def taken(
    found: Sequence[Candidate],
    rows: Sequence[Row],
    chances: Sequence[float],
    forms: Forms,
    manner: Manner,
) -> int | None:
    """The candidate's place, or None if the GM must be asked."""
    own = next((at for at, one in enumerate(found) if one.as_written), None)
    if own is not None:
        rivals = [pair for at, pair in enumerate(zip(chances, found, strict=False)) if at != own]
        if _stands(found[own], rows[own], chances[own], rivals, manner):
            return own
    best = max(range(len(found)), key=chances.__getitem__)
    least, is_terse = forms.sure_enough(found[best].forms), manner.is_bare and manner.is_open
    if best != own:
        if is_terse and rows[best].leaves_a_name:
            return None
        overrules = own is not None and found[own].result.status == "accepted"
        if manner.is_familiar and (overrules or is_terse):
            least = forms.surer
    return None if chances[best] < least or rows[best].is_doubtful else best


def _stands(
    own: Candidate,
    row: Row,
    chance: float,
    rivals: Sequence[tuple[float, Candidate]],
    manner: Manner,
) -> bool:
    """The grammar is a second witness, so less will do for what it reads whole by itself.

    It is most to be trusted where the post is nothing but bold words that the vocabulary has.
    """
    rival = max((p for p, _ in rivals), default=0)
    if not own.result.readings:
        return manner.is_bare and chance > 0.75
    if not manner.is_bare:
        # The grammar has seen a correction in bold, and nothing of the plain words.
        return chance > 0.7 and rival < 0.25 and (manner.is_corrected or not row.is_taken_back)
    if row.is_doubtful and chance < 0.05:
        return False
    # No form words some of what the rules forbid, so the model takes it for talk.
    ordering = max((p for p, one in rivals if one.result.readings), default=0)
    return chance > rival or (manner.is_familiar and ordering < 0.9)
