"""Terms to clauses: one verb each, with the words that go with it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from adjudicator.reading.frames import is_glue
from adjudicator.reading.lexicon import Term, endings
from adjudicator.reading.morphology import Part, analyse
from adjudicator.reading.russian import heads

_VERBAL = ("verb", "threat")


class Mood(Enum):
    ORDER = auto()
    # «Добыл еду», «бригада строит»: an order from the player to move, if he gives no other.
    LOOSE = auto()
    # «Хочу построить»: an order if its dice are thrown.
    WISH = auto()
    # A denial, plan, question, reason or piece of news.
    TALK = auto()
    # A summary or a count of stock.
    REPORT = auto()
    # May be an order, but hangs on something the grammar does not settle.
    HEDGED = auto()
    # «Нет, стоп»: what follows takes the place of what went before.
    CORRECTION = auto()


@dataclass(slots=True)
class Clause:
    terms: list[Term] = field(default_factory=list)
    verb: Term | None = None
    mood: Mood = Mood.ORDER
    # For a report, the moment it tells of: `before`, `after`, `now` or `about`.
    label: str | None = None
    # No comma parts it from the clause before.
    runs_on: bool = False
    # It is a whole sentence.
    alone: bool = False

    @property
    def start(self) -> int:
        return next((term.start for term in self.terms if not term.means("joint")), self.end)

    @property
    def end(self) -> int:
        return self.terms[-1].end

    @property
    def before_verb(self) -> list[Term]:
        return self.terms[: self.terms.index(self.verb)] if self.verb else []

    @property
    def any_verb(self) -> Term | None:
        """Its verb, or else a light word that may stand for one."""
        return self.verb or next((term for term in self.terms if term.means("verb")), None)

    @property
    def sets_out(self) -> bool:
        """It has a light verb in a form that orders, such as «иду» or «шлю»."""
        return any(term.means("filler", "light") and acts(term) for term in self.terms)

    @property
    def predicate(self) -> Term | None:
        """A verb of plain prose, or a word that does a verb's work."""
        return next(filter(is_predicate, self.terms), None)

    def marked(self, *moods: str) -> bool:
        return any(mood in moods for term in self.terms for mood in term.values("mood"))


def sentences(terms: Sequence[Term]) -> Iterator[list[Term]]:
    """Each with its closing mark. A line that ends in a colon or a comma runs on."""
    sentence: list[Term] = []
    for term in terms:
        if term.means("stop", "line") and sentence and sentence[-1].head in (":", ","):
            continue
        sentence.append(term)
        if term.means("stop"):
            if len(sentence) > 1:
                yield sentence
            sentence = []
    if sentence:
        yield sentence


def acts(term: Term) -> bool:
    """Whether the word's form is that of a verb that orders."""
    return term.head.endswith(endings("first_person") + endings("infinitive"))


def is_verb(term: Term) -> bool:
    """A verb that is also a filler, like «делаю», leads a clause only when no other does."""
    return term.means("verb") and not term.means("filler")


def is_predicate(term: Term) -> bool:
    if term.means("predicate") or term.means("mood", "muse"):
        return True
    word = None if term.senses else analyse(term.head)
    return bool(word and word.part in (Part.VERB, Part.PREDICATE))


def cut(sentence: list[Term]) -> list[Clause]:
    """A stretch between commas with no verb of its own goes with the verb before it."""
    found: list[Clause] = []
    for stretch in _stretches(_without_denied([t for t in sentence if not t.means("stop")])):
        last = found[-1] if found else None
        for piece in _pieces(stretch):
            if last and _joins(last, piece):
                last.terms += piece.terms
                last.verb = last.verb or piece.verb
            else:
                found.append(last := piece)
    for clause in found:
        clause.alone = len(found) == 1
    return found


def _joins(last: Clause, piece: Clause) -> bool:
    if Mood.CORRECTION in (last.mood, piece.mood):
        return last.mood is piece.mood
    if piece.label:
        return False
    if last.label:
        orders = piece.verb and piece.verb.head.endswith(endings("first_person"))
        opens = orders and not piece.runs_on and all(map(is_glue, piece.before_verb))
        return not piece.verb or not (opens or last.label == "about")
    if piece.marked("reason", "condition") or last.marked("reason"):
        return False
    if piece.any_verb or piece.predicate:
        denied = any(term.means("negation") for term in last.terms)
        twice = _moves(last) and piece.verb and piece.verb.head.endswith(endings("first_person"))
        answered = any(term.means("reply") for term in last.terms)
        apart = twice or denied or answered or last.marked("condition") or _is_remark(last)
        return not (last.verb or last.predicate or apart)
    if last.verb and _moves(piece):
        return False
    return not _is_remark(piece) and not last.marked("condition")


def _moves(clause: Clause) -> bool:
    """«Иду на Рижскую»: a light verb with something of its own."""
    return clause.sets_out and not all(map(is_glue, clause.terms))


def _is_remark(clause: Clause) -> bool:
    """«Скоро зима», «а на следующий ход насосы»: whole, though it has no verb."""
    words = [term for term in clause.terms if not (is_glue(term) or term.means("player"))]
    return clause.marked("plan", "recall", "suppose") and len(words) > 1


def _stretches(sentence: list[Term]) -> Iterator[list[Term]]:
    """Cut before each comma, conjunction and summary."""
    stretch: list[Term] = []
    for at, term in enumerate(sentence):
        opens = term.means("mood", "reason") or term.means("mood", "condition")
        label = _label(sentence, at)
        parts = term.means("joint") or opens or label
        if parts and not all(one.means("joint") for one in stretch):
            yield stretch
            stretch = []
        if label:
            term = term.only("report", label)
        elif term.means("report"):
            term = term.without("report")
        stretch.append(term)
    if stretch:
        yield stretch


def _pieces(stretch: list[Term]) -> Iterator[Clause]:
    """A stretch's corrections, and a clause for each of its verbs."""
    marks = _correction_length(stretch)
    if marks:
        yield Clause(stretch[:marks], mood=Mood.CORRECTION)
    verbs = [term for term in stretch if is_verb(term)]
    # In «на такой обмен не согласен» the first is only a noun.
    verbs = [one for one in verbs if all(s.kind in _VERBAL for s in one.senses)] or verbs
    clause = Clause()
    for term in stretch[marks:]:
        if label := next(iter(term.values("report")), None):
            clause.label, clause.mood = label, Mood.REPORT
        elif term in verbs and clause.verb:
            # The preposition before a verb's noun is that verb's.
            own = 1 if clause.terms[-1].means("marker") else 0
            moved = clause.terms[len(clause.terms) - own :]
            del clause.terms[len(clause.terms) - own :]
            yield clause
            clause = Clause(moved, term, runs_on=True)
        elif term in verbs:
            clause.verb = term
        clause.terms.append(term)
    if clause.terms:
        yield clause


def is_not(term: Term) -> bool:
    return term.head in heads("not") and term.means("negation")


def _correction_length(stretch: Sequence[Term]) -> int:
    """How many of a stretch's first terms say that the writer corrects himself."""
    length = 0
    for at, term in enumerate(stretch, 1):
        if term.means("correction") or term.means("mood", "correction"):
            length = at
        elif not (is_glue(term) or term.means("chat") or is_not(term)):
            break
    else:
        bare_no = any(is_not(term) for term in stretch) and all(
            is_not(term) or term.means("joint") for term in stretch
        )
        blank = stretch[0].means("joint", "label") and stretch[-1].head in heads("no")
        return len(stretch) if (length or bare_no) and not blank else 0
    marks = [term for term in stretch[:length] if not is_glue(term)]
    cancels = any(term.means("correction", "cancel") for term in marks)
    if cancels and not any(is_verb(one) and analyse(one.head).person == 1 for one in stretch):
        # What follows «отменяю» is what is withdrawn.
        return len(stretch)
    # «Нет времени» and «хотя еды много» correct nothing.
    return 0 if len(marks) == 1 and marks[0].means("correction", "alone") else length


def _without_denied(sentence: list[Term]) -> list[Term]:
    """«Не еду, а оружие», «оружие, а не еду» and «оружие вместо еды» are all «оружие»."""
    for at, term in enumerate(sentence):
        if not (term.means("negation") or term.means("instead")):
            continue
        end = at + 1
        if term.head in heads("without") and sentence[end:] and is_verb(sentence[end]):
            return sentence[:at] + _without_denied(sentence[end + 1 :])
        while end < len(sentence) and not sentence[end].means("joint"):
            if is_verb(sentence[end]) and (term.means("negation") or end > at + 1):
                break
            end += 1
        following = [one for one in sentence[end : end + 2] if one.means("joint")]
        but = next((n for n, one in enumerate(following) if one.means("joint", "but")), None)
        trails = at and sentence[at - 1].means("joint", "but") and (following or not sentence[end:])
        named = not all(map(is_glue, sentence[at + 1 : end]))
        if term.means("instead") or (trails and named and sentence[at + 1].senses):
            return sentence[:at] + _without_denied(sentence[end:])
        opens = not at or sentence[at - 1].means("joint")
        things = all(one.senses and not one.means("mood") for one in sentence[at:end])
        if but is None and opens and things and following and following[0].head == ",":
            but = 0
        if but is not None and named and not any(map(is_predicate, sentence[at:end])):
            return sentence[:at] + _without_denied(sentence[end + but + 1 :])
    return sentence


def _label(sentence: Sequence[Term], at: int) -> str | None:
    for label in sentence[at].values("report"):
        heads_line = at == 0 and any(term.head == ":" for term in sentence[1:3])
        counts = label == "after" or any(term.means("number") for term in sentence[at:])
        if heads_line or (label in ("before", "after") and counts):
            return label
    return None
