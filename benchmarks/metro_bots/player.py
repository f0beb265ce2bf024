"""One bot: what it does with its slot, and how it answers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random

from adjudicator.games.metro.orders.answer import Accept, Decline
from adjudicator.games.metro.orders.attack import Attack
from adjudicator.games.metro.orders.blast import BlastStation
from adjudicator.games.metro.orders.breach import BreachAlone
from adjudicator.games.metro.orders.choose import Choose
from adjudicator.games.metro.orders.defend import Defend
from adjudicator.games.metro.orders.gates import Drown
from adjudicator.games.metro.orders.legislate import Propose, Vote
from adjudicator.games.metro.orders.mobilise import Mobilise
from adjudicator.games.metro.orders.order import MetroOrder
from adjudicator.games.metro.orders.passing import Pass
from adjudicator.games.metro.orders.strike import SABOTAGE, Strike
from adjudicator.games.metro.orders.tactic import Tactic
from adjudicator.games.metro.orders.trade import Trade
from adjudicator.games.metro.orders.war import DeclareWar
from adjudicator.games.metro.rules import army
from adjudicator.games.metro.rules.army import ALL, Troops
from adjudicator.games.metro.rules.battles import Defence
from adjudicator.games.metro.rules.deals import Bargain
from adjudicator.games.metro.rules.raids import AimedRaid
from adjudicator.games.metro.state.goods import BASIC
from adjudicator.games.metro.state.position import Choice, Faction, Offer
from benchmarks.metro_bots import cast
from benchmarks.metro_bots.foresight import Forecast, Thrower, foresee
from benchmarks.metro_bots.options import Options
from benchmarks.metro_bots.plans import Plan
from benchmarks.metro_bots.thread import Thread

# How readily a whim of each kind is followed, where that is not always: these spoil a game.
_RESTRAINT = {"leave": 0.004, "cult": 0.05, "blast": 0.1, "give": 0.1, "demolish": 0.3, "war": 0.3}
# Orders that only the GM's word lets through.
_CONSENTED = ("give", "by_hand", "restore")
_DEEPEST_ERRAND = 3


@dataclass
class Player:
    """It sees whether an order is legal before posting it, and never looks at the dice."""

    thread: Thread
    faction: Faction
    aim: str
    chance: Random
    throw: Thrower

    def try_out(self, order: MetroOrder) -> Forecast:
        orders = [order]
        if isinstance(order, Attack | BreachAlone):
            enemy = self.thread.position.holder(order.way.target)
            if enemy and "war" not in self.thread.position.relation(self.faction.name, enemy.name):
                orders.insert(0, DeclareWar(enemy))
        allowed = order.verb in _CONSENTED
        return foresee(self.thread, self.faction, orders, self.throw, allowed=allowed)

    def first_legal(self, orders: Iterable[MetroOrder]) -> Forecast | None:
        return next(filter(_worth_posting, map(self.try_out, orders)), None)

    def planned(self) -> Forecast:
        plan = Plan(self._options(), self.aim)
        return self._pursue(plan, plan.wishes(), ()) or self.try_out(Pass())

    def whim(self, seen: Counter[str]) -> Forecast | None:
        """Something legal, of the kinds that this game has seen least."""
        kinds = self._options().by_kind()
        for verb in sorted(kinds, key=lambda verb: seen[verb] + self.chance.random()):
            if self._dares(verb):
                some = self.chance.sample(kinds[verb], min(6, len(kinds[verb])))
                # Scrapping is never legal, but players try it.
                if found := self.try_out(some[0]) if verb == "scrap" else self.first_legal(some):
                    return found
        return None

    def blunder(self, *, allowed: bool = False) -> Forecast:
        """Anything at all, unchecked."""
        kinds = self._options().by_kind()
        verb = self.chance.choice([verb for verb in kinds if self._dares(verb)])
        orders = [self.chance.choice(kinds[verb])]
        return foresee(self.thread, self.faction, orders, self.throw, allowed=allowed)

    def stray_answer(self) -> Forecast:
        """To something that may not have been asked."""
        answers = [
            *(Accept(None), Decline(None), Drown(None, ()), Tactic(self.chance.randrange(10))),
            *(Defend(Troops(ALL, ALL), None, ()), Choose((("food", None),), None, None, False)),
            *(Vote(("for",), None), Propose(cast.LAWS[0][0]), Mobilise(Troops(1))),
        ]
        return self.try_out(self.chance.choice(answers))

    def defence(self, fight: AimedRaid | Defence) -> Forecast:
        position, faction = self.thread.position, self.faction
        if isinstance(fight, Defence):
            station, threat = fight.station, fight.attack.strength.total
        else:
            station, threat = fight.way.station, fight.attackers(position).strength.total
        most = faction.platoons or min(army.limit(position, faction), faction.has("food"))
        # Only a combination beats such a force, and a combination needs little help.
        hopeless = 2 * most + 9 < threat <= 15
        asked = (
            Troops(None, None) if hopeless or not most else Troops(min(most, max(1, threat)), ALL)
        )
        desperate = [BlastStation(station)] * (hopeless and self.chance.random() < 0.1)
        answers = [Drown(None, ()), *desperate, Defend(asked, None, ())]
        return self.first_legal(answers) or self.try_out(answers[-1])

    def reply(self, bargain: Bargain) -> Forecast:
        partner, deal = bargain.parties[0], bargain.deal
        answers: list[MetroOrder] = [Accept(partner)] * 3 + [Decline(partner)]
        if deal.initiator is partner:
            more = tuple((kind, number + 1) for kind, number in deal.give.items())
            answers.append(Trade(partner, tuple(deal.take.items()), more, None))
        return self.first_legal([self.chance.choice(answers)]) or self.try_out(Decline(partner))

    def treaty_reply(self, offer: Offer) -> Forecast | None:
        verb = self.chance.choice([Accept, Accept, Decline])
        return self.first_legal([verb(offer.by, (offer,))])

    def choice(self, due: Choice) -> Forecast | None:
        return self.first_legal(self._choices(due))

    def ballot(self) -> Forecast:
        if not self.thread.position.ballot:
            return self.try_out(Propose(self.chance.choice(cast.LAWS)[0]))
        return self.try_out(Vote((self.chance.choice(["for", "against"]),), None))

    def _choices(self, due: Choice) -> Iterator[MetroOrder]:
        if due.loot:
            rare = [kind for lot in due.loot.lots for kind in lot if kind not in BASIC]
            kinds = [*sorted(rare, key=self.faction.has), *sorted(BASIC, key=self.faction.has)]
            yield from (Choose(((kind, None),), None, None, False) for kind in kinds)
        # A quad is rare, and the shield has an order of its own to try.
        shield = ["shield"] * ("shield" in due.superweapons and self.chance.random() < 0.6)
        for weapon in (*shield, *self.chance.sample(due.superweapons, len(due.superweapons))):
            if weapon != SABOTAGE:
                yield Choose((), weapon, None, False)
            for rival in self._options().rivals if weapon == SABOTAGE else ():
                for target in self.thread.position.holdings(rival.name):
                    ways = [Strike(weapon, (target,)), Choose((), weapon, target, False)]
                    yield self.chance.choice(ways)

    def _dares(self, verb: str) -> bool:
        return self.chance.random() < _RESTRAINT.get(verb, 1)

    def _options(self) -> Options:
        return Options(self.thread.position, self.faction, self.chance)

    def _pursue(
        self, plan: Plan, wishes: Iterable[MetroOrder], after: tuple[str, ...]
    ) -> Forecast | None:
        """The first legal wish, or an errand for goods that it lacks. `after` are those sought."""
        sought = set(after)
        for forecast in map(self.try_out, wishes):
            if _worth_posting(forecast):
                return forecast
            for kind in forecast.lacking if len(after) < _DEEPEST_ERRAND else ():
                if kind not in sought:
                    sought.add(kind)
                    if found := self._pursue(plan, plan.sources(kind), (*after, kind)):
                        return found
        return None


def _worth_posting(forecast: Forecast) -> bool:
    """A lost vote on war voids the attack, but a player cannot know that beforehand."""
    voted = len(forecast.orders) > 1 and forecast.halt and forecast.halt.rule == "combat.war"
    return not forecast.halt or bool(voted and forecast.steps)
