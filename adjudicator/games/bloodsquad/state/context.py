"""The kit's contexts and numbers as this game has them."""

from datetime import timedelta

from adjudicator.games.bloodsquad.state.position import Character, Position
from adjudicator.kit.turnless.context import Decree, TurnlessContext, TurnlessMove
from adjudicator.kit.turnless.numbers import TurnlessNumbers

BloodsquadContext = TurnlessContext[Position]
BloodsquadDecree = Decree[Position]
BloodsquadMove = TurnlessMove[Position, Character]


class BloodsquadNumbers(TurnlessNumbers):
    package = "adjudicator.games.bloodsquad"
    may_be_zero = ("green_max_targets", "finish_minutes", "stun_retry_minutes")


def span(context: BloodsquadContext, setting: str) -> timedelta:
    """A length that the rules give in minutes, in real time."""
    return timedelta(minutes=context.numbers[setting] * context.numbers["time_scale"])
