"""Questions, plans and denials order nothing; conditions and corrections need the GM."""

from __future__ import annotations

from enum import Enum, auto
from itertools import combinations, pairwise

from adjudicator.games.nomic.reading import clauses
from adjudicator.games.nomic.reading.items import (
    Items,
    Kind,
    acts,
    cut,
    has,
    moods,
    of,
    spoken,
    words,
)
from adjudicator.games.nomic.reading.said import TextContext


class Talk(Enum):
    IDLE = auto()
    # «В следующем ходу.» It is idle alone, but may bear on an order beside it.
    LOOSE = auto()
    HEDGED = auto()


def without_talk(sentence: Items) -> Items:
    """«Урон не наношу, отдаю 2 очка Вере, а в следующем ходу ударю»: each has its own verb."""
    pieces = [piece for piece in cut(sentence, Kind.JOINT) if spoken(piece)]
    if len(pieces) < 2 or not all(acts(piece) for piece in pieces):
        return sentence
    if any(takes_back(piece, earlier) for earlier, piece in combinations(pieces, 2)):
        return sentence
    kept = [piece for piece in pieces if not _denies(piece)]
    # A plan covers all that follows it.
    planned = next((at for at, piece in enumerate(kept) if moods(piece) == {"plan"}), len(kept))
    if not planned or len(kept[:planned]) == len(pieces) or sentence[-1].head == "?":
        return sentence
    return [item for piece in kept[:planned] for item in piece]


def takes_back(later: Items, order: Items) -> bool:
    """«Наношу Вере 10 урона! Ладно, не наношу.»"""
    named = {item.values for item in of(Kind.PLAYER, order)}
    elsewhere = any(item.values not in named for item in of(Kind.PLAYER, later))
    same = clauses.verb_of(later) in (None, clauses.verb_of(order))
    return _denies(later) and same and not elsewhere


def weigh(sentence: Items, context: TextContext) -> Talk | None:
    """None for what may be an order."""
    verb, said = clauses.verb_of(sentence), moods(sentence)
    said -= {"plan"} if verb == "formation" else set()
    about_play = bool(verb or words(sentence) & {"propose", "yes", "no", "vote"})
    if sentence[-1].head == "?":
        # An outsider's «Можно к вам?» is an application.
        if verb == "join" and not context.speaker and not said and not of(Kind.UNKNOWN, sentence):
            return None
        hedged = bool(verb and sentence[0].acts)
    elif said & {"condition", "correction"}:
        hedged = about_play or (context.marked and (not context.secret or "correction" in said))
    elif verb and _follows_on(sentence):
        hedged = True
    elif said or _denies(sentence):
        if not about_play:
            # A denial may be a vote or an objection in other words.
            voting = context.secret and context.position.turn.proposals
            if of(Kind.NEGATION, sentence) and (voting or has("applicant", sentence)):
                return None
            return (
                Talk.IDLE
                if of(Kind.UNKNOWN, sentence) and not has("and", sentence[:1])
                else Talk.LOOSE
            )
        # With several parts it is not plain which of them is only talk.
        pieces = [piece for piece in cut(sentence, Kind.JOINT) if spoken(piece)]
        opening = next((one for one in pieces if not _is_preamble(one)), pieces[0])
        rest = [item for item in sentence if item.start > opening[-1].start]
        hedged = acts(rest) or not (of(Kind.MOOD, opening) or (_denies(opening) and not rest))
        # The present tense does not go with «вчера».
        hedged = hedged or (said == {"recall"} and acts(opening) and not _denies(opening))
        # A vote that is lost unseen costs its author a point.
        hedged = hedged or (context.secret and bool(words(sentence) & {"yes", "no"}))
        # «Надо бы», «пора»: a wish in so few words may well be the order.
        hedged = hedged or (
            said <= {"wish", "muse"} and bool(said) and clauses.is_complete(opening)
        )
    else:
        return None
    return Talk.HEDGED if hedged else Talk.IDLE


def _is_preamble(piece: Items) -> bool:
    """«Для тех, кто пропустил, …»"""
    return all(item.kind is Kind.UNKNOWN for item in spoken(piece))


def is_courtesy(sentence: Items) -> bool:
    """«Удачи остальным!»"""
    plain = all(item.kind in (Kind.UNKNOWN, Kind.WORD) for item in spoken(sentence))
    idle = words(sentence) <= {"everyone", "both", "use", "you", "game"}
    return has("courtesy", sentence) and plain and idle and not acts(sentence)


def only_calls(sentence: Items, context: TextContext) -> bool:
    """«Гром, выручаю» before an order that says «тебе»."""
    named = [item.values for item in spoken(sentence)] == [(context.addressee,)]
    return named and [item.head for item in sentence[1:2]] == [","]


def _follows_on(sentence: Items) -> bool:
    """«Ещё немного, и беру авторитет» has a condition with no «если»."""
    at = next((at for at, item in enumerate(sentence) if "and" in item.roles), 0)
    opening = sentence[:at]
    return (
        has("also", opening[:1]) and not clauses.verb_of(opening) and not of(Kind.PLAYER, opening)
    )


def _denies(items: Items) -> bool:
    return any(
        one.kind is Kind.NEGATION and (other.acts or "auxiliary" in other.roles)
        for one, other in pairwise(items)
    )
