"""An order as read, before any rule is applied."""

from __future__ import annotations

from dataclasses import dataclass

from msgspec import Struct

from adjudicator.games.nomic.state.book import Change
from adjudicator.games.nomic.state.position import Position
from adjudicator.text.phrases import say


class Details(Struct, frozen=True, kw_only=True, omit_defaults=True):
    players: tuple[str, ...] = ()
    # One for each player; for a conversion or an application, points and authority.
    amounts: tuple[int | None, ...] = ()
    # A role, a yes or no, or what is cancelled.
    detail: str = ""
    slot: int | None = None
    replaces: bool = False
    change: Change | None = None
    # By slot; None is every slot, or no vote.
    votes: tuple[tuple[int | None, bool | None], ...] = ()


class Said(Details, frozen=True):
    verb: str
    words: str = ""


@dataclass(frozen=True, slots=True)
class TextContext:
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


class UnclearError(Exception):
    """The words give no order that could even be suggested."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.phrase = say(key, **values)
