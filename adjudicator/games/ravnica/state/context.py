"""The kit's contexts and numbers as this game has them."""

from datetime import timedelta

from adjudicator.games.ravnica.state.position import Character, Position
from adjudicator.kit.turnless.context import Decree, TurnlessContext, TurnlessMove
from adjudicator.kit.turnless.numbers import TurnlessNumbers

RavnicaContext = TurnlessContext[Position]
RavnicaDecree = Decree[Position]
RavnicaMove = TurnlessMove[Position, Character]


class RavnicaNumbers(TurnlessNumbers):
    package = "adjudicator.games.ravnica"
    may_be_zero = ("explode_at_most", "notice_hours", "hearing_hours", "will_loss_quarters")


def span(context: RavnicaContext, setting: str) -> timedelta:
    return timedelta(hours=context.numbers[setting])
