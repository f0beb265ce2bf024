"""Plain words round a bold stretch, which may take its force away: «хорошо бы **занять Сокол**»."""

from __future__ import annotations

import re
from collections.abc import Iterator

from adjudicator.core.reading.frames import is_glue
from adjudicator.core.reading.lexicon import Lexicon, Term
from parsers.post import BOLD, Post

_NEAR = 120
_STOP, _AFTER = re.compile(r"[.!?…\n]"), re.compile(r"[^.!?…\n]*\??")
_UNREAL = ("plan", "recall", "suppose", "condition", "muse")


def hedges(post: Post, lexicon: Lexicon) -> Iterator[str]:
    """The words, in the same sentence as a bold stretch, that deny it or put it off."""
    stretches = [("", False), *post.stretches(BOLD), ("", False)]
    for at, (text, counts) in enumerate(stretches):
        words = text.strip(" ")
        if not (counts and words.strip()):
            continue
        if words[0].islower():
            before = _STOP.split(stretches[at - 1][0][-_NEAR:])[-1]
            yield from [before.strip()] if _leads_away(lexicon.read(before)) else []
        after = _AFTER.match(stretches[at + 1][0][:_NEAR])
        if after and after[0] and words[-1].isalnum() and _trails_away(lexicon.read(after[0])):
            yield after[0].strip()


def _leads_away(terms: list[Term]) -> bool:
    last = max((at for at, term in enumerate(terms) if term.means("joint")), default=-1)
    own = terms[last + 1 :]
    denied = any(term.means("negation") for term in own[-3:])
    supposed = any(term.means("mood", "condition") for term in terms[:1])
    return denied or supposed or any(term.means("mood", mood) for term in own for mood in _UNREAL)


def _trails_away(terms: list[Term]) -> bool:
    own = terms[: next((at for at, term in enumerate(terms) if term.means("joint")), len(terms))]
    said = [term for term in own if term.head == "?" or not is_glue(term)][:2]
    if any(term.means("negation") or term.head in ("?", "бы") for term in said):
        return True
    following = said[:1] or terms[len(own) + 1 : len(own) + 2]
    put_off = any(term.means("mood", "plan") for term in said[:1])
    return put_off or any(term.head in ("если", "if") and term.means("mood") for term in following)
