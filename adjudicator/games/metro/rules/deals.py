"""A trade: what it needs, and the partner's answer that it waits for."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from adjudicator.engine.court import Refusal
from adjudicator.engine.drafts import Line, Section
from adjudicator.games.metro.rules import diplomacy, freight, vehicles
from adjudicator.games.metro.rules.freight import Haul
from adjudicator.games.metro.rules.vehicles import VEHICLES
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.context import MetroContext
from adjudicator.games.metro.state.goods import KINDS, ROLLING_STOCK, Goods
from adjudicator.games.metro.state.position import (
    HANSA,
    SUPERWEAPONS,
    Dialogue,
    Faction,
    Position,
    Station,
)
from adjudicator.text.phrases import Phrase, say

KUZNETSKY = "kuznetsky"
_SELF_PROPELLED = (*ROLLING_STOCK, "armoured_trains")
# Marks in a faction's `used`: a deal made, and a heavy and a cargo car sent out this turn.
_DEAL, _TRAIN, _CAR = "deal", "train", "car"


def told(lot: Goods) -> list[Phrase]:
    plain = goods.told(lot) if lot.keys() & set(KINDS) or not lot else []
    more = [say(f"amount.{kind}", n=lot[kind]) for kind in VEHICLES if kind in lot]
    return [
        *plain,
        *more,
        *(say(f"super.{name}") for name in SUPERWEAPONS for _ in range(lot.get(name, 0))),
    ]


class Deal(NamedTuple):
    """`give` and `take` are the initiator's, and may hold vehicles and superweapons."""

    initiator: Faction
    # A faction, Hansa or Kuznetsky Most.
    partner: Faction | str
    give: Goods
    take: Goods
    # Where the vehicles that he gives stand, if he has said.
    source: Station | None = None
    # Part of `take` that is Hansa's price for technologies, and needs no room.
    payout: Goods | None = None

    def check(self, context: MetroContext) -> Goods:
        """Refuse it, or return its fee."""
        faction, partner = self.initiator, self.partner
        if isinstance(partner, Faction):
            peace = "war" not in context.position.relation(faction.name, partner.name)
            context.require(peace, "trade.war", "no.trade_war", who=partner.name)
            diplomacy.check_compatible(context, faction, partner)
            check_lot(context, partner, self.take, faction, None)
        check_lot(context, faction, self.give, partner, self.source)
        route = self._route(context)
        if route.fees and self._load:
            self._check_train(context)
        fee = self._fee(context.position, route)
        context.afford(
            faction, goods.total([fee, {k: self.give.get(k, 0) for k in fee}]), "trade.fee"
        )
        return fee

    def carry_out(self, context: MetroContext) -> None:
        faction, fee, rule = self.initiator, self.check(context), "trade.action"
        if self._route(context).fees and self._load:
            context.set(faction, used=(*faction.used, _TRAIN, *[_CAR] * self._cars(context)))
        elif not fee:
            context.note("trade.transfer", "trade.on_foot")
        context.set(faction, used=(*faction.used, _DEAL))
        context.pay(faction, fee, "trade.fee")
        partner = self.partner if isinstance(self.partner, Faction) else None
        transfer(context, faction, partner, self.give, self.source)
        transfer(context, partner, faction, self.take, None)
        who = partner.name if partner else say(f"partner.{self.partner}")
        context.announce(
            rule,
            "trade.done",
            a=faction.name,
            b=who,
            give=told(self.give),
            take=told(self.take),
            fee=goods.told(fee),
        )

    @property
    def _load(self) -> int:
        take = goods.total([self.take, goods.times(self.payout or {}, -1)])
        return max(
            sum(n for kind, n in lot.items() if kind not in _SELF_PROPELLED)
            for lot in (self.give, take)
        )

    def _cars(self, context: MetroContext) -> int:
        return -(-self._load // max(1, context.rules.number("trade.per_car")))

    def _route(self, context: MetroContext) -> Haul:
        position, faction, partner = context.position, self.initiator, self.partner
        owner = partner.name if isinstance(partner, Faction) else HANSA
        ends = position.special(KUZNETSKY) if partner == KUZNETSKY else position.holdings(owner)
        found = freight.routes(position, faction, freight.origins(position, faction), ends)
        if not found:
            cut_off = freight.routes(position, faction, position.holdings(faction.name), ends)
            advice = freight.obstacle(position, faction, ends)
            rule, key = ("trade.enclave", "no.enclave") if cut_off else ("trade.route", "no.route")
            refusal = Refusal(rule, key, advice=advice)
            context.refuse(refusal.citing("trade.route"))
            return Haul(frozenset({"trade.fee"}))
        most = position.rules.number("half_flooded.goods")
        fitting = [route for route in found if not route.half_flooded or self._load <= most]
        if not fitting:
            context.refuse(
                Refusal("map.half-flooded", "no.wading_goods", most=most).citing("trade.capacity")
            )
        return min(
            fitting or found,
            key=lambda route: (sum(self._fee(position, route).values()), bool(route.fees)),
        )

    @staticmethod
    def _fee(position: Position, route: Haul) -> Goods:
        """Only the highest on the way."""
        fees = [position.rules.goods(name) for name in sorted(route.fees)]
        return max(fees, key=lambda fee: sum(fee.values()), default={})

    def _check_train(self, context: MetroContext) -> None:
        faction = self.initiator
        heavy = faction.has("heavy_cars") - faction.used.count(_TRAIN)
        cargo = faction.has("cargo_cars") - faction.used.count(_CAR)
        context.require(heavy > 0 and faction.has("cargo_cars"), "trade.train", "no.train")
        context.require(
            self._cars(context) <= cargo,
            "trade.capacity",
            "no.capacity",
            need=self._cars(context),
            cars=max(0, cargo),
        )


def check_lot(
    context: MetroContext, giver: Faction, lot: Goods, taker: Faction | str, source: Station | None
) -> None:
    position = context.position
    stations = [source] if source else position.holdings(giver.name)
    held = {
        **giver.stock,
        **{kind: sum(vehicles.count(one, kind) for one in stations) for kind in VEHICLES},
        **{name: giver.superweapons.count(name) for name in SUPERWEAPONS},
    }
    if not goods.covers(held, lot):
        raise Refusal("trade.goods", "no.trade_goods", who=giver.name, what=told(lot))
    if isinstance(taker, Faction):
        for kind in lot.keys() & set(VEHICLES):
            room = sum(vehicles.room(position, one, kind) for one in position.holdings(taker.name))
            if room < lot[kind]:
                raise Refusal("trade.goods", "no.trade_room", who=taker.name).citing("tech.cap")


def transfer(
    context: MetroContext,
    giver: Faction | None,
    taker: Faction | None,
    lot: Goods,
    source: Station | None,
) -> None:
    stock = {kind: number for kind, number in lot.items() if kind in KINDS}
    for faction, sign in ((giver, -1), (taker, 1)):
        if not faction:
            continue
        context.gain(faction, goods.times(stock, sign), "trade.goods")
        weapons = list(faction.superweapons)
        for name in (one for one in SUPERWEAPONS for _ in range(lot.get(one, 0))):
            (weapons.append if sign > 0 else weapons.remove)(name)
        context.set(faction, superweapons=tuple(weapons))
        own = context.position.capital_first(faction)
        for kind in VEHICLES:
            _shift(context, [source] if source and sign < 0 else own, kind, sign * lot.get(kind, 0))


def _shift(context: MetroContext, stations: list[Station], kind: str, change: int) -> None:
    for station in stations if change else ():
        step = max(
            -vehicles.count(station, kind),
            min(change, max(0, vehicles.room(context.position, station, kind))),
        )
        vehicles.add(context, station, kind, step)
        change -= step


@dataclass(frozen=True, slots=True)
class Bargain(Dialogue):
    what = "trade_answer"

    deal: Deal
    # Who has made the offer that stands, and who is to answer it.
    parties: tuple[Faction, Faction]

    @property
    def who(self) -> str:
        return self.parties[1].name

    @property
    def actor(self) -> Faction:
        return self.deal.initiator

    def involves(self, faction: Faction) -> bool:
        return faction in self.parties

    def conclude(self, context: MetroContext) -> None:
        self.deal.carry_out(context)
        context.set(context.position, dialogue=None)

    def skip(self, context: MetroContext) -> None:
        faction = self.deal.initiator
        context.set(context.position, dialogue=None)
        # An earlier deal of the same action has gone through, so the action stays spent.
        if _DEAL in faction.used:
            context.announce("trade.action", "trade.off")
        else:
            context.announce("trade.action", "trade.off_reopened", who=faction.name)
            done = {
                name: how for name, how in context.position.done.items() if name != faction.name
            }
            context.set(context.position, done=done)
            context.set(
                faction, used=tuple(use for use in faction.used if not use.startswith("trade "))
            )

    def call(self, position: Position) -> Section:
        (by, to), deal = self.parties, self.deal
        gets, gives = (deal.give, deal.take) if by is deal.initiator else (deal.take, deal.give)
        text = say("call.trade", who=to.name, by=by.name, gets=told(gets), gives=told(gives))
        return Section(say("heading.trade"), [Line(text)])
