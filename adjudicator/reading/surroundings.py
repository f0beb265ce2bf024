"""Plain words round a bold stretch, which may take its force away: «хорошо бы **занять Сокол**»."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from adjudicator.reading.frames import is_glue
from adjudicator.reading.lexicon import Lexicon, Term, prose_words
from adjudicator.reading.russian import heads
from parsers.post import BOLD, Post

_NEAR = 120
_STOP, _AFTER = re.compile(r"[.!?…\n]"), re.compile(r"[^.!?…\n]*\??")
_UNREAL = ("plan", "recall", "suppose", "condition", "muse")


@cache
def _lexicon() -> Lexicon:
    return Lexicon(prose_words()).learn_words("adjudicator.reading", "framing")


def hedges(post: Post) -> Iterator[str]:
    """The words next to a bold stretch that deny it, put it off, quote it or call it a joke."""
    stretches, read = [("", False), *post.stretches(BOLD), ("", False)], _lexicon().read
    for at, (text, counts) in enumerate(stretches):
        words = text.strip(" ")
        if not (counts and words.strip()):
            continue
        before = _STOP.split(stretches[at - 1][0][-_NEAR:])[-1]
        leading = read(before)
        if (words[0].islower() and _leads_away(leading)) or _quotes(leading):
            yield before.strip()
        following = stretches[at + 1][0][:_NEAR]
        after = _AFTER.match(following)
        if after and after[0] and words[-1].isalnum() and _trails_away(read(after[0])):
            yield after[0].strip()
        first = next((term for term in read(following) if term.head[:1].isalnum()), None)
        if first and first.means("framing", "joke"):
            yield following[first.start : first.end]


def retracts(text: str) -> bool:
    """It has a word that may take back what stands before it."""
    terms = _lexicon().read(text.replace(",", " "))
    said = (one for at, one in enumerate(terms) if not (at and terms[at - 1].means("negation")))
    return any(term.means("framing", kind) for term in said for kind in ("joke", "retraction"))


def _quotes(terms: list[Term]) -> bool:
    """The last clause before the bold words brings in a quotation or a sample."""
    terms = terms[:-1] if terms and terms[-1].head in (":", ",", "—") else terms
    last = max((at for at, term in enumerate(terms) if term.means("joint")), default=-1)
    return any(term.means("framing", "quote") for term in terms[last + 1 :])


def _leads_away(terms: list[Term]) -> bool:
    last = max((at for at, term in enumerate(terms) if term.means("joint")), default=-1)
    own = terms[last + 1 :]
    denied = any(term.means("negation") for term in own[-3:])
    supposed = any(term.means("mood", "condition") for term in terms[:1])
    return denied or supposed or any(term.means("mood", mood) for term in own for mood in _UNREAL)


def _trails_away(terms: list[Term]) -> bool:
    own = terms[: next((at for at, term in enumerate(terms) if term.means("joint")), len(terms))]
    said = [term for term in own if term.head == "?" or not is_glue(term)][:2]
    if any(term.means("negation") or term.head in ("?", *heads("would")) for term in said):
        return True
    following = said[:1] or terms[len(own) + 1 : len(own) + 2]
    put_off = any(term.means("mood", "plan") for term in said[:1])
    return put_off or any(term.head in heads("any_if") and term.means("mood") for term in following)
