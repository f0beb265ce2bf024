"""The kit's judge, handing each order to one function of the game's."""

from __future__ import annotations

from collections.abc import Callable

from adjudicator.engine.court import Court, Hearing, Question
from adjudicator.engine.messages import Message
from adjudicator.kit.context import Context
from adjudicator.kit.declared.reader import DeclaredReader, Said
from adjudicator.kit.declared.verbs import Order
from adjudicator.kit.dice import Cup
from adjudicator.kit.judge import Judge, Part
from adjudicator.kit.reader import Reading, Text
from adjudicator.text.phrases import Phrase, PostLink, Series, say

Obey = Callable[[Hearing, Message, Order], object]


class DeclaredJudge(Judge[Said, Context[Message]]):
    def __init__(self, court: Court, reader: DeclaredReader, obey: Obey) -> None:
        super().__init__(court, reader)
        self._obey = obey

    def move(self, text: Text, hearing: Hearing, cup: Cup) -> Context[Message]:
        """The game keeps its position to itself, so the post stands in its place."""
        return Context.of(self.court, text.message, hearing, cup)

    def options(self, move: Context[Message], said: Said) -> list[Said]:
        return [said]

    def apply(self, move: Context[Message], order: Said, said: Said) -> None:
        if label := self._rolled_before(move.position):
            # Only the game knows what dice are for, so the GM says whether this is a second try.
            move.doubt(Question(None, "post.rolled_before", post=PostLink(label)))
        self._obey(move, move.position, said.order)

    def _rolled_before(self, message: Message) -> str | None:
        """For a post with dice, its author's earlier one whose dice are still in question."""
        asked = self.court.verdicts.questions() if message.rolls and message.player else ()
        own = (one.public() for one in asked if one.player == message.player)
        earlier = (one.label for one in own if one.asks and one.label != message.label)
        return next((label for label in earlier if self.court.messages[label].rolls), None)

    def ask(self, text: Text, reading: Reading[Said]) -> None:
        # A passer-by's bold is not worth the GM's time.
        if text.message.player or text.message.post.trip or reading.orders:
            super().ask(text, reading)

    def suggestions(self, text: Text, reading: Reading[Said]) -> list[Phrase]:
        wholes = filter(None, reading.candidates or [reading.orders])
        return [say("text", text=Series(". ", [said.plain for said in one])) for one in wholes]

    def part_reread(self, posted: Text) -> Part:
        """The secret part, unless the GM's reading can only be about the open one."""
        message = posted.message
        verbs = {said.order.verb for said in self.read(posted._replace(words=message.words)).orders}

        def may_be_meant(words: str) -> bool:
            was = self.read(posted._replace(words=words))
            return bool(was.doubts) or any(said.order.verb in verbs for said in was.orders)

        is_open = may_be_meant(posted.words) and not any(map(may_be_meant, self.secrets(message)))
        return Part.OPEN if is_open else Part.SECRET
