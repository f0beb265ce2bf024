"""What the model chooses among: which orders a post gives, and each detail of each order.

An item is a piece of the post with its features. A column is something that an item may speak
for. An option's score is the sum of some (item, column) cells. Training and reading both use this.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from adjudicator.reading.frames import is_glue
from adjudicator.reading.lexicon import Lexicon
from adjudicator.reading.model import features, spans
from adjudicator.reading.model.background import Background
from adjudicator.reading.model.forms import NUMBER, TEXT, TITLE, Form, Forms, Slot
from adjudicator.reading.model.mentions import mentions
from adjudicator.reading.model.passage import Passage, Word
from adjudicator.reading.morphology import in_nominative
from adjudicator.reading.terms import Sense, Term
from adjudicator.reading.tokens import Shape, spelling

Cell = tuple[int, str]
# A text, its items and its words.
_Span = tuple[str, tuple[int, ...], range]
_MOST_WORDS = 40
_BESIDE = 10
_QUOTES = re.compile('[«»"“”„]')
_NONE = frozenset[Sense]()


class Option(NamedTuple):
    # None leaves the detail out.
    value: str | None
    cells: list[Cell]
    # The words that it rests on.
    words: range = range(0)
    # Those words may give another detail too, as a number that holds for each of several.
    reusable: bool = False
    # How the words came to stand for the value, such as by its initials.
    basis: str = ""
    # What the thing that it names is to the post's author.
    ties: tuple[str, ...] = ()


class Manner(NamedTuple):
    """How a part of a post is written."""

    is_open: bool
    # It has no words but the bold ones.
    is_bare: bool
    # The vocabulary has every bold word, but for a parameter's own name.
    is_familiar: bool
    # A bold word corrects another.
    is_corrected: bool
    # A bold word is a greeting, thanks or the like.
    is_chatty: bool
    is_rolled: bool

    @property
    def is_terse(self) -> bool:
        """An open post with no story around its bold words."""
        return self.is_bare and self.is_open


class _Held(NamedTuple):
    """What a segment has."""

    senses: set[Sense]
    roots: set[str]
    # Of its mentions.
    kinds: set[str]


class _Wanted(NamedTuple):
    """The senses of a form's opening, of each word that it must have, and of its choices."""

    verbs: frozenset[Sense]
    words: Sequence[frozenset[Sense]]
    choices: dict[str, frozenset[Sense]]


class Options:
    def __init__(
        self,
        forms: Forms,
        passage: Passage,
        background: Background,
        facts: Sequence[str],
        signature: str = "",
    ) -> None:
        """`signature` is the post's name field."""
        self.forms, self.passage, self._background = forms, passage, background
        self._lexicon = background.lexicon.lasting
        passage.find_families()
        self.situation, bold = background.facts, [one for one in passage.words if one.is_bold]
        self.dice = next(one for one in facts if one.startswith("dice "))
        self.manner = Manner(
            is_open="open" in facts,
            is_bare=all(word.is_bold for word in passage.words if word.is_word),
            is_familiar=all(word.senses or word.token.shape is Shape.NAME for word in bold),
            is_corrected=any(word.term.means("correction") for word in bold),
            is_chatty=any(word.term.means("chat") for word in bold),
            is_rolled="dice " not in facts,
        )
        self._signature, self._counts = spelling(signature), background.counts()
        self.mentions = mentions(passage, background.names, background.spot(passage))
        self.items: list[Sequence[str]] = []
        self._holdings: dict[range, _Held] = {}
        self._known: dict[object, int] = {}
        self._copies: dict[str, list[_Span]] = {}
        sums = features.of_sums(self.mentions, self._counts)
        self._post = self._item(features.of_post(passage, self.mentions, facts) + sums)
        # The hidden layer weighs a segment's words together with the situation.
        setting = [f"A{one}" for one in facts if not one.count(",")] + sums
        self._segments = {
            segment: self._item(features.of_segment(passage, segment, self.mentions) + setting)
            for segment in passage.segments()[:_MOST_WORDS]
        }

    def of_form(self, form: Form) -> list[Option]:
        """That order, given in each segment. Forms whose names begin alike share weights."""
        own = list(dict.fromkeys([f"!{form.name}", f"!{form.name.partition('_')[0]}"]))
        options = []
        for segment, item in self._segments.items():
            fit = self._fit_item(form, segment)
            cells = [(at, one) for at in (item, self._post, fit) for one in ("order", *own)]
            options.append(Option(form.name, cells, segment))
        return options

    def of_slot(self, form: Form, slot: Slot) -> list[Option]:
        whole = f"{form.name}.{slot.name}"
        columns = list(dict.fromkeys([f":{slot.kind}", *slot.name.split("_"), whole]))
        if slot.kind in self.forms.choices:
            found = list(self._choices(slot, whole))
        elif slot.kind in (TEXT, TITLE):
            found = [
                Option(text, [(item, name) for item in items for name in columns], words)
                for text, items, words in self._spans(slot.kind)
            ]
        else:
            found = list(self._mentioned(slot.kind, columns))
        for one in found:
            if one.words:
                one.cells.extend(self._placed(one.words.start, form, whole))
        absent = [(self._post, f"-{one}") for one in (slot.name, whole)]
        return [*found, Option(None, absent)] if slot.optional else found

    def _placed(self, at: int, form: Form, column: str) -> list[Cell]:
        """A detail is likelier in the clause and the sentence that give its order."""
        if not (around := self._enclosing.get(at)):
            return []
        clause, sentence = around[0], around[-1]
        return [
            (self._segments[clause], f"in {column}"),
            (self._segments[sentence], f"in {form.name}"),
            (self._fit_item(form, clause), "in clause"),
            (self._fit_item(form, sentence), "in sentence"),
        ]

    @cached_property
    def _enclosing(self) -> dict[int, list[range]]:
        """The segments that hold each word, the shortest first."""
        found: dict[int, list[range]] = {}
        for segment in sorted(self._segments, key=len):
            for at in segment:
                found.setdefault(at, []).append(segment)
        return found

    def _fit_item(self, form: Form, segment: range) -> int:
        if (form, segment) not in self._known:
            self._known[form, segment] = self._shared(self.fit(form, segment))
        return self._known[form, segment]

    def _item(self, found: Sequence[str]) -> int:
        self.items.append(found)
        return len(self.items) - 1

    def _shared(self, found: tuple[str, ...]) -> int:
        if found not in self._known:
            self._known[found] = self._item(found)
        return self._known[found]

    def _mentioned(self, kind: str, columns: Sequence[str]) -> Iterator[Option]:
        for one in self.mentions:
            if one.kind == kind:
                if one not in self._known:
                    seen = features.of_mention(self.passage, one, self.mentions, self._counts)
                    self._known[one] = self._item(seen)
                words = range(0) if one.at is None else range(one.at, one.last + 1)
                each = any(word.term.means("marker", "via") for word in self._before(words))
                cells = [(self._known[one], name) for name in columns]
                yield Option(
                    one.value, cells, words, each and kind == NUMBER, one.likeness, one.ties
                )

    def _before(self, words: range) -> Iterable[Word]:
        return self.passage.around(words.start, -1, 1) if words else ()

    def _choices(self, slot: Slot, whole: str) -> Iterator[Option]:
        prior = self._shared(("xchoice",))
        lexicon, listed = self._lexicon, self.forms.choices[slot.kind]
        covered = {
            one for value in listed for term in _terms(lexicon, value) for one in term.senses
        }
        # The vocabulary may know more of them than the forms list, such as any colour's code.
        others = {
            word.at: self.passage.spelt(word.at, self.passage.end_of_term(word))
            for word, _, _ in self._words
            if word.opens_term and word.term.means(slot.kind) and covered.isdisjoint(word.senses)
        }
        # A code just after a name, as in «бирюзовый #19c5c5», says which shade is meant.
        exact = [
            value
            for at, value in others.items()
            if any(map(str.isdigit, value))
            and any(one.term.means(slot.kind) for one in self.passage.around(at, -1, 2))
        ]
        for value in exact or (*listed, *others.values()):
            named, terms = f"{slot.kind}={value}", _terms(lexicon, value)
            for word, item, segment in self._words:
                match = self._shared(likeness := self._match(terms, word, segment))
                cells = [(item, named), (item, f"+{slot.name}"), (item, f"+{whole}")]
                cells += [(self._segments[segment], named), (self._post, named)]
                cells += [(match, "match"), (match, f":{slot.kind}"), (prior, f"{whole}={value}")]
                yield Option(value, cells, range(word.at, word.at + 1), basis=likeness[0])

    @cached_property
    def _words(self) -> list[tuple[Word, int, range]]:
        """Those that may give a choice, each with its item and its shortest segment."""
        segments = sorted(self._segments, key=len)
        found = []
        for word in self.passage.words:
            near = min(segments, key=lambda one: abs(one.start - word.at), default=range(0))
            segment = self._enclosing.get(word.at, [near])[0]
            is_said = word.is_bold and (word.text in "+-−" or not word.is_mark or len(segment) < 3)
            is_beside = word.is_word and word.senses and abs(segment.start - word.at) < _BESIDE
            if segment and (is_said or (is_beside and not is_glue(word.term))):
                found.append((word, segment))
        known = sorted(found, key=lambda pair: not pair[0].senses)[:_MOST_WORDS]
        return [
            (word, self._item(features.of_word(self.passage, word, self.mentions)), segment)
            for word, segment in known
        ]

    def fit(self, form: Form, segment: range) -> tuple[str, ...]:
        """How far the segment has the form's own words, and something for each of its details."""
        held, lexicon = self._held(segment), self._lexicon
        verbs, words, choices = _wanted(lexicon, self.forms, form)
        has_verb = not verbs.isdisjoint(held.senses)
        found = {
            slot: slot.kind in held.kinds
            or not choices.get(slot.kind, _NONE).isdisjoint(held.senses)
            for slot in form.slots
        }
        needed = [has for slot, has in found.items() if not slot.optional]
        whole = all(needed) if needed else "needless"
        more = any(has for slot, has in found.items() if slot.optional and slot.kind != NUMBER)
        rival = not has_verb and any(sense.kind == "verb" for sense in held.senses)
        lacking = sum(one.isdisjoint(held.senses) for one in words)
        return (
            f"yverb {has_verb} {rival}",
            f"ywhole {whole} {has_verb}",
            f"ymore {more} {whole}",
            f"yown words {min(len(words) - lacking, 2)} {min(lacking, 2)}",
        )

    def verbs(self, form: Form) -> frozenset[Sense]:
        return _wanted(self._lexicon, self.forms, form).verbs

    def own_senses(self, form: Form) -> frozenset[Sense]:
        wanted = _wanted(self._lexicon, self.forms, form)
        return wanted.verbs.union(*wanted.words)

    def _held(self, segment: range) -> _Held:
        if segment not in self._holdings:
            words = self.passage.words[segment.start : segment.stop]
            inside = [one for one in self.mentions if one.at is not None and one.at in segment]
            self._holdings[segment] = _Held(
                {sense for word in words for sense in word.senses},
                {word.text[:4] for word in words},
                {one.kind for one in inside},
            )
        return self._holdings[segment]

    def _match(self, terms: Sequence[Term], word: Word, segment: range) -> tuple[str, ...]:
        """How far the word is one of that choice's own, and its segment has the others."""
        held = self._held(segment)
        means = any(sense in word.senses for term in terms for sense in term.senses)
        spelt = any(term.head[:4] == word.text[:4] for term in terms)
        if not (means or spelt):
            return (f"yunlike {bool(word.senses)}",)
        whole = all(
            term.head[:4] in held.roots or not held.senses.isdisjoint(term.senses) for term in terms
        )
        return f"ymeans {means} {whole}", f"yspelt {spelt} {whole}", f"ybold {word.is_bold}"

    def _spans(self, kind: str) -> list[_Span]:
        if kind not in self._copies:
            self._copies[kind] = list(self._copied(kind))
        return self._copies[kind]

    def _copied(self, kind: str) -> Iterator[_Span]:
        for first, last in (spans.titles if kind == TITLE else spans.texts)(self.passage):
            text = self.passage.spelt(first, last) + "." * spans.ends_dotted(self.passage, last)
            joint = features.of_span(self.passage, first, last)
            if kind == TITLE:
                text = " ".join(_QUOTES.sub("", text).split())
                # «Играю за Биржу» declines the name. After a label or in quotes it is as meant.
                if any(word.is_word for word in self._before(range(first, last + 1))):
                    text = in_nominative(text)
                signed = self._signature[:-2] in spelling(text), self._signature == spelling(text)
                joint += (f"?signed {signed}",) if self._signature else ()
            items = self._edge(first, "first"), self._edge(last, "last"), self._shared(joint)
            yield text, items, range(first, last + 1)

    def _edge(self, at: int, side: str) -> int:
        if (at, side) not in self._known:
            self._known[at, side] = self._item(features.of_edge(self.passage, at, side))
        return self._known[at, side]


@lru_cache(maxsize=2048)
def _terms(lexicon: Lexicon, words: str) -> list[Term]:
    terms = lexicon.read(words)
    return [term for term in terms if not is_glue(term)] or terms


@lru_cache(maxsize=512)
def _wanted(lexicon: Lexicon, forms: Forms, form: Form) -> _Wanted:
    def senses(texts: Iterable[str]) -> frozenset[Sense]:
        return frozenset(one for text in texts for t in _terms(lexicon, text) for one in t.senses)

    kinds = {slot.kind for slot in form.slots} & forms.choices.keys()
    pieces = [piece for part in form.parts if not part.optional for piece in part.pieces]
    first = pieces[0]
    opening = senses([first] if isinstance(first, str) else forms.choices.get(first.kind, ()))
    verbs = frozenset(one for one in opening if one.kind == "verb") or opening
    terms = (term for one in pieces if isinstance(one, str) for term in _terms(lexicon, one))
    words = [frozenset(term.senses) for term in terms if term.senses and not is_glue(term)]
    return _Wanted(verbs, words, {kind: senses(forms.choices[kind]) for kind in kinds})
