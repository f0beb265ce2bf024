"""A clause as the reader weighs it: what the game knows in it, and what is plain prose."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from adjudicator.reading.clauses import Clause, Mood, is_not, is_predicate
from adjudicator.reading.frames import Chunk, chunks, is_glue
from adjudicator.reading.layout import idle
from adjudicator.reading.lexicon import Term
from adjudicator.reading.moods import form
from adjudicator.reading.morphology import Part, analyse
from adjudicator.reading.nicknames import written_as_name
from adjudicator.reading.russian import heads

_DENYING = heads("denying_prefix")


@dataclass(slots=True)
class Item:
    clause: Clause
    mood: Mood
    verbs: tuple[str, ...]
    # Verbs that a light word such as «делаю» may stand for.
    light: tuple[str, ...]
    chunks: list[Chunk]
    words: str
    # Nouns and verbs of plain prose. They do no harm to an order that is whole without them.
    strays: list[Chunk] = field(default_factory=list)
    guesses: list[Term] = field(default_factory=list)

    @property
    def orders(self) -> bool:
        return self.mood is Mood.ORDER

    @property
    def counts(self) -> bool:
        return any(chunk.count and not chunk.term.means("number") for chunk in self.chunks)

    @property
    def speaks_of_doing(self) -> bool:
        """The writer says, in a verb that the game lacks, what he does or will do."""
        if any(map(is_not, self.clause.terms)):
            return False
        words = [analyse(chunk.term.head, as_verb=True) for chunk in self.strays]
        doing = any(word.person == 1 or word.part is Part.INFINITIVE for word in words)
        return doing or self.clause.sets_out

    @property
    def speaks_of_the_order(self) -> bool:
        """«Приказ отзывается»: what it says of the order cannot be passed over."""
        named = any(term.means("filler", "order") for term in self.clause.terms)
        cancels = any(term.means("correction", "cancel") for term in self.clause.terms)
        return cancels or (named and bool(self.clause.verb or self.clause.predicate))

    @property
    def is_loose(self) -> bool:
        return self.has_prose or any(term.mended for term in self.clause.terms)

    @property
    def has_prose(self) -> bool:
        """It names a thing or a deed that the game lacks."""
        return bool(self.strays) or any(not chunk.term.senses for chunk in self.chunks)

    @property
    def is_prosy(self) -> bool:
        """The same, or it has as much as an adverb that the game lacks."""
        passed = (analyse(term.head) for term in self.clause.terms if not term.senses)
        return bool(self.strays) or any(word.part is not Part.ADJECTIVE for word in passed)

    @property
    def _is_made_for(self) -> bool:
        before = self.clause.before_verb
        return any(map(is_predicate, before)) and before[-1].head in heads("toward")

    @property
    def is_unsure(self) -> bool:
        """«Как добывать еду», «оборона крепка»: a verb with no person, among words we pass over."""
        terms, verb = self.clause.terms, self.clause.verb
        if not (verb and self.is_prosy):
            return False
        vouched = any(term.means("filler", "light") for term in terms) or self._is_made_for
        return not vouched and form(verb).part in (Part.NOUN, Part.INFINITIVE)

    def join(self, other: Item) -> None:
        self.chunks += other.chunks
        self.strays += other.strays
        self.guesses += other.guesses
        self.light = self.light or other.light
        first, second = sorted((self, other), key=lambda item: item.clause.start)
        self.words = f"{first.words} {second.words}"


def sift(clause: Clause, text: str, countable: Collection[str]) -> tuple[list[Chunk], list[Chunk]]:
    """The chunks that an order must explain, and the strays."""
    terms = _without_legend(_without_remarks(clause.terms, clause.verb, text))
    terms = [
        idle(term) if _adds_nothing(terms, at, text) else term for at, term in enumerate(terms)
    ]
    known: list[Chunk] = []
    strays: list[Chunk] = []
    for chunk in chunks(terms, countable):
        term = chunk.term
        counted = known and known[-1].term.means("number") and known[-1].term.end + 1 >= term.start
        if term.means("predicate") or (not term.senses and _is_prose(term, text)):
            # A count of something unknown must not pass for a level or an amount.
            known += [chunk] if counted else []
            strays += [] if counted else [chunk]
        else:
            known.append(chunk)
    return known, strays


def with_hints(item: Item) -> Item:
    """The item with its strays taken for the names that they resemble."""
    named = [
        replace(chunk, term=replace(chunk.term, senses=chunk.term.hints))
        for chunk in (*item.strays, *item.chunks)
        if chunk.term.hints
    ]
    chunks = sorted(
        [*(chunk for chunk in item.chunks if not chunk.term.hints), *named],
        key=lambda chunk: chunk.term.start,
    )
    return replace(item, chunks=chunks, strays=[one for one in item.strays if not one.term.hints])


def _is_prose(term: Term, text: str) -> bool:
    part = analyse(term.head).part
    return part not in (Part.NUMERAL, Part.FOREIGN) and not written_as_name(term, text)


def _without_remarks(terms: Sequence[Term], verb: Term | None, text: str) -> list[Term]:
    """«Я афк, пропускаю»: nouns of plain prose between commas of their own say nothing."""
    kept: list[Term] = []
    for _, group in groupby(terms, key=lambda term: term.head == ","):
        stretch = list(group)
        unknown = [term for term in stretch if not is_glue(term)]
        remark = verb and unknown and not any(term.means("marker") for term in stretch)
        nouns = all(
            not (term.senses or term.hints or written_as_name(term, text))
            and analyse(term.head).part is Part.NOUN
            for term in (unknown if remark else ())
        )
        kept += [] if remark and nouns else [term for term in stretch if term is not verb]
    return kept


def _adds_nothing(terms: Sequence[Term], at: int, text: str) -> bool:
    term, following = terms[at], terms[at + 1 : at + 2]
    if any(term.means("mood", mood) for mood in ("wish", "then", "done")) or term.means("chat"):
        return True
    if term.means("negation") or (term.head in heads("no") and not term.means("reply")):
        blank = term.head in heads("no") and not following
        return blank or any(not one.senses and analyse(one.head).listed for one in following)
    if term.means("correction", "exclaim") or (term.means("correction", "swap") and not following):
        return True
    if term.means("number"):
        return any(one.means("filler", "attempt") for one in following)
    word = None if term.senses else analyse(term.head)
    if not (word and word.listed):
        return False
    if word.part is Part.ADJECTIVE and not written_as_name(term, text):
        named = any(not is_glue(one) or one.means("filler", "self") for one in following)
        return named and not term.head.startswith(_DENYING) and not term.hints
    return word.part is Part.ASIDE


def _without_legend(terms: Sequence[Term]) -> list[Term]:
    """«2 — успех, 1 — провал» only says how the die is read."""
    dropped: set[int] = set()
    for at, term in enumerate(terms):
        if term.means("filler", "outcome"):
            for step in (-1, 1):
                near = at + step
                near += step * (0 <= near < len(terms) and is_glue(terms[near]))
                bare = 0 <= near < len(terms) and terms[near].means("number")
                if bare and (step < 0 or all(map(is_glue, terms[near + 1 : near + 2]))):
                    dropped.add(near)
    return [term for at, term in enumerate(terms) if at not in dropped]
