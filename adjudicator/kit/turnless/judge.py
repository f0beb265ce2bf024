"""Judging with no turns: halts that rest on a secret, and orders that wait for the GM."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, ClassVar, NamedTuple

from adjudicator.engine.court import Halt, Hearing, OutcomeName, Question, Refusal, Wait
from adjudicator.engine.messages import Message
from adjudicator.engine.verdicts import Outcome, Status
from adjudicator.kit import unbolded
from adjudicator.kit.dice import Cup
from adjudicator.kit.judge import Judge, Part
from adjudicator.kit.reader import Reading, Text
from adjudicator.kit.turnless.context import NO_CHARACTER, Lacking, TurnlessContext, TurnlessMove
from adjudicator.kit.turnless.orders import TurnlessOrder
from adjudicator.kit.turnless.reader import TurnlessReader
from adjudicator.reading.deeds.words import Deed
from adjudicator.text.phrases import Phrase, Series, say

AnyMove = TurnlessMove[Any, Any]


class HeldOrder(NamedTuple):
    """As a checkpoint has it."""

    post: str
    deed: Deed
    secret: bool
    outcomes: list[OutcomeName]


class TurnlessJudge(Judge[Deed, AnyMove]):
    # Rules whose refusals and questions rest on a secret.
    secret_rules: ClassVar[Collection[str]]
    reader: TurnlessReader

    def __init__(
        self, context: TurnlessContext[Any], reader: TurnlessReader, settle: Callable[[], None]
    ) -> None:
        """`settle` rings the timers that an order has made due."""
        super().__init__(context.court, reader)
        self.context, self._settle = context, settle
        # The latest order of each player and verb that waits for a value from the GM.
        self._held: dict[tuple[str | None, str], tuple[Text, Deed, list[Outcome]]] = {}

    def hear(self, message: Message) -> None:
        world = self.context.position
        actor = world.players.get(message.player or "")
        if actor and not (message.words or world.over) and (verbs := set(self.answers(actor))):
            unbolded.check(self.court, self.reader, message, lambda deed: deed.verb in verbs)
        super().hear(message)

    def answers(self, actor: Any) -> Iterable[str]:
        """The verbs by which he may give an open answer that he owes."""
        return ()

    def hear_held(self) -> None:
        held, self._held = self._held, {}
        for text, deed, outcomes in held.values():
            for outcome in outcomes:
                self.court.strike(outcome)
            self.hear_order(text, deed, Cup(()))

    def held(self) -> list[HeldOrder]:
        return [
            HeldOrder(text.message.label, deed, text.secret, [*map(self.court.name_of, outcomes)])
            for text, deed, outcomes in self._held.values()
        ]

    def hold(self, orders: Iterable[HeldOrder]) -> None:
        for label, deed, secret, names in orders:
            text = Text(self.court.messages[label], deed.words, secret)
            self._held[text.message.player, deed.verb] = (
                text,
                deed,
                [*map(self.court.outcome, names)],
            )

    def part_reread(self, posted: Text) -> Part:
        """The secret part, unless the GM's reading is plainly about the open one."""
        was, now = self.read(posted), self.read(posted._replace(words=posted.message.words))
        verbs = {deed.verb for deed in now.orders}
        about_open = was.doubts or verbs & {deed.verb for deed in was.orders}
        is_private = any(self.reader.verbs[verb].private for verb in verbs)
        return Part.OPEN if about_open and not is_private else Part.SECRET

    def is_private(self, said: Deed) -> bool:
        return self.reader.verbs[said.verb].private

    def ask(self, text: Text, reading: Reading[Deed]) -> None:
        message = text.message
        if not message.player:
            if reading.orders:
                self.halt(text, Refusal(NO_CHARACTER, "live.no_character"))
        elif message.ruled.allowed or message.ruled.confirms(text.words):
            hearing = self.court.open(message, text.words, secret=text.secret)
            hearing.decide(lambda: hearing.note(None, "live.by_hand"))
        else:
            super().ask(text, reading)

    def suggestions(self, text: Text, reading: Reading[Deed]) -> list[Phrase]:
        told = [self._told(deed) for deed in reading.orders]
        return [say("text", text=Series(". ", told))] if told else []

    def hear_order(self, text: Text, said: Deed, cup: Cup) -> tuple[AnyMove, Halt | None]:
        move, halt = super().hear_order(text, said, cup)
        outcomes = [move.outcome]
        if isinstance(halt, Question) and halt.confirmable:
            move.set(move.outcome, suggestions=(self._told(said),))
        if halt and not text.secret and self._rests_on_secret(halt):
            move.set(move.outcome, secret=True)
            # All that the thread learns of it.
            refused = halt.status is Status.REJECTED
            shown = Refusal(None, "live.no_effect") if refused else Wait(None, "live.with_gm")
            outcomes.append(self.halt(Text(text.message, said.words), shown).outcome)
        if isinstance(halt, Lacking):
            key = text.message.player, said.verb
            for outcome in self._held[key][-1] if key in self._held else ():
                move.set(outcome, moot=True)
            move.set(self, _held={**self._held, key: (text, said, outcomes)})
        self._settle()
        return move, halt

    def move(self, text: Text, hearing: Hearing, cup: Cup) -> AnyMove:
        actor = self.context.position.players.get(text.message.player or "")
        return self.context.under(hearing, TurnlessMove, message=text.message, actor=actor)

    def options(self, move: AnyMove, said: Deed) -> Sequence[TurnlessOrder]:
        return self.reader.verbs[said.verb].readings(said, move)

    def check_timing(self, move: AnyMove, said: Deed) -> None:
        if move.actor is None or move.actor.dead:
            raise Refusal(NO_CHARACTER, "live.no_character")
        if move.position.over:
            raise Refusal(None, "live.over")

    def apply(self, move: AnyMove, order: TurnlessOrder, said: Deed) -> None:
        move.deed = deed = order.deed
        if order.about and (deed.loose or not order.alone) and not any(map(deed.has, order.about)):
            move.doubt(Question(None, "live.maybe_story", text=deed.words))
        self.act(move, order)

    def act(self, move: Any, order: Any) -> None:
        """Apply what holds for every order of this game, and the order's own rule."""
        order.judge(move)

    def _told(self, deed: Deed) -> Phrase:
        return self.reader.verbs[deed.verb](deed).told(self.context.position)

    def _rests_on_secret(self, halt: Halt) -> bool:
        is_told = halt.status is not Status.IGNORED
        return is_told and (halt.secret or halt.rule in self.secret_rules)
