"""What the plain words around the bold ones tell: whom they address, and if they are meant."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from adjudicator.core.reading import surroundings
from adjudicator.games.nomic.position import Position
from adjudicator.games.nomic.reading import lexing
from adjudicator.games.nomic.reading.items import Kind, cut, has, of, spoken, written
from adjudicator.games.nomic.reading.order import Context
from parsers.post import BOLD, Post

# Only the words next to the bold ones can frame them.
_NEAR = 200


def addressee(context: Context) -> str | None:
    """«Гром, не грусти. Передаю тебе…», where nobody else is named."""
    items = lexing.read(context.story[:_NEAR], context.position, mend=False)
    named = {item.values for item in of(Kind.PLAYER, items)}
    called = [
        one.values
        for sentence in cut(items, Kind.STOP)
        for one, mark in pairwise(sentence[:2])
        if one.kind is Kind.PLAYER and mark.head == ","
    ]
    whole = len(context.story) <= _NEAR
    return called[0][0] if whole and called and len(named) == len(called[0]) == 1 else None


def hedges(post: Post, position: Position) -> Iterator[str]:
    """The plain words that deny the bold ones, put them off, quote them or call them a joke."""
    yield from surroundings.hedges(post, lexing.lexicon(position))
    for (text, bold), (following, bold_follows) in pairwise(post.stretches(BOLD)):
        if bold_follows and not bold:
            lead = text[-_NEAR:]
            items = lexing.read(lead, position, mend=False)
            ended = not items or items[-1].kind is Kind.STOP
            pieces = [] if ended else cut(cut(items, Kind.STOP)[-1], Kind.JOINT)
            if pieces and has("quoting", pieces[-1]):
                yield written(lead, pieces[-1])
        elif bold and not bold_follows:
            tail = following[:_NEAR]
            first = spoken(lexing.read(tail, position, mend=False))[:1]
            if has("joking", first):
                yield written(tail, first)
