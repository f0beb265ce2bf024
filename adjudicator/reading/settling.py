"""Which clauses are orders here and now, and which frames they fill."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from adjudicator.reading import moods
from adjudicator.reading.clauses import Mood
from adjudicator.reading.frames import Chunk, Fit, Frames
from adjudicator.reading.items import Item
from adjudicator.reading.situation import Situation

_MAY_ORDER = (Mood.ORDER, Mood.WISH)


def read_as(frames: Frames, item: Item, now: Situation) -> dict[str, Fit]:
    """The frames that explain all of an item, or all that matters in it."""
    attempts = [(item.chunks, item.strays), frames.without_ambient(item.chunks, item.strays)]
    for known, strays in attempts:
        fits = frames.fitting(item.verbs, known)
        if not fits and known:
            # A verb that fits no frame of its own may be a detail of another's.
            own = [Chunk(item.clause.verb)] if item.verbs and item.clause.verb else []
            fits = frames.fitting(list(frames.slots), own + known)
            fits = {verb: found for verb, found in fits.items() if now.implies(verb, found)}
            # With no verb of ours, only dice or a question put to him show that prose is an order.
            if not (now.rolled or all(one.term.senses for one in strays)):
                fits = {verb: one for verb, one in fits.items() if now.asked and now.any_time(verb)}
            fits = fits or frames.fitting(() if item.verbs else item.light, known)
        if fits := {v: found for v, found in fits.items() if not strays or frames.whole(v, found)}:
            return fits
    return {}


def settled(frames: Frames, items: list[Item], now: Situation) -> list[Item]:
    """Decide the clauses that are orders only for want of a firmer one."""
    for item in items:
        verb, answers = item.clause.verb, any(one.term.means("reply") for one in item.chunks)
        if verb and verb.mended and now.rolled:
            # The dice are better evidence than a misspelt verb.
            item.verbs = tuple(read_as(frames, replace(item, verbs=()), now)) or item.verbs
        elif item.mood in _MAY_ORDER and not item.verbs and (item.speaks_of_doing or answers):
            item.verbs = tuple(read_as(frames, item, now))
        elif item.orders and not now.rolled and _is_tentative(item, now):
            item.mood = Mood.WISH
    firm = [item for item in items if item.orders and item.verbs and _is_firm(item)]
    for item in items:
        weak = item.orders and item.verbs and item not in firm
        if item.mood is Mood.HEDGED and item.clause.label == "threat" and firm:
            item.mood = Mood.TALK
        elif firm and (weak or item.mood in (Mood.LOOSE, Mood.WISH)):
            item.mood = _beside(frames, item, firm, now)
        elif item.mood is Mood.LOOSE:
            answers = now.asked and any(map(now.any_time, item.verbs))
            item.mood = Mood.ORDER if now.to_act or answers else Mood.TALK
        elif item.mood is Mood.WISH:
            may_order = now.to_act or now.asked or _is_any_time(frames, item, now)
            unrolled = Mood.HEDGED if may_order else Mood.TALK
            # «Хотим заключить пакт с Орденом» is how an offer is made.
            offers = item.clause.marked("wish") and _is_any_time(frames, item, now)
            item.mood = Mood.ORDER if now.rolled or (offers and not item.has_prose) else unrolled
    return items


def _is_any_time(frames: Frames, item: Item, now: Situation) -> bool:
    fits = frames.fitting(item.verbs, item.chunks)
    return any(now.any_time(verb) and frames.whole(verb, fits[verb]) for verb in fits)


def _is_tentative(item: Item, now: Situation) -> bool:
    verb, awaited = item.clause.verb, now.to_act or now.asked
    return item.is_unsure or bool(verb and not awaited and moods.form(verb).future)


def _is_firm(item: Item) -> bool:
    """Any other form than the first person may be story, if prose goes with it."""
    verb = item.clause.verb
    if not verb or (item.chunks and not item.has_prose):
        return True
    word = moods.form(verb)
    return word.person == 1 if item.chunks else not item.has_prose and word.person != 3


def _beside(frames: Frames, item: Item, firm: Sequence[Item], now: Situation) -> Mood:
    if any(set(item.verbs) & set(now.absorbs(one.verbs[0])) for one in firm):
        return Mood.ORDER
    if item.speaks_of_the_order and item.clause.start > firm[0].clause.start:
        return Mood.HEDGED
    fits = frames.fitting(item.verbs, item.chunks)
    whole = any(frames.whole(verb, found) for verb, found in fits.items())
    plain = fits and not item.has_prose and item.mood is Mood.LOOSE
    if item.orders:
        return Mood.ORDER if whole or item.counts else Mood.TALK
    return Mood.HEDGED if plain or item.counts else Mood.TALK
