"""What each post was read as. A reader is asked only for what the log does not hold."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar, cast

from msgspec import Raw

from adjudicator.engine import stored

T = TypeVar("T")


@dataclass(slots=True)
class Readings:
    """Those of one turn, or of the GM's sentences."""

    logged: Mapping[str, Raw] = field(default_factory=dict)
    fresh: dict[str, Raw] = field(default_factory=dict)
    # Names the post being heard, and all that the GM has changed before it.
    post: str = ""

    def keys(self) -> set[str]:
        """Each begins with its post's label and a space."""
        return {*self.logged, *self.fresh}

    def has(self, part: str) -> bool:
        key = f"{self.post} {part}"
        return key in self.logged or key in self.fresh

    def of(self, part: str, kind: object, read: Callable[[], T]) -> T:
        """That part of the post being heard. `kind` is the type that `read` returns."""
        key = f"{self.post} {part}"
        if (known := self.logged.get(key) or self.fresh.get(key)) is not None:
            return stored.decode(known, cast("type[T]", kind), "a post's reading")
        reading = read()
        self.fresh[key] = Raw(stored.encode(reading))
        return reading
