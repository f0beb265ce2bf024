"""What an order would come to, judged directly: the yardstick for how its words are read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from adjudicator.engine.court import Halt, Refusal
from adjudicator.engine.journal import Journal
from adjudicator.engine.verdicts import Outcome, Step
from adjudicator.games.metro.orders.order import MetroOrder
from adjudicator.games.metro.state.context import MetroMove
from adjudicator.games.metro.state.goods import Goods
from adjudicator.games.metro.state.position import Faction
from adjudicator.kit.dice import Cup
from adjudicator.text.phrases import Dice, Phrase
from benchmarks.metro_bots.thread import Thread
from parsers.post import Roll

Thrower = Callable[[Dice], Roll]


class Forecast(NamedTuple):
    orders: Sequence[MetroOrder]
    words: list[Phrase]
    rolls: list[Roll]
    # By order, up to the one that halts.
    steps: list[tuple[Step, ...]]
    halt: Halt | None
    # The kinds of goods that the faction has too few of.
    lacking: list[str]
    # It counts on the GM's consent.
    allowed: bool


class _EndlessCup(Cup):
    """Throws whatever is asked for, and keeps it in `rolls`."""

    throw: Thrower

    def __init__(self, throw: Thrower) -> None:
        super().__init__(())
        object.__setattr__(self, "throw", throw)

    def missing(self, wanted: object) -> list[Dice]:
        return []

    def take(self, journal: Journal, dice: Dice) -> Roll:
        object.__setattr__(self, "rolls", (*self.rolls, self.throw(dice)))
        return self.rolls[-1]


@dataclass(slots=True, kw_only=True)
class _Probe(MetroMove):
    lacking: list[str] = field(default_factory=list)

    def afford(self, faction: Faction, price: Goods, rule: str) -> None:
        self.lacking += [kind for kind, number in price.items() if faction.has(kind) < number]
        MetroMove.afford(self, faction, price, rule)


def foresee(
    thread: Thread,
    faction: Faction,
    orders: Sequence[MetroOrder],
    throw: Thrower,
    *,
    allowed: bool = False,
) -> Forecast:
    """`allowed` is the GM's consent, given in advance."""
    journal, position, cup = thread.court.journal, thread.position, _EndlessCup(throw)
    words = [order.told(position) for order in orders]
    steps, lacking = [], list[str]()
    halt: Halt | None = None
    with journal.undone():
        for order in orders:
            outcome = Outcome(thread.next_label, faction.name, "")
            probe = _Probe(
                journal,
                outcome,
                allowed,
                court=thread.court,
                position=position,
                cup=cup,
                faction=faction,
                lacking=lacking,
            )
            try:
                order.judge(probe)
            except Halt as stopped:
                halt = stopped
                break
            steps.append(outcome.steps)
    if isinstance(halt, Refusal) and halt.rule in ("combat.platoons", "stalk.reserve"):
        needed = ["food", "weapons"] if halt.rule == "stalk.reserve" else ["food"]
        lacking = sorted(needed, key=faction.has)[:1]
    return Forecast(orders, words, list(cup.rolls), steps, halt, lacking, allowed)
