"""Whether the likeliest reading is likely enough to be taken with no question."""

from __future__ import annotations

from collections.abc import Sequence

from adjudicator.reading.model.forms import Forms
from adjudicator.reading.model.options import Manner
from adjudicator.reading.model.ranking import Candidate, Row

# What will do for the grammar's own reading of a post that is all bold: by whether it finds an
# order there, and whether the vocabulary has every word.
_WITH_GRAMMAR = {(True, True): 0.15, (True, False): 0.35, (False, True): 0.5, (False, False): 0.7}
# The same, where there are plain words too: after a correction in bold, and for a refusal.
_CORRECTED, _REFUSED = 0.35, 0.7
# The chance of another order that may overrule what the grammar reads in familiar words.
_OVERRULING = 0.8
# Where a few bold words are all that there is: if they waver, and if they name no deed.
_HEDGED, _NO_DEED = 0.98, 0.995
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
        rivals = (at for at, one in enumerate(found) if at != own and one.result.readings)
        rival = max((chances[at] for at in rivals), default=0)
        if _stands(found[own], rows[own], chances[own], rival, forms, manner):
            return own
    best = max(range(len(found)), key=chances.__getitem__)
    orders, row = found[best].result.readings, rows[best]
    least = forms.sure_enough(found[best].forms)
    if not (manner.is_open or orders):
        # A message to the GM is seldom idle, and nobody else would see that it was lost.
        least = forms.surer
    if best != own:
        # The grammar knows every one of these words, and makes something else of them.
        contradicts = manner.is_bare and manner.is_familiar
        if contradicts and (orders or (own is not None and found[own].result.readings)):
            least = forms.surer
        if manner.is_terse and row.is_hedged:
            least = _HEDGED
        if manner.is_terse and contradicts and row.names_no_deed:
            least = _NO_DEED
    return None if chances[best] < least or row.is_doubtful else best


def _stands(
    own: Candidate, row: Row, chance: float, rival: float, forms: Forms, manner: Manner
) -> bool:
    """The grammar is a second witness, so less will do for what it reads whole by itself.

    `rival` is the chance of the likeliest other order.
    """
    orders = len(own.result.readings)
    if manner.is_bare:
        # No form words some of what the rules forbid, so the model takes it for talk.
        is_unrivalled = bool(orders) and manner.is_familiar and rival < _OVERRULING
        is_long = orders > _MOST_ORDERS and rival < forms.sure
        return is_unrivalled or is_long or chance > _WITH_GRAMMAR[bool(orders), manner.is_familiar]
    if manner.is_corrected:
        return bool(orders) and chance > max(rival, _CORRECTED)
    least = _REFUSED if own.result.status == "rejected" else forms.sure
    return bool(orders) and chance > least and not row.is_taken_back
