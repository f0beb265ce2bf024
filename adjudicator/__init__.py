"""A referee for play-by-post games.

The names in `__all__` are what a game's own package may rely on; docs/own-game.md describes them.
Each is imported on first use, so that a command pays only for what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from adjudicator.engine.court import Court, Hearing, Question, Refusal
    from adjudicator.engine.drafts import Line, Papers, Section
    from adjudicator.engine.game import Game
    from adjudicator.engine.messages import Message
    from adjudicator.errors import CannotRunError
    from adjudicator.kit.declared.verbs import Order
    from adjudicator.kit.declared.vocabulary import Vocabulary
    from adjudicator.kit.private import secret_words
    from adjudicator.text.phrases import say
    from parsers.post import Post

__version__ = "0.2.0"

__all__ = [
    "CannotRunError",
    "Court",
    "Game",
    "Hearing",
    "Line",
    "Message",
    "Order",
    "Papers",
    "Post",
    "Question",
    "Refusal",
    "Section",
    "Vocabulary",
    "say",
    "secret_words",
]

_HOMES = {
    "adjudicator.engine.court": ("Court", "Hearing", "Question", "Refusal"),
    "adjudicator.engine.drafts": ("Line", "Papers", "Section"),
    "adjudicator.errors": ("CannotRunError",),
    "adjudicator.engine.game": ("Game",),
    "adjudicator.engine.messages": ("Message",),
    "adjudicator.text.phrases": ("say",),
    "adjudicator.kit.declared.verbs": ("Order",),
    "adjudicator.kit.declared.vocabulary": ("Vocabulary",),
    "adjudicator.kit.private": ("secret_words",),
    "parsers.post": ("Post",),
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(home), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
