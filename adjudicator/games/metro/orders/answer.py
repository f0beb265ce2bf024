from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.orders.order import Circumstances, MetroOrder, Timing
from adjudicator.games.metro.orders.treaty import DEAL, named_treaties, sign
from adjudicator.games.metro.rules.deals import Bargain
from adjudicator.games.metro.state.context import MetroMove
from adjudicator.games.metro.state.position import Faction, Offer, Position
from adjudicator.reading.frames import Fit, Slot
from adjudicator.text.phrases import Phrase, say

_REPLY = Slot("reply", "reply", many=True)
_TERMS = Slot("terms", "goods", many=True)


def _restates(fit: Fit, bargain: Bargain) -> bool:
    """Any goods that the answer names are the deal's own."""
    lots = {*bargain.deal.give.items(), *bargain.deal.take.items()}
    kinds = {kind for kind, _ in lots}
    return all(lot in lots or (lot[1] is None and lot[0] in kinds) for lot in fit.counts("terms"))


class Accept(MetroOrder, frozen=True):
    """Yes to a deal or to treaties."""

    verb = "accept"
    needs = ("treaties|partner|reply",)
    frame = (Slot("treaties", "treaty", many=True), Slot("partner", "player"), _REPLY, _TERMS)
    timing = Timing.ANY
    priced = False

    # None when nothing that fits the words has been offered.
    partner: Faction | None
    offers: tuple[Offer, ...] = ()

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        position, faction, named = given.position, given.faction, named_treaties(fit)
        if any(reply != (cls.verb,) for reply in fit.each("reply")):
            return []
        bargain, options = position.dialogue, []
        if "terms" in fit.slots and not (isinstance(bargain, Bargain) and _restates(fit, bargain)):
            return []
        for partner in given.factions(fit, "partner"):
            pairs = [(partner, faction), (faction, partner)][: 1 if cls is Accept else 2]
            if isinstance(bargain, Bargain) and set(named) <= {DEAL} and bargain.parties in pairs:
                options.append(cls(partner))
            offers = [one for one in position.offers if (one.by, one.to) in pairs]
            if named:
                offers = [one for one in offers if one.treaty in named]
                options += [cls(partner, tuple(offers))] if offers else []
            else:
                options += [cls(partner, (one,)) for one in offers]
        return options or [cls(None)]

    @classmethod
    def implied(cls, fit: Fit, given: Circumstances) -> bool:
        """«Да» or «ок», from one who has an offer to answer."""
        offered = any(option.partner for option in cls.readings(fit, given))
        return fit.value("reply") == cls.verb and offered

    def told(self, position: Position) -> Phrase:
        what = [say(f"treaty.{one.treaty}") for one in self.offers] or [say("treaty.deal")]
        if not self.partner:
            return say(f"order.{self.verb}_bare")
        return say(f"order.{self.verb}", what=what, who=self.partner.name)

    def judge(self, move: MetroMove) -> None:
        if not self.partner:
            raise Refusal("order.unasked", "no.nothing_offered")
        if not self.offers and isinstance(bargain := move.position.dialogue, Bargain):
            self._answer_deal(move, bargain)
        for offer in self.offers:
            self._answer_treaty(move, offer)

    def _answer_deal(self, move: MetroMove, bargain: Bargain) -> None:
        bargain.conclude(move)

    def _answer_treaty(self, move: MetroMove, offer: Offer) -> None:
        sign(move, offer)


class Decline(Accept, frozen=True):
    """No to either, or the withdrawal of one's own offer."""

    verb = "decline"

    def told(self, position: Position) -> Phrase:
        # A bare «сделка» would be read as a yes.
        if self.partner and not self.offers:
            return say("order.decline_deal", who=self.partner.name)
        return super().told(position)

    def _answer_deal(self, move: MetroMove, bargain: Bargain) -> None:
        bargain.skip(move)

    def _answer_treaty(self, move: MetroMove, offer: Offer) -> None:
        move.set(
            move.position, offers=tuple(one for one in move.position.offers if one is not offer)
        )
        move.announce("diplo.treaty", "treaty.declined", treaty=say(f"treaty.{offer.treaty}"))
