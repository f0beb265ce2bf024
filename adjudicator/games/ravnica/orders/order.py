"""What a verb of this game may say of itself."""

from typing import ClassVar

from adjudicator.kit.turnless.orders import TurnlessOrder


class RavnicaOrder(TurnlessOrder, frozen=True):
    # The setting that switches it off.
    chapter: ClassVar[str | None] = None
