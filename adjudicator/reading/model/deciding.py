"""Whether the likeliest reading is likely enough to be taken with no question."""

from __future__ import annotations

from collections.abc import Sequence

from adjudicator.reading.model.forms import Forms
from adjudicator.reading.model.ranking import Candidate

# Bold words with nothing round them, which the grammar reads whole, stand at this chance or more.
_LEAST_FOR_BARE = 0.3


def taken(
    found: Sequence[Candidate], chances: Sequence[float], forms: Forms, *, is_bare: bool
) -> int | None:
    """The candidate's place, or None if the GM must be asked."""
    for at, one in enumerate(found):
        if is_bare and one.as_written and one.result.readings and chances[at] >= _LEAST_FOR_BARE:
            return at
    best = max(range(len(found)), key=chances.__getitem__)
    return best if chances[best] >= forms.sure_enough(found[best].forms) else None
