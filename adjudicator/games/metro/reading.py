"""The reader, set up with Metro's verbs."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from adjudicator.core.reading.frames import Chunk, Fit
from adjudicator.core.reading.lexicon import Sense
from adjudicator.core.reading.reader import Reader
from adjudicator.games.metro import choices, verbatim
from adjudicator.games.metro.orders import ORDERS
from adjudicator.games.metro.orders.order import PRICE, Context
from adjudicator.games.metro.position import ABANDONED, INDEPENDENT
from adjudicator.games.metro.vocabulary import COUNTABLE

_MEANINGS = {
    key: [verb for verb, order in ORDERS.items() if key in (verb, *order.words)]
    for order in ORDERS.values()
    for key in order.words
}
READER = Reader(
    {verb: (*[PRICE] * order.priced, *order.frame) for verb, order in ORDERS.items()},
    COUNTABLE,
    stock=("goods", "platoons", "vehicle"),
    meanings=_MEANINGS,
    verbatim=verbatim.fold,
)
# Words of the GM's rulings and of founding forms that add nothing to an order.
_IDLE = frozenset(
    {
        Sense("owner", INDEPENDENT),
        Sense("owner", ABANDONED),
        Sense("field", "faction"),
        Sense("raid", "raid"),
    }
)


@dataclass(frozen=True, slots=True)
class Speaker:
    """The reader's `Situation` for one faction's post."""

    context: Context
    to_act: bool

    @property
    def speaker(self) -> str:
        return self.context.faction.name

    def harmless(self, chunk: Chunk) -> bool:
        term, position = chunk.term, self.context.position
        if term.means("turn"):
            return chunk.number in (None, position.turn, position.rules.number("army.turns"))
        return term.senses == (Sense("player", self.speaker),) or not _IDLE.isdisjoint(term.senses)

    def implies(self, verb: str, found: Fit) -> bool:
        return ORDERS[verb].implied(found, self.context)

    def absorbs(self, verb: str) -> Collection[str]:
        # «Беру 2 оружия» arms the platoons only when no loot is due.
        owed = choices.loot_due(self.context.position, self.context.faction)
        return [other for other in ORDERS[verb].absorbs if other != "choose" or not owed]
