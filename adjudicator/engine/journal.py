"""The only way a position changes.

Positions are made of frozen dataclasses. The journal changes their fields and keeps each change
as an event, so an order can be tried and taken back without copying the position.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

# What was changed, which field of it, and the value before.
Event = tuple[object, str, object]


class Journal:
    def __init__(self) -> None:
        self._events: list[Event] = []

    def set(self, target: object, /, **fields: object) -> None:
        for field, value in fields.items():
            self._events.append((target, field, getattr(target, field)))
            object.__setattr__(target, field, value)

    def mark(self) -> int:
        return len(self._events)

    def changed(self, mark: int) -> Iterator[object]:
        """The things that are not as they were at that mark."""
        first = {(id(one[0]), one[1]): one for one in reversed(self._events[mark:])}
        return (target for target, field, was in first.values() if getattr(target, field) != was)

    def undo(self, mark: int) -> None:
        while len(self._events) > mark:
            object.__setattr__(*self._events.pop())

    @contextmanager
    def undone(self) -> Iterator[None]:
        """Whatever happens inside is taken back."""
        mark = self.mark()
        try:
            yield
        finally:
            self.undo(mark)

    def commit(self) -> list[Event]:
        """Make the changes final, and return them."""
        events, self._events = self._events, []
        return events
