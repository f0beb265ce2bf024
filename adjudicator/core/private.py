"""A post's secret words, by whichever route they came."""

from __future__ import annotations

from adjudicator.core.court import Court, Question
from adjudicator.core.messages import Message
from adjudicator.core.reading.tokens import spelling
from adjudicator.core.sealed import Letter


def secret_words(
    court: Court, message: Message, turn: int | None = None, rule: str | None = None
) -> list[str]:
    """The texts that count. A seal that is broken, copied or stale becomes a secret question.

    `turn` is None in a game that has no turns.
    """
    texts = [message.post.private] if message.post.private else []
    vouched = message.consent.allowed or message.consent.confirmed
    for letter in message.letters:
        fault = _fault(letter, message.player, turn, rule)
        if letter and (vouched or not fault):
            texts.append(letter.text)
        elif fault and message.consent.reading is None:
            court.open(message, letter.text if letter else "", secret=True).halt(fault)
    return texts


def _fault(
    letter: Letter | None, player: str | None, turn: int | None, rule: str | None
) -> Question | None:
    if letter is None:
        return Question(rule, "sealed.unreadable")
    if spelling(letter.author) != spelling(player or ""):
        return Question(rule, "sealed.copied", who=letter.author[:60])
    if turn is not None and letter.turn != turn:
        return Question(rule, "sealed.stale", sealed=letter.turn, turn=turn)
    return None
