"""Clauses for the deeds' parser, with moods from the dictionary: a game's verbs are not known to
us, so their endings alone would not tell an order from a tale.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from adjudicator.reading import clauses, moods
from adjudicator.reading.clauses import Mood
from adjudicator.reading.deeds.clauses import Clause
from adjudicator.reading.lexicon import Term
from adjudicator.reading.morphology import analyse


def cut(terms: Sequence[Term], speaker: str | None) -> Iterator[Clause]:
    for sentence in clauses.sentences(terms):
        for one in moods.clauses(sentence, speaker):
            mood, verb = _mood(one, sentence), one.verb
            rest = tuple(_plain(term) for term in one.terms if term is not verb)
            if one.marked("condition") and not (verb and moods.form(verb).person == 1):
                # What the condition speaks of is no part of the order.
                verb, rest = None, ()
            yield Clause(mood, verb, rest, one.start, one.end)


def _mood(clause: clauses.Clause, sentence: Sequence[Term]) -> Mood:
    verb = clause.verb
    if clause.mood in (Mood.TALK, Mood.REPORT):
        return Mood.TALK
    if verb and moods.form(verb).future:
        # After "you" a future is a threat, and after a command or a dash it may be one.
        before = [term for term in sentence if term.start < verb.start]
        yours = [word for term in before if (word := analyse(term.head)).person == 2]
        if not all(word.command for word in yours):
            return Mood.TALK
        if yours or any(term.means("joint", "label") for term in before):
            return Mood.HEDGED
    if clause.mood is Mood.ORDER or (clause.mood is Mood.WISH and not verb):
        return Mood.ORDER
    return Mood.HEDGED


def _plain(term: Term) -> Term:
    """Words that served only to tell the mood are story from here on."""
    is_spent = any(term.means(kind) for kind in ("chat", "predicate", "mood"))
    is_story = is_spent or term.means("filler", "attempt") or term.means("correction", "exclaim")
    return replace(term, senses=()) if is_story else term
