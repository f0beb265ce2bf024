"""Which of the verbs that a word may mean are tried for it."""

from __future__ import annotations

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.orders.order import Circumstances, MetroOrder
from adjudicator.games.metro.verbs import ORDERS
from adjudicator.kit import dice
from adjudicator.reading.grammar import Said


def verbs_of(said: Said, given: Circumstances) -> list[type[MetroOrder]]:
    """The likeliest verb, and any other that the post's dice speak for."""
    verbs = [order for verb, order in ORDERS.items() if verb in said.fits]
    defend = ORDERS["defend"]
    if len(verbs) > 1 and defend in verbs:
        verbs.remove(defend)
        verbs = [defend] * given.attacked + verbs
    # A frame that nothing fills is a weaker claim than one that the words do.
    verbs.sort(key=lambda verb: not said.fits[verb.verb].slots)
    if len(verbs) > 1:
        verbs = [verb for verb in verbs if _can_mean(verb, said, given)] or verbs
    rolled = {dice.shape(roll) for roll in given.cup.rolls}
    return [verbs[0], *(verb for verb in verbs[1:] if rolled and set(verb.dice) == rolled)]


def _can_mean(verb: type[MetroOrder], said: Said, given: Circumstances) -> bool:
    try:
        return any(True for _ in verb.readings(said.fits[verb.verb], given))
    except Refusal:
        return True
