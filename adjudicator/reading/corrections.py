"""Second thoughts within a post: what follows «нет, стоп» replaces what it corrects."""

from __future__ import annotations

from collections.abc import Sequence

from adjudicator.reading.clauses import Mood
from adjudicator.reading.frames import Chunk
from adjudicator.reading.items import Item


def corrected(items: Sequence[Item]) -> list[Item]:
    """Where it is not plain what is corrected, the correction itself is left as a doubt."""
    done: list[Item] = []
    rest = list(items)
    while rest:
        item = rest.pop(0)
        if item.mood is not Mood.CORRECTION:
            done.append(item)
            continue
        while rest and rest[0].mood is Mood.CORRECTION:
            item.clause.terms += rest[0].clause.terms
            item.join(rest.pop(0))
        kinds = {kind for term in item.clause.terms for kind in term.values("correction")}
        earlier = [one for one in done if one.orders and (one.verbs or one.light or _names(one))]
        new = next((one for one in rest if one.verbs or one.chunks or not one.orders), None)
        if new and new.mood is Mood.CORRECTION:
            continue
        new = new if new and new.orders else None
        named = [c for c in item.chunks if not (c.term.means("correction") or c.term.means("mood"))]
        if item.strays and not named and kinds == {"cancel"}:
            # «Отставить панику».
            continue
        if kinds == {"exclaim"} and not (earlier and new and new.chunks and not new.verbs):
            continue
        other = item.light and not (earlier and set(item.light) & set(earlier[-1].verbs))
        if other or not _apply(earlier, new, kinds):
            item.mood = Mood.HEDGED
            done.append(item)
    return done


def _names(item: Item) -> bool:
    return item.counts or (bool(item.chunks) and not item.is_prosy)


def _apply(earlier: list[Item], new: Item | None, kinds: set[str]) -> bool:
    if not earlier:
        # A withdrawal with nothing before it may be of an earlier post.
        return "cancel" not in kinds
    old = earlier[-1]
    if new and new.verbs and not set(new.verbs) & set(old.verbs):
        if len(earlier) > 1 or kinds == {"postscript"}:
            return False
        old.mood = Mood.TALK
        return True
    if new and new.chunks:
        merged = _merged(old.chunks, new.chunks)
        if merged is None and not new.verbs:
            return False
        old.join(new)
        old.chunks, new.mood = merged or new.chunks, Mood.TALK
        old.strays = new.strays
        return True
    if "cancel" in kinds and len(earlier) == 1 and not new:
        old.mood = Mood.TALK
        return True
    return False


def _merged(old: Sequence[Chunk], new: Sequence[Chunk]) -> list[Chunk] | None:
    merged = list(old)
    if merged and merged[-1].term.means("number") and new[0].count:
        # «Тремя, нет, двумя взводами».
        merged.pop()
    free = list(range(len(merged)))
    for chunk in new:
        rivals = _rivals(chunk, merged, free)
        if len(rivals) > 1:
            return None
        if not rivals:
            merged.append(chunk)
            continue
        was = merged[rivals[0]]
        bare = chunk.term.means("number") and not was.term.means("number")
        # A count of one thing says nothing of another.
        count = chunk.count or (was.count if was.term.senses == chunk.term.senses else None)
        merged[rivals[0]] = Chunk(
            was.term if bare else chunk.term, chunk.markers or was.markers, count
        )
        free.remove(rivals[0])
    return merged


def _rivals(chunk: Chunk, old: Sequence[Chunk], free: Sequence[int]) -> list[int]:
    """The places of the old chunks that this one may stand for."""
    if chunk.term.means("number"):
        return [at for at in free if old[at].count]
    kinds = {sense.kind for sense in chunk.term.senses}
    alike = [at for at in free if any(old[at].term.means(kind) for kind in kinds)]
    same = [at for at in alike if old[at].term.senses == chunk.term.senses]
    governed = [at for at in alike if set(old[at].markers) & set(chunk.markers) - {""}]
    return same or governed or alike
