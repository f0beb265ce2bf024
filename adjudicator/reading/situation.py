"""What the reader may ask of a game."""

from __future__ import annotations

from collections.abc import Collection
from typing import Protocol

from adjudicator.reading.frames import Chunk, Fit
from adjudicator.reading.lexicon import Sense, Term


class Situation(Protocol):
    """What the position lets a reader assume."""

    @property
    def speaker(self) -> str | None: ...

    @property
    def to_act(self) -> bool:
        """The speaker is awaited, so even a past tense is likely an order."""

    @property
    def asked(self) -> bool:
        """The speaker has something to answer or to choose."""

    @property
    def owes_answer(self) -> bool:
        """The game waits for the speaker's yes or no."""

    @property
    def rolled(self) -> bool: ...

    def any_time(self, verb: str) -> bool:
        """Whether this order may be given out of turn."""

    def harmless(self, chunk: Chunk) -> bool: ...

    def plausible(self, name: Sense) -> bool:
        """Whether the speaker may well mean this name by a nickname."""

    def in_dialogue(self, terms: list[Term]) -> list[Term]:
        """«Тебе» as the player addressed, and «нет» as the answer to what was offered."""

    def implies(self, verb: str, found: Fit) -> bool:
        """Whether a clause with no verb, which fills this verb's frame, stands for it."""

    def absorbs(self, verb: str) -> Collection[str]:
        """Verbs whose clauses, in the same post, only add detail to this one."""
