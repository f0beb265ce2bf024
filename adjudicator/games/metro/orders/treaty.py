from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.orders.order import Circumstances, MetroOrder, Timing
from adjudicator.games.metro.rules import diplomacy, holdings
from adjudicator.games.metro.rules.diplomacy import PEACE
from adjudicator.games.metro.state.context import MetroMove
from adjudicator.games.metro.state.position import CULT, TREATIES, Faction, Offer, Position
from adjudicator.reading.frames import Fit, Slot
from adjudicator.text.phrases import Phrase, say

DEAL, ANY_TREATY = "deal", "any"
_TREATY = Slot(
    "treaties", "treaty", many=True, only=lambda chunk: not chunk.term.means("treaty", DEAL)
)

_AGAINST = Slot("rival", "player", only=lambda chunk: chunk.markers == ("to", "side"))


def named_treaties(fit: Fit) -> list[str]:
    return [name for [name] in fit.each("treaties") if name != ANY_TREATY]


def sign(move: MetroMove, offer: Offer) -> None:
    position, other = move.position, offer.by
    diplomacy.check_treaty(move, offer.treaty, move.faction, other)
    ties = {*position.relation(other.name, offer.to.name), offer.treaty} - {"war", PEACE}
    holdings.set_relation(move, other.name, offer.to.name, [one for one in TREATIES if one in ties])
    move.set(position, offers=tuple(one for one in position.offers if one is not offer))
    move.announce(
        "diplo.treaty", "treaty.signed", treaty=say(f"treaty.{offer.treaty}"), who=other.name
    )


class OfferTreaty(MetroOrder, frozen=True):
    """An offer, or the acceptance of the same offer from the other side."""

    verb = "offer"
    needs = ("treaties", "partner")
    frame = (_TREATY, _AGAINST, Slot("partner", "player"))
    timing = Timing.ANY

    treaties: tuple[str, ...]
    partner: Faction

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        named = tuple(named_treaties(fit))
        options = (
            [named]
            if named
            else [(one,) for one in (*TREATIES, PEACE) if fit.slots.get("treaties")]
        )
        return [cls(one, partner) for one in options for partner in given.factions(fit, "partner")]

    @classmethod
    def implied(cls, fit: Fit, given: Circumstances) -> bool:
        """«Ордену — предложение союза»."""
        offered = (ANY_TREATY,) in fit.each("treaties") and "partner" in fit.slots
        return offered and bool(named_treaties(fit))

    def told(self, position: Position) -> Phrase:
        treaties = [say(f"treaty.{name}") for name in self.treaties]
        return say("order.offer", who=self.partner.name, treaties=treaties)

    def judge(self, move: MetroMove) -> None:
        position, faction = move.position, move.faction
        for treaty in self.treaties:
            standing = {(one.by, one.to): one for one in position.offers if one.treaty == treaty}
            if mirror := standing.get((self.partner, faction)):
                sign(move, mirror)
                continue
            diplomacy.check_treaty(move, treaty, faction, self.partner)
            others = (
                one for one in position.offers if one is not standing.get((faction, self.partner))
            )
            offer = Offer(treaty, faction, self.partner, position.turn + 1)
            move.set(position, offers=(*others, offer))
            name = say(f"treaty.{treaty}")
            move.announce(
                "diplo.treaty",
                "treaty.offered",
                treaty=name,
                who=self.partner.name,
                until=offer.until,
            )


class BreakTreaty(MetroOrder, frozen=True):
    verb = "break"
    frame = OfferTreaty.frame

    treaty: str
    partner: Faction

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        named = named_treaties(fit)
        treaties = () if len(named) > 1 else named or TREATIES
        return [cls(one, partner) for one in treaties for partner in given.factions(fit, "partner")]

    @classmethod
    def when(cls, fit: Fit, given: Circumstances) -> Timing:
        relation, name = given.position.relation, given.faction.name
        ties = [
            tie for other in given.factions(fit, "partner") for tie in relation(name, other.name)
        ]
        binding = {"non_aggression", "alliance"} & set(named_treaties(fit) or ties)
        return Timing.ACTION if binding else Timing.ANY

    def told(self, position: Position) -> Phrase:
        return say("order.break", treaty=say(f"treaty.{self.treaty}"), who=self.partner.name)

    def judge(self, move: MetroMove) -> None:
        name, other = move.faction.name, self.partner.name
        ties, treaty = move.position.relation(name, other), say(f"treaty.{self.treaty}")
        if self.treaty not in ties:
            raise Refusal("diplo.break", "no.no_treaty", who=other)
        holdings.set_relation(move, name, other, [tie for tie in ties if tie != self.treaty])
        move.announce("diplo.break", "treaty.broken", treaty=treaty, who=other)


class JoinCult(MetroOrder, frozen=True):
    verb = "cult"
    words = ("offer",)
    frame = (
        Slot("cult", "owner", only=lambda chunk: chunk.term.means("owner", CULT)),
        Slot("alliance", "treaty", only=lambda chunk: chunk.term.means("treaty", "alliance")),
    )
    timing = Timing.ANY

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        return [cls()] if "cult" in fit.slots else []

    @classmethod
    def implied(cls, fit: Fit, given: Circumstances) -> bool:
        return "cult" in fit.slots and "alliance" in fit.slots

    def judge(self, move: MetroMove) -> None:
        position, faction = move.position, move.faction
        move.require(position.holdings(CULT), "cult.end", "no.no_cult")
        ally = next((one.name for one in position.living if one.cult_ally), None)
        move.require(not ally, "diplo.cult-ally", "no.cult_taken", who=ally)
        move.set(faction, cult_ally=True)
        for other in position.living:
            if other is not faction:
                holdings.set_relation(move, faction.name, other.name, ["war"])
        move.announce("diplo.cult-ally", "cult.joined")
