"""Which posts go to the learned reader, and how its reading of them is heard."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Protocol

from adjudicator.engine.court import Court, Halt, Hearing, Question
from adjudicator.engine.messages import Message
from adjudicator.engine.verdicts import Status, Step
from adjudicator.kit import parts
from adjudicator.kit.parts import Rewording
from adjudicator.kit.reader import Reader, Text
from adjudicator.reading import surroundings
from adjudicator.reading.clauses import sentences
from adjudicator.reading.model import forms
from adjudicator.reading.patterns import pattern
from adjudicator.text.phrases import say
from parsers.post import BOLD

if TYPE_CHECKING:
    from adjudicator.kit.rewording import Study

# The part of a post's logged reading that is the learned reader's.
WORDING = "wording"
# A longer post is left to the grammar, which bounds what one post can cost.
_MOST_CHARACTERS = 6000
_MOST_BOLD = 1500
_QUOTED = re.compile("[«“].*[»”]")
_NAMES = ("player", "station", "number", "link", "joint", "stop", "quote")
_LATIN = re.compile("[a-zA-Z]{3}")
# A letter after the bold words in their line; and, read backwards, before them in their sentence.
_FOLLOWED = re.compile(r"\0.{0,200}?[^\W\d]")
_PRECEDED = re.compile(r"\0[^\n.!]{0,200}?[^\W\d]")


class PlainJudge(Protocol):
    court: Court
    reader: Reader[Any]

    @property
    def unclear_rule(self) -> str | None: ...
    def hear_plain(self, message: Message) -> None: ...
    def hear_on_trial(self, message: Message) -> None: ...
    def halt(self, text: Text, halt: Halt) -> Hearing: ...
    def hold_open(self, text: Text) -> None: ...


def hear_prose(judge: PlainJudge, message: Message) -> None:
    if not (judge.reader.model and message.marked and message.ruled.reading is None):
        judge.hear_plain(message)
        return
    heard = False

    def reword() -> list[Rewording]:
        nonlocal heard
        heard = _stands_as_written(judge, message)
        return [] if heard else list(_rewordings(judge, message))

    found = (
        judge.court.readings.of(WORDING, list[Rewording], reword)
        if any(parts.texts(message))
        else []
    )
    if found:
        _hear_reworded(judge, message, found)
    elif not heard:
        judge.hear_plain(message)


def is_plain(judge: PlainJudge, message: Message) -> bool:
    """Each sentence opens with a verb or as a plain wording does, the vocabulary has every word
    outside a quoted text, and no other words share a line with the bold ones or take them back.
    """
    assert judge.reader.model
    read, openings = judge.reader.lexicon().read, forms.of(judge.reader.model).openings
    for text in filter(None, parts.texts(message)):
        terms = read(_QUOTED.sub("", text))
        if not all(term.senses and not term.means("stop", "question") for term in terms):
            return False
        if not all(one.means("verb") or one.head in openings for one, *_ in sentences(terms)):
            return False
    lines = "".join("\0" if bold else text for text, bold in message.post.stretches(BOLD))
    shares_a_line = _FOLLOWED.search(lines) or _PRECEDED.search(lines[::-1])
    return not (shares_a_line or surroundings.retracts(lines.partition("\0")[2]))


def needs_no_model(judge: PlainJudge, message: Message) -> bool:
    """If the grammar finds a clear order in it, the model is not asked."""
    if not (judge.reader.model and message.marked):
        return True
    texts = filter(None, parts.texts(message))
    return is_plain(judge, message) or all(_is_english(judge, text) for text in texts)


def _stands_as_written(judge: PlainJudge, message: Message) -> bool:
    """Hear a plain post at once. It needs the model only if the grammar finds no clear order."""
    if not is_plain(judge, message):
        return False
    court = judge.court
    mark = court.journal.mark()
    judge.hear_plain(message)
    ruled, verdict = message.ruled, court.verdicts[message.label]
    # The rules may ask the GM about an order that is itself clear.
    is_read = verdict.outcomes and all(one.reading for one in verdict.outcomes)
    unread = verdict.status in (Status.QUESTION, Status.IGNORED) and not is_read
    if unread or ruled.confirmed or ruled.allowed:
        court.journal.undo(mark)
        return False
    return True


def studies(judge: PlainJudge, message: Message, settled: list[str]) -> Iterator[Study]:
    """One for each part that the model can read. The caller fills `settled` as he goes."""
    # NumPy is slow to import, and a game of plain posts never needs it.
    from adjudicator.kit.conversation import with_recent_posts
    from adjudicator.kit.rewording import Study

    assert judge.reader.model
    background = with_recent_posts(judge.reader.background(message), judge.court, message)
    for part, text in enumerate(parts.texts(message)):
        settled[part] = text
        fits = len(text) <= _MOST_BOLD and len(message.post.text) <= _MOST_CHARACTERS
        if text and fits and not _is_english(judge, text):
            yield Study(
                judge.reader.model,
                judge.court,
                judge.hear_on_trial,
                background,
                message,
                part,
                settled,
            )


def _is_english(judge: PlainJudge, text: str) -> bool:
    """Its names may still be Russian."""
    if not _LATIN.search(text):
        return False
    terms = judge.reader.lexicon().read(text)
    first = next((one for one in terms if one.senses and not any(map(one.means, _NAMES))), None)
    return bool(first and _LATIN.match(first.head)) or not pattern("russian").search(text)


def _rewordings(judge: PlainJudge, message: Message) -> Iterator[Rewording]:
    settled = [""] * len(parts.texts(message))
    for study in studies(judge, message, settled):
        if found := study.rewording():
            settled[study.part] = "" if found.suggestions else found.words
            yield found


def _hear_reworded(judge: PlainJudge, message: Message, found: list[Rewording]) -> None:
    court, posted, texts = judge.court, parts.texts(message), parts.texts(message)
    vouched = message.ruled.confirmed or message.ruled.allowed
    asked = [one for one in found if one.suggestions and not vouched]
    if not message.ruled.confirmed:
        # «Разрешаю» does not say that a remote guess was right, as «Подтверждаю» does.
        found = [one for one in found if not (one.remote and vouched)]
    for one in found:
        texts[one.part] = "" if one in asked else one.words
    reworded = parts.with_texts(message, texts)
    if any(one.part == parts.OPEN for one in asked):
        # Its dice wait for the answer too.
        reworded = replace(reworded, post=replace(reworded.post, spans=()))
    post = court.readings.post
    court.readings.post = f"{post} reworded {vouched}"
    judge.hear_plain(reworded)
    court.readings.post = post
    for one in found:
        text = Text(message, posted[one.part], secret=one.part != parts.OPEN)
        if one in asked:
            judge.halt(
                text, Question(judge.unclear_rule, "reading.unsure").suggesting(one.suggestions)
            )
            judge.hold_open(text)
        elif not text.secret:
            key = "reading.reworded" if one.words else "reading.no_order"
            court.remark(message.label, Step(None, say(key, words=one.words)))
