"""A game's plain wordings, as its `forms.ru.toml` has them.

`{slot:kind}` is a detail, and `{kind}` one named after its kind. A kind is `number`, `text`,
`title`, a key of `[choices]`, or a kind of name. Words in square brackets are left out unless all
their details are given. `[synonyms]` has other wordings of a form, by which twins are labelled.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate
from typing import NamedTuple

from adjudicator.reading.tokens import tokenize
from adjudicator.text import resources

NUMBER, TEXT, TITLE = "number", "text", "title"
_PART = re.compile(r"\[([^\]]*)\]|([^\[]+)")
_SLOT = re.compile(r"\{(\w+)(?::(\w+))?\}")


class Slot(NamedTuple):
    name: str
    kind: str
    optional: bool


class Part(NamedTuple):
    pieces: tuple[str | Slot, ...]
    optional: bool


@dataclass(frozen=True, eq=False)
class Form:
    name: str
    parts: tuple[Part, ...]

    @cached_property
    def slots(self) -> list[Slot]:
        pieces = (piece for part in self.parts for piece in part.pieces)
        return [piece for piece in pieces if isinstance(piece, Slot)]

    def worded(self, details: Mapping[str, str]) -> str:
        words, details = [], {name: _quotable(value) for name, value in details.items()}
        for part in self.parts:
            if all(isinstance(one, str) or one.name in details for one in part.pieces):
                words += [one if isinstance(one, str) else details[one.name] for one in part.pieces]
        return "".join(words)


# Stands for a deed that no form can word, and that only the GM can judge.
UNCLEAR = Form("unclear", (Part(("?",), optional=False),))


@dataclass(frozen=True, eq=False)
class Forms:
    by_name: Mapping[str, Form]
    choices: Mapping[str, Sequence[str]]
    # What stands between two orders of one post.
    joint: str
    # How likely a reading must be to be taken with no question, and one with a `grave` order.
    sure: float
    surer: float
    grave: Sequence[str]
    synonyms: Sequence[Form] = ()
    # They are the referee's own wordings, and he adds no detail that an order left out.
    as_told: bool = False
    # No post has two forms of one of these groups.
    exclusive: Sequence[Sequence[str]] = ()

    @cached_property
    def openings(self) -> frozenset[str]:
        """The first words of the forms, folded."""
        firsts = (
            next(part for part in form.parts if not part.optional).pieces[0]
            for form in (*self.by_name.values(), *self.synonyms)
        )
        return frozenset(tokenize(one)[0].text for one in firsts if isinstance(one, str))

    def sure_enough(self, names: Iterable[str]) -> float:
        return self.surer if any(name in self.grave for name in names) else self.sure


@cache
def of(package: str) -> Forms:
    table = resources.table(package, "forms.ru.toml")
    forms = {name: parsed(name, pattern) for name, pattern in table["forms"].items()}
    bars = table["sure"], table["surer"], table["grave"]
    others = [parsed(name, one) for name, some in table.get("synonyms", {}).items() for one in some]
    wording = table.get("choices", {}), table.get("joint", ". ")
    return Forms(
        forms, *wording, *bars, others, table.get("as_told", False), table.get("exclusive", ())
    )


def _quotable(text: str) -> str:
    """A stray quote would end the quotes that a form puts round the text."""
    depths = [0, *accumulate((mark == "«") - (mark == "»") for mark in text)]
    return re.sub("[«»]", '"', text) if min(depths) or depths[-1] else text


def parsed(name: str, pattern: str) -> Form:
    parts = []
    for bracketed, bare in _PART.findall(pattern):
        cut = _SLOT.split(bracketed or bare)
        pieces: list[str | Slot] = [cut[0]]
        for slot, kind, words in zip(cut[1::3], cut[2::3], cut[3::3], strict=True):
            pieces += [Slot(slot, kind or slot, bool(bracketed)), words]
        parts.append(Part(tuple(filter(None, pieces)), bool(bracketed)))
    return Form(name, tuple(parts))
