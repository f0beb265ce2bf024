"""Whether each clause is meant as an order."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from adjudicator.reading.clauses import Clause, Mood, cut, is_predicate, sentences
from adjudicator.reading.frames import is_glue
from adjudicator.reading.lexicon import Term, endings
from adjudicator.reading.morphology import Part, Word, analyse
from adjudicator.reading.russian import heads

_ASIDES = ("plan", "recall", "suppose")
_FIRST_PERSON = Word(Part.VERB, True, 1)


def clauses(terms: Sequence[Term], speaker: str | None) -> Iterator[Clause]:
    for sentence in sentences(terms):
        found = cut(sentence)
        _judge(found, speaker)
        if sentence[-1].means("stop", "question"):
            _as_question(found)
        yield from found


def form(verb: Term) -> Word:
    """A known verb's person and tense. The usual forms need no dictionary."""
    if verb.head.isascii():
        return Word(Part.VERB, True, 1, past=verb.head.endswith("ed") and not verb.literal)
    if verb.head.endswith(endings("imperfective")):
        return _FIRST_PERSON
    if verb.literal and verb.head.endswith(endings("deed_noun")):
        return Word(Part.NOUN, True, nominative=True)
    word = analyse(verb.head, as_verb=True)
    if not word.listed and verb.head.endswith(endings("plain_past")):
        return Word(Part.VERB, past=True)
    return word


def _as_question(found: list[Clause]) -> None:
    """«Строю насосы, можно?» both orders and asks. «Строю насосы. Кто следующий?» orders."""
    for clause in found:
        verb = clause.verb
        insists = verb and form(verb).person == 1 and verb.start == clause.start
        if clause.mood is not Mood.CORRECTION:
            clause.mood = Mood.HEDGED if insists and clause.mood is Mood.ORDER else Mood.TALK


def _judge(found: list[Clause], speaker: str | None) -> None:
    aside = planning = False
    for at, clause in enumerate(found):
        if clause.mood is not Mood.ORDER:
            continue
        aside = aside and not _returns_to_now(clause)
        still_planning = planning and not (_is_present(clause) or _returns_to_now(clause))
        if _is_aside(clause):
            clause.mood, aside = _aside(clause), bool(clause.verb or clause.marked("suppose"))
            planning = True
        elif aside or still_planning or clause.marked("reason", "muse") or _concedes(clause):
            clause.mood = Mood.HEDGED if _is_present(clause) else Mood.TALK
        elif _threatens(clause, found[:at]) and not _denied(clause, clause.verb):
            clause.mood = Mood.WISH
        else:
            clause.mood = _mood(clause, speaker)
    for clause, following in pairwise(found):
        if clause.mood is Mood.ORDER and _is_disowned(clause, following):
            clause.mood = Mood.HEDGED
    if any(clause.marked("condition") for clause in found):
        _as_conditional(found)


def _is_disowned(clause: Clause, following: Clause) -> bool:
    """«Нападать я и не думал»: an infinitive that the next words deny."""
    denies = not following.verb and any(term.means("negation") for term in following.terms)
    return bool(denies and clause.verb and form(clause.verb).part is Part.INFINITIVE)


def _is_aside(clause: Clause) -> bool:
    """«Потом» tells the order of this turn's deeds, unless its verb is in the future."""
    later = clause.marked("then") and (not clause.verb or form(clause.verb).future)
    past = clause.marked("done") and not (clause.verb and form(clause.verb).person == 1)
    as_before = _is_present(clause) and any(term.head in heads("as") for term in clause.terms)
    if as_before:
        clause.terms = [
            one.without("mood") if one.means("mood", "recall") else one for one in clause.terms
        ]
    long_ago = (
        any(term.head in heads("still") for term in clause.terms)
        and clause.verb
        and form(clause.verb).past
    )
    return later or past or bool(long_ago) or clause.marked(*_ASIDES)


def _is_present(clause: Clause) -> bool:
    """It says «я делаю», and does not deny it."""
    verb = clause.any_verb
    word = form(verb) if verb and not _denied(clause, verb) else None
    return bool(word and word.person == 1 and not word.future)


def _returns_to_now(clause: Clause) -> bool:
    now = any(term.means("filler", "now") for term in clause.terms)
    return now or (_is_present(clause) and any(t.means("joint", "but") for t in clause.terms[:2]))


def _threatens(clause: Clause, earlier: Sequence[Clause]) -> bool:
    """«Тронешь — объявлю войну», «ещё шаг, и нападаем»."""
    verb = clause.verb
    if not (verb and verb.means("threat")):
        return False
    lone = all(is_glue(term) for term in clause.terms if term is not verb)
    if lone and verb.head in heads("war"):
        # A lone «война» in bold is more often a story's stress.
        return True
    before = [t for one in (*earlier, clause) for t in one.terms if t.start < verb.start]
    words = [
        analyse(t.head)
        for t in before
        if not t.senses or t.means("verb") or t.means("filler", "light")
    ]
    helpers = [analyse(t.head) for t in clause.terms if t.means("filler", "light")]
    dares = any(term.head in heads("just") for term in before) and any(
        t.head in heads("and") for t in before
    )
    return (
        dares or any(w.person == 2 for w in words) or any(w.future for w in (form(verb), *helpers))
    )


def _concedes(clause: Clause) -> bool:
    return any(term.head in heads("although") for term in clause.terms[:2]) and not clause.verb


def _aside(clause: Clause) -> Mood:
    """A plan or a recollection, unless its mark may belong to something else."""
    verb, parted = clause.verb, False
    for last, term in pairwise(clause.terms):
        if verb and term.start > verb.start:
            parted = parted or term.means("joint")
            # «Добываю еду на следующий ход» may be laying it by.
            if term.means("mood") and (parted or last.head in heads("meant_for")):
                return Mood.HEDGED
    return Mood.HEDGED if clause.marked("recall") and _is_present(clause) else Mood.TALK


def _as_conditional(found: list[Clause]) -> None:
    """An «если» makes the whole sentence doubtful. What follows from it says how much."""
    follows = [clause for clause in found if not clause.marked("condition")]
    threats = [c for c in follows if (c.verb.means("threat") if c.verb else c.predicate)]
    alternatives = all(t.head in heads("or") for c in found for t in _conditions(c))
    empty = not any(c.verb or any(t.senses and not is_glue(t) for t in _said(c)) for c in found)
    for clause in found:
        if alternatives and empty:
            clause.mood = Mood.TALK
        elif follows and len(threats) == len(follows) and not alternatives:
            clause.mood, clause.label = Mood.HEDGED, "threat"
        elif clause.mood is not Mood.REPORT:
            clause.mood = Mood.HEDGED


def _conditions(clause: Clause) -> list[Term]:
    return [term for term in clause.terms if term.means("mood", "condition")]


def _said(clause: Clause) -> list[Term]:
    return [term for term in clause.terms if not term.means("mood")]


def _mood(clause: Clause, speaker: str | None) -> Mood:
    verb = clause.any_verb
    if _denied(clause, verb):
        return Mood.TALK
    if not verb:
        return Mood.WISH if clause.marked("wish") else Mood.ORDER
    before = [term for term in clause.terms if term.start < verb.start]
    if sum(term.means("quote") for term in before) % 2:
        return Mood.HEDGED
    word = form(verb)
    others = [term for term in before if _is_other(term, speaker)]
    urged = [term for term in before if term.means("filler", "light") and not term.literal]
    if any(analyse(term.head).person == 2 for term in urged):
        return Mood.TALK
    if word.person == 2 and verb is clause.verb:
        return Mood.WISH if word.command and not others else Mood.TALK
    if others and (word.person == 3 or word.past):
        return Mood.TALK
    helpers = [term for term in _own_stretch(before) if is_predicate(term)]
    if any(term.head in heads("let") for term in before) and not others:
        return Mood.ORDER
    ours = any(term.means("player", speaker) or term.means("filler", "self") for term in before)
    if clause.marked("wish") or (helpers and word.person != 1 and not _turns_to(before, ours)):
        return Mood.WISH
    if others and word.part is Part.NOUN and not any(term.means("joint") for term in before):
        return Mood.HEDGED if not any(term.means("filler") for term in before) else Mood.ORDER
    has_subject = word.person != 1 and any(map(_is_subject, before))
    if word.past and word.part is Part.VERB and (has_subject or not word.perfective):
        return Mood.WISH
    if word.person == 3 and not (ours or verb.literal):
        return Mood.WISH if has_subject else Mood.LOOSE
    # «Принято» is as firm as «принимаю».
    formula = verb.literal and (
        word.part is Part.PREDICATE or verb.head.endswith(endings("reflexive_plural_past"))
    )
    return Mood.LOOSE if word.past and not formula else Mood.ORDER


def _turns_to(before: Sequence[Term], ours: bool) -> bool:
    """«Наваливаемся на добычу»: the speaker, now, makes for what the verb's noun names."""
    words = [analyse(term.head, as_verb=True) for term in before if is_predicate(term)]
    own = all(one.person == 1 or (ours and one.person == 3) for one in words)
    return own and before[-1].head in heads("toward") and not any(one.future for one in words)


def _own_stretch(before: Sequence[Term]) -> Sequence[Term]:
    joints = [at for at, term in enumerate(before) if term.means("joint")]
    return before[joints[-1] + 1 :] if joints else before


def _is_other(term: Term, speaker: str | None) -> bool:
    named = term.literal and term.means("player") and not term.means("player", speaker)
    return named or term.means("filler", "others")


def _is_subject(term: Term) -> bool:
    word = None if term.senses else analyse(term.head)
    return bool(word and word.part is Part.NOUN and word.nominative)


def _denied(clause: Clause, verb: Term | None) -> bool:
    """«Не строю», «не буду строить», «строить не собираюсь», «войну не объявляю»."""
    for at, term in enumerate(clause.terms):
        if not term.means("negation") or term.head in heads("except"):
            continue
        following = [one for one in clause.terms[at + 1 :] if not one.means("filler", "particle")]
        head = following[0] if following else None
        if term.head in heads("forbidden") or (
            head and (head is verb or head.means("filler", "light"))
        ):
            return True
        # A denied verb of plain prose bears on the order only where that is its object.
        governs = verb and not verb.head.endswith(endings("first_person"))
        if head and governs and (is_predicate(head) or head.means("mood")):
            return True
    return False
