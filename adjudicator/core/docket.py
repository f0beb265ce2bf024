"""The GM's statements still to come, for rulings that answer an earlier post without naming it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from adjudicator.core.messages import Consent
from adjudicator.core.record import LoggedPost


class Foreseen(NamedTuple):
    # Where its post stands in the log, as `Message.place` counts.
    place: int
    label: str
    words: str
    consent: Consent
    # The place and the post that its one link names.
    names: tuple[int, LoggedPost] | None


@dataclass(frozen=True, slots=True)
class Docket:
    """Only statements that the core leaves to the game, in order."""

    after: Callable[[int], Iterator[Foreseen]] = lambda _: iter(())

    def named(self, place: int, words: str) -> LoggedPost | None:
        """The post that a statement being heard links to."""
        here = takewhile(lambda one: one.place == place, self.after(place - 1))
        return next((one.names[1] for one in here if one.words == words and one.names), None)
