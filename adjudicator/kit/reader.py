"""What a game's judge may know of its reader."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Generic, NamedTuple, Protocol, TypeVar

from msgspec import Struct

from adjudicator.engine.messages import Message
from adjudicator.reading.lexicon import Lexicon
from adjudicator.reading.model.background import Background
from adjudicator.text.phrases import Phrase


class Said(Protocol):
    """One order as a reader gives it and the log holds it: a verb with its details."""

    @property
    def words(self) -> str: ...


S = TypeVar("S", bound=Said)


class Text(NamedTuple):
    """A post's open words, or one of its secret messages."""

    message: Message
    words: str
    secret: bool = False

    @property
    def marked(self) -> bool:
        """False where players cannot bold, so that the words hold their story too."""
        return self.secret or self.message.marked


class Reading(Struct, Generic[S], omit_defaults=True):
    orders: list[S] = []
    # Any doubt makes the text a question, and `orders` only what is understood of it.
    doubts: list[Phrase] = []
    # What a doubtful text may mean as a whole, the likeliest first.
    candidates: list[list[S]] = []


class Reader(ABC, Generic[S]):
    # What `read` returns, such as `Reading[Said]`. The log is read back as this type.
    result: object
    # The package whose data hold its plain wordings and its trained model, if it has them.
    model: str | None = None

    @abstractmethod
    def read(self, text: Text) -> Reading[S]:
        """It may look at the position, and changes nothing."""

    @abstractmethod
    def lexicon(self) -> Lexicon:
        """The game's words and today's names."""

    def background(self, message: Message) -> Background:
        """Needed only by a game that has a `model`."""
        raise NotImplementedError

    def is_proved_by_dice(self, text: Text, reading: Reading[S]) -> bool:
        """A player who has rolled for his orders means them, whatever he says around them."""
        return False
