"""A post's words to the orders they give.

Every word is understood, known to be harmless, or raises a doubt. A game brings its vocabulary
and a frame for each verb; what a filled frame means is the game's affair.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from msgspec import Struct, field

from adjudicator.reading import layout, moods, nicknames, story
from adjudicator.reading.clauses import Clause, Mood
from adjudicator.reading.corrections import corrected
from adjudicator.reading.frames import Fit, Frames
from adjudicator.reading.items import Item, sift, with_hints
from adjudicator.reading.joining import joined
from adjudicator.reading.lexicon import Lexicon, Term
from adjudicator.reading.memory import Memory
from adjudicator.reading.settling import read_as, settled
from adjudicator.reading.situation import Situation
from adjudicator.text.phrases import Phrase, first_quoted, say

MOST_TERMS = 600


class Said(Struct, frozen=True):
    """One order's words, with the frame that they fill for each verb they may mean."""

    words: str
    fits: Mapping[str, Fit]
    # No word gave the verb: these are all that the other words would suit.
    conjectured: bool = False
    # Words were passed over or mended, so a refusal may be the reader's own fault.
    loose: bool = False


class Parse(Struct):
    orders: list[Said] = []
    # Summaries and counts of stock.
    reports: list[str] = []
    # Any doubt makes the post a question, and `orders` the suggested reading.
    doubts: list[Phrase] = []
    # Denials, plans and questions.
    talk: list[str] = []


class Grammar(Struct, frozen=True):
    frames: Frames
    # For a key of the vocabulary's [verb] that is not just one frame: the frames it may mean.
    meanings: Mapping[str, Sequence[str]] = {}
    # The game's own pass over the terms, such as folding a new name into one.
    prepare: Callable[[list[Term], str], list[Term]] | None = None

    _memory: Memory[Parse] = field(default_factory=Memory)

    def read(self, text: str, lexicon: Lexicon, now: Situation, *, marked: bool = True) -> Parse:
        """The result may be shared between posts, so it is not to be changed."""
        key = text, lexicon, marked, now.speaker
        return self._memory.recall(key, now, lambda now: self._read(text, lexicon, now, marked))

    def _read(self, text: str, lexicon: Lexicon, now: Situation, marked: bool) -> Parse:
        terms = lexicon.read(text, guess=marked)
        terms = self.prepare(terms, text) if self.prepare else terms
        if marked and len(terms) > MOST_TERMS:
            return Parse(doubts=[say("reading.too_long", most=MOST_TERMS)])
        terms = now.in_dialogue(terms)
        if marked:
            terms = nicknames.resolve(terms, text, lexicon, self.frames.ambient, now.plausible)
        found = moods.clauses(layout.tidy(terms, text), now.speaker)
        items = [self._item(text, clause, now) for clause in found]
        if not marked:
            items = [item for item in items if item.verbs or not item.has_prose]
        items = corrected(settled(self.frames, items, now))
        return self._sorted(text, joined(items, self.frames, now.absorbs), now)

    def _verbs(self, terms: Sequence[Term | None]) -> tuple[str, ...]:
        keys = [key for term in terms if term for key in term.values("verb")]
        return tuple(dict.fromkeys(one for key in keys for one in self.meanings.get(key, (key,))))

    def _item(self, text: str, clause: Clause, now: Situation) -> Item:
        # «Ресурс: еда» counts nothing, so it is a form's line and no summary.
        in_form = clause.label == "now" and not any(term.means("number") for term in clause.terms)
        known, strays = sift(clause, text, self.frames.countable)
        return Item(
            clause,
            Mood.ORDER if in_form else clause.mood,
            self._verbs([clause.verb]),
            self._verbs([term for term in clause.terms if term is not clause.verb]),
            [chunk for chunk in known if not now.harmless(chunk)],
            text[clause.start : clause.end].strip(),
            strays,
            [term for term in clause.terms if term.guessed],
        )

    def _sorted(self, text: str, items: list[Item], now: Situation) -> Parse:
        parse = Parse()
        told: list[Item] = []
        ordering: list[Item] = []
        for item in items:
            if item.mood is Mood.REPORT:
                self._report(item, parse, now)
            elif item.mood is Mood.HEDGED:
                parse.doubts.append(say("reading.hedged", text=item.words))
            elif not item.orders:
                parse.talk.append(item.words)
            elif fits := self._fits(item, now):
                bare = not item.chunks and any(one.has_prose or one.chunks for one in items)
                dropped = not self.frames.fitting(list(fits), item.chunks)
                loose = item.is_loose or dropped or (bare and len(item.verbs) > 1)
                parse.orders.append(Said(item.words, fits, loose=loose))
                ordering.append(item)
                if item.guesses:
                    parse.doubts.append(say("reading.guessed", words=_quoted(text, item.guesses)))
            elif item.verbs:
                self._best_effort(text, item, parse)
            elif self._is_stock(item) and not (
                (now.to_act or now.asked) and _only_gains(item, items)
            ):
                parse.reports.append(item.words)
            elif story.is_story(self.frames, item):
                told.append(item)
            else:
                self._conjecture(item, parse)
        if parse.orders:
            suspects = story.beside_orders(told, ordering, whole=self._all_whole(parse.orders))
        else:
            has_talk = bool(parse.reports or parse.talk)
            suspects = story.with_no_order(told, now, has_talk=has_talk)
        for item in suspects[:1]:
            self._conjecture(item, parse)
        if now.owes_answer and not (parse.orders or parse.doubts or parse.reports):
            # The queue stands until he answers, and «не знаю…» may be his way to say no.
            asks = text.rstrip().endswith("?")
            parse.doubts += [] if asks else [say("reading.unknown", text=text.strip())]
        return parse

    def _fits(self, item: Item, now: Situation) -> dict[str, Fit]:
        return read_as(self.frames, item, now) or read_as(self.frames, with_hints(item), now)

    def _all_whole(self, orders: Sequence[Said]) -> bool:
        likeliest = (next(iter(said.fits.items())) for said in orders)
        needy = (pair for pair in likeliest if pair[0] in self.frames.needs)
        return all(self.frames.whole(verb, found) for verb, found in needy)

    def _is_stock(self, item: Item) -> bool:
        return self.frames.is_stock(item.chunks) and not item.speaks_of_doing

    def _conjecture(self, item: Item, parse: Parse) -> None:
        parse.doubts.append(say("reading.unknown", text=item.words))
        known = [chunk for chunk in with_hints(item).chunks if chunk.term.senses]
        fits = self.frames.fitting(list(self.frames.needs), known)
        if whole := {
            v: found for v, found in fits.items() if known and self.frames.whole(v, found)
        }:
            parse.orders.append(Said(item.words, whole, conjectured=True))

    def _report(self, item: Item, parse: Parse, now: Situation) -> None:
        """A summary orders nothing, but its gains may make a choice that is owed."""
        if item.clause.label == "about":
            return
        gains = [chunk for chunk in item.chunks if chunk.signed and (chunk.number or 0) > 0]
        if fits := read_as(
            self.frames, replace(item, verbs=(), light=(), chunks=gains, strays=[]), now
        ):
            parse.orders.append(Said(item.words, fits))
        elif item.verbs and (now.to_act or (now.asked and any(map(now.any_time, item.verbs)))):
            parse.doubts.append(say("reading.hedged", text=item.words))
        if not item.verbs:
            parse.reports.append(item.words)

    def _best_effort(self, text: str, item: Item, parse: Parse) -> None:
        fits = {verb: self.frames.fit(verb, item.chunks) for verb in item.verbs}
        verb = min(fits, key=lambda verb: len(fits[verb].unexplained))
        strays = [chunk.term for chunk in fits[verb].unexplained or item.strays]
        parse.doubts.append(say("reading.unexplained", words=_quoted(text, strays)))
        if not any(term.means("negation") for term in strays):
            parse.orders.append(Said(item.words, {verb: fits[verb]}))


def _only_gains(item: Item, items: list[Item]) -> bool:
    """A bare «+2е» from the player to move may be his order."""
    return len(items) == 1 and all((chunk.count or "").startswith("+") for chunk in item.chunks)


def _quoted(text: str, terms: Sequence[Term]) -> list[Phrase]:
    return first_quoted(text[term.start : term.end] for term in terms)
