"""Whether the likeliest reading is likely enough to be taken with no question."""

from __future__ import annotations

from collections.abc import Sequence

from adjudicator.reading.model.forms import Forms
from adjudicator.reading.model.ranking import Candidate, Row


def taken(
    found: Sequence[Candidate],
    rows: Sequence[Row],
    chances: Sequence[float],
    forms: Forms,
    *,
    is_bare: bool,
    is_familiar: bool,
) -> int | None:
    """The candidate's place, or None if the GM must be asked."""
    own = next((at for at, one in enumerate(found) if one.as_written), None)
    if own is not None:
        rival = max((chances[at] for at in range(len(found)) if at != own), default=0)
        is_meant = is_bare or not rows[own].is_taken_back
        if is_meant and _stands(found[own], chances[own], rival, is_bare, is_familiar):
            return own
    best = max(range(len(found)), key=chances.__getitem__)
    overrules = own not in (None, best) and found[own or 0].result.status == "accepted"
    least = forms.surer if overrules and is_familiar else forms.sure_enough(found[best].forms)
    if chances[best] < least or rows[best].is_doubtful:
        return None
    return best


def _stands(own: Candidate, chance: float, rival: float, is_bare: bool, is_familiar: bool) -> bool:
    """The grammar is a second witness, so less will do for what it reads whole by itself.

    It is most to be trusted where the post is nothing but bold words that the vocabulary has, and
    the rules allow what it makes of them.
    """
    if not own.result.readings:
        return is_bare and chance > 0.75
    if is_bare:
        is_trusted = is_familiar and own.result.status != "rejected"
        return chance > 0.05 and rival < (0.9 if is_trusted else chance)
    return chance > 0.7 and rival < 0.2
