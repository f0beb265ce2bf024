"""One kind of order: its wording and its rule."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic

from adjudicator.kit.turnless.context import Move, P, W
from adjudicator.reading.deeds.words import Wording


@dataclass(frozen=True)
class Verb(Generic[W, P]):
    judge: Callable[[Move[W, P]], None]
    wording: Wording = field(default_factory=Wording)
    # It belongs in the secret part of a post.
    private: bool = False
