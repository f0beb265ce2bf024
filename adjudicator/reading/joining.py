"""Clauses that make one order between them: a form's lines, an afterthought, a verb's purpose."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import pairwise

from adjudicator.reading import moods
from adjudicator.reading.clauses import Mood
from adjudicator.reading.frames import Chunk, Frames
from adjudicator.reading.items import Item
from adjudicator.reading.morphology import Part

Absorbs = Callable[[str], Collection[str]]


def joined(items: list[Item], frames: Frames, absorbs: Absorbs) -> list[Item]:
    _follow_pronouns(items, frames)
    items = _runs(items, lambda last, item: _is_one_phrase(last, item, frames, absorbs))
    items = _runs(items, lambda last, item: item.orders and _all_stock(frames, last, item))
    items = _runs(items, lambda last, item: _continues(last, item, frames))
    return _absorbed(items, frames, absorbs)


def _runs(items: list[Item], continues: Callable[[Item, Item], bool]) -> list[Item]:
    runs: list[Item] = []
    for item in items:
        if runs and continues(runs[-1], item):
            runs[-1].verbs = runs[-1].verbs or item.verbs
            runs[-1].join(item)
        else:
            runs.append(item)
    return runs


def _all_stock(frames: Frames, *items: Item) -> bool:
    return all(not item.verbs and frames.is_stock(item.chunks) for item in items)


def _follow_pronouns(items: list[Item], frames: Frames) -> None:
    """«Рижская пустует, занимаю её» takes its station from the words before."""
    for last, item in pairwise(items):
        pronoun = any(term.means("filler", "pronoun") for term in item.clause.terms)
        named = [chunk for chunk in last.chunks if chunk.term.senses and not chunk.count]
        named = [chunk for chunk in named if not chunk.term.means("mood")]
        if pronoun and item.orders and item.verbs and len(named) == 1:
            meant = [Chunk(named[0].term), *item.chunks]
            kind_named = any(
                chunk.term.means(named[0].term.senses[0].kind) for chunk in item.chunks
            )
            if not kind_named and frames.fitting(item.verbs, meant):
                item.chunks = meant
                last.chunks = last.chunks if last.verbs else []


def _is_one_phrase(last: Item, item: Item, frames: Frames, absorbs: Absorbs) -> bool:
    """Two verbs with no comma between them, as in «предлагаю обменять» or «иду искать»."""
    if not (item.clause.runs_on and last.verbs and item.clause.verb):
        return False
    if last.mood is Mood.TALK and moods.form(item.clause.verb).person != 1:
        return True
    shared = tuple(verb for verb in last.verbs if verb in item.verbs)
    if last.orders and item.orders and frames.fitting(shared, last.chunks + item.chunks):
        last.verbs = shared
        return True
    wanted = {*absorbs(last.verbs[0])} & {*item.verbs} or {*absorbs(item.verbs[0])} & {*last.verbs}
    part = moods.form(item.clause.verb).part
    if wanted or not last.orders or part not in (Part.INFINITIVE, Part.NOUN):
        return False
    purpose = item.clause.terms[0].means("marker", "to") or item.clause.terms[0].means(
        "marker", "for"
    )
    if last.chunks and (purpose or not item.chunks):
        item.mood = Mood.TALK
    elif not last.chunks:
        # «Отказываюсь строить» is neither a refusal nor a building.
        last.mood = Mood.HEDGED
        return True
    return False


def _continues(last: Item, item: Item, frames: Frames) -> bool:
    """A form's next line, or a sentence that goes on with the same order."""
    if not (last.orders and item.orders) or _all_stock(frames, last):
        return False
    if last.verbs and item.verbs:
        return _adds_to(last, item, [verb for verb in last.verbs if verb in item.verbs], frames)
    guest = last if item.verbs else item
    if guest.is_prosy and not (guest is item and guest.counts):
        return False
    verbs = last.verbs or item.verbs or last.light
    # Lines with no verb at all may still make one order between them.
    lines = last.chunks and item.chunks and not (last.is_prosy or _all_stock(frames, item))
    return _adds_to(last, item, verbs or (list(frames.needs) if lines else ()), frames)


def _adds_to(host: Item, guest: Item, verbs: Sequence[str], frames: Frames) -> bool:
    """Whether the guest's chunks fill only slots that the host left empty."""
    runs_on = any(chunk.term.means(kind) for chunk in guest.chunks[:1] for kind in frames.openers)
    for verb, both in frames.fitting(verbs, host.chunks + guest.chunks).items():
        own = frames.fit(verb, host.chunks).slots
        if runs_on or all(len(both.slots.get(name, ())) == len(own[name]) for name in own):
            # A line of stock is no detail, unless it has what only an order would count.
            one_slot = len(both.slots) == len(own) + 1 and len(guest.chunks) > 1
            return not (host.chunks and one_slot and _all_stock(frames, guest))
    return False


def _absorbed(items: list[Item], frames: Frames, absorbs: Absorbs) -> list[Item]:
    absorbed: set[int] = set()
    pairs: list[tuple[Item, Item]] = []
    for host in items:
        meant = [*frames.fitting(host.verbs, host.chunks), *host.verbs][:1]
        if host.orders and (wanted := {verb for own in meant for verb in absorbs(own)}):
            pairs += [(host, one) for one in items if one is not host and wanted & set(one.verbs)]
    # A detail is first of all that of the order just before it.
    next_to = {(id(host), id(guest)) for host, guest in pairwise(items)}
    for host, guest in sorted(pairs, key=lambda pair: (id(pair[0]), id(pair[1])) not in next_to):
        if guest.orders and id(guest) not in absorbed:
            detail = _as_detail(host, guest, frames)
            if _adds_to(host, detail, host.verbs, frames):
                host.join(detail)
                absorbed.add(id(guest))
    return [item for item in items if id(item) not in absorbed]


def _as_detail(host: Item, guest: Item, frames: Frames) -> Item:
    """The guest without what the host has said, and with its verb if a slot wants that."""
    said = {(chunk.term.senses, chunk.count) for chunk in host.chunks}
    new = [c for c in guest.chunks if c.count or (c.term.senses, None) not in said]
    if guest.clause.verb:
        verb = Chunk(guest.clause.verb)
        new = [verb] * bool(frames.fitting(host.verbs, [verb])) + new
    return replace(guest, chunks=new)
