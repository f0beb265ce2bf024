"""Terms to clauses: one verb each, and whether it is meant as an order."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from adjudicator.core.reading.lexicon import Term, endings


class Mood(Enum):
    ORDER = auto()
    # «Добыл еду»: an order from the player to move, else a report.
    PAST = auto()
    # A denial, plan, question or piece of news.
    TALK = auto()
    # A summary or a count of stock.
    REPORT = auto()
    # May be an order, but hangs on something the grammar does not settle.
    HEDGED = auto()


@dataclass(frozen=True, slots=True)
class Clause:
    mood: Mood
    verb: Term | None
    terms: tuple[Term, ...]
    start: int
    end: int
    # For a report, the moment it tells of: `before`, `after`, `now` or `about`.
    label: str | None = None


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


def clauses(terms: Sequence[Term], speaker: str | None) -> list[Clause]:
    found: list[Clause] = []
    for sentence in sentences(terms):
        parts = list(_parts(_without_denied(sentence)))
        judged = _with_moods(parts, speaker)
        if sentence[-1].means("stop", "question"):
            # «Строю насосы, можно?» both orders and asks.
            judged = [
                replace(part, mood=Mood.HEDGED if _insists(part) else Mood.TALK) for part in judged
            ]
        found += judged
    return found


def acts(term: Term) -> bool:
    """Whether the word's form is that of a verb that orders."""
    return term.head.endswith(endings("first_person") + endings("infinitive"))


def _insists(clause: Clause) -> bool:
    verb = clause.verb
    return bool(
        clause.mood is Mood.ORDER
        and verb
        and verb.head.endswith(endings("first_person"))
        and verb.start == clause.start
    )


def _is_verb(term: Term) -> bool:
    return term.means("verb")


def _without_denied(sentence: list[Term]) -> list[Term]:
    """«Не еду, а оружие» is «оружие»."""
    for at, term in enumerate(sentence):
        if term.means("negation"):
            for end in range(at + 1, min(at + 6, len(sentence))):
                if _is_verb(sentence[end]):
                    break
                if sentence[end].means("joint", "but") and end > at + 1:
                    return sentence[:at] + sentence[end + 1 :]
    return sentence


def _label(sentence: Sequence[Term], at: int) -> str | None:
    for label in sentence[at].values("report"):
        heads_line = at == 0 and sentence[1:] and sentence[1].head == ":"
        if label in ("before", "after") or heads_line:
            return label
    return None


def _parts(sentence: list[Term]) -> Iterator[Clause]:
    """Cut before each further verb or summary, at the nearest comma or conjunction."""
    start, joint = 0, 0
    verb: Term | None = None
    label: str | None = None

    def part(end: int) -> Clause:
        terms = sentence[start:end]
        rest = tuple(term for term in terms if term is not verb and not term.means("stop"))
        mood = Mood.REPORT if label else Mood.ORDER
        return Clause(mood, verb, rest, terms[0].start, terms[-1].end, label)

    for at, term in enumerate(sentence):
        if opens := _label(sentence, at):
            if at > start:
                yield part(at)
            start, verb, label = at, None, opens
        elif _is_verb(term) and label:
            if label == "about" or (joint == at and term.head.endswith(endings("first_person"))):
                yield part(at)
                start, label = at, None
            verb = term
        elif _is_verb(term):
            if verb:
                cut = joint if sentence[joint - 1].start > verb.start and joint > start else at
                yield part(cut)
                start = cut
            verb = term
        elif term.means("joint"):
            joint = at + 1
    yield part(len(sentence))


def _with_moods(parts: list[Clause], speaker: str | None) -> list[Clause]:
    marked = {mood for part in parts for term in part.terms for mood in term.values("mood")}
    if marked & {"condition", "correction"}:
        return [replace(part, mood=Mood.HEDGED) for part in parts]
    judged: list[Clause] = []
    aside = False
    for part in parts:
        if part.mood is not Mood.REPORT:
            aside = aside or any(term.means("mood") for term in part.terms)
            part = replace(part, mood=_aside(part) if aside else _mood(part, speaker))
        judged.append(part)
    return judged


def _aside(clause: Clause) -> Mood:
    """A plan or a recollection, unless a comma leaves it unclear which part is meant."""
    verb, parted = clause.verb, False
    for term in clause.terms:
        if verb and term.start > verb.start:
            parted = parted or term.means("joint")
            if parted and term.means("mood"):
                return Mood.HEDGED
    return Mood.TALK


def _mood(clause: Clause, speaker: str | None) -> Mood:
    verb = clause.verb
    if not verb:
        return Mood.ORDER
    before = [term for term in clause.terms if term.start < verb.start]
    if before and before[-1].means("negation"):
        return Mood.TALK
    if sum(term.means("quote") for term in before) % 2:
        return Mood.HEDGED
    subjects = [name for term in before if term.literal for name in term.values("player")]
    if subjects and speaker not in subjects and not acts(verb):
        return Mood.HEDGED if verb.literal else Mood.TALK
    past = not verb.literal and verb.head.endswith(endings("past"))
    return Mood.PAST if past else Mood.ORDER
