"""Each verb, with the rule that it needs and the function that judges it."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from adjudicator.games.nomic.orders import abilities, bets, cancel, duel, ending, points, voting
from adjudicator.games.nomic.reading.order import Order
from adjudicator.games.nomic.state.context import Move


class Verb(NamedTuple):
    rule: int | None
    judge: Callable[[Move, Order], None]
    # False for what runs on its own clock, and goes on while turns are paused.
    of_the_turn: bool = True


VERBS = {
    "propose": Verb(102, voting.propose),
    "might": Verb(213, voting.propose_by_might),
    "vote": Verb(204, voting.vote),
    "close": Verb(205, voting.ask_to_close),
    "roll": Verb(202, points.roll),
    "transfer": Verb(202, points.transfer),
    "convert": Verb(106, points.convert),
    "damage": Verb(214, points.strike),
    "defence": Verb(214, points.strike),
    "magic": Verb(213, abilities.cast),
    "knight": Verb(215, abilities.cast),
    "formation": Verb(215, abilities.set_formation),
    "duel": Verb(216, duel.appoint),
    "fight": Verb(216, duel.fight),
    "guess": Verb(219, bets.guess),
    "pick": Verb(220, bets.pick),
    "cancel": Verb(None, cancel.cancel),
    "end": Verb(106, ending.vote_to_end, of_the_turn=False),
    "winners": Verb(None, ending.name_winners, of_the_turn=False),
    "join": Verb(217, ending.apply, of_the_turn=False),
    "object": Verb(217, ending.object_to, of_the_turn=False),
    "leave": Verb(217, ending.leave, of_the_turn=False),
}
