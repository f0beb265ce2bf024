"""A post's open words and its secret messages, each of which is read by itself."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from msgspec import Struct

from adjudicator.engine.messages import Message, own_words
from adjudicator.reading.model.passage import Stretch, Style
from adjudicator.text.phrases import Phrase
from parsers.post import BOLD, ITALIC, QUOTE, STRUCK, Span

OPEN = 0


class Rewording(Struct, frozen=True, omit_defaults=True):
    """What one part of a post was read as. The log holds it."""

    part: int
    words: str
    # If there are any, the GM is asked, and `words` are those of the first.
    suggestions: list[Phrase] = []
    # Even the first of them is unlikely.
    remote: bool = False


def texts(message: Message) -> list[str]:
    """The open words, the private field, and then each sealed order."""
    sealed = (letter.text if letter else "" for letter in message.letters)
    return [message.words, message.post.private or "", *sealed]


def with_texts(message: Message, new: Sequence[str]) -> Message:
    words, private, *sealed = new
    pairs = zip(message.letters, sealed, strict=True)
    letters = tuple(letter and letter._replace(text=text) for letter, text in pairs)
    post = replace(message.post, private=private or None)
    return replace(message, words=words, post=post, letters=letters)


def stretches(message: Message, part: int) -> list[Stretch]:
    """That part with the words around it. Taught words and seals leave only the bold."""
    if part != OPEN or message.words != own_words(message.post, bold_only=True):
        return [(texts(message)[part], Style.BOLD)]
    spans = [span for span in message.post.without_imitations().spans if not span.style & STRUCK]
    return [("".join(map(_text, run)), style) for style, run in groupby(spans, key=_style)]


def _text(span: Span) -> str:
    return f" {span.roll.dice} " if span.roll else span.text


def _style(span: Span) -> Style:
    if span.style & QUOTE:
        return Style.QUOTE
    if span.style & BOLD and not span.roll:
        return Style.BOLD
    return Style.ITALIC if span.style & ITALIC else Style.PLAIN
