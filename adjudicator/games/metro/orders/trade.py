from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar, Self

from adjudicator.engine.court import Question
from adjudicator.games.metro.orders.make import TECHNOLOGIES
from adjudicator.games.metro.orders.order import Circumstances, MetroOrder, Timing
from adjudicator.games.metro.orders.treaty import DEAL
from adjudicator.games.metro.rules import deals
from adjudicator.games.metro.rules.deals import KUZNETSKY, Bargain, Deal
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.context import MetroMove
from adjudicator.games.metro.state.goods import BASIC, Goods
from adjudicator.games.metro.state.position import HANSA, Faction, Position, Station
from adjudicator.reading.frames import Chunk, Fit, Slot
from adjudicator.text.phrases import Phrase, say

# What is named, with None for a kind that has no number.
Lot = tuple[tuple[str, int | None], ...]
WARES = tuple(Slot(kind, kind, many=True) for kind in ("goods", "vehicle", "superweapon"))
_OTHER = {"give": "take", "take": "give"}


def lots(fit: Fit, first: str) -> tuple[Lot, Lot]:
    """What is given and what is taken. «На» and «за» turn from one to the other."""
    slots = ("sides", "taking", *(slot.name for slot in WARES))
    found = [(chunk, slot) for slot in slots for chunk in fit.slots.get(slot, ())]
    sides: dict[str, list[tuple[str, int | None]]] = {"give": [], "take": []}
    side, turned = first, False
    for chunk, slot in sorted(found, key=lambda pair: pair[0].term.start):
        if slot in ("sides", "taking"):
            side, turned = chunk.term.values("side")[0] if slot == "sides" else "take", False
            continue
        if chunk.signed and len({one.count[0] for one, _ in found if one.count and one.signed}) > 1:
            side = "take" if (chunk.number or 0) > 0 else "give"
        elif not turned and sides[side] and _turns(chunk):
            side, turned = _OTHER[side], True
        sides[side].append((chunk.term.values(slot)[0], chunk.number and abs(chunk.number)))
    return tuple(sides["give"]), tuple(sides["take"])


def _turns(chunk: Chunk) -> bool:
    return "" not in chunk.markers and bool({"for", "to", "side"} & set(chunk.markers))


def amounts(lot: Lot) -> Goods:
    return goods.total({kind: 1 if number is None else number} for kind, number in lot)


def _dealing(chunk: Chunk) -> bool:
    return chunk.term.means("treaty", DEAL)


class Trade(MetroOrder, frozen=True):
    verb = "trade"
    needs = ("goods|vehicle", "partner|hansa|place")
    words: ClassVar[tuple[str, ...]] = ("offer", "change")
    frame = (
        *WARES,
        Slot("sides", "side", many=True),
        Slot("taking", "verb", many=True, only=lambda chunk: chunk.term.means("verb", "choose")),
        Slot("partner", "player"),
        Slot("hansa", "owner", only=lambda chunk: chunk.term.means("owner", HANSA)),
        Slot("place", "station"),
        Slot("deal", "treaty", many=True, only=_dealing),
    )
    absorbs = ("choose",)
    joins = "trade"
    priced = False
    # The side of the deal that its words name first.
    first: ClassVar[str] = "give"

    partner: Faction | str
    give: Lot
    take: Lot
    source: Station | None

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        places = given.named(fit, "place")
        neutral = {HANSA for one in places if one.owner == HANSA} | set(fit.values("hansa"))
        neutral |= {
            KUZNETSKY
            for one in places
            if one.special == KUZNETSKY and not given.position.holder(one)
        }
        own = [one for one in places if one.owner == given.faction.name]
        if places and not (own or neutral):
            return []
        partners: list[Faction | str] = [*sorted(neutral)]
        if not neutral or "partner" in fit.slots:
            partners += given.factions(fit, "partner") + [HANSA] * ("partner" not in fit.slots)
        if bargain := _awaiting(fit, given):
            partners = [bargain.parties[0]]
        give, take = lots(fit, cls.first)
        return [cls(partner, give, take, next(iter(own), None)) for partner in partners if give]

    @classmethod
    def implied(cls, fit: Fit, given: Circumstances) -> bool:
        told = {"sides", "deal", "hansa"} & fit.slots.keys()
        return cls is Trade and bool(told) and all(lots(fit, cls.first))

    @classmethod
    def when(cls, fit: Fit, given: Circumstances) -> Timing:
        return Timing.ANY if _awaiting(fit, given) else Timing.ACTION

    def told(self, position: Position) -> Phrase:
        partner = self.partner
        who = (
            say("partner.faction", name=partner.name)
            if isinstance(partner, Faction)
            else say(f"partner.with_{partner}")
        )
        give, take = (deals.told(amounts(lot)) for lot in (self.give, self.take))
        return say("order.trade" if self.take else "order.sell", who=who, give=give, take=take)

    def judge(self, move: MetroMove) -> None:
        partner, bargain = self.partner, move.position.dialogue
        vague = [kind for kind, number in self.give if number is None and kind in BASIC]
        if not isinstance(partner, Faction) and not vague:
            self._with_neutral(move, partner).carry_out(move)
            return
        if vague or not self.take or any(n is None and kind in BASIC for kind, n in self.take):
            raise Question("order.unclear", "ask.deal")
        assert isinstance(partner, Faction)
        deal = Deal(move.faction, partner, amounts(self.give), amounts(self.take), self.source)
        if isinstance(bargain, Bargain) and bargain.deal.initiator is partner:
            deal = Deal(partner, move.faction, deal.take, deal.give)
        deal.check(move)
        offer = Bargain(deal, (move.faction, partner))
        if isinstance(bargain, Bargain) and bargain.deal[:4] == deal[:4]:
            bargain.conclude(move)
            return
        move.set(move.position, dialogue=offer)
        give, take = (deals.told(amounts(lot)) for lot in (self.give, self.take))
        move.announce("trade.action", "trade.offered", who=partner.name, give=give, take=take)

    def _with_neutral(self, move: MetroMove, partner: str) -> Deal:
        give, rules = amounts(self.give), move.rules
        rates = {kind: rules.factor("exchange.hansa") for kind in BASIC} | {
            "books": rules.number("exchange.book")
        }
        sells: tuple[str, ...] = BASIC
        rule, buys = "trade.hansa", TECHNOLOGIES
        if partner == KUZNETSKY:
            rates, sells = {"food": rules.factor("exchange.kuznetsky")}, ("weapons",)
            rule, buys = "map.kuznetsky", {}
            move.require(
                move.position.turn <= rules.number("kuznetsky.turns"), rule, "no.kuznetsky_shut"
            )
        sold = {kind: number for kind, number in give.items() if kind in buys}
        payout = goods.total(
            goods.times(rules.lowest(f"price.{buys[kind]}"), n) for kind, n in sold.items()
        )
        worth = int(sum(rates.get(kind, 0) * number for kind, number in give.items()))
        take = self._taken(worth, sells, payout)
        bought = goods.total([take, goods.times(payout, -1)])
        fair = sum(bought.values()) == worth and all(
            k in sells and n > 0 for k, n in bought.items()
        )
        move.require(
            fair and give.keys() <= {*rates, *buys},
            rule,
            f"no.rate_{partner}",
            book=rules.number("exchange.book"),
        )
        if sold:
            move.note("tech.no-demolish", "trade.payout", what=goods.told(payout))
        return Deal(move.faction, partner, give, take, self.source, payout)

    def _taken(self, worth: int, sells: tuple[str, ...], payout: Goods) -> Goods:
        """What is taken, where the rate leaves one way to fill in what is not said."""
        take = self.take or tuple((kind, None) for kind in sells if worth)
        if any(number is None and kind in BASIC for kind, number in take):
            if len(take) > 1:
                raise Question("order.unclear", "ask.deal")
            return goods.total([payout, {take[0][0]: worth}])
        return amounts(take) if take else payout


class Buy(Trade, frozen=True):
    verb = "buy"
    words = ()
    first = "take"


def _awaiting(fit: Fit, given: Circumstances) -> Bargain | None:
    """The deal that these words would answer with a counter-offer."""
    bargain = given.position.dialogue
    if not isinstance(bargain, Bargain) or bargain.parties[1] is not given.faction:
        return None
    elsewhere = "hansa" in fit.slots or bargain.parties[0] not in given.factions(fit, "partner")
    return None if elsewhere else bargain
