"""A referee for play-by-post games.

The names in `__all__` are what a game's own package may rely on; docs/own-game.md describes them.
Each is imported on first use, so that a command pays only for what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from adjudicator.core.court import Court, Hearing, Question, Refusal
    from adjudicator.core.drafts import Line, Papers, Section
    from adjudicator.core.errors import CannotRunError
    from adjudicator.core.game import Game
    from adjudicator.core.messages import Message
    from adjudicator.core.phrases import say
    from adjudicator.core.private import secret_words
    from parsers.post import Post

__version__ = "0.2.0"

__all__ = [
    "CannotRunError",
    "Court",
    "Game",
    "Hearing",
    "Line",
    "Message",
    "Papers",
    "Post",
    "Question",
    "Refusal",
    "Section",
    "say",
    "secret_words",
]

_HOMES = {
    "adjudicator.core.court": ("Court", "Hearing", "Question", "Refusal"),
    "adjudicator.core.drafts": ("Line", "Papers", "Section"),
    "adjudicator.core.errors": ("CannotRunError",),
    "adjudicator.core.game": ("Game",),
    "adjudicator.core.messages": ("Message",),
    "adjudicator.core.phrases": ("say",),
    "adjudicator.core.private": ("secret_words",),
    "parsers.post": ("Post",),
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(home), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
