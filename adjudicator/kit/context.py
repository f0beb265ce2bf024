"""A position with the means to change it, and the order or ruling that is being heard."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

from adjudicator.engine.court import Court, Hearing
from adjudicator.engine.verdicts import Outcome
from adjudicator.kit.dice import Cup

P = TypeVar("P")


@dataclass(slots=True, kw_only=True)
class Context(Hearing, Generic[P]):
    """Each game adds what its own rules keep needing, such as paying a price."""

    court: Court
    position: P
    # The post's rolls that nothing has used yet.
    cup: Cup

    @classmethod
    def of(
        cls,
        court: Court,
        position: P,
        hearing: Hearing | None = None,
        cup: Cup | None = None,
        **more: Any,
    ) -> Self:
        """With no `hearing`, as for a timer or a preview, its steps belong to no post."""
        heard = hearing or Hearing(court.journal, Outcome("", "", ""))
        basics = court.journal, heard.outcome, heard.waived, heard.confirmed, heard.forgiven
        return cls(*basics, court=court, position=position, cup=cup or Cup(()), **more)

    def set(self, target: object, /, **fields: object) -> None:
        self.journal.set(target, **fields)

    def append(self, target: object, field: str, item: object) -> None:
        self.set(target, **{field: (*getattr(target, field), item)})

    def remove(self, target: object, field: str, item: object) -> None:
        """One such item, if there is any."""
        items = list(getattr(target, field))
        if item in items:
            items.remove(item)
            self.set(target, **{field: tuple(items)})

    def put(self, target: object, field: str, key: object, value: object) -> None:
        """None removes the key."""
        changed = {**getattr(target, field), key: value}
        self.set(target, **{field: {k: v for k, v in changed.items() if v is not None}})
