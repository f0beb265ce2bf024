"""A text's terms, with the game's words in any form and the players under any likeness."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from adjudicator.kit.declared.verbs import THING
from adjudicator.reading import layout
from adjudicator.reading.lexicon import Lexicon, Sense, Term, endings
from adjudicator.reading.model import numerals
from adjudicator.reading.model.mentions import likeness_of
from adjudicator.reading.morphology import Part, analyse, forms
from adjudicator.reading.nicknames import written_as_name
from adjudicator.reading.tokens import fold
from adjudicator.text import resources

_LONGEST_PREFIX = 4
_LIST_MARK = re.compile(r"(?<= )[2-9](?=\) \w)")


def read(text: str, lexicon: Lexicon, players: Sequence[str]) -> list[Term]:
    terms = numerals.whole(layout.tidy(lexicon.read(text, guess=True), text))
    # A list may run on in one line.
    marks = {one.start() for one in _LIST_MARK.finditer(text)} if "1) " in text else ()
    terms = [term for term in terms if term.start not in marks]
    terms = [term if term.senses else _prefixed(term, lexicon) for term in terms]
    terms = [_own(term) if term.senses else _named(term, text, players) for term in terms]
    return [_with_rivals(_qualifier(terms, at), players) for at in range(len(terms))]


def _qualifier(terms: Sequence[Term], at: int) -> Term:
    """A word that makes its number relative. No verb takes that kind, so it is asked about."""
    term, relative = terms[at], resources.table("adjudicator.reading", "deeds.ru.toml")["relative"]
    counts = any(one.means("number") for one in terms[max(at - 1, 0) : at + 2])
    return term.only("relative", term.head) if counts and term.head in relative else term


def _prefixed(term: Term, lexicon: Lexicon) -> Term:
    """A prefix may change only a verb's aspect or its whole meaning, so this is a guess."""
    is_verb = analyse(term.head, as_verb=True).part in (Part.VERB, Part.INFINITIVE)
    for cut in range(1, min(_LONGEST_PREFIX, len(term.head) - 3) + 1) if is_verb else ():
        if verbs := [one for one in lexicon.senses_of(forms(term.head[cut:])) if one[0] == "verb"]:
            return replace(term, senses=tuple(verbs), guessed=True)
    return term


def _own(term: Term) -> Term:
    """A word that the game declares loses what it means in common prose."""
    own = [one for one in term.senses if one.kind in ("verb", "player") or THING in one.kind]
    own = own or [one for one in term.senses if one == ("filler", "unit")]
    # An ordinal counts nothing.
    is_ordinal = term.means("number") and analyse(term.head).ordinal
    return replace(term, senses=tuple(own) if own or is_ordinal else term.senses)


def _named(term: Term, text: str, players: Sequence[str]) -> Term:
    """Only a declined or shortened name is sure. Any other likeness is a guess."""
    word = analyse(term.head)
    if word.part is Part.NUMERAL and not word.ordinal:
        # A number that we cannot count must not pass for story.
        return term.only("fraction", term.head)
    if len(term.head) < 2 or not term.head.isalpha():
        return term
    if text[term.start].isupper() and (short := _short(term.head, players)):
        return replace(term, senses=short)
    is_plain = word.listed and not (word.proper or written_as_name(term, text))
    alike = {name: likeness_of(term.head, name, "") for name in players}
    sure = [name for name, how in alike.items() if _is_sure(how)]
    if is_plain:
        names = [name for name in sure if alike[name] == "declined"]
    else:
        names = sure or [name for name, how in alike.items() if how]
    senses = tuple(Sense("player", name) for name in names)
    guessed = bool(names) and (not sure or (is_plain and text[term.start].islower()))
    return replace(term, senses=senses, guessed=guessed)


def _short(word: str, players: Sequence[str]) -> tuple[Sense, ...]:
    """A name of two letters that ends in a vowel keeps only its first when it is declined."""
    names = (one for one in players if len(one) == 2 and one[1] in endings("nominative"))
    declined = (one for one in names if fold(one)[0] == word[0] and word[1:] in endings("case"))
    return tuple(Sense("player", name) for name in declined)


def _with_rivals(term: Term, players: Sequence[str]) -> Term:
    """A misspelt name may be any other that it resembles."""
    if not (term.mended and term.means("player")):
        return term
    alike = [Sense("player", name) for name in players if likeness_of(term.head, name, "")]
    return replace(term, senses=tuple(dict.fromkeys([*alike, *term.senses])))


def _is_sure(likeness: str) -> bool:
    """A name's beginning may have one letter after it, for its case."""
    return likeness in ("declined", "initials") or likeness.endswith((" 0", " 1"))
