"""Details that no single word gives: a case's number, a sum awarded, the time of a battle."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from adjudicator.games.ravnica.state.position import Case
from adjudicator.kit.turnless.background import spellings
from adjudicator.reading.lexicon import Sense
from adjudicator.reading.model.mentions import Mention, Name
from adjudicator.reading.model.passage import Passage, Word

_CLOCK = re.compile(r"([01]?\d|2[0-3])[:.-]([0-5]\d)(?!\d)")


def lawsuits(passage: Passage, names: Mapping[Sense, Name]) -> Iterator[Mention]:
    """A number that a case has, or one that stands beside the word for a case."""
    for word in passage.words:
        if word.number is not None:
            near = [*passage.around(word.at, -1, 2), *passage.around(word.at, 1, 1)]
            called = any(one.term.means(k) for one in near for k in ("case", "claim", "ruling"))
            name = names.get(Sense("lawsuit", str(word.number)))
            if called or (name and word.is_bold):
                ties = (*name.ties, "exists") if name else ("unknown",)
                likeness = "exact" if called else "number"
                yield Mention("lawsuit", str(word.number), word.at, word.at, likeness, ties)


def awards(passage: Passage, judged: Sequence[Case]) -> Iterator[Mention]:
    """Each sum, and with it the claimant if the words make him pay."""
    words = [word for word in passage.words if word.is_bold and word.opens_term]
    cases = [case for case in judged if case.state == "filed"]
    is_reversed = any(
        (a.term.means("marker", "from") and _is(b, "claimant", [c.claimant for c in cases]))
        or (a.term.means("favour") and _is(b, "defendant", [c.defendant for c in cases]))
        or (_is(a, "claimant", [c.claimant for c in cases]) and _pays(a, b))
        for a, b in pairwise(words)
    )
    for before, word in pairwise([None, *words]):
        if word and word.number and not (before and before.term.means("case")):
            value = _phrase("reversed", number=word.number) if is_reversed else str(word.number)
            yield Mention("award", value, word.at, word.at, word.key[:2])


def _is(word: Word, party: str, players: Sequence[str]) -> bool:
    return word.term.means("party", party) or any(word.term.means("player", p) for p in players)


def _pays(subject: Word, verb: Word) -> bool:
    return subject.term.literal and verb.term.means("verb", "fulfil")


def moments(passage: Passage) -> Iterator[Mention]:
    words = [word for word in passage.words if word.is_bold and word.opens_term]
    for at, word in enumerate(words):
        before, after = words[max(at - 1, 0)], words[at + 1 : at + 3]
        clock, last = "", word.at
        if (found := _CLOCK.match(passage.text, word.token.start)) and before.text != ":":
            clock = f"{found[1]}:{found[2]}"
            last = max(one.at for one in passage.words if one.token.start < found.end())
        elif word.number and before.term.means("marker", "via"):
            if after and after[0].term.means("hours"):
                hours = _phrase("hours", hours=word.number)
                yield Mention("moment", hours, before.at, after[0].at, "hours")
        elif word.number and word.number < 24 and before.term.means("marker", "at"):
            is_late = word.number < 12 and any(one.term.means("evening") for one in after)
            clock = f"{word.number + 12 * is_late}:00"
        if clock:
            first, day = next(_days(passage, words, word), (word.at, ""))
            value = _phrase("clock", day=day, clock=clock).strip()
            yield Mention("moment", value, min(first, word.at), last, f"clock {bool(day)}")


def _days(passage: Passage, words: Sequence[Word], clock: Word) -> Iterator[tuple[int, str]]:
    for before, word in pairwise([words[0], *words]):
        if word.term.means("month"):
            yield before.at, passage.spelt(before.at, word.at)
        elif word.term.means("day") or (word.term.means("fraction") and word is not clock):
            yield word.at, word.text


def bold(passage: Passage) -> Iterator[Mention]:
    """All the bold words, for an order that only the GM can give a meaning to."""
    if words := [word for word in passage.words if word.is_bold and not word.is_mark]:
        yield Mention("bold", passage.spelt(words[0].at, words[-1].at), None, 0, "whole")


def _phrase(name: str, **values: object) -> str:
    return spellings("adjudicator.games.ravnica", "phrase")[name].format(**values)
