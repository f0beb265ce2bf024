"""Whether the likeliest reading is likely enough to be taken with no question."""

from __future__ import annotations

from collections.abc import Sequence

from adjudicator.reading.model.forms import TITLE, Forms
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
    least = forms.sure_enough(found[best].forms)
    if not (manner.is_open or found[best].result.readings):
        # A message to the GM is seldom idle, and nobody else would see that it was lost.
        least = forms.surer
    if best != own:
        if manner.is_terse and rows[best].leaves_a_name:
            return None
        overrules = own is not None and found[own].result.status == "accepted"
        # Players seldom break the rules, so a refusal hints at a misreading.
        is_refused = found[best].result.status == "rejected"
        if is_refused or (manner.is_familiar and (overrules or manner.is_terse)):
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
    if len(own.result.readings) > 2 and rival < 0.9:
        # A long row of orders is more than the plans can hold.
        return True
    if manner.is_chatty and rival > 0.8:
        return False
    # No form words some of what the rules forbid, so the model takes it for talk.
    ordering = [(p, one) for p, one in rivals if one.result.readings]
    if chance > rival or (manner.is_familiar and all(p < 0.96 for p, _ in ordering)):
        return True
    is_likely = chance > (0.05 if rival < 0.5 else 0.15)
    return is_likely and all(p < chance or _differs_in_details(own, one) for p, one in ordering)


def _differs_in_details(own: Candidate, rival: Candidate) -> bool:
    """The grammar is the surer of a detail, unless it is a new name, which may be any words."""
    slots = (slot for plan in rival.plans[:1] for one in plan.orders for slot in one.form.slots)
    return own.forms in ([], rival.forms) and all(slot.kind != TITLE for slot in slots)
