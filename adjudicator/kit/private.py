"""A post's secret words, by whichever route they came."""

from __future__ import annotations

import re

from adjudicator.engine.court import Court, Question
from adjudicator.engine.messages import Message
from adjudicator.engine.sealed import Letter
from adjudicator.reading.tokens import spelling
from adjudicator.text.phrases import PostLink

# The GM may copy the ruling that is offered, so the name in it must not begin another.
_NAME = re.compile(r"[^\w -]")


def secret_words(
    court: Court, message: Message, turn: int | None = None, rule: str | None = None
) -> list[str]:
    """The texts that count. A seal that is broken, copied or stale becomes a secret question.

    `turn` is None in a game that has no turns.
    """
    texts = [message.post.private] if message.post.private else []
    ruled = message.ruled
    for letter in message.letters:
        # An outcome's words and reason go into the poster's own note.
        own = letter.text if letter and _is_by(letter, message.player) else ""
        vouched = message.player and (ruled.allowed or ruled.confirms(own))
        fault = _fault(letter, message, turn, rule)
        if letter and (not fault or (vouched and not _is_anothers(court, message, letter))):
            texts.append(letter.text)
        elif fault and ruled.reading is None and not ruled.amends(own, secret=True):
            court.open(message, own, secret=True).halt(fault)
    return texts


def _is_by(letter: Letter, player: str | None) -> bool:
    return player is not None and spelling(letter.author) == spelling(player)


def _is_anothers(court: Court, message: Message, letter: Letter) -> bool:
    """The GM may vouch for a misspelt nick. Another's order would show by its effects."""
    return not _is_by(letter, message.player) and any(
        isinstance(verdict.author, str) and _is_by(letter, verdict.author)
        for verdict in court.verdicts.values()
        if verdict.label != message.label
    )


def _fault(
    letter: Letter | None, message: Message, turn: int | None, rule: str | None
) -> Question | None:
    if letter is None:
        return Question(rule, "sealed.unreadable")
    if not message.player:
        post = PostLink(message.label)
        return Question(rule, "sealed.no_trip", post=post, who=_NAME.split(letter.author)[0][:60])
    if not _is_by(letter, message.player):
        return Question(rule, "sealed.copied")
    if turn is not None and letter.turn != turn:
        return Question(rule, "sealed.stale", sealed=letter.turn, turn=turn)
    return Question(rule, "sealed.damaged") if letter.damaged else None
