"""Whom the plain words around the bold ones address."""

from __future__ import annotations

from itertools import pairwise

from adjudicator.games.nomic.reading import lexing
from adjudicator.games.nomic.reading.items import Kind, cut, of
from adjudicator.games.nomic.reading.said import TextContext

# In a longer story, a name that is called may have nothing to do with the order.
_LONGEST_STORY = 200


def addressee(context: TextContext) -> str | None:
    """«Гром, не грусти. Передаю тебе…», where nobody else is named."""
    items = lexing.read(context.story[:_LONGEST_STORY], context.position, mend=False)
    named = {item.values for item in of(Kind.PLAYER, items)}
    called = [
        one.values
        for sentence in cut(items, Kind.STOP)
        for one, mark in pairwise(sentence[:2])
        if one.kind is Kind.PLAYER and mark.head == ","
    ]
    whole = len(context.story) <= _LONGEST_STORY
    return called[0][0] if whole and called and len(named) == len(called[0]) == 1 else None
