"""Words that an order only carries: a law's text or a new name. Each becomes one term."""

from __future__ import annotations

from itertools import accumulate

from adjudicator.reading import layout
from adjudicator.reading.lexicon import Sense, Term, endings
from adjudicator.reading.morphology import from_accusative
from adjudicator.reading.russian import heads

_INTO = heads("into")


def fold(terms: list[Term], text: str) -> list[Term]:
    out: list[Term] = []
    at, renaming = 0, False
    while at < len(terms):
        term = terms[at]
        at += 1
        renaming = not term.means("stop") and (renaming or _renames(term))
        end = at
        if term.means("field", "law") and term.means("verb") and not _text_follows(terms, at):
            term = term.only("field", "law")
        elif term.means("verb", "propose"):
            end = _law_end(terms, at)
        elif renaming and _last_preposition(terms, at):
            end = _quote_end(terms, at) or at + sentence_end(
                layout.with_abbreviations(terms[at:], text), 0
            )
        out.append(term)
        if end > at:
            out += _as_text(terms[at:end], text, declined=renaming and term.head in _INTO)
            at, renaming = end, False
    return out


def _text_follows(terms: list[Term], at: int) -> bool:
    """«Законопроект: …» proposes one, where «законопроект поддерживаем» votes on it."""
    return any(term.means("joint", "label") or term.means("quote") for term in terms[at : at + 2])


def _renames(term: Term) -> bool:
    return term.means("verb", "rename") or term.means("field", "name")


def sentence_end(terms: list[Term], at: int) -> int:
    return next((n for n in range(at, len(terms)) if terms[n].means("stop")), len(terms))


def _quote_end(terms: list[Term], at: int) -> int | None:
    if not (terms[at:] and terms[at].means("quote")):
        return None
    depths = accumulate((term.head == "«") - (term.head == "»") for term in terms[at:])
    closed = next((at + n + 1 for n, depth in enumerate(depths) if not depth), None)
    if terms[at].head == "«" and closed:
        return closed
    return next((n + 1 for n in range(at + 1, len(terms)) if terms[n].means("quote")), None)


def _last_preposition(terms: list[Term], at: int) -> bool:
    """Whether the new name starts here: after a colon or «в», and not before the old name."""
    if terms[at - 1].head not in (*_INTO, ":"):
        return False
    rest = terms[at : sentence_end(terms, at)]
    quotes = [n for n, term in enumerate(rest) if term.means("quote")]
    return quotes[0] == 0 if quotes else not any(term.head in _INTO for term in rest)


def _law_end(terms: list[Term], at: int) -> int:
    """The end of the quotes or of the line, or the next sentence that gives an order."""
    while at < len(terms) and (
        terms[at].means("joint", "label") or terms[at].means("stop", "line")
    ):
        at += 1
    if end := _quote_end(terms, at):
        return end
    end = sentence_end(terms, at)
    while end + 1 < len(terms) and terms[end].means("stop", "full"):
        following = terms[end + 1 : sentence_end(terms, end + 1)]
        if not following or any(map(_orders, following)):
            break
        end += 1 + len(following)
    return end


def _orders(term: Term) -> bool:
    english = term.head.isascii() and term.literal
    return term.means("verb") and (english or term.head.endswith(endings("first_person")))


def _as_text(terms: list[Term], text: str, *, declined: bool) -> list[Term]:
    words = " ".join(text[terms[0].start : terms[-1].end].split()).lstrip(":—–- ")
    words = words[1:-1].strip() if words[:1] in '«"“„' and terms[-1].means("quote") else words
    words = from_accusative(words) if declined else words
    return [Term((Sense("text", words),), "", terms[0].start, terms[-1].end)] if words else []
