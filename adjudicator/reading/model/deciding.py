"""Whether the likeliest reading is likely enough to be taken with no question."""

from __future__ import annotations

from collections.abc import Sequence

from adjudicator.reading.model.forms import Forms
from adjudicator.reading.model.options import Manner
from adjudicator.reading.model.ranking import Candidate, Row

# What will do for the grammar's own reading of a post that is all bold: by whether it finds an
# order there, and whether the vocabulary has every word.
_WITH_GRAMMAR = {(True, True): 0.15, (True, False): 0.35, (False, True): 0.5, (False, False): 0.7}
# The grammar has seen a correction in bold, though nothing of the plain words.
_CORRECTED = 0.7
# Where a few bold words are all that there is, and they may not be meant as an order.
_HEDGED = 0.98
# A longer row of orders is more than the plans can hold.
_MOST_ORDERS = 2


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
        rival = max((chances[at] for at in range(len(found)) if at != own), default=0)
        if _stands(found[own], rows[own], chances[own], rival, forms, manner):
            return own
    best = max(range(len(found)), key=chances.__getitem__)
    least = forms.sure_enough(found[best].forms)
    if not (manner.is_open or found[best].result.readings):
        # A message to the GM is seldom idle, and nobody else would see that it was lost.
        least = forms.surer
    if best != own:
        overrules = own is not None and found[own].result.readings
        if overrules and manner.is_bare and manner.is_familiar:
            least = forms.surer
        if manner.is_terse and rows[best].is_hedged:
            least = _HEDGED
    return None if chances[best] < least or rows[best].is_doubtful else best


def _stands(
    own: Candidate, row: Row, chance: float, rival: float, forms: Forms, manner: Manner
) -> bool:
    """The grammar is a second witness, so less will do for what it reads whole by itself."""
    orders = len(own.result.readings)
    if manner.is_bare:
        is_long = orders > _MOST_ORDERS and rival < forms.sure
        return is_long or chance > _WITH_GRAMMAR[bool(orders), manner.is_familiar]
    if manner.is_corrected:
        return bool(orders) and chance > _CORRECTED
    return bool(orders) and chance > forms.sure and not row.is_taken_back
