"""What the plain words around the bold ones tell: whom they address, and if they are meant."""

from __future__ import annotations

from itertools import pairwise

from adjudicator.core.reading.tokens import GAP
from adjudicator.games.nomic.reading import lexing
from adjudicator.games.nomic.reading.items import Items, Kind, cut, has, moods, of, spoken, written
from adjudicator.games.nomic.reading.order import Context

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


def hedge(context: Context) -> str | None:
    """The plain words of the same sentence that make the bold ones a sample or a condition."""
    stretches = context.text.replace(GAP, "\n").strip().split("\n")
    lead, found, _ = context.story.partition(stretches[0].strip())
    _, last, tail = context.story.rpartition(stretches[-1].strip())
    if found and (opening := _opening(lead[-_NEAR:], context)):
        return opening
    if not last or last[-1] in ".!?":
        return None
    tail = tail[:_NEAR]
    rest = next(iter(cut(lexing.read(tail, context.position, mend=False), Kind.STOP)), [])
    return written(tail, rest) if "condition" in moods(spoken(rest)[:1]) else None


def _opening(lead: str, context: Context) -> str | None:
    items = lexing.read(lead, context.position, mend=False)
    if not items or items[-1].kind is Kind.STOP:
        return None
    sentence: Items = cut(items, Kind.STOP)[-1]
    nearest = [piece for piece in cut(sentence, Kind.JOINT) if spoken(piece)][-1:]
    postponed = any(moods(piece) & {"plan", "condition"} for piece in nearest)
    return (
        written(lead, sentence)
        if postponed or any(has("quoting", one) for one in nearest)
        else None
    )
