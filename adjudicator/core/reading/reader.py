"""A post's words to the orders they give.

Every word is understood, known to be harmless, or raises a doubt. A game brings its vocabulary
and a frame for each verb; what a filled frame means is the game's affair.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from adjudicator.core.phrases import Phrase, say
from adjudicator.core.reading.clauses import Clause, Mood, acts, clauses
from adjudicator.core.reading.frames import Chunk, Fit, Slot, chunks, fit
from adjudicator.core.reading.lexicon import Lexicon, Term

MOST_TERMS = 600


class Situation(Protocol):
    """What the position lets a reader assume."""

    @property
    def speaker(self) -> str | None: ...

    @property
    def to_act(self) -> bool:
        """The speaker is awaited, so even a past tense is likely an order."""

    def harmless(self, chunk: Chunk) -> bool: ...

    def implies(self, verb: str, found: Fit) -> bool:
        """Whether a clause with no verb, which fills this verb's frame, stands for it."""

    def absorbs(self, verb: str) -> Collection[str]:
        """Verbs whose clauses, in the same post, only add detail to this one."""


@dataclass(frozen=True, slots=True)
class Said:
    """One order's words, with the frame that they fill for each verb they may mean."""

    words: str
    fits: Mapping[str, Fit]


@dataclass(frozen=True, slots=True)
class Report:
    words: str
    label: str | None
    chunks: Sequence[Chunk]


@dataclass(slots=True)
class Reading:
    orders: list[Said] = field(default_factory=list)
    reports: list[Report] = field(default_factory=list)
    # Any doubt makes the post a question, and `orders` the suggested reading.
    doubts: list[Phrase] = field(default_factory=list)
    # Denials, plans and questions.
    talk: list[str] = field(default_factory=list)


@dataclass(slots=True)
class _Item:
    clause: Clause
    verbs: tuple[str, ...]
    chunks: list[Chunk]
    words: str
    guesses: list[Term]

    @property
    def orders(self) -> bool:
        return self.clause.mood is Mood.ORDER

    def join(self, other: _Item) -> None:
        self.chunks += other.chunks
        self.guesses += other.guesses
        first, second = sorted((self, other), key=lambda item: item.clause.start)
        self.words = f"{first.words} {second.words}"


@dataclass(frozen=True, slots=True)
class Reader:
    frames: Mapping[str, Sequence[Slot]]
    # Kinds of term that a number can count.
    countable: Collection[str]
    # The countable kinds that a line of stock lists.
    stock: Collection[str]
    # For a key of the vocabulary's [verb] that is not just one frame: the frames it may mean.
    meanings: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # Folds free text, such as a new name, into single terms before clauses are cut.
    verbatim: Callable[[list[Term], str], list[Term]] | None = None

    def read(self, text: str, lexicon: Lexicon, now: Situation, *, marked: bool = True) -> Reading:
        terms = lexicon.read(text, guess=marked)
        terms = self.verbatim(terms, text) if self.verbatim else terms
        if marked and len(terms) > MOST_TERMS:
            return Reading(doubts=[say("reading.too_long", most=MOST_TERMS)])
        items = [self._item(text, clause, now) for clause in clauses(terms, now.speaker)]
        if not marked:
            items = [item for item in items if item.verbs or not _has_unknown(item)]
        items = self._joined(self._joined(items, self._continues_stock), self._continues_order)
        return self._sorted(text, self._absorbed(items, now), now)

    def _item(self, text: str, clause: Clause, now: Situation) -> _Item:
        # «Ресурс: еда» counts nothing, so it is a form's line and no summary.
        in_form = clause.label == "now" and not any(term.means("number") for term in clause.terms)
        if in_form or (clause.mood is Mood.PAST and now.to_act):
            clause = Clause(Mood.ORDER, clause.verb, clause.terms, clause.start, clause.end)
        verb = clause.verb
        keys = verb.values("verb") if verb else ()
        return _Item(
            clause,
            tuple(dict.fromkeys(one for key in keys for one in self.meanings.get(key, (key,)))),
            [chunk for chunk in chunks(clause.terms, self.countable) if not now.harmless(chunk)],
            text[clause.start : clause.end].strip(),
            [term for term in (verb, *clause.terms) if term and term.guessed],
        )

    def _fits(self, verbs: Sequence[str], found: Sequence[Chunk]) -> dict[str, Fit]:
        """The frames that explain every chunk."""
        fits = {verb: fit(self.frames[verb], found) for verb in verbs}
        return {verb: filled for verb, filled in fits.items() if not filled.unexplained}

    def _is_stock(self, item: _Item) -> bool:
        return (
            not item.verbs
            and bool(item.chunks)
            and all(
                chunk.count and any(chunk.term.means(kind) for kind in self.stock)
                for chunk in item.chunks
            )
        )

    @staticmethod
    def _joined(items: list[_Item], continues: Callable[[_Item, _Item], bool]) -> list[_Item]:
        joined: list[_Item] = []
        for item in items:
            if joined and continues(joined[-1], item):
                joined[-1].verbs = joined[-1].verbs or item.verbs
                joined[-1].join(item)
            else:
                joined.append(item)
        return joined

    def _continues_stock(self, last: _Item, item: _Item) -> bool:
        return item.orders and self._is_stock(item) and self._is_stock(last)

    def _continues_order(self, last: _Item, item: _Item) -> bool:
        """A form's next line, or a sentence that goes on with the same order."""
        if not (last.orders and item.orders) or self._is_stock(last):
            return False
        if last.verbs and item.verbs:
            return self._adds_to(last, item, [verb for verb in last.verbs if verb in item.verbs])
        return self._adds_to(last, item, last.verbs or item.verbs)

    def _adds_to(self, host: _Item, guest: _Item, verbs: Sequence[str]) -> bool:
        """Whether the guest's chunks fill only slots that the host left empty."""
        for verb, both in self._fits(verbs, host.chunks + guest.chunks).items():
            own = fit(self.frames[verb], host.chunks).slots
            if all(len(both.slots.get(name, ())) == len(own[name]) for name in own):
                # A line of stock is no detail, unless it has what only an order would count.
                one_slot = len(both.slots) == len(own) + 1 and len(guest.chunks) > 1
                return not (host.chunks and one_slot and self._is_stock(guest))
        return False

    def _absorbed(self, items: list[_Item], now: Situation) -> list[_Item]:
        absorbed: set[int] = set()
        for host in items:
            meant = [*self._fits(host.verbs, host.chunks), *host.verbs][:1]
            wanted = {verb for own in meant for verb in now.absorbs(own)}
            for guest in items if wanted and host.orders else ():
                free = guest.orders and guest is not host and id(guest) not in absorbed
                if free and wanted & set(guest.verbs):
                    detail = self._as_detail(host, guest)
                    if self._adds_to(host, detail, host.verbs):
                        host.join(detail)
                        absorbed.add(id(guest))
        return [item for item in items if id(item) not in absorbed]

    def _as_detail(self, host: _Item, guest: _Item) -> _Item:
        """The guest without what the host has said, and with its verb if a slot wants that."""
        said = {(chunk.term.senses, chunk.count) for chunk in host.chunks}
        new = [c for c in guest.chunks if c.count or (c.term.senses, None) not in said]
        if guest.clause.verb:
            verb = Chunk(guest.clause.verb)
            new = [verb] * bool(self._fits(host.verbs, [verb])) + new
        return replace(guest, chunks=new)

    def _sorted(self, text: str, items: list[_Item], now: Situation) -> Reading:
        reading = Reading()
        story: list[Phrase] = []
        for item in items:
            mood = item.clause.mood
            if mood is Mood.REPORT:
                self._report(item, reading, now)
            elif mood is Mood.HEDGED:
                reading.doubts.append(say("reading.hedged", text=item.words))
            elif mood is not Mood.ORDER:
                reading.talk.append(item.words)
            elif fits := self._fits(item.verbs, item.chunks) or self._implied(item, now):
                reading.orders.append(Said(item.words, fits))
                if item.guesses:
                    reading.doubts.append(say("reading.guessed", words=_quoted(text, item.guesses)))
            elif item.verbs:
                self._best_effort(text, item, reading)
            elif self._is_stock(item) and not (now.to_act and _only_gains(item, items)):
                reading.reports.append(Report(item.words, None, item.chunks))
            else:
                (story if _is_story(item) else reading.doubts).append(
                    say("reading.unknown", text=item.words)
                )
        # Story may stand beside an order. Alone, it may be an order in words we lack.
        if not (reading.orders or reading.reports or reading.talk):
            reading.doubts += story[:1]
        return reading

    def _implied(self, item: _Item, now: Situation) -> dict[str, Fit]:
        if item.verbs or not item.chunks:
            return {}
        fits = self._fits(list(self.frames), item.chunks)
        return {verb: found for verb, found in fits.items() if now.implies(verb, found)}

    def _report(self, item: _Item, reading: Reading, now: Situation) -> None:
        """A summary orders nothing, but its gains may make a choice that is owed."""
        if item.clause.label == "about":
            return
        gains = [chunk for chunk in item.chunks if chunk.signed and (chunk.number or 0) > 0]
        if fits := self._implied(_Item(item.clause, (), gains, item.words, []), now):
            reading.orders.append(Said(item.words, fits))
        elif item.verbs and now.to_act:
            reading.doubts.append(say("reading.hedged", text=item.words))
        if not item.verbs:
            reading.reports.append(Report(item.words, item.clause.label, item.chunks))

    def _best_effort(self, text: str, item: _Item, reading: Reading) -> None:
        fits = {verb: fit(self.frames[verb], item.chunks) for verb in item.verbs}
        verb = min(fits, key=lambda verb: len(fits[verb].unexplained))
        strays = [chunk.term for chunk in fits[verb].unexplained]
        reading.doubts.append(say("reading.unexplained", words=_quoted(text, strays)))
        if not any(term.means("negation") for term in strays):
            reading.orders.append(Said(item.words, {verb: fits[verb]}))


def _has_unknown(item: _Item) -> bool:
    return any(not chunk.term.senses for chunk in item.chunks)


def _is_story(item: _Item) -> bool:
    return all(
        (not chunk.term.senses or chunk.term.guessed) and not acts(chunk.term)
        for chunk in item.chunks
    )


def _only_gains(item: _Item, items: list[_Item]) -> bool:
    """A bare «+2е» from the player to move may be his order."""
    return len(items) == 1 and all((chunk.count or "").startswith("+") for chunk in item.chunks)


def _quoted(text: str, terms: Sequence[Term]) -> list[Phrase]:
    return [say("quoted", text=text[term.start : term.end]) for term in terms[:5]]
