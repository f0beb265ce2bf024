"""«Предлагаю два правила: 1) … 2) …» as the proposals that it holds."""

from __future__ import annotations

from itertools import pairwise

from adjudicator.games.nomic.reading import lexing, proposals
from adjudicator.games.nomic.reading.items import Item, Items, Kind, cut


def spelt_out(text: str, items: Items) -> str | None:
    """With an opening for each rule. None unless just so many are numbered in turn."""
    heading = next((one for one in cut(items, Kind.STOP) if proposals.rules_counted(one)), None)
    if not heading:
        return None
    rest = items[items.index(heading[0]) :]
    marks = [(one, mark) for one, mark in pairwise(rest) if _numbers_a_rule(text, one, mark)]
    count = proposals.rules_counted(heading)
    if [one.number for one, _ in marks] != list(range(1, count + 1)):
        return None
    ends = [*(one.start for one, _ in marks[1:]), len(text)]
    opening = f"{lexing.word_for('propose')} {lexing.word_for('rule')}:"
    rules = (opening + text[mark.end : end] for (_, mark), end in zip(marks, ends, strict=True))
    return text[: heading[0].start] + "\n".join(rules)


def _numbers_a_rule(text: str, number: Item, mark: Item) -> bool:
    # A sentence may end in a number too, but a list's full stop opens a line or a sentence.
    closes = mark.head == ")" or (mark.head == "." and "bullet" in number.roles)
    return number.number is not None and closes and text[number.start - 1] in " \t\n:"
