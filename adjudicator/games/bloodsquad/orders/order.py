"""What a verb of this game may say of itself."""

from typing import ClassVar

from adjudicator.kit.turnless.orders import TurnlessOrder


class BloodsquadOrder(TurnlessOrder, frozen=True):
    # A drinker may do it whatever he has drunk.
    reflex: ClassVar[bool] = False
