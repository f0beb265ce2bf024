"""Whether the likeliest reading is likely enough to be taken with no question."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from adjudicator.reading.model.forms import Forms
from adjudicator.reading.model.options import Manner
from adjudicator.reading.model.ranking import Candidate, Row

# What will do for the grammar's own reading of a post that is all bold, by whether the vocabulary
# has every word: if it finds an order there, and if it finds none.
_FAMILIAR, _UNFAMILIAR = 0.15, 0.35
_NOTHING = {True: 0.5, False: 0.7}
# The same, where there are plain words too: after a correction in bold, and for a refusal or an
# order whose rivals are all remote.
_CORRECTED, _ALONE, _REMOTE = 0.35, 0.7, 0.05
# The chance of another order that may overrule what the grammar reads in familiar words.
_OVERRULING = 0.8
# Where a few bold words are all that there is, and they may not be meant as an order.
_HEDGED = 0.99
# Players who order something seldom put a whole paragraph of other words in bold.
_LONG_TALK = 0.5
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
    best = max(range(len(found)), key=chances.__getitem__)
    if own is not None:
        rivals = (at for at, one in enumerate(found) if at != own and one.result.readings)
        odds = _Odds(chances[own], max((chances[at] for at in rivals), default=0), best == own)
        if _stands(found[own], rows[own], odds, forms, manner):
            return own
    least, row = forms.sure_enough(found[best].forms), rows[best]
    if not (manner.is_open or found[best].result.readings):
        # A message to the GM is seldom idle, and nobody else would see that it was lost.
        least = forms.surer
    if manner.is_terse and row.is_long_talk:
        least = _LONG_TALK
    elif best != own and manner.is_bare:
        # The grammar has had all the words to go by, and makes something else of them.
        if manner.is_familiar or (own is not None and found[own].result.status == "accepted"):
            least = forms.surer
        if (manner.is_terse or manner.is_familiar) and row.is_hedged:
            least = _HEDGED
        if manner.is_terse and manner.is_familiar and row.names_no_deed(is_rolled=manner.is_rolled):
            return None
    return None if chances[best] < least or row.is_doubtful else best


class _Odds(NamedTuple):
    """Of the grammar's own reading, and of the likeliest other order."""

    own: float
    rival: float
    is_best: bool


def _stands(own: Candidate, row: Row, odds: _Odds, forms: Forms, manner: Manner) -> bool:
    """The grammar is a second witness, so less will do for what it reads whole by itself."""
    is_refused = own.result.status == "rejected"
    if not (own.result.readings or is_refused):
        return manner.is_bare and odds.own > _NOTHING[manner.is_familiar]
    if not manner.is_bare:
        if manner.is_corrected:
            return odds.own > max(odds.rival, _CORRECTED)
        is_alone = odds.rival < _REMOTE
        least = _ALONE if is_refused or is_alone else forms.sure
        return odds.own > least and not row.is_taken_back
    if len(own.result.readings) > _MOST_ORDERS and odds.rival < forms.sure:
        return True
    if manner.is_familiar:
        # No form words some of what the rules forbid, so the model takes it for talk.
        return odds.own > _FAMILIAR or (odds.rival < _OVERRULING and not manner.is_chatty)
    return odds.own > 0.5 if row.is_doubtful else odds.is_best or odds.own > _UNFAMILIAR
