"""An order as read, before any rule is applied."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from adjudicator.games.nomic.state.book import Change
from adjudicator.games.nomic.state.position import Position
from adjudicator.text.phrases import Phrase, say


@dataclass(frozen=True, slots=True)
class Order:
    verb: str
    words: str = ""
    players: tuple[str, ...] = ()
    # One for each player; for a conversion or an application, points and authority.
    amounts: tuple[int | None, ...] = ()
    # A role, a yes or no, or what is cancelled.
    detail: str = ""
    slot: int | None = None
    replaces: bool = False
    change: Change | None = None
    # By slot; None is every slot, or no vote.
    votes: Mapping[int | None, bool | None] = field(default_factory=dict)


@dataclass(slots=True)
class Reading:
    orders: list[Order] = field(default_factory=list)
    # Any doubt makes the post a question, and `orders` only what is understood of it.
    doubts: list[Phrase] = field(default_factory=list)
    # What a doubtful text may mean, the likeliest first.
    likely: list[list[Order]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Context:
    position: Position
    text: str
    speaker: str | None = None
    # The author of the one post that this one links to.
    addressee: str | None = None
    secret: bool = False
    # False where players cannot bold, so that the text holds their story too.
    marked: bool = True
    # All of the post's own words, bold or not, and its name field.
    story: str = ""
    signature: str = ""
    # The post has dice that its author is asked for: "roll" or "fight".
    rolled: str | None = None
    # Plain words beside the bold ones that may take their force away.
    hedges: tuple[str, ...] = ()


class UnclearError(Exception):
    """The words give no order that could even be suggested."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.phrase = say(key, **values)
