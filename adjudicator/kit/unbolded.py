"""An awaited order that its author forgot to bold is pointed out. It still does not count."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from adjudicator.engine.court import Court
from adjudicator.engine.messages import Message, own_words
from adjudicator.engine.verdicts import Step
from adjudicator.kit.reader import Reader, S, Text
from adjudicator.text.phrases import say


def remark(rule: str | None = None) -> Step:
    return Step(rule, say("post.not_bold"), news=True, warning="not_bold")


def applies(message: Message) -> bool:
    """Not where the bold words were read as talk, or a ruling has taken them away."""
    return not (message.words or own_words(message.post, bold_only=True))


def check(
    court: Court, reader: Reader[S], message: Message, is_awaited: Callable[[S], bool]
) -> None:
    """For the post of a player who owes something. Who writes in private too has not forgotten."""
    if message.has_secret or message.ruled.amendments or not (message.marked and applies(message)):
        return

    def has_order() -> bool:
        words = own_words(message.post, bold_only=False)
        reading = reader.read(Text(replace(message, words=words, marked=False), words))
        return any(map(is_awaited, reading.orders))

    if court.readings.of("unbolded", bool, has_order):
        court.remark(message.label, remark())
