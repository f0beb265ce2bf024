"""Texts that a doubtful one may have been meant as, the likeliest first."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import get_close_matches

from adjudicator.games.nomic.reading import clauses, lexing, votes
from adjudicator.games.nomic.reading.items import Item, Items, Kind, cut, numbers, of, words
from adjudicator.games.nomic.reading.said import TextContext

_NEAR_ENOUGH = 0.5


def rewordings(items: Items, context: TextContext) -> Iterator[str]:
    text = context.text
    for item in of(Kind.PLAYER, items):
        if len(item.values) > 1:
            yield from (_with(text, item, name) for name in item.values)
    for item in of(Kind.UNKNOWN, items)[:3]:
        nicks = {name.casefold(): name for name in context.position.names}
        for nick in get_close_matches(item.head, nicks, 1, _NEAR_ENOUGH):
            yield _with(text, item, nicks[nick])
    yield from _either(text, items)
    if of(Kind.NEGATION, items):
        return
    if not context.speaker and words(items) & {"ask", "poll"}:
        yield lexing.word_for("join")
    hedged = [item for piece in cut(items, Kind.JOINT) for item in _hedge(piece)]
    plain = _without(text, [*hedged, *of(Kind.UNKNOWN, items)])
    if hedged or of(Kind.UNKNOWN, items):
        yield plain
    yield from _completed(plain, items)
    if not clauses.verb_of(items) and "propose" not in words(items):
        yield from _with_a_verb(plain, items, context)
    if context.secret and context.position.turn.proposals and votes.may_answer(items):
        answers = [item.word == "yes" for item in reversed(items) if item.word in ("yes", "no")]
        yield from (lexing.word_for("yes" if answer else "no") for answer in answers)


def _either(text: str, items: Items) -> Iterator[str]:
    """«Вере или Грому», «2-3 очка»."""
    for first, joint, second in zip(items, items[1:], items[2:], strict=False):
        if first.kind is second.kind and (joint.kind is Kind.MOOD or joint.head in "-/"):
            yield _without(text, [joint, second])
            yield _without(text, [first, joint])


def _hedge(piece: Items) -> Items:
    """From a condition or the like to the next comma."""
    at = next((at for at, item in enumerate(piece) if item.kind is Kind.MOOD), len(piece))
    return piece[at : at + 1] if clauses.is_complete(piece[at:]) and len(piece) > 1 else piece[at:]


def _completed(text: str, items: Items) -> Iterator[str]:
    """«Выхожу» lacks the game, and «Вере и Грому 2» the «по»."""
    said, counts = words(items), of(Kind.NUMBER, items)
    if said & {"leave", "finish"} and not said & {"game", "turn"}:
        yield from (f"{lexing.word_for(what)} {text}" for what in ("game", "turn"))
    if len(counts) == 1 and len(of(Kind.PLAYER, items)) > 1:
        yield _with(text, counts[0], f" {lexing.word_for('each')} {counts[0].number} ")


def _with_a_verb(text: str, items: Items, context: TextContext) -> Iterator[str]:
    """Only what this player could order."""
    named, counted = len(of(Kind.PLAYER, items)), numbers(items)
    leads = context.speaker == context.position.turn.leader
    verbs: list[str] = []
    if named and counted:
        verbs = ["transfer"] * leads + ["damage", "defence"]
    elif named == 2 and leads:
        verbs = ["duel"]
    elif leads and any(item.names_rule for item in items):
        verbs = ["repeal"]
    # «Вере −5» takes points away.
    if any(number < 0 for number in counted):
        verbs, text = [verb for verb in verbs if verb == "damage"], re.sub("[-−–]", " ", text)
    yield from (f"{lexing.word_for(verb)} {text}" for verb in verbs)


def _with(text: str, item: Item, word: str) -> str:
    return text[: item.start] + word + text[item.end :]


def _without(text: str, items: Items) -> str:
    for item in items:
        text = _with(text, item, " " * (item.end - item.start))
    return text
