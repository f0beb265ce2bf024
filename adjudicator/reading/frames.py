"""A clause against a verb's frame: which term fills which slot, and what is left unexplained."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from adjudicator.reading.lexicon import Term

# Kinds that carry no meaning of their own once clauses are cut.
_GLUE = frozenset({"filler", "joint", "quote", "link", "dice", "report", "marker", "stop"})


def is_glue(term: Term) -> bool:
    return not _GLUE.isdisjoint([sense[0] for sense in term.senses])


@dataclass(frozen=True, slots=True)
class Chunk:
    """A term with the number that counts it and the preposition that governs it."""

    term: Term
    markers: tuple[str, ...] = ()
    # As written, with its sign if it had one.
    count: str | None = None

    @property
    def number(self) -> int | None:
        return None if self.count is None else int(self.count)

    @property
    def signed(self) -> bool:
        return bool(self.count and self.count[0] in "+-")


@dataclass(frozen=True, slots=True)
class Slot:
    """`after` lists the prepositions' roles that may stand before it; "" is none at all."""

    name: str
    kind: str
    after: Collection[str] | None = None
    many: bool = False
    only: Callable[[Chunk], bool] | None = None

    def takes(self, chunk: Chunk) -> bool:
        return (
            chunk.term.means(self.kind)
            and (self.after is None or any(role in self.after for role in chunk.markers or ("",)))
            and (self.only is None or self.only(chunk))
        )


@dataclass(frozen=True, slots=True)
class Fit:
    slots: Mapping[str, Sequence[Chunk]]
    kinds: Mapping[str, str]
    unexplained: Sequence[Chunk]

    def values(self, slot: str) -> tuple[str, ...]:
        """All that the slot's first term may mean; nothing if the slot is empty."""
        return next(iter(self.each(slot)), ())

    def value(self, slot: str) -> str | None:
        return next(iter(self.values(slot)), None)

    def each(self, slot: str) -> list[tuple[str, ...]]:
        return [chunk.term.values(self.kinds[slot]) for chunk in self.slots.get(slot, ())]

    def number(self, slot: str) -> int | None:
        return next((chunk.number for chunk in self.slots.get(slot, ())), None)

    def counts(self, slot: str) -> list[tuple[str, int | None]]:
        chunks = self.slots.get(slot, ())
        return [(chunk.term.values(self.kinds[slot])[0], chunk.number) for chunk in chunks]


@dataclass(frozen=True, slots=True)
class Frames:
    """A game's frames, and what its kinds of term can do in them."""

    slots: Mapping[str, Sequence[Slot]]
    # Kinds of term that a number can count.
    countable: Collection[str]
    # The countable kinds that a line of stock lists.
    stock: Collection[str]
    # The slots that make an order whole, with `|` between those of which one will do.
    needs: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # Kinds so common in prose that they mean something only where a frame takes them.
    ambient: Collection[str] = ()
    # Kinds that begin a further part of the order before them.
    openers: Collection[str] = ()

    def fit(self, verb: str, found: Sequence[Chunk]) -> Fit:
        return fit(self.slots[verb], found)

    def fitting(self, verbs: Sequence[str], found: Sequence[Chunk]) -> dict[str, Fit]:
        """The frames that explain every chunk."""
        fits = {verb: self.fit(verb, found) for verb in verbs}
        return {verb: filled for verb, filled in fits.items() if not filled.unexplained}

    def whole(self, verb: str, found: Fit) -> bool:
        """The words leave nothing to be filled in, so no unknown word can stand for a detail."""
        needs = self.needs.get(verb)
        return needs is not None and all(found.slots.keys() & need.split("|") for need in needs)

    def is_stock(self, found: Sequence[Chunk]) -> bool:
        return bool(found) and all(
            chunk.count and any(chunk.term.means(kind) for kind in self.stock) for chunk in found
        )

    def without_ambient(
        self, found: Sequence[Chunk], strays: Sequence[Chunk]
    ) -> tuple[list[Chunk], list[Chunk]]:
        """The same, with ambient words moved to the strays."""
        moved = [
            chunk
            for chunk in found
            if chunk.term.senses and not chunk.count
            if all(sense.kind in self.ambient for sense in chunk.term.senses)
        ]
        return [chunk for chunk in found if chunk not in moved], [*strays, *moved]


def chunks(terms: Iterable[Term], countable: Collection[str]) -> list[Chunk]:
    """Bind numbers to what they count and prepositions to what they govern."""
    found: list[Chunk] = []
    run: list[Chunk] = []
    markers: tuple[str, ...] = ()
    for term in terms:
        if not is_glue(term):
            run.append(Chunk(term, markers, next(iter(term.values("number")), None)))
            markers = ()
        elif term.means("marker") or (term.means("joint") and not term.means("joint", "label")):
            found += _counted(run, countable)
            run, markers = [], term.values("marker")
    found += _counted(run, countable)
    # One preposition may serve a whole list: «с Рижской и Сокола».
    for at in range(1, len(found)):
        last, chunk = found[at - 1 : at + 1]
        if last.markers and not chunk.markers and _same_kind(last.term, chunk.term):
            found[at] = replace(chunk, markers=(*last.markers[:8], ""))
    return found


def _same_kind(one: Term, other: Term) -> bool:
    return any(other.means(sense.kind) for sense in one.senses)


def _counted(run: list[Chunk], countable: Collection[str]) -> list[Chunk]:
    def is_noun(chunk: Chunk) -> bool:
        return any(sense.kind in countable for sense in chunk.term.senses)

    def count(noun: Chunk, number: Chunk, markers: tuple[str, ...]) -> Chunk:
        # «2 пушки» are no station, whatever a station is nicknamed.
        senses = tuple(sense for sense in noun.term.senses if sense.kind in countable)
        return Chunk(replace(noun.term, senses=senses), markers, number.count)

    # «Еда 6 оружие 9» ends in a number; «6 еды 9 оружия» does not.
    numbers_follow = bool(run) and run[-1].term.means("number")
    found: list[Chunk] = []
    for at, chunk in enumerate(run, 1):
        last = found[-1] if found else None
        spare = numbers_follow or not any(map(is_noun, run[at : at + 1]))
        if last and last.term.means("number") and is_noun(chunk):
            found[-1] = count(chunk, last, last.markers)
        elif last and spare and chunk.count and last.count is None and is_noun(last):
            found[-1] = count(last, chunk, last.markers)
        else:
            found.append(chunk)
    return found


def fit(frame: Sequence[Slot], found: Sequence[Chunk]) -> Fit:
    first = _fill(frame, found)
    if not first.unexplained:
        return first
    # A word with two senses may have taken the wrong slot: «на Библиотеке строю насосы».
    second = _fill(frame[::-1], found)
    return first if second.unexplained else second


def _fill(frame: Sequence[Slot], found: Sequence[Chunk]) -> Fit:
    filled: dict[str, list[Chunk]] = {}
    unexplained = []
    for chunk in found:
        for slot in frame:
            if (slot.many or slot.name not in filled) and slot.takes(chunk):
                filled.setdefault(slot.name, []).append(chunk)
                break
        else:
            unexplained.append(chunk)
    return Fit(filled, {slot.name: slot.kind for slot in frame}, unexplained)
