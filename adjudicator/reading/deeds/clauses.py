"""Role-played prose to clauses. Unlike a turn's order, a deed keeps its whole description."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from adjudicator.reading.clauses import Mood, sentences
from adjudicator.reading.lexicon import Term, endings

# How far «а» may stand from its «не» in «не белой, а жёлтой».
_LONGEST_DENIAL = 5


@dataclass(frozen=True, slots=True)
class Clause:
    mood: Mood
    verb: Term | None
    # All but the verb.
    terms: tuple[Term, ...]
    start: int
    end: int


def clauses(terms: Sequence[Term], speaker: str | None) -> Iterator[Clause]:
    for sentence in sentences(terms):
        asks = sentence[-1].means("stop", "question")
        words = _without_denied([term for term in sentence if not term.means("stop")])
        hedged = any(t.means("mood", "condition") or t.means("mood", "correction") for t in words)
        for part in _parts(words):
            verb = next((term for term in part if term.means("verb")), None)
            if asks:
                # «Атакую его, можно?» both orders and asks.
                insists = verb is words[0] and words[0].head.endswith(endings("first_person"))
                mood = Mood.HEDGED if insists else Mood.TALK
            else:
                mood = Mood.HEDGED if hedged else _mood(words, part, verb, speaker)
            rest = tuple(term for term in part if term is not verb)
            yield Clause(mood, verb, rest, part[0].start, part[-1].end)


def _without_denied(words: list[Term]) -> list[Term]:
    for at, term in enumerate(words):
        for end in range(at + 1, at + 1 + _LONGEST_DENIAL) if term.means("negation") else ():
            if end == len(words) or words[end].means("verb"):
                break
            if words[end].means("joint", "but") and end > at + 1:
                return words[:at] + words[end + 1 :]
    return words


def _parts(words: list[Term]) -> Iterator[list[Term]]:
    """Cut before each further verb, at the nearest comma or conjunction."""
    start, verb, joint = 0, -1, 0
    for at, term in enumerate(words):
        if term.means("verb"):
            if verb >= 0:
                cut = joint if joint > verb else at
                yield words[start:cut]
                start = cut
            verb = at
        elif term.means("joint"):
            joint = at + 1
    if words[start:]:
        yield words[start:]


def _mood(sentence: list[Term], part: list[Term], verb: Term | None, speaker: str | None) -> Mood:
    marks = [term for term in sentence if term.means("mood")]
    if not verb:
        sums_up = any(t.means("report", "after") or t.means("report", "before") for t in part)
        return Mood.TALK if sums_up else Mood.HEDGED if marks else Mood.ORDER
    before = [term for term in part if term.start < verb.start]
    if before and before[-1].means("negation"):
        return Mood.TALK
    if marks:
        # «Завтра атакую» is a plan; in «атакую, как вчера» the mark may belong to something else.
        governs = marks[0] in before and not any(term.means("joint") for term in before)
        return Mood.TALK if governs else Mood.HEDGED
    subjects = [name for term in before if term.literal for name in term.values("player")]
    orders = verb.head.endswith(endings("first_person"))
    return Mood.TALK if subjects and speaker not in subjects and not orders else Mood.ORDER
