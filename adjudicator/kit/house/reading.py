"""Which stretches of a post are house rules' actions, and what is left for the game to read."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from adjudicator.engine.messages import squeezed
from adjudicator.kit.declared.clauses import mood_of
from adjudicator.kit.house import partial_fits
from adjudicator.kit.house.fitting import Call, Fit, Fitter, best_of, best_undoubted
from adjudicator.kit.house.mentions import (
    DEED,
    PROPOSING,
    SHARED,
    TEXT,
    THING,
    Finder,
    is_detail,
    is_form,
    is_new_word,
)
from adjudicator.kit.house.telling import Teller
from adjudicator.reading import clauses, moods
from adjudicator.reading.clauses import Clause, Mood
from adjudicator.reading.frames import is_glue
from adjudicator.reading.grammar import MOST_TERMS
from adjudicator.reading.lexicon import Term
from adjudicator.reading.morphology import Part
from adjudicator.text.phrases import Phrase, say

_EDGE = re.compile(r"^[\s,.;!…)]+|[\s,(]+$")
_MOST_CALLS, _MOST_PATTERNS = 20, 3


class Split(Struct, omit_defaults=True):
    """The log holds it."""

    # The words that were taken. With none, the text is the game's as it stands.
    words: str = ""
    rest: str = ""
    calls: list[Call] = []
    doubts: list[Phrase] = []
    # The rest stands before the first call.
    rest_first: bool = False


def split(finder: Finder, text: str, speaker: str | None, *, marked: bool) -> Split:
    if len(finder.lexicon.read(text)) > MOST_TERMS * 10:
        return Split()
    found, taken, left = Split(), [], []
    proposing = corrected = False
    for sentence in clauses.sentences(finder.terms(text, speaker)):
        cut = list(moods.clauses(sentence, speaker))
        own, lacks_number = [], False
        for clause in cut:
            verb = clause.verb
            early = (one for one in clause.terms if not verb or one.start <= verb.start)
            proposing = proposing or any(PROPOSING in one.senses for one in early)
            if found.calls and _takes_back(clause):
                corrected = True
                own.append(clause)
                continue
            # A proposal speaks of actions without making them.
            is_quoted = proposing and not (verb and moods.form(verb).person == 1)
            if not is_quoted and (fit := _read(finder, text, clause, speaker, marked=marked)):
                # In «вызываю на дуэль, ставка 5» the noun may only bring in the number.
                if lacks_number and verb and moods.form(verb).part is Part.NOUN:
                    fit.doubts.append(say("reading.several"))
                lacks_number = fit.lacks_number
                own.append(clause)
                _add(found, fit, clause, sentence, text)
            proposing = proposing or any(PROPOSING in one.senses for one in clause.terms[:1])
        others = [one for one in cut if one not in own and _is_for_game(one)]
        if own and not others:
            taken.append((sentence[0].start, sentence[-1].end))
        else:
            taken += [(one.terms[0].start, one.end) for one in own]
            left += [one.start for one in others]
    if not taken:
        return Split()
    found.words = " ".join(_trimmed(text[start:end]) for start, end in taken)
    bounds = [0, *(at for span in taken for at in span), len(text)]
    pieces = (_trimmed(text[a:b]) for a, b in zip(bounds[::2], bounds[1::2], strict=True))
    found.rest = "\n".join(_unjoined(finder, one) for one in pieces if any(map(str.isalnum, one)))
    found.rest_first = any(start < taken[0][0] for start in left)
    if corrected or found.calls[_MOST_CALLS:]:
        found.doubts.append(say("reading.hedged", text=squeezed(text)[:200]))
    found.calls = found.calls[:_MOST_CALLS]
    found.doubts = [one for at, one in enumerate(found.doubts) if one not in found.doubts[:at]]
    return found


def _trimmed(text: str) -> str:
    return _EDGE.sub("", text)


def _unjoined(finder: Finder, text: str) -> str:
    """«И кидаю» has lost what it was joined to."""
    first, *rest = finder.lexicon.read(text)
    return text[rest[0].start :] if rest and first.means("joint") else text


def _is_for_game(clause: Clause) -> bool:
    return any(SHARED in one.senses or PROPOSING in one.senses for one in clause.terms)


def _takes_back(clause: Clause) -> bool:
    """«Нет, стоп», «шучу»."""
    marks = (one.means("mood", "correction") or one.means("correction") for one in clause.terms)
    return clause.mood is Mood.CORRECTION or (
        not clause.verb and not clause.terms[2:] and any(marks)
    )


def _add(found: Split, fit: Fit, clause: Clause, sentence: Sequence[Term], text: str) -> None:
    mood = clause.mood
    if mood is Mood.ORDER and clause.verb:
        mood = mood_of(clause, sentence)
    if mood in (Mood.TALK, Mood.REPORT):
        return
    if mood not in (Mood.ORDER, Mood.LOOSE):
        found.doubts.append(say("reading.hedged", text=text[clause.start : clause.end].strip()))
    found.calls += fit.calls
    found.doubts += fit.doubts


def _read(
    finder: Finder, text: str, clause: Clause, speaker: str | None, *, marked: bool
) -> Fit | None:
    """None leaves the clause to the game."""
    terms = [one for one in clause.terms if one.start >= clause.start]
    if not terms:
        return None
    verb, fitter = clause.verb, Fitter(finder, text, terms, clause.verb, speaker)
    unknown = Fit(doubts=[say("reading.unknown", text=fitter.words)])
    new_things = [one for one in terms if any(map(finder.is_new, one.values(THING)))]
    if verb and verb.means(DEED):
        best = best_of(list(_fits(finder, fitter, verb.values(DEED))))
        if best and best.calls and _may_be_story(clause, verb, speaker, marked=marked):
            best.doubts.append(say("live.maybe_story", text=fitter.words))
        is_clear = bool(best and best.calls and not best.doubts)
        if verb.guessed and best and best.calls:
            best.doubts.append(say("reading.guessed", words=[say("quoted", text=verb.head)]))
        # A mere synonym with none of the action's words may be any order of the game's.
        is_own = any(is_form(verb.head, one) for one in verb.values(DEED))
        is_new_here = (
            new_things or any(map(is_new_word, terms)) or (is_own and best and best.is_spelt)
        )
        is_ours = (is_new_here and best) if SHARED in verb.senses else (best or is_own)
        if marked and not best and not verb.guessed and (new_things or SHARED not in verb.senses):
            is_sure = is_own and SHARED not in verb.senses
            best = partial_fits.by_verb(finder, fitter, verb, is_sure=is_sure)
            is_ours = is_ours or best
        if is_clear or (marked and is_ours and (best or not verb.guessed)):
            found = best or unknown
            found.doubts += [] if found.calls else _patterns(finder, verb)
            return found
    if not verb and all(is_detail(one) or is_glue(one) or one.means("joint") for one in terms):
        best = best_of(list(_fits(finder, fitter, [""])))
        if best and best.calls:
            return best
    for quote in (said for one in terms if not verb for said in one.values(TEXT)):
        if calls := split(finder, quote, speaker, marked=False).calls if marked else []:
            return Fit(calls, [say("reading.hedged", text=fitter.words)])
    if marked and (best := partial_fits.by_words(finder, fitter, terms)):
        return best
    # The game has no such thing, and must not take it for one of its own.
    is_counted = any(a.means("number") and b in new_things for a, b in pairwise(terms))
    if marked and is_counted and (verb or any(one.means("player") for one in terms)):
        fits = (fitter.fit(rule, one, one.wordings[0]) for rule, one in finder.actions)
        best = best_undoubted(fits)
        return Fit(best.calls if best else [], unknown.doubts)
    return None


def _patterns(finder: Finder, verb: Term) -> list[Phrase]:
    """How the actions with that verb are written, for the GM's answer."""
    told = [
        say("quoted", text=Teller.of(finder.world, rule).pattern(action))
        for rule, action in finder.actions_of(verb)
    ]
    return [say("house.written", orders=told[:_MOST_PATTERNS])]


def _may_be_story(clause: Clause, verb: Term, speaker: str | None, *, marked: bool) -> bool:
    """«Рыбалка — глупость». Where nothing is bold, so is any verb that is not the author's own."""
    form = moods.form(verb)
    if form.part in (Part.VERB, Part.INFINITIVE) or clause.sets_out:
        is_own = form.person == 1 or any(one.means("player", speaker) for one in clause.before_verb)
        return not (marked or is_own or clause.sets_out)
    return any(not one.senses or one.means("predicate") for one in clause.terms)


def _fits(finder: Finder, fitter: Fitter, verbs: Sequence[str]) -> Iterator[Fit]:
    for rule, action in finder.actions:
        for wording in action.wordings:
            if "".join(wording[:1]) in verbs and (fit := fitter.fit(rule, action, wording)):
                yield fit
