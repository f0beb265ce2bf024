"""A word of a post with the one meaning that Nomic gives it, and what is asked of a run of them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

_SMALLEST_RULE = 100
# Words that say what a proposal would do.
CHANGES = frozenset({"enact", "repeal", "amend", "scale", "make", "grant", "deprive"})


class Kind(Enum):
    WORD = auto()
    PLAYER = auto()
    NUMBER = auto()
    DICE = auto()
    # Words in quotation marks.
    TEXT = auto()
    MOOD = auto()
    NEGATION = auto()
    REPORT = auto()
    STOP = auto()
    # A comma or an «и», where a new order may begin.
    JOINT = auto()
    GLUE = auto()
    UNKNOWN = auto()


class Form(Enum):
    """A verb's."""

    FIRST_PERSON = auto()
    # An infinitive or a passive, which names no doer.
    IMPERSONAL = auto()
    THIRD_PERSON = auto()
    PAST = auto()
    # «Передано»
    PARTICIPLE = auto()
    COMMAND = auto()


@dataclass(frozen=True, slots=True)
class Item:
    kind: Kind
    # A nick that fits several players has them all.
    values: tuple[str, ...]
    head: str
    start: int
    end: int
    # From the vocabulary's [role]; also `bullet` for the number of a line in a list.
    roles: frozenset[str] = frozenset()
    form: Form | None = None
    # What it means as a deed, where it means something else in a proposal.
    deed: str | None = None

    @property
    def word(self) -> str | None:
        return self.values[0] if self.kind is Kind.WORD else None

    @property
    def number(self) -> int | None:
        return int(self.values[0]) if self.kind is Kind.NUMBER else None

    @property
    def names_rule(self) -> bool:
        return (self.number or 0) >= _SMALLEST_RULE

    @property
    def idle(self) -> bool:
        return self.kind in (Kind.GLUE, Kind.JOINT, Kind.STOP)

    @property
    def is_mark(self) -> bool:
        return self.idle and not self.head[:1].isalnum()

    @property
    def acts(self) -> bool:
        """The speaker does it."""
        return self.form is Form.FIRST_PERSON


Items = Sequence[Item]


def words(items: Iterable[Item]) -> set[str]:
    return {item.word for item in items if item.word}


def moods(items: Iterable[Item]) -> set[str]:
    return {mood for item in of(Kind.MOOD, items) for mood in item.values}


def of(kind: Kind, items: Iterable[Item]) -> list[Item]:
    return [item for item in items if item.kind is kind]


def has(role: str, items: Iterable[Item]) -> bool:
    return any(role in item.roles for item in items)


def acts(items: Iterable[Item]) -> bool:
    return any(item.acts for item in items)


def spoken(items: Iterable[Item]) -> list[Item]:
    return [item for item in items if not item.idle]


def numbers(items: Iterable[Item]) -> list[int]:
    return [item.number for item in items if item.number is not None]


def before(items: Items, at: int) -> Items:
    """The item before that one, if there is one."""
    return items[max(0, at - 1) : at]


def written(text: str, items: Items) -> str:
    return " ".join(text[items[0].start : items[-1].end].split()) if items else ""


def cut(items: Items, after: Kind) -> list[list[Item]]:
    """Runs that end at each such mark. A line that ends in a colon or a comma runs on."""
    runs: list[list[Item]] = [[]]
    for item in items:
        runs_on = item.head == "\n" and runs[-1] and runs[-1][-1].head in (":", ",")
        runs[-1].append(item)
        if item.kind is after and not runs_on:
            runs.append([])
    return [run for run in runs if run]
