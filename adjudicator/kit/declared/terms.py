"""A text's terms, with the game's words in any form and the players under any likeness."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from adjudicator.kit.declared.verbs import THING
from adjudicator.reading.lexicon import Lexicon, Sense, Term
from adjudicator.reading.model import numerals
from adjudicator.reading.model.mentions import _likeness
from adjudicator.reading.morphology import analyse
from adjudicator.reading.nicknames import written_as_name


def read(text: str, lexicon: Lexicon, players: Sequence[str]) -> list[Term]:
    terms = numerals.whole(lexicon.read(text, guess=True))
    return [_own(term) if term.senses else _named(term, text, players) for term in terms]


def is_detail(sense: Sense) -> bool:
    return sense.kind in ("player", "number") or sense.kind.startswith(THING)


def _own(term: Term) -> Term:
    """A word that the game declares loses what it means in common prose."""
    own = [one for one in term.senses if one.kind in ("verb", "player") or THING in one.kind]
    own = own or [one for one in term.senses if one == ("filler", "unit")]
    return replace(term, senses=tuple(own) or term.senses)


def _named(term: Term, text: str, players: Sequence[str]) -> Term:
    """Only a declined or shortened name is sure. Any other likeness is a guess."""
    word = analyse(term.head)
    if len(term.head) < 2 or not term.head.isalpha():
        return term
    is_plain = word.listed and not (word.proper or written_as_name(term, text))
    alike = {name: _likeness(term.head, name, "") for name in players}
    sure = [name for name, how in alike.items() if _is_sure(how)]
    if is_plain:
        names = [name for name in sure if alike[name] == "declined"]
    else:
        names = sure or [name for name, how in alike.items() if how]
    senses = tuple(Sense("player", name) for name in names)
    guessed = bool(names) and (not sure or (is_plain and text[term.start].islower()))
    return replace(term, senses=senses, guessed=guessed)


def _is_sure(likeness: str) -> bool:
    """A name's beginning may have one letter after it, for its case."""
    return likeness in ("declined", "initials") or likeness.endswith((" 0", " 1"))
