"""Role-played prose to orders. A deed may be described freely, but every word that the game
knows must fit its verb, or the post is a question.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from adjudicator.reading.clauses import Mood
from adjudicator.reading.deeds import verbatim
from adjudicator.reading.deeds.clauses import Clause, clauses
from adjudicator.reading.deeds.verbatim import SPEECH, is_glue, is_light_verb, is_means
from adjudicator.reading.deeds.words import NAMES, STRANGER, TITLE, Deed, Word, Wording, is_any
from adjudicator.reading.grammar import MOST_TERMS
from adjudicator.reading.lexicon import Lexicon, Term, endings
from adjudicator.text.phrases import Phrase, first_quoted, say

# Kinds that ordinary talk is full of.
_EVERYDAY = (*NAMES, STRANGER, TITLE, "negation", "mood", "number", "report", "field", "all")


@dataclass(slots=True)
class Parse:
    orders: list[Deed] = field(default_factory=list)
    # Any doubt makes the text a question, and `orders` its suggested reading.
    doubts: list[Phrase] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Parser:
    wordings: Mapping[str, Wording]
    lexicon: Lexicon
    text: str
    speaker: str | None
    # False where players cannot bold, so that the text holds their story too.
    marked: bool = True
    # Cuts the terms into clauses, and says which of them the speaker means.
    cut: Callable[[Sequence[Term], str | None], Iterator[Clause]] = clauses

    def read(self) -> Parse:
        terms = self.lexicon.read(self.text)
        if len(terms) > MOST_TERMS * (1 if self.marked else 10):
            return Parse(doubts=[say("reading.too_long", most=MOST_TERMS)])
        plain = self.reading(terms)
        unsure = any(order.has(STRANGER) or order.loose for order in plain.orders)
        if self.marked and (unsure or plain.doubts):
            return self._corrected(terms, plain) or plain
        return plain

    def _corrected(self, terms: list[Term], plain: Parse) -> Parse | None:
        """The reading with typos mended, if that finds a verb or a name that was missing."""
        wanted = NAMES if plain.orders else (*NAMES, "verb")
        unknown = {(term.start, term.end) for term in terms if not term.senses}
        mended = [
            replace(term, guessed=True)
            for term in self.lexicon.read(self.text, guess=True)
            if (term.start, term.end) in unknown and is_any(term, wanted)
        ]
        if not mended:
            return None
        by_start = {term.start: term for term in mended}
        kept = [by_start.get(term.start, term) for term in terms]
        reading = self.reading(kept)
        used = [t for t in mended if t.means("verb") or _is_part(t, reading.orders)]
        if reading.doubts or not (reading.orders and used):
            return None
        return Parse(reading.orders, [say("reading.guessed", words=self._quoted(used))])

    def reading(self, terms: list[Term]) -> Parse:
        reading, story = Parse(), []
        whole = self.cut(verbatim.folded(terms, self.text, self.wordings), self.speaker)
        for clause in (part for one in whole for part in self._parted(one)):
            words = self.text[clause.start : clause.end].strip()
            if clause.mood is Mood.TALK:
                continue
            if verbs := self._verbs(clause):
                self._order(clause, verbs, reading)
            elif clause.mood is Mood.HEDGED:
                # «Нет, жёлтой» takes back what stands before it.
                if reading.orders and self.marked:
                    reading.doubts.append(say("reading.hedged", text=words))
            elif self.marked and not self._continues(clause, reading):
                unknown = say("reading.unknown", text=words)
                acts = any(_is_unknown_verb(term) for term in clause.terms[:2])
                names = any(term.means("player") for term in clause.terms)
                if any(map(_is_game_word, clause.terms)) or (acts and names):
                    reading.doubts.append(unknown)
                elif acts:
                    story.append(unknown)
        # Story may stand beside an order. Alone, it may be an order in words that we lack.
        return reading if reading.orders or reading.doubts else Parse(doubts=story[:1])

    def _parted(self, clause: Clause) -> Iterator[Clause]:
        """«Крою белой, жёлтая атака»: a noun may open an order of its own."""
        for segment in _segments(clause.terms)[1:]:
            cut = segment[0].start
            opened = [verb for term in segment for verb in term.values("opens")]
            head = replace(clause, terms=tuple(t for t in clause.terms if t.start < cut), end=cut)
            if opened and (not clause.verb or clause.verb.start < cut):
                verbs = self._verbs(head)
                if verbs and verbs[0] not in opened:
                    rest = clause.terms[len(head.terms) :]
                    yield head
                    yield from self._parted(replace(clause, verb=None, terms=rest, start=cut))
                    return
        yield clause

    def _verbs(self, clause: Clause) -> list[str]:
        """What the clause may order: the verbs that its other words suit best."""
        kinds = {sense.kind for term in clause.terms for sense in term.senses}
        cued = [verb for verb, wording in self.wordings.items() if wording.cue in kinds]
        if clause.verb:
            verbs = list(clause.verb.values("verb"))
        else:
            verbs = [verb for verb in cued if self.wordings[verb].implied]

        if not verbs[1:]:
            return verbs

        def misfit(verb: str) -> tuple[int, bool, bool]:
            wording = self.wordings[verb]
            strays = _strays(clause.terms, replace(wording, described=True))
            return len(strays), verb not in cued, bool(wording.cue) and verb not in cued

        best = min(map(misfit, verbs))
        return [verb for verb in verbs if misfit(verb) == best]

    def _order(self, clause: Clause, verbs: list[str], reading: Parse) -> None:
        wording, words = self.wordings[verbs[0]], self.text[clause.start : clause.end].strip()
        terms = [term for term in clause.terms if not self._is_subject(term, clause)]
        terms = [t for a, t in pairwise([None, *terms]) if t and not _is_cause(a, t, wording)]
        strays, parts = _strays(terms, wording), self.parts(terms, wording)
        meant = self._is_meant(clause, wording)
        if not (meant or self.marked):
            return
        if clause.mood is Mood.HEDGED:
            reading.doubts.append(say("reading.hedged", text=words))
        elif strays:
            reading.doubts.append(say("reading.unexplained", words=self._quoted(strays)))
        elif verbs[1:]:
            reading.doubts.append(say("reading.several"))
        elif not meant:
            reading.doubts.append(say("live.maybe_story", text=words))
        elif bystanders := _bystanders(clause, parts, wording):
            reading.doubts.append(say("reading.unexplained", words=self._quoted(bystanders)))
        speech = next((text for term in terms for text in term.values(SPEECH)), "")
        after_verb = [t for t in terms if not clause.verb or t.start > clause.verb.start]
        loose = [self._spelt(term) for term in _undescribed(after_verb) if _is_unknown(term)]
        reading.orders.append(Deed(verbs[0], words, parts, speech, loose))

    def _is_subject(self, term: Term, clause: Clause) -> bool:
        stands_first = bool(clause.verb and term.start < clause.verb.start)
        return stands_first and term.values("player") == (self.speaker,)

    def _is_meant(self, clause: Clause, wording: Wording) -> bool:
        """Whether its author does it now, rather than tells of it or bids another do it."""
        verb, terms = clause.verb, clause.terms
        if clause.mood is not Mood.ORDER:
            return False
        if not verb:
            if any(map(is_light_verb, terms)):
                return True
            # A form's own labels set it off too, under a heading that says whom it is about.
            is_form = any(map(_is_name, terms)) and any(
                t.literal and t.means(SPEECH) for t in terms
            )
            set_off = is_form or all(a.head == ":" for a, b in pairwise(terms) if b.means(SPEECH))
            return set_off and all(term.senses for term in _undescribed(terms))
        before = [term for term in terms if term.start < verb.start]
        if verb.head.endswith(endings("third_person")):
            return not before or any(self._is_subject(term, clause) for term in before)
        if verb.head.endswith(endings("infinitive")):
            return all(is_glue(term) or term.means(wording.cue) for term in before)
        return verb.literal or verb.guessed or verb.head.endswith(endings("first_person"))

    def _continues(self, clause: Clause, reading: Parse) -> bool:
        """«Атакую Абигора. Жёлтая.» A further sentence may give only what the order lacks."""
        if not reading.orders:
            return False
        last = reading.orders[-1]
        wording = self.wordings[last.verb]
        parts = self.parts(clause.terms, wording)
        said = {sense.kind for word in last.parts for sense in word.term.senses}
        repeats = any(sense.kind in said for word in parts for sense in word.term.senses)
        if not parts or repeats or _strays(clause.terms, replace(wording, described=False)):
            return False
        words = f"{last.words} {self.text[clause.start : clause.end].strip()}"
        reading.orders[-1] = replace(last, words=words, parts=[*last.parts, *parts])
        return True

    def parts(self, terms: Sequence[Term], wording: Wording) -> list[Word]:
        found: list[Word] = []
        roles: tuple[str, ...] = ()
        listed = False
        for at, term in enumerate(terms, 1):
            if is_any(term, (*wording.kinds, STRANGER, TITLE)):
                before = "".join(one.head for one in terms[at : at + 1] if not one.senses)
                found.append(Word(term, self._spelt(term), roles, listed, before))
                roles, listed = (), _is_name(term)
            elif term.means("marker"):
                roles = term.values("marker")
            elif term.means("joint", "and") and term.head.isalpha() and found:
                # One preposition may serve a whole list.
                roles = (*found[-1].roles[:8], "and")
            elif term.head == "," and found:
                roles = tuple(role for role in found[-1].roles if role != "and")
            elif not is_glue(term) or term.means("joint"):
                roles, listed = (), False
        return found

    def _spelt(self, term: Term) -> str:
        return self.text[term.start : term.end]

    def _quoted(self, terms: Sequence[Term]) -> list[Phrase]:
        return first_quoted(map(self._spelt, terms))


def _strays(terms: Sequence[Term], wording: Wording) -> list[Term]:
    """The terms that the verb does not explain."""
    strays = []
    for at, term in enumerate(terms):
        if is_glue(term) or is_any(term, (*wording.kinds, SPEECH, STRANGER)):
            continue
        # «Не раздумывая» describes; «не белой» does not.
        denies_story = term.means("negation") and not any(t.senses for t in terms[at + 1 : at + 2])
        is_story = not term.senses or is_any(term, (TITLE, "field", "report"))
        is_story = is_story or (denies_story and bool(terms[at + 1 :]))
        if not (is_story and wording.described):
            strays.append(term)
    return strays


def _segments(terms: Sequence[Term]) -> list[list[Term]]:
    """The stretches between commas and conjunctions."""
    segments: list[list[Term]] = [[]]
    for term in terms:
        if term.means("joint", "and") or term.means("joint", "but"):
            segments.append([])
        else:
            segments[-1].append(term)
    return [segment for at, segment in enumerate(segments) if segment or not at]


def _is_cause(before: Term | None, term: Term, wording: Wording) -> bool:
    """«За Гремори!» names no target."""
    may_cry = wording.described and not wording.backs
    return bool(may_cry and before and before.means("marker", "for") and _is_name(term))


def _bystanders(clause: Clause, parts: Sequence[Word], wording: Wording) -> list[Term]:
    """Names that belong to the story around the order: «глядя на Гремори, атакую»."""
    aside: list[Term] = []
    whole = sorted([*clause.terms, *filter(None, [clause.verb])], key=lambda term: term.start)
    for segment in _segments(whole) if wording.described else ():
        orders = any(term is clause.verb or term.means(wording.cue) for term in segment)
        if not orders and not all(term.senses for term in segment):
            aside += segment
        elif orders and any(term.means("pronoun") for term in segment):
            # «Подхожу к Абигору и бью его».
            aside = []
    names = [word for word in parts if _is_name(word.term)]
    meant = {word.term.senses for word in names if word.listed or word.term not in aside}
    return [word.term for word in names if word.term.senses not in meant]


def _is_name(term: Term) -> bool:
    return is_any(term, NAMES)


def _undescribed(terms: Sequence[Term]) -> Iterator[Term]:
    """Up to where a description plainly begins."""

    def goes_on(term: Term) -> bool:
        return term.head not in (",", ":", "(", "—") if term.senses else not is_means(term)

    return takewhile(goes_on, terms)


def _is_unknown(term: Term) -> bool:
    return not term.senses or term.means(TITLE)


def _is_game_word(term: Term) -> bool:
    return bool(term.senses) and not (is_glue(term) or is_any(term, _EVERYDAY))


def _is_unknown_verb(term: Term) -> bool:
    looks_it = not term.senses and term.head.endswith(endings("first_person"))
    return looks_it or is_light_verb(term)


def _is_part(term: Term, orders: Sequence[Deed]) -> bool:
    return any(word.term.start == term.start for order in orders for word in order.parts)
