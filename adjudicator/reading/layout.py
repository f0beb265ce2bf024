"""What a post's layout adds to its words: list marks, the dots of abbreviations, worked sums."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from adjudicator.reading.clauses import is_predicate
from adjudicator.reading.lexicon import Term
from adjudicator.reading.morphology import Part, analyse, is_russian
from adjudicator.reading.russian import heads, letters
from adjudicator.reading.tokens import GAP

_BULLETS = frozenset("-–—•*·")
_DOTTED = re.compile(r"(?<!\w)(?:[^\W\d_]\.){2,}")
_VOWELS = tuple(letters("vowels"))
# Over a letter for each term: n a number, s a signed one, u a counted thing, o an operator.
_SUM = re.compile(r"[ns]u?(?:(?:s|o[ns])u?)+=[ns]u?")


def tidy(terms: list[Term], text: str) -> list[Term]:
    return _without_sums(_without_labels(unlisted(_without_noise(terms, text))))


def idle(term: Term) -> Term:
    return term.only("filler", "idle")


def _without_noise(terms: list[Term], text: str) -> list[Term]:
    kept: list[Term] = []
    for term in terms:
        last = kept[-1] if kept and kept[-1].end == term.start else None
        if term.head == ")" and _repeats_number(kept[-3:]):
            del kept[-2:]
            continue
        if last and last.head == "!" and set(term.head) == {"1"}:
            continue
        if last and term.head == "." and _is_cut_short(last, text[term.end :].lstrip(" ")[:1]):
            continue
        if kept and kept[-1].head == GAP and _begins_anew(kept[-2:-1], term, text):
            kept[-1] = kept[-1].only("stop", "full")
        if (
            kept
            and kept[-1].head in heads("until")
            and kept[-1].means("mood")
            and _is_own_deed(term)
        ):
            kept[-1] = replace(kept[-1].only("negation", "not"), head=heads("not")[0])
        if (
            kept
            and kept[-1].head in heads("how")
            and term.means("verb")
            and analyse(term.head).future
        ):
            kept[-1] = kept[-1].only("mood", "condition")
        kept.append(term)
    return kept


def _repeats_number(terms: Sequence[Term]) -> bool:
    """«2 (два»."""
    bracketed = len(terms) == 3 and terms[1].head == "("
    return bracketed and () != terms[0].values("number") == terms[2].values("number")


def _is_own_deed(term: Term) -> bool:
    """«Пока не строю» denies, where «пока не построят» sets a term."""
    word = analyse(term.head, as_verb=True)
    return word.person == 1 and (not word.future or term.means("filler", "light"))


def _begins_anew(before: Sequence[Term], term: Term, text: str) -> bool:
    """A capital after a roll or a stretch of story, where it is no name's."""
    open_ended = any(one.means("joint") or one.means("marker") for one in before)
    if open_ended or not text[term.start].isupper():
        return False
    word = None if term.means("verb") else analyse(term.head)
    if not word or word.part not in (Part.ADJECTIVE, Part.NOUN, Part.FOREIGN):
        return True
    return word.listed and word.nominative and not word.proper and not term.senses


def _is_cut_short(word: Term, following: str) -> bool:
    if not is_russian(word.head) or len(word.head) < 2 or word.head.endswith(_VOWELS):
        return False
    goes_on = following.islower() or following.isdigit() or following == ","
    return bool(following.strip()) and (goes_on or word.means("verb")) and not _is_whole(word)


def _is_whole(word: Term) -> bool:
    return analyse(word.head).listed and (word.literal or len(word.head) > 5)


def unlisted(terms: list[Term]) -> list[Term]:
    """Drop list marks. A heading with no verb is repeated for each item that has one."""
    out: list[Term] = []
    heading: list[Term] = []
    for line in _lines(terms):
        marks = _list_mark(line)
        words = line[marks:]
        if marks and heading and any(term.means("verb") for term in words):
            out = [term for term in out if term not in heading]
            at = words[0].start
            words = [replace(term, start=at, end=at) for term in heading[:-2]] + words
        elif not marks:
            titles = [term.head for term in line[-2:]] == [":", "\n"]
            plain = not any(term.means("verb") or term.means("report") for term in line)
            heading = line if titles and plain else []
        out += words
    return out


def _without_labels(terms: list[Term]) -> list[Term]:
    """In a form of several lines, «Место проведения:» only says what follows."""
    lines = _lines(terms)
    cuts = list(map(_label_end, lines))
    if sum(map(bool, cuts)) < 2:
        return terms
    return [
        idle(term) if at < cut and not term.senses and not is_predicate(term) else term
        for line, cut in zip(lines, cuts, strict=True)
        for at, term in enumerate(line)
    ]


def _label_end(line: Sequence[Term]) -> int:
    return next((at for at, term in enumerate(line[:5]) if term.means("joint", "label")), 0)


def _lines(terms: Sequence[Term]) -> list[list[Term]]:
    lines: list[list[Term]] = [[]]
    for term in terms:
        lines[-1].append(term)
        if term.head == "\n":
            lines.append([])
    return lines


def _is_numbering(first: Term, mark: Term) -> bool:
    return (first.head.isdigit() and mark.head == ".") or (len(first.head) < 3 and mark.head == ")")


def _list_mark(line: Sequence[Term]) -> int:
    if len(line) > 2 and _is_numbering(line[0], line[1]):
        return 2
    return int(len(line) > 1 and line[0].head in _BULLETS)


def _without_sums(terms: list[Term]) -> list[Term]:
    """«8 + 2 = 10» is the player's own working, and no detail of the order."""
    if not any(term.head == "=" for term in terms):
        return terms
    letters = "".join(map(_letter, terms))
    sums = {at for found in _SUM.finditer(letters) for at in range(*found.span())}
    return [term for at, term in enumerate(terms) if at not in sums]


def _letter(term: Term) -> str:
    if number := term.values("number"):
        return "s" if number[0][0] in "+-" else "n"
    if term.head in ("+", "-", "−", "–", "*", "×", "="):
        return "=" if term.head == "=" else "o"
    return "u" if len(term.head) == 1 and term.head.isalpha() else "."


def with_abbreviations(terms: Sequence[Term], text: str) -> list[Term]:
    """The dots of «М.О.Р.Г.» and «им. Ленина» end no sentence. Before a known word, the last
    dot of such letters still does.
    """
    spans = [found.span() for found in _DOTTED.finditer(text)]
    found = list(terms)
    for at, term in enumerate(terms):
        if at and term.head == "." and terms[at - 1].end == term.start:
            is_inner = any(start < term.start < end - 1 for start, end in spans)
            is_last = any(term.end == end for _, end in spans)
            goes_on = all(map(_may_follow_a_name, terms[at + 1 : at + 2]))
            if is_inner or (is_last and goes_on) or terms[at - 1].head in heads("abbreviations"):
                found[at] = Term((), ".", term.start, term.end)
    return found


def _may_follow_a_name(term: Term) -> bool:
    return not term.senses or term.head in (",", GAP) or term.means("stop") or term.means("field")
