"""Folding what the grammar must not read into single terms: quotes, times, names and speeches."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import dropwhile

from adjudicator.reading.deeds.words import NAMES, STRANGER, TITLE, Wording, is_any
from adjudicator.reading.lexicon import Sense, Term, endings

GLUE = ("filler", "joint", "quote", "link", "dice", "marker", "stop", "pronoun")
SPEECH = "speech"
_QUOTED = re.compile(r'«|"[^"\n]{1,200}"|[„“][^“”\n]{1,200}[“”]')
_GUILLEMET = re.compile("[«»\n]")
_CLOCK = re.compile(r"(?<![\d:])(?:[01]?[0-9]|2[0-3]):[0-5][0-9](?![\d:])")
# How far after its verb a colon may stand and still open the speech.
_LONGEST_HEAD = 8


def folded(terms: list[Term], text: str, wordings: Mapping[str, Wording]) -> list[Term]:
    for found in _CLOCK.finditer(text):
        terms = _fold(terms, *found.span(), (Sense("clock", found[0]),))
    for start, end in quotes(text):
        inside = [term for term in terms if start < term.start < end - 1]
        names = [s for s in inside[0].senses if s.kind in NAMES] if len(inside) == 1 else []
        title = Sense(TITLE, text[start + 1 : end - 1])
        terms = _fold(terms, start, end, tuple(names) or (title,))
    if any(term.means("clock") for term in terms):
        # Beside a time of day, «завтра» is a date and no mere plan.
        terms = [_only(term, "day") if term.means("day") else term for term in terms]
    terms = [
        replace(term, senses=(Sense(STRANGER, text[term.start : term.end]),))
        if at and _is_name(term, terms[at - 1], text)
        else term
        for at, term in enumerate(terms)
    ]
    return _with_speeches(terms, text, wordings)


def quotes(text: str) -> Iterator[tuple[int, int]]:
    """Where each outermost quote starts and ends. None runs over the end of a line."""
    closes: dict[int, int] = {}
    opened: list[int] = []
    for mark in _GUILLEMET.finditer(text):
        if mark[0] == "«":
            opened.append(mark.start())
        elif mark[0] == "\n":
            opened.clear()
        elif opened:
            closes[opened.pop()] = mark.end()
    at = 0
    while found := _QUOTED.search(text, at):
        at = closes.get(found.start(), found.end())
        if at - found.start() > 2:
            yield found.start(), at


def unquoted(text: str) -> str:
    """Without the quotes, if all of it stands in one pair."""
    return text[1:-1] if next(quotes(text), None) == (0, len(text)) else text


def is_glue(term: Term) -> bool:
    return is_any(term, GLUE)


def is_means(term: Term) -> bool:
    """In the instrumental case: it tells how a deed is done, not to whom."""
    return term.head.endswith(endings("instrumental"))


def is_light_verb(term: Term) -> bool:
    return term.means("filler", "light") or term.means("filler", "rolling")


def _is_name(term: Term, before: Term, text: str) -> bool:
    if term.senses or before.means("stop") or before.means("joint", "label"):
        return False
    return text[term.start : term.end].istitle() and (before.means("marker") or not is_means(term))


def _only(term: Term, kind: str) -> Term:
    return replace(term, senses=tuple(sense for sense in term.senses if sense.kind == kind))


def _fold(terms: list[Term], start: int, end: int, senses: tuple[Sense, ...]) -> list[Term]:
    before = [term for term in terms if term.start < start]
    return [*before, Term(senses, "", start, end, True), *(t for t in terms if t.start >= end)]


def _with_speeches(terms: list[Term], text: str, wordings: Mapping[str, Wording]) -> list[Term]:
    at, has_verb = 0, False
    speaking = [(verb, wording) for verb, wording in wordings.items() if wording.speaks]
    while at < len(terms):
        term = terms[at]
        speakers = [
            wording
            for verb, wording in speaking
            if ("verb", verb) in term.senses or (not has_verb and term.means(wording.cue))
        ]
        if speakers and (first := _speech_start(terms, at + 1, speakers[0])) is not None:
            at = _speech_end(terms, first)
            start, end = terms[first].start, terms[at - 1].end
            speech = Sense(SPEECH, text[start:end].strip(" \n\t.,;:—–-"))
            stop = Term((Sense("stop", "full"),), ".", end, end)
            whole = Term((speech,), "", start, end, literal=_is_form(terms[first:at]))
            terms = [*terms[:first], whole, stop, *terms[at:]]
            at, has_verb = first + 1, False
        else:
            has_verb = (has_verb or term.means("verb")) and not term.means("stop")
        at += 1
    return terms


def _is_form(speech: Sequence[Term]) -> bool:
    """It opens with a label, such as «Требование:»."""
    opening = list(dropwhile(is_glue, speech))[:2]
    return len(opening) == 2 and opening[0].means("field") and opening[1].head == ":"


def _speech_start(terms: Sequence[Term], first: int, wording: Wording) -> int | None:
    """After a near colon; else at the first word that the verb does not take."""
    for at in range(first, min(first + _LONGEST_HEAD, len(terms))):
        if terms[at].means("stop") or terms[at].means("field") or terms[at].means("verb"):
            break
        if terms[at].head == ":":
            return at + 1 if terms[at + 1 :] else None
    for at in range(first, len(terms)):
        term = terms[at]
        if term.means("stop", "question") or (term.means("verb") and not term.means("field")):
            return None
        if term.means("stop"):
            return at if terms[at + 1 :] and not _opens_order(terms[at + 1]) else None
        if term.means("joint") and terms[at + 1 :] and not _opens_order(terms[at + 1]):
            return at
        is_named = term.means(STRANGER) and any(kind in NAMES for kind in wording.kinds)
        if not (is_glue(term) or is_named or is_any(term, wording.kinds)):
            while at > first and is_glue(terms[at - 1]):
                at -= 1
            return at
    return None


def _speech_end(terms: Sequence[Term], first: int) -> int:
    """It runs on to the next sentence, or the next bold stretch, that opens with an order."""
    for at in range(first + 1, len(terms) - 1):
        breaks = terms[at].means("stop") or terms[at].means("filler", "gap")
        # After a speech that is one quote, «Применяю…» will do.
        is_over = at == first + 1 and terms[first].means(TITLE) and is_light_verb(terms[at + 1])
        if breaks and terms[at].head != ";" and (is_over or _opens_order(terms[at + 1])):
            return at
    return len(terms)


def _opens_order(term: Term) -> bool:
    """«Исполнить в три дня» goes on with a verdict."""
    bids = term.head.endswith(endings("infinitive"))
    return term.means("verb") and term.literal and not (bids or term.means("field"))
