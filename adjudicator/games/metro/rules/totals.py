"""Players' own counts, checked against the engine's. The engine's count stands.

A count is called wrong only if no moment of the faction's stock, and no price, explains it.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, combinations, product
from typing import NamedTuple

from adjudicator.engine.verdicts import Status, Step, Verdict
from adjudicator.games.metro.orders.gather import output
from adjudicator.games.metro.reading.claims import Claim, Role
from adjudicator.games.metro.rules import choices, freight
from adjudicator.games.metro.rules.deals import Bargain
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.goods import BASIC, Goods
from adjudicator.games.metro.state.position import Entry, Faction, Position
from adjudicator.text.phrases import Phrase, say

_RULE = "post.totals"
_MOST_ENTRIES = 16
# Beside dice, these may be counted before the roll.
_UNDATED = (Role.STOCK, Role.FORECAST)
_PRICES = (Role.CHANGE, Role.AMOUNT)


class Start(NamedTuple):
    """Where a faction stood before its post."""

    entries: int
    platoons: int

    @classmethod
    def of(cls, position: Position, faction: Faction) -> Start:
        return cls(len(position.ledger.get(faction.name, ())), faction.platoons)


def is_settled(position: Position, faction: Faction, verdict: Verdict) -> bool:
    """False while the author may be counting what the referee has not yet done."""
    waiting = (*position.held, *position.unrolled.values(), *filter(None, [position.bound]))
    return verdict.status in (Status.ACCEPTED, Status.IGNORED, Status.PENDING) and not (
        faction.name in position.unread or any(one.faction is faction for one in waiting)
    )


def check(
    claims: Sequence[Claim],
    position: Position,
    faction: Faction,
    verdict: Verdict,
    start: Start,
    *,
    rolled: bool,
) -> Iterator[Step]:
    """`rolled` says that the post has dice, whose result its author could not know."""
    figures = _Figures(position, faction, verdict, start, claims, rolled)
    wrong: list[Phrase] = []
    for claim in claims:
        if claim.terms and sum(claim.terms) != claim.total:
            told = say("totals.sum", text=claim.words, n=sum(claim.terms))
            yield Step(_RULE, told, True, "wrong_totals")
        elif (slips := figures.slips(claim)) is not None:
            wrong += [one for one in slips if one not in wrong]
            if not slips:
                yield Step(_RULE, say("totals.right", text=claim.words))
    if wrong:
        yield Step(_RULE, say("totals.wrong", sums=wrong), True, "wrong_totals")


@dataclass
class _Figures:
    """All that a faction's count may rightly be of, just after its post."""

    position: Position
    faction: Faction
    verdict: Verdict
    start: Start
    claims: Sequence[Claim]
    rolled: bool

    def slips(self, claim: Claim) -> list[Phrase] | None:
        """None where there is nothing to check it by."""
        role, said = claim.role, claim.amounts
        said = {kind: n for kind, n in said.items() if not self._is_open(kind, n)}
        if not said or (claim.of_anyone and _among(said, self._stocks_of_others)):
            return None
        if self._is_by_hand and (role in _PRICES or claim.terms or not self._own_price):
            return None
        if role in _PRICES:
            return self._slips_of_change(said, role)
        stocks = self._stocks(claim)
        if _among(said, stocks):
            return self._slips_of_first_term(claim)
        if role is not Role.STOCK and all(self._is_change(*one) for one in said.items()):
            return []
        if role is Role.LIST and (said in self._prices or _among(said, self._stocks_of_others)):
            return None
        nearest = max(stocks, key=lambda one: sum(one.get(k, 0) == n for k, n in said.items()))
        return [
            _slip("totals.one", kind, nearest.get(kind, 0), n)
            for kind, n in said.items()
            if nearest.get(kind, 0) != n
        ]

    def _slips_of_change(self, said: Goods, role: Role) -> list[Phrase] | None:
        """A kind that has not moved may be the price of a failed roll, or of a plan."""
        is_talk = self.verdict.status is Status.IGNORED
        if is_talk and (role is Role.AMOUNT or said in self._prices):
            return None
        # An order that was cut short has been told so already.
        if any(step.warning == "excess" for step in self.verdict.steps):
            return None
        moved = [one.change for one in (self._recent if is_talk else self._by_post)]
        checked = {kind: n for kind, n in said.items() if any(kind in one for one in moved)}
        slips = []
        for kind, n in checked.items():
            change, held = abs(goods.total(moved).get(kind, 0)), self.faction.has(kind)
            may_be_stock = role is Role.AMOUNT
            if self._is_change(kind, n) or (may_be_stock and _among({kind: n}, self._moments)):
                continue
            if may_be_stock and abs(held - n) < abs(change - n):
                slips.append(_slip("totals.one", kind, held, n))
            else:
                slips.append(_slip("totals.change", kind, change, n))
        return slips if checked else None

    def _slips_of_first_term(self, claim: Claim) -> list[Phrase]:
        """«7 + 3 = 10е» ends right, and is wrong if he had 8."""
        return [
            _slip("totals.one", kind, self._before.get(kind, 0), first)
            for kind in claim.amounts
            for first in claim.terms[:1]
            if not (_among({kind: first}, self._moments) or self._is_change(kind, first))
        ]

    def _is_open(self, kind: str, number: int) -> bool:
        """Platoons are mostly counted as a force, and loot yet to be chosen as if it were."""
        if kind == "platoons":
            return number <= max(self.start.platoons, self.faction.platoons) or self._is_order
        return number > self.faction.has(kind) and bool(
            choices.loot_due(self.position, self.faction)
        )

    @property
    def _is_order(self) -> bool:
        return self.verdict.status is not Status.IGNORED

    def _stocks(self, claim: Claim) -> list[Goods]:
        """The likeliest first."""
        if claim.role is Role.BEFORE:
            return [self._before, *self._moments]
        # What others have done since his own last order may have crossed his post.
        unseen = next((at for at, one in enumerate(self._recent[::-1]) if one.own), _MOST_ENTRIES)
        stocks = [*self._moments[: unseen + 1], *self._after_deal]
        priced = self._after_own_price if self._is_by_hand else []
        stocks = [*priced, *stocks]
        # A stock line may stand before the order, or between two, or await the dice.
        if claim.role is Role.LIST or claim.leads or (self.rolled and claim.role in _UNDATED):
            stocks += self._moments[: len(self._by_post) + 1]
        # One kind that is off by the income is as likely a slip; two are not.
        shows_income = len(self._income.keys() & claim.amounts.keys()) > 1
        if claim.role is Role.FORECAST or shows_income or self._adds_income(claim):
            due = [*(priced or stocks[:1]), *self._after_deal]
            paid = [goods.total([one, self._income]) for one in due]
            fed = [goods.total([one, goods.times(self._upkeep, -1)]) for one in paid]
            stocks += [*paid, *fed]
        return [{**one, "platoons": self.faction.platoons} for one in stocks]

    @property
    def _is_by_hand(self) -> bool:
        """The GM prices such an order later, so only its author's own price can be gone by."""
        return any(step.phrase.key == "slot.by_hand" for step in self.verdict.steps)

    @cached_property
    def _own_price(self) -> Goods:
        return goods.total([one.amounts for one in self.claims if one.role in _PRICES])

    @property
    def _after_own_price(self) -> list[Goods]:
        """A count has no sign, so each kind may be paid or gained."""
        ways = ([{kind: -n}, {kind: n}, {}] for kind, n in self._own_price.items())
        return [goods.total([self.faction.stock, *changes]) for changes in product(*ways)]

    def _adds_income(self, claim: Claim) -> bool:
        return any(self._income.get(kind) in claim.terms[2:] for kind in claim.amounts)

    def _is_change(self, kind: str, number: int) -> bool:
        """Of any run of entries, or of the gains or the losses alone in one."""
        changes = [one.change[kind] for one in self._recent if kind in one.change]
        for some in (changes, [n for n in changes if n > 0], [n for n in changes if n < 0]):
            ends = combinations(accumulate(some, initial=0), 2)
            if any(abs(last - first) == number for first, last in ends):
                return True
        return any(one.get(kind) == number for one in self._other_figures)

    @cached_property
    def _by_post(self) -> Sequence[Entry]:
        return self.position.ledger.get(self.faction.name, ())[self.start.entries :]

    @cached_property
    def _recent(self) -> Sequence[Entry]:
        """This turn's entries, and the last turn's unless he has made one since."""
        entries = self.position.ledger.get(self.faction.name, ())
        since = max((one.turn for one in entries if one.own), default=0)
        return [one for one in entries if one.turn >= since][-_MOST_ENTRIES:]

    @cached_property
    def _moments(self) -> list[Goods]:
        """His stock now, and before each recent entry in turn."""
        found = [self.faction.stock]
        for entry in self._recent[::-1]:
            found.append(goods.total([found[-1], goods.times(entry.change, -1)]))
        return found

    @property
    def _before(self) -> Goods:
        return self._moments[: len(self._by_post) + 1 if self._by_post else None][-1]

    @cached_property
    def _deal(self) -> list[Goods]:
        """What an offer that waits for its answer would take from him, and bring him."""
        match self.position.dialogue:
            case Bargain(deal=deal) if deal.initiator is self.faction:
                return [deal.give, deal.take]
            case Bargain(deal=deal) if deal.partner is self.faction:
                return [deal.take, deal.give]
        return []

    @cached_property
    def _outlays(self) -> list[Goods]:
        """What that offer may come to, by each way that its train may take."""
        fees = [{}, *map(self.position.rules.goods, freight.FEES)]
        return [goods.total([give, fee]) for give in self._deal[:1] for fee in fees]

    @cached_property
    def _after_deal(self) -> list[Goods]:
        stock = self.faction.stock
        return [goods.total([stock, goods.times(one, -1), self._deal[1]]) for one in self._outlays]

    @cached_property
    def _other_figures(self) -> list[Goods]:
        """Amounts that are right though no entry has them."""
        position, faction = self.position, self.faction
        found = [*self._deal, *self._outlays, {"weapons": faction.armed}]
        found += map(position.rules.goods, freight.FEES if self._deal else ())
        if any(step.rule == "gather.yield" for step in self.verdict.steps):
            found += [
                {kind: output(position.rules, one, kind) for kind in BASIC}
                for one in position.holdings(faction.name)
            ]
        return found

    @property
    def _income(self) -> Goods:
        return self.position.rules.income(self.faction.ideology)

    @property
    def _upkeep(self) -> Goods:
        bases = sum("base" in one.buildings for one in self.position.holdings(self.faction.name))
        return goods.times(self.position.rules.goods("price.base_upkeep"), bases)

    @property
    def _prices(self) -> list[Goods]:
        return self.position.rules.prices()

    @property
    def _stocks_of_others(self) -> list[Goods]:
        return [one.stock for one in self.position.living if one is not self.faction]


def _among(said: Goods, stocks: Iterable[Goods]) -> bool:
    return any(all(one.get(kind, 0) == n for kind, n in said.items()) for one in stocks)


def _slip(key: str, kind: str, true: int, said: int) -> Phrase:
    return say(key, kind=say(f"kind.{kind}"), n=true, said=said)
