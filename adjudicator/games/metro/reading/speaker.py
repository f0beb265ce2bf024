"""What the position lets the grammar assume of one faction's post."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

from adjudicator.games.metro.orders.order import Circumstances, Timing
from adjudicator.games.metro.rules import choices, geography
from adjudicator.games.metro.rules.deals import Bargain
from adjudicator.games.metro.state.context import BATTLE
from adjudicator.games.metro.state.position import ABANDONED, INDEPENDENT
from adjudicator.games.metro.verbs import ORDERS
from adjudicator.reading.clauses import is_verb
from adjudicator.reading.frames import Chunk, Fit, is_glue
from adjudicator.reading.lexicon import Sense, Term
from adjudicator.reading.russian import heads

_NO = heads("refusal")
# Words of the GM's rulings and of founding forms that add nothing to an order.
_IDLE = frozenset(
    {
        Sense("owner", INDEPENDENT),
        Sense("owner", ABANDONED),
        Sense("field", "faction"),
        Sense("raid", "raid"),
    }
)


@dataclass(frozen=True)
class Speaker:
    """The reader's `Situation` for one faction's post."""

    given: Circumstances
    to_act: bool
    # The one other faction whose post this one links to.
    addressed: str | None = None

    @property
    def asked(self) -> bool:
        position, faction = self.given.position, self.given.faction
        return bool(
            (position.dialogue and position.dialogue.who == faction.name)
            or any(offer.to is faction for offer in position.offers)
            or any(choice.faction is faction for choice in position.choices)
            or (position.ballot and position.ballot.passed is None)
        )

    @property
    def rolled(self) -> bool:
        return bool(self.given.cup.rolls)

    def plausible(self, name: Sense) -> bool:
        return name.kind != "station" or name.value in self._within_reach

    @cached_property
    def _within_reach(self) -> set[str]:
        position, own = self.given.position, self.given.own
        near = (other for one in own for other, _ in geography.neighbours(position, one))
        return {station.id for station in (*own, *near)}

    @property
    def owes_answer(self) -> bool:
        bargain = self.given.position.dialogue
        return isinstance(bargain, Bargain) and bargain.who == self.speaker

    def any_time(self, verb: str) -> bool:
        return ORDERS[verb].timing is Timing.ANY

    def in_dialogue(self, terms: list[Term]) -> list[Term]:
        offers = self.given.position.offers
        offered = self.owes_answer or any(one.to is self.given.faction for one in offers)
        detailed = offered and any(term.means("number") or term.means("station") for term in terms)
        reforms = any(term.means("verb", "change") or term.means("field") for term in terms)
        heard = []
        for at, term in enumerate(terms):
            following = terms[at + 1 : at + 2] if offered else ()
            alone = all(one.means("joint") or one.means("stop") for one in following)
            opens = offered and all(is_glue(one) or one.means("chat") for one in terms[:at])
            if self.addressed and term.means("filler", "you"):
                term = replace(term.only("player", self.addressed), literal=False)
            elif term.means("ideology") and not reforms:
                term = self._by_ideology(term)
            elif opens and not detailed and alone and term.head in _NO:
                term = term.only("reply", "decline")
            elif offered and term.head == "+" and len(terms) == 1:
                term = term.only("reply", "accept")
            elif replies := term.values("reply"):
                # In «отказ: сделка» the deal is what is answered.
                governed = term.means("treaty") and any(is_verb(o) for o in terms if o is not term)
                answers = offered and not detailed and not governed
                term = term.only("reply", replies[0]) if answers else _as_no_reply(term)
            heard.append(term)
        return heard

    def _by_ideology(self, term: Term) -> Term:
        """«Предлагаю союз анкомам», where one other faction holds to it."""
        others = self.given.factions(Fit({}, {}, ()), "")
        names = [one.name for one in others if term.means("ideology", one.ideology)]
        return replace(term.only("player", names[0]), mended=True) if len(names) == 1 else term

    @property
    def speaker(self) -> str:
        return self.given.faction.name

    def harmless(self, chunk: Chunk) -> bool:
        term, position = chunk.term, self.given.position
        if term.means("turn"):
            return chunk.number in (None, position.turn, position.rules.number("army.turns"))
        return term.senses == (Sense("player", self.speaker),) or not _IDLE.isdisjoint(term.senses)

    def implies(self, verb: str, found: Fit) -> bool:
        return ORDERS[verb].implied(found, self.given)

    def absorbs(self, verb: str) -> Collection[str]:
        # «Исследую» may mean making a technology, but not with a battle roll.
        verb = "explore" if verb == "make" and self.given.has(BATTLE) else verb
        # «Беру 2 оружия» arms the platoons only when no loot is due.
        owed = choices.loot_due(self.given.position, self.given.faction)
        return [other for other in ORDERS[verb].absorbs if other != "choose" or not owed]


def _as_no_reply(term: Term) -> Term:
    """With nothing to answer, «ок» says nothing, and «не буду» still denies."""
    return term.only("negation", "not") if term.head in heads("not_nor") else term.without("reply")
