"""A clause that has only an action's verb, or only its other words. It is seldom sure, but the
game must not take it for an order of its own, or for talk.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from adjudicator.kit.house import words
from adjudicator.kit.house.fitting import Fit, Fitter, best_undoubted
from adjudicator.kit.house.mentions import (
    ANSWER,
    SHARED,
    THING,
    WORD,
    Finder,
    is_deed,
    is_detail,
    is_new_word,
)
from adjudicator.reading.lexicon import Term
from adjudicator.text.phrases import say


def by_verb(finder: Finder, fitter: Fitter, verb: Term, *, is_sure: bool) -> Fit | None:
    """«Жертвую 5» for «жертвую … в котёл». `is_sure` if the verb can mean nothing else."""
    fits = [fitter.fit(rule, action, ()) for rule, action in finder.actions_of(verb)]
    best = best_undoubted(fits)
    if not best or (best.spare and not is_sure):
        return None
    if best.spare or fits[1:] or not (is_sure and best.explained):
        best.doubts.append(say("house.word_missing", text=fitter.words))
    return best


def by_words(finder: Finder, fitter: Fitter, terms: Sequence[Term]) -> Fit | None:
    """«Вето!», «подаю жалобу». Another verb may mean the opposite, so it is always a question."""
    is_games = any(SHARED in one.senses for one in terms)
    marks = [one for one in terms if is_new_word(one)]
    things = [one for one in terms if any(map(finder.is_new, one.values(THING)))]
    said = {word for one in marks for word in one.values(WORD)}
    chosen = {key for one in things for key in one.values(THING) if not is_games}
    named = [
        (rule, action, wording)
        for rule, action in finder.actions
        for wording in action.wordings
        if said & {*wording[1:]} or chosen & {*map(finder.key_of, finder.options(action))}
    ]
    if not (best := best_undoubted(fitter.fit(*one) for one in named)):
        return None
    prepositions = words.table("reading")["prepositions"]
    is_aimed = any(a.head in prepositions and b in (*marks, *things) for a, b in pairwise(terms))
    has_deed = any(map(is_deed, terms))
    is_holding = not (has_deed or is_aimed) and all(one.means(THING) for one in marks)
    has_name = any(isinstance(one, str) for one in best.calls[0].arguments.values())
    if is_holding and not (marks and has_name):
        # «Итого: 4 акции» only counts what he has.
        return None
    if best.doubts:
        # Buying fits as well as selling, so neither is offered.
        return Fit(doubts=[*best.doubts, say("house.other_verb", text=fitter.words)])
    own = words.key(best.calls[0].action).split("_")
    is_bare = all(
        is_detail(one) or one.means(WORD) or one.means("joint") or one.head in own for one in terms
    )
    is_alone = len({action.pattern for _, action, _ in named}) == 1
    is_vote = any(ANSWER in one.senses for one in marks)
    if has_deed or is_vote or is_holding or not (marks and is_bare and is_alone):
        best.doubts.append(say("house.other_verb", text=fitter.words))
    return best
