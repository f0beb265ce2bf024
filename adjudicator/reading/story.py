"""Clauses that order nothing as far as we can read, and when to ask about them all the same."""

from __future__ import annotations

from collections.abc import Sequence

from adjudicator.reading.frames import Chunk, Frames
from adjudicator.reading.items import Item
from adjudicator.reading.morphology import analyse
from adjudicator.reading.russian import heads
from adjudicator.reading.situation import Situation


def is_story(frames: Frames, item: Item) -> bool:
    named, strays = frames.without_ambient(item.chunks, item.strays)
    things = [c for c in named if c.term.senses and not c.term.guessed and not _is_idle(c)]
    denies = any(chunk.term.means("negation") for chunk in named)
    if item.counts or (denies and not strays and not things):
        return False
    return not things or denies or (item.has_prose and not item.speaks_of_doing)


def beside_orders(story: Sequence[Item], orders: Sequence[Item], *, whole: bool) -> list[Item]:
    """The story that may add to the orders, or take one back in words we lack."""
    return [
        item
        for item in story
        if item.chunks or item.strays
        if _sets_about(item) or (not whole and _may_name(item)) or _may_take_back(item, orders)
    ]


def with_no_order(story: Sequence[Item], now: Situation, *, has_talk: bool) -> list[Item]:
    """Alone, story may be an order in words we lack."""
    spoken = [item for item in story if item.chunks or item.strays]
    if has_talk or any(map(_is_chat, story)):
        return [item for item in spoken if item.speaks_of_doing and item.chunks and now.to_act]
    if now.to_act or now.asked or now.rolled:
        return spoken or list(story)
    return [item for item in spoken if not item.clause.predicate or item.speaks_of_doing]


def _may_take_back(item: Item, orders: Sequence[Item]) -> bool:
    """«Добываю еду. К чёрту, оружие»."""
    earlier = [
        chunk for one in orders if one.clause.end <= item.clause.start for chunk in one.chunks
    ]
    said = {sense for chunk in earlier for sense in chunk.term.senses}
    kinds = {sense.kind for sense in said}
    own = [sense for chunk in item.chunks for sense in chunk.term.senses if not _is_idle(chunk)]
    rival = any(one.kind in kinds and one not in said for one in own)
    return (rival and not item.clause.predicate) or bool(earlier and item.speaks_of_the_order)


def _is_idle(chunk: Chunk) -> bool:
    return any(chunk.term.means(kind) for kind in ("player", "negation", "number", "vague", "mood"))


def _is_chat(item: Item) -> bool:
    """A greeting, or a denial such as «Рижскую не трогаю»."""
    terms = item.clause.terms
    denies = (
        item.chunks and item.clause.predicate and any(one.head in heads("not") for one in terms)
    )
    return bool(denies) or (not item.chunks and any(term.means("chat") for term in terms))


def _sets_about(item: Item) -> bool:
    """«Шлю шпиона» may be one more order."""
    return item.clause.alone and item.clause.sets_out and item.speaks_of_doing


def _may_name(item: Item) -> bool:
    """«Цель: Пушкинская» may be the very detail that an order leaves out."""
    unknown = [chunk for chunk in (*item.strays, *item.chunks) if not chunk.term.senses]
    named = any(
        one.markers or one in item.chunks or analyse(one.term.head).proper for one in unknown
    )
    denies = any(chunk.term.means("negation") for chunk in item.chunks)
    return not item.clause.predicate and (named or denies or len(unknown) == 1)
