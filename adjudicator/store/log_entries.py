"""What each kind of entry in the log holds. An entry that holds anything else is damaged."""

from datetime import datetime
from typing import Any, NotRequired, TypedDict

from adjudicator.engine.sealed import Letter
from adjudicator.engine.stored import DamagedError
from parsers.post import Span


class _Settings(TypedDict):
    gm: list[str]
    rules: dict[str, Any]


class _Start(_Settings):
    rulebook: str
    start_after: str | None
    own: bool
    position: Any
    # For a rejudging, the first of the entries that it logged.
    first: NotRequired[int]
    # And the last, if changes of settings were logged again after this one.
    last: NotRequired[int]


class _Change(_Settings):
    after: str | None


class Text(TypedDict):
    """The greater part of a post or an edit, which is decoded apart from the rest."""

    spans: tuple[Span, ...]


class _Copy(TypedDict):
    time: str
    name: str
    trip: str | None
    private: str | None
    files: int
    board: str
    digest: str
    # Where it was first logged, if this entry is the same copy parsed anew.
    logged: NotRequired[int]


class _Post(_Copy):
    label: str
    key: str | None
    # The forum said that it had been edited before it was first seen.
    edited: NotRequired[bool]


class _Ruling(TypedDict):
    label: str
    text: str
    why: str
    time: str
    after: str
    # By the wall clock, where `time` is by the game's.
    made: NotRequired[str]


class _Withdrawal(TypedDict):
    label: str
    words: str
    why: str


class _Inbox(TypedDict):
    label: str
    player: str
    text: str
    time: str


class _Letter(TypedDict):
    seal: str
    letter: Letter


class _Key(TypedDict):
    public: str


class _Dropped(TypedDict):
    threads: list[int]


class _RollMarkup(TypedDict):
    """All that counts as the board's roll from here on, beside what the adapter knows."""

    markup: list[str]


class _Undo(TypedDict):
    """The entries of a rejudging that the GM has undone."""

    first: int
    last: int


class _Format1Turn(TypedDict):
    turn: int
    version: str


BODIES: dict[str, Any] = {
    "start": _Start,
    "settings": _Change,
    "post": _Post,
    "edit": _Copy,
    "deletion": dict,
    # A post that was taken for deleted is on the board again.
    "restoration": dict,
    "ruling": _Ruling,
    "withdrawal": _Withdrawal,
    "inbox": _Inbox,
    "letter": _Letter,
    "key": _Key,
    "dropped": _Dropped,
    "roll_markup": _RollMarkup,
    "undo": _Undo,
    "migration": dict,
    "turn": _Format1Turn,
}


def time_in(body: dict[str, Any], seq: int) -> datetime:
    try:
        return datetime.fromisoformat(body["time"])
    except ValueError as error:
        raise DamagedError(f"entry {seq} of its log is damaged ({error})") from error
