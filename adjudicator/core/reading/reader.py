"""A post's words to the orders they give.

Every word is understood, known to be harmless, or raises a doubt. A game brings its vocabulary
and a frame for each verb; what a filled frame means is the game's affair.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Protocol

from adjudicator.core.phrases import Phrase, say
from adjudicator.core.reading import layout, moods, nicknames
from adjudicator.core.reading.clauses import Clause, Mood, acts
from adjudicator.core.reading.corrections import corrected
from adjudicator.core.reading.frames import Chunk, Fit, Frames
from adjudicator.core.reading.items import Item, sift, with_hints
from adjudicator.core.reading.joining import joined
from adjudicator.core.reading.lexicon import Lexicon, Sense, Term, grammar_words
from adjudicator.core.reading.memory import Memory
from adjudicator.core.reading.morphology import analyse

MOST_TERMS = 600


class Situation(Protocol):
    """What the position lets a reader assume."""

    @property
    def speaker(self) -> str | None: ...

    @property
    def to_act(self) -> bool:
        """The speaker is awaited, so even a past tense is likely an order."""

    @property
    def asked(self) -> bool:
        """The speaker has something to answer or to choose."""

    @property
    def owes_answer(self) -> bool:
        """The game waits for the speaker's yes or no."""

    @property
    def rolled(self) -> bool: ...

    def any_time(self, verb: str) -> bool:
        """Whether this order may be given out of turn."""

    def harmless(self, chunk: Chunk) -> bool: ...

    def plausible(self, name: Sense) -> bool:
        """Whether the speaker may well mean this name by a nickname."""

    def in_dialogue(self, terms: list[Term]) -> list[Term]:
        """«Тебе» as the player addressed, and «нет» as the answer to what was offered."""

    def implies(self, verb: str, found: Fit) -> bool:
        """Whether a clause with no verb, which fills this verb's frame, stands for it."""

    def absorbs(self, verb: str) -> Collection[str]:
        """Verbs whose clauses, in the same post, only add detail to this one."""


@cache
def prose_words() -> Lexicon:
    """The shared words, and those by which a `Reader` tells an order from the talk around it."""
    return Lexicon(grammar_words()).learn_words("adjudicator.core", "prose")


@dataclass(frozen=True, slots=True)
class Said:
    """One order's words, with the frame that they fill for each verb they may mean."""

    words: str
    fits: Mapping[str, Fit]
    # No word gave the verb: these are all that the other words would suit.
    conjectured: bool = False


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


@dataclass(frozen=True, slots=True)
class Reader:
    frames: Frames
    # For a key of the vocabulary's [verb] that is not just one frame: the frames it may mean.
    meanings: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # Folds free text, such as a new name, into single terms before clauses are cut.
    verbatim: Callable[[list[Term], str], list[Term]] | None = None

    _memory: Memory[Reading] = field(default_factory=Memory)

    def read(self, text: str, lexicon: Lexicon, now: Situation, *, marked: bool = True) -> Reading:
        """The result may be shared between posts, so it is not to be changed."""
        key = text, lexicon, marked, now.speaker
        return self._memory.recall(key, now, lambda now: self._read(text, lexicon, now, marked))

    def _read(self, text: str, lexicon: Lexicon, now: Situation, marked: bool) -> Reading:
        terms = lexicon.read(text, guess=marked)
        terms = self.verbatim(terms, text) if self.verbatim else terms
        if marked and len(terms) > MOST_TERMS:
            return Reading(doubts=[say("reading.too_long", most=MOST_TERMS)])
        terms = now.in_dialogue(terms)
        if marked:
            terms = nicknames.resolve(terms, text, lexicon, self.frames.ambient, now.plausible)
        found = moods.clauses(layout.tidy(terms, text), now.speaker)
        items = [self._item(text, clause, now) for clause in found]
        if not marked:
            items = [item for item in items if item.verbs or not _has_prose(item)]
        items = corrected(self._settled(items, now))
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
            self._verbs(clause.rest),
            [chunk for chunk in known if not now.harmless(chunk)],
            text[clause.start : clause.end].strip(),
            strays,
            [term for term in clause.terms if term.guessed],
        )

    def _settled(self, items: list[Item], now: Situation) -> list[Item]:
        """Decide the clauses that are orders only for want of a firmer one."""
        for item in items:
            if item.mood in (Mood.ORDER, Mood.WISH) and not item.verbs and item.speaks_of_doing:
                item.verbs = tuple(self._read_as(item, now))
            elif item.orders and not now.rolled and self._is_tentative(item, now):
                item.mood = Mood.WISH
        firm = [item for item in items if item.orders and item.verbs and self._is_firm(item)]
        for item in items:
            weak = item.orders and item.verbs and item not in firm
            if item.mood is Mood.HEDGED and item.clause.label == "threat" and firm:
                item.mood = Mood.TALK
            elif firm and (weak or item.mood in (Mood.LOOSE, Mood.WISH)):
                item.mood = self._beside(item, firm, now)
            elif item.mood is Mood.LOOSE:
                item.mood = Mood.ORDER if now.to_act or now.asked else Mood.TALK
            elif item.mood is Mood.WISH:
                may_order = now.to_act or now.asked or self._is_any_time(item, now)
                unrolled = Mood.HEDGED if may_order else Mood.TALK
                item.mood = Mood.ORDER if now.rolled else unrolled
        return items

    def _is_any_time(self, item: Item, now: Situation) -> bool:
        fits = self.frames.fitting(item.verbs, item.chunks)
        return any(now.any_time(verb) and self.frames.whole(verb, fits[verb]) for verb in fits)

    @staticmethod
    def _is_tentative(item: Item, now: Situation) -> bool:
        verb, awaited = item.clause.verb, now.to_act or now.asked
        return item.is_unsure or bool(verb and not awaited and moods.form(verb).future)

    @staticmethod
    def _is_firm(item: Item) -> bool:
        """Any other form than the first person may be story, if prose goes with it."""
        if not (item.clause.verb and _has_prose(item)):
            return True
        return bool(item.chunks) and moods.form(item.clause.verb).person == 1

    def _beside(self, item: Item, firm: Sequence[Item], now: Situation) -> Mood:
        if any(set(item.verbs) & set(now.absorbs(one.verbs[0])) for one in firm):
            return Mood.ORDER
        fits = self.frames.fitting(item.verbs, item.chunks)
        whole = any(self.frames.whole(verb, found) for verb, found in fits.items())
        plain = fits and not _has_prose(item) and item.mood is Mood.LOOSE
        if item.orders:
            return Mood.ORDER if whole or item.counts else Mood.TALK
        return Mood.HEDGED if plain or item.counts else Mood.TALK

    def _sorted(self, text: str, items: list[Item], now: Situation) -> Reading:
        reading = Reading()
        story: list[Item] = []
        for item in items:
            if item.mood is Mood.REPORT:
                self._report(item, reading, now)
            elif item.mood is Mood.HEDGED:
                reading.doubts.append(say("reading.hedged", text=item.words))
            elif not item.orders:
                reading.talk.append(item.words)
            elif fits := self._read_as(item, now) or self._read_as(with_hints(item), now):
                reading.orders.append(Said(item.words, fits))
                if item.guesses:
                    reading.doubts.append(say("reading.guessed", words=_quoted(text, item.guesses)))
            elif item.verbs:
                self._best_effort(text, item, reading)
            elif self._is_stock(item) and not (now.to_act and _only_gains(item, items)):
                reading.reports.append(Report(item.words, None, item.chunks))
            elif self._is_story(item):
                story.append(item)
            else:
                self._conjecture(item, reading)
        self._weigh_story(story, reading, now)
        if now.owes_answer and not (reading.orders or reading.doubts or reading.reports):
            # The queue stands until he answers, and «не знаю…» may be his way to say no.
            asks = text.rstrip().endswith("?")
            reading.doubts += [] if asks else [say("reading.unknown", text=text.strip())]
        return reading

    def _is_stock(self, item: Item) -> bool:
        return self.frames.is_stock(item.chunks) and not item.speaks_of_doing

    def _read_as(self, item: Item, now: Situation) -> dict[str, Fit]:
        """The frames that explain all of an item, or all that matters in it."""
        frames = self.frames
        attempts = [(item.chunks, item.strays), frames.without_ambient(item.chunks, item.strays)]
        for known, strays in attempts:
            fits = frames.fitting(item.verbs, known)
            if not fits and known:
                # A verb that fits no frame of its own may be a detail of another's.
                own = [Chunk(item.clause.verb)] if item.verbs and item.clause.verb else []
                fits = frames.fitting(list(frames.slots), own + known)
                fits = {verb: found for verb, found in fits.items() if now.implies(verb, found)}
                # With no verb of ours, only dice can show that prose is an order.
                fits = fits if now.rolled or all(one.term.senses for one in strays) else {}
                fits = fits or frames.fitting(() if item.verbs else item.light, known)
            if fits := {
                v: found for v, found in fits.items() if not strays or frames.whole(v, found)
            }:
                return fits
        return {}

    def _is_story(self, item: Item) -> bool:
        named, strays = self.frames.without_ambient(item.chunks, item.strays)
        things = [c for c in named if c.term.senses and not c.term.guessed and not _is_idle(c)]
        denies = any(chunk.term.means("negation") for chunk in named)
        if item.counts or (denies and not strays and not things):
            return False
        return not things or denies or (item.is_prosy and not item.speaks_of_doing)

    def _weigh_story(self, story: list[Item], reading: Reading, now: Situation) -> None:
        """Story may stand beside an order. Alone, it may be an order in words we lack."""
        spoken = [item for item in story if item.chunks or item.strays]
        if reading.orders:
            whole = all(
                self.frames.whole(verb, found) or verb not in self.frames.needs
                for said in reading.orders
                for verb, found in list(said.fits.items())[:1]
            )
            suspects = [one for one in spoken if _sets_about(one) or (not whole and _may_name(one))]
        elif reading.reports or reading.talk or any(map(_is_chat, story)):
            suspects = [
                item for item in spoken if item.speaks_of_doing and item.chunks and now.to_act
            ]
        elif now.to_act or now.asked or now.rolled:
            suspects = spoken or story
        else:
            suspects = [
                item for item in spoken if not item.clause.predicate or item.speaks_of_doing
            ]
        for item in suspects[:1]:
            self._conjecture(item, reading)

    def _conjecture(self, item: Item, reading: Reading) -> None:
        reading.doubts.append(say("reading.unknown", text=item.words))
        known = [chunk for chunk in with_hints(item).chunks if chunk.term.senses]
        fits = self.frames.fitting(list(self.frames.needs), known)
        if whole := {
            v: found for v, found in fits.items() if known and self.frames.whole(v, found)
        }:
            reading.orders.append(Said(item.words, whole, conjectured=True))

    def _report(self, item: Item, reading: Reading, now: Situation) -> None:
        """A summary orders nothing, but its gains may make a choice that is owed."""
        if item.clause.label == "about":
            return
        gains = [chunk for chunk in item.chunks if chunk.signed and (chunk.number or 0) > 0]
        if fits := self._read_as(replace(item, verbs=(), light=(), chunks=gains, strays=[]), now):
            reading.orders.append(Said(item.words, fits))
        elif item.verbs and now.to_act:
            reading.doubts.append(say("reading.hedged", text=item.words))
        if not item.verbs:
            reading.reports.append(Report(item.words, item.clause.label, item.chunks))

    def _best_effort(self, text: str, item: Item, reading: Reading) -> None:
        fits = {verb: self.frames.fit(verb, item.chunks) for verb in item.verbs}
        verb = min(fits, key=lambda verb: len(fits[verb].unexplained))
        strays = [chunk.term for chunk in fits[verb].unexplained or item.strays]
        reading.doubts.append(say("reading.unexplained", words=_quoted(text, strays)))
        if not any(term.means("negation") for term in strays):
            reading.orders.append(Said(item.words, {verb: fits[verb]}))


def _has_prose(item: Item) -> bool:
    return bool(item.strays) or any(not chunk.term.senses for chunk in item.chunks)


def _is_idle(chunk: Chunk) -> bool:
    return any(chunk.term.means(kind) for kind in ("player", "negation", "number", "vague", "mood"))


def _is_chat(item: Item) -> bool:
    """A greeting, or a denial such as «Рижскую не трогаю»."""
    terms = item.clause.terms
    denies = item.chunks and item.clause.predicate and any(one.head == "не" for one in terms)
    return bool(denies) or (not item.chunks and any(term.means("chat") for term in terms))


def _sets_about(item: Item) -> bool:
    """«Шлю шпиона» may be one more order."""
    light = any(term.means("filler", "light") and acts(term) for term in item.clause.terms)
    return item.clause.alone and light and item.speaks_of_doing


def _may_name(item: Item) -> bool:
    """«Цель: Пушкинская» may be the very detail that an order leaves out."""
    unknown = [chunk for chunk in (*item.strays, *item.chunks) if not chunk.term.senses]
    named = any(
        one.markers or one in item.chunks or analyse(one.term.head).proper for one in unknown
    )
    denies = any(chunk.term.means("negation") for chunk in item.chunks)
    return not item.clause.predicate and (named or denies or len(unknown) == 1)


def _only_gains(item: Item, items: list[Item]) -> bool:
    """A bare «+2е» from the player to move may be his order."""
    return len(items) == 1 and all((chunk.count or "").startswith("+") for chunk in item.chunks)


def _quoted(text: str, terms: Sequence[Term]) -> list[Phrase]:
    return [say("quoted", text=text[term.start : term.end]) for term in terms[:5]]
