"""A player's post, from its open and secret words to its verdicts."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Generic, NamedTuple

from adjudicator.engine import sealed
from adjudicator.engine.court import Halt, Hearing, OutcomeName, Question, Refusal, Wait
from adjudicator.engine.messages import Message, own_words
from adjudicator.engine.verdicts import Outcome, Status
from adjudicator.kit import private
from adjudicator.kit.turnless.context import NO_CHARACTER, Lacking, P, Scene, W
from adjudicator.kit.turnless.verbs import Verb
from adjudicator.reading.deeds.reader import Reader, Reading
from adjudicator.reading.deeds.words import Order
from adjudicator.reading.lexicon import Lexicon
from adjudicator.text.phrases import Phrase, Series, say


class HeldOrder(NamedTuple):
    """As a checkpoint has it."""

    post: str
    order: Order
    secret: bool
    outcomes: list[OutcomeName]


class _Held(NamedTuple):
    message: Message
    order: Order
    secret: bool
    outcomes: tuple[Outcome, ...]


@dataclass(eq=False)
class Clerk(Generic[W, P]):
    scene: Scene[W]
    verbs: Mapping[str, Verb[W, P]]
    # Rules whose refusals and questions rest on a secret.
    secret_rules: Collection[str]
    lexicon: Callable[[], Lexicon]
    judge: Callable[[Hearing, Message, Order], None]
    # Rings the timers that an order has made due.
    settle: Callable[[], None]
    # The latest order of each player and verb that waits for a value from the GM.
    _held: dict[tuple[str | None, str], _Held] = field(default_factory=dict)

    def hear(self, message: Message) -> None:
        public = message.words
        secrets = private.secret_words(self.scene.court, message)
        if message.ruled.reading is not None and message.has_secret:
            public, secrets = self._reread(message, secrets)
        self._hear_part(message, public, secret=False)
        for text in secrets:
            self._hear_part(message, text, secret=True)

    def hear_held(self) -> None:
        held, self._held = self._held, {}
        for message, order, secret, outcomes in held.values():
            for outcome in outcomes:
                self.scene.court.strike(outcome)
            self._hear_order(message, order, secret=secret)

    def held(self) -> list[HeldOrder]:
        name_of = self.scene.court.name_of
        return [
            HeldOrder(message.label, order, secret, list(map(name_of, outcomes)))
            for message, order, secret, outcomes in self._held.values()
        ]

    def hold(self, orders: Iterable[HeldOrder]) -> None:
        court = self.scene.court
        for label, order, secret, names in orders:
            message, outcomes = court.messages[label], tuple(map(court.outcome, names))
            self._held[message.player, order.verb] = _Held(message, order, secret, outcomes)

    def _reread(self, message: Message, secrets: list[str]) -> tuple[str, list[str]]:
        """The GM's reading replaces the secret part, unless it is plainly about the open one."""
        public = sealed.without_seals(own_words(message.post, bold_only=True))
        was, now = (self._read(message, text, secret=True) for text in (public, message.words))
        verbs = {order.verb for order in now.orders}
        about_open = was.doubts or verbs & {order.verb for order in was.orders}
        if about_open and not any(self.verbs[verb].private for verb in verbs):
            return message.words, secrets
        return public, [message.words]

    def _read(self, message: Message, text: str, *, secret: bool) -> Reading:
        if not text:
            return Reading()
        read = partial(self._read_anew, message, text, secret=secret)
        return self.scene.court.readings.of(f"secret {text}" if secret else "orders", Reading, read)

    def _read_anew(self, message: Message, text: str, *, secret: bool) -> Reading:
        wordings = {name: verb.wording for name, verb in self.verbs.items()}
        marked = secret or message.marked
        return Reader(wordings, self.lexicon(), text, message.player, marked).read()

    def _hear_part(self, message: Message, text: str, *, secret: bool) -> None:
        reading, ruled = self._read(message, text, secret=secret), message.ruled
        if reading.doubts and not (reading.orders and (ruled.confirmed or ruled.allowed)):
            if message.player or reading.orders:
                self._ask(self.scene.court.open(message, text, secret=secret), message, reading)
            return
        for order in reading.orders:
            self._hear_order(message, order, secret=secret)

    def _ask(self, hearing: Hearing, message: Message, reading: Reading) -> None:
        if not message.player:
            hearing.halt(Refusal(NO_CHARACTER, "live.no_character"))
        elif message.ruled.allowed or message.ruled.confirmed:
            hearing.decide(lambda: hearing.note(None, "live.by_hand"))
        else:
            likely = [say("text", text=Series(". ", [_told(one) for one in reading.orders]))]
            question = Question(None, "text", text=Series("; ", reading.doubts[:3]))
            hearing.halt(question.suggesting(likely if reading.orders else []))

    def _hear_order(self, message: Message, order: Order, *, secret: bool) -> None:
        hearing = self.scene.court.open(message, order.words, secret=secret)
        hearing.read_as(_told(order))
        halt = hearing.decide(partial(self.judge, hearing, message, order))
        outcomes = [hearing.outcome]
        if isinstance(halt, Question) and halt.confirmable:
            self.scene.set(hearing.outcome, suggestions=(_told(order),))
        if halt and not secret and self._rests_on_secret(halt):
            self.scene.set(hearing.outcome, secret=True)
            outcomes.append(self._stand_in(message, order, halt))
        if isinstance(halt, Lacking):
            key = message.player, order.verb
            for outcome in self._held[key].outcomes if key in self._held else ():
                self.scene.set(outcome, moot=True)
            self._held[key] = _Held(message, order, secret, tuple(outcomes))
        self.settle()

    def _rests_on_secret(self, halt: Halt) -> bool:
        is_told = halt.status is not Status.IGNORED
        return is_told and (halt.secret or halt.rule in self.secret_rules)

    def _stand_in(self, message: Message, order: Order, halt: Halt) -> Outcome:
        """All that the thread learns of an open order that a secret has stopped."""
        hearing = self.scene.court.open(message, order.words)
        refused = halt.status is Status.REJECTED
        hearing.halt(Refusal(None, "live.no_effect") if refused else Wait(None, "live.with_gm"))
        return hearing.outcome


def _told(order: Order) -> Phrase:
    verb = say(f"order.{order.verb}")
    parts = [
        " / ".join(word.term.values("player") or word.term.values("guild")) or word.text
        for word in order.parts
        if any(s.value != "any" and s.kind != "opens" for s in word.term.senses)
    ]
    parts += [f"«{order.speech[:200]}»"] * bool(order.speech)
    return say("live.order", verb=verb, parts=parts) if parts else verb
