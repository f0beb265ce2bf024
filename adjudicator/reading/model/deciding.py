"""Whether the likeliest reading is likely enough to be taken with no question."""

from __future__ import annotations

from collections.abc import Sequence

from adjudicator.reading.model.forms import Forms
from adjudicator.reading.model.ranking import Candidate, Row

# The grammar is a second witness, so less will do for an order that it reads whole by itself;
# and least where the post is nothing but bold words that the vocabulary has.
_SURE_AS_WRITTEN, _SURE_IF_BARE = 0.8, 0.2


def taken(
    found: Sequence[Candidate],
    rows: Sequence[Row],
    chances: Sequence[float],
    forms: Forms,
    *,
    is_bare: bool,
) -> int | None:
    """The candidate's place, or None if the GM must be asked."""
    for at, one in enumerate(found):
        least = _SURE_IF_BARE if is_bare else _SURE_AS_WRITTEN
        if one.as_written and one.result.readings and chances[at] >= least:
            return at
    best = max(range(len(found)), key=chances.__getitem__)
    rivals = (one for one in found if one.as_written and one is not found[best])
    overrules = any(one.result.status == "accepted" for one in rivals)
    least = forms.surer if overrules else forms.sure_enough(found[best].forms)
    if chances[best] < least or rows[best].is_doubtful:
        return None
    return best
