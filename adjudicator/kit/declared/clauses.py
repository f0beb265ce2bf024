"""Clauses for the deeds' parser, with moods from the dictionary: a game's verbs are not known to
us, so their endings alone would not tell an order from a tale.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from adjudicator.kit.declared.verbs import THING
from adjudicator.reading import clauses, moods
from adjudicator.reading.clauses import Mood
from adjudicator.reading.deeds.clauses import Clause
from adjudicator.reading.lexicon import Term
from adjudicator.reading.morphology import analyse
from adjudicator.text import resources


def cut(terms: Sequence[Term], speaker: str | None) -> Iterator[Clause]:
    for sentence in clauses.sentences(terms):
        for one in moods.clauses(sentence, speaker):
            mood, verb = mood_of(one, sentence), one.verb
            pairs = zip(one.terms, [*one.terms[1:], None], strict=True)
            rest = tuple(_plain(term, following) for term, following in pairs if term is not verb)
            if one.marked("condition") and not (verb and moods.form(verb).person == 1):
                # What the condition speaks of is no part of the order.
                verb, rest = None, ()
            yield Clause(mood, verb, rest, one.start, one.end)


def mood_of(clause: clauses.Clause, sentence: Sequence[Term]) -> Mood:
    if not (verb := clause.verb):
        return _verbless(clause)
    if clause.mood in (Mood.TALK, Mood.REPORT):
        return Mood.TALK
    before = [term for term in sentence if term.start < verb.start]
    yours = [word for term in before if (word := analyse(term.head)).person == 2]
    dares = not all(word.command for word in yours)
    # After "you" a future is a threat, and after a command or a dash it may be one.
    if moods.form(verb).future and (yours or any(one.means("joint", "label") for one in before)):
        return Mood.TALK if dares else Mood.HEDGED
    said = (term.head for term in before if not term.means("filler", "self"))
    reporting = resources.table("adjudicator.reading", "deeds.ru.toml")["reporting"]
    is_reported = ["", *said][-1] in reporting
    return Mood.ORDER if clause.mood is Mood.ORDER and not (dares or is_reported) else Mood.HEDGED


def _verbless(clause: clauses.Clause) -> Mood:
    predicate = clause.predicate
    if predicate and any(term.means("filler", "order") for term in clause.terms):
        # What is said of the order itself may withdraw it.
        return Mood.HEDGED
    if clause.mood not in (Mood.ORDER, Mood.WISH):
        return Mood.TALK if clause.mood in (Mood.TALK, Mood.REPORT) else Mood.HEDGED
    # A thing that does something is story.
    if predicate and analyse(predicate.head, as_verb=True).person != 1:
        details = list(filter(_is_detail, clause.terms))
        if details and all(
            one.end < predicate.start and not one.means("number") for one in details
        ):
            return Mood.TALK
    return Mood.ORDER


def _plain(term: Term, following: Term | None) -> Term:
    """Words that served only to tell the mood are story from here on."""
    if term.means("predicate") and following and _is_detail(following):
        return term
    is_spent = any(term.means(kind) for kind in ("chat", "predicate", "mood"))
    is_story = is_spent or term.means("filler", "attempt") or term.means("correction", "exclaim")
    return replace(term, senses=()) if is_story else term


def _is_detail(term: Term) -> bool:
    return any(kind in ("player", "number") or THING in kind for kind, _ in term.senses)
