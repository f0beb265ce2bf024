"""The one way from a player's post to its verdicts.

A post is parted into texts. Each is read, or taken from the log. A doubtful text is a question;
otherwise each of its orders is typed, checked and carried out. A game fills in what is its own.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from itertools import chain, islice
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from msgspec import structs

from adjudicator.engine import sealed
from adjudicator.engine.court import Court, Halt, Hearing, Question, Refusal
from adjudicator.engine.messages import Amendment, Message, own_words
from adjudicator.kit.context import Context
from adjudicator.kit.dice import Cup
from adjudicator.kit.orders import Order
from adjudicator.kit.private import secret_words
from adjudicator.kit.prose import hear_prose
from adjudicator.kit.reader import Reader, Reading, S, Text
from adjudicator.reading import surroundings
from adjudicator.text.phrases import Phrase, Series, say

M = TypeVar("M", bound=Context[Any])
MOST_SUGGESTIONS = 6


class Part(Enum):
    """Of a post that has both open and secret words."""

    OPEN = auto()
    SECRET = auto()
    BOTH = auto()


class HouseOrders(Protocol):
    """It takes the house rules' actions out of a post, before the learned reader can see them."""

    def hear(self, message: Message, hear_rest: Callable[[Message], None]) -> None: ...


class Judge(ABC, Generic[S, M]):
    # The rule that a question about unclear words cites.
    unclear_rule: ClassVar[str | None] = None
    house: HouseOrders | None = None

    def __init__(self, court: Court, reader: Reader[S]) -> None:
        self.court, self.reader = court, reader

    def hear(self, message: Message) -> None:
        if self.house:
            self.house.hear(message, partial(hear_prose, self))
        else:
            hear_prose(self, message)

    def hear_plain(self, message: Message) -> None:
        """Take the message's words as they stand."""
        ruled, texts = message.ruled, _amended(message, list(self.texts(message)))
        if self._is_dictated_secret(texts[0]):
            texts[:1] = [Text(message, ""), texts[0]._replace(secret=True)]
        for text in texts:
            reading = self.read(text)
            orders, vouched = self.orders(text, reading), ruled.confirms(text.words)
            if reading.doubts and not (orders and (vouched or ruled.allowed)):
                guesses = chain(reading.orders, *reading.candidates)
                self.ask(self._routed(text, guesses, text.words), reading)
            else:
                self.carry_out(text, reading, self._amended_orders(text, list(orders)))

    def _is_dictated_secret(self, text: Text) -> bool:
        """Secret orders have wordings of their own, such as a bare «против»."""
        if not text.words or text.words != text.message.ruled.reading:
            return False
        orders = self.read(text._replace(secret=True)).orders
        return bool(orders) and all(map(self.is_private, orders))

    def _amended_orders(self, text: Text, orders: list[S]) -> list[S]:
        for one in text.message.ruled.amendments:
            alike = (
                n for n, said in enumerate(orders) if one.names(said.words, secret=text.secret)
            )
            if not one.whole and (at := next(islice(alike, one.nth, None), None)) is not None:
                orders[at : at + 1] = self._instead(_dictated(text.message, one))
        return orders

    def _instead(self, text: Text) -> Sequence[S]:
        reading = self.read(text)
        if reading.doubts:
            self.ask(self._routed(text, reading.orders, text.words), reading)
        return () if reading.doubts else reading.orders

    def _routed(self, text: Text, orders: Iterable[S], words: str) -> Text:
        """An order of a secret kind that the GM has dictated was never made in the open."""
        hidden = text.message.ruled.dictates(words) and any(map(self.is_private, orders))
        return text._replace(secret=True) if hidden else text

    def hear_on_trial(self, message: Message) -> None:
        """A reading that may be the post's. Whatever is remarked on it is evidence."""
        self.hear_plain(message)

    def texts(self, message: Message) -> Iterator[Text]:
        public, secrets = message.words, self.secrets(message)
        if message.ruled.reading is not None and message.has_secret:
            posted = sealed.without_seals(own_words(message.post, bold_only=True))
            part = self.part_reread(Text(message, posted, secret=True))
            if part is Part.SECRET:
                public, secrets = posted, [message.words]
            elif part is Part.BOTH:
                secrets = []
        yield Text(message, public)
        yield from (Text(message, words, secret=True) for words in secrets)

    def read(self, text: Text) -> Reading[S]:
        if not text.words:
            return Reading()
        part = f"secret {text.words}" if text.secret else "orders"
        if text.message.ruled.amendments and text.message.ruled.reading is not None:
            part += f" dictated {text.words}"
        return self.court.readings.of(part, self.reader.result, partial(self._read_anew, text))

    def _read_anew(self, text: Text) -> Reading[S]:
        """Plain words round the bold ones may deny them, quote them or set a condition."""
        reading, message = self.reader.read(text), text.message
        reread = message.ruled.reading is not None and text.words == message.words
        as_posted = message.marked and not (text.secret or reread)
        if not (reading.orders and as_posted) or self.reader.is_proved_by_dice(text, reading):
            return reading
        if not (hedge := next(surroundings.hedges(message.post), None)):
            return reading
        doubts = [*reading.doubts, say("reading.hedged", text=hedge)]
        candidates = reading.candidates or [reading.orders]
        return structs.replace(reading, doubts=doubts, candidates=candidates)

    def ask(self, text: Text, reading: Reading[S]) -> None:
        """Put a doubtful text to the GM."""
        question = Question(self.unclear_rule, "text", text=Series("; ", reading.doubts[:3]))
        self.halt(text, question.suggesting(self.suggestions(text, reading)[:MOST_SUGGESTIONS]))

    def hold_open(self, text: Text) -> None:
        """Called when a question has been asked about that text, which orders nothing so far."""

    def halt(self, text: Text, halt: Halt) -> Hearing:
        """Stop the whole text."""
        hearing = self.court.open(text.message, text.words, secret=text.secret)
        hearing.halt(halt)
        return hearing

    def carry_out(self, text: Text, reading: Reading[S], orders: Sequence[S]) -> None:
        cup = Cup(() if text.secret else text.message.rolls)
        for said in orders:
            self.hear_order(self._routed(text, [said], said.words), said, cup)

    def hear_order(self, text: Text, said: S, cup: Cup) -> tuple[M, Halt | None]:
        hearing = self.court.open(text.message, said.words, secret=text.secret)
        move = self.move(text, hearing, cup)
        return move, move.decide(partial(self._judge, move, said))

    def _judge(self, move: M, said: S) -> None:
        options = self.options(move, said)
        if len(options) == 1:
            move.read_as(options[0].told(move.position))
        self.check_timing(move, said)
        order = self._pick(move, options)
        move.read_as(order.told(move.position))
        self.apply(move, order, said)

    def _pick(self, move: M, options: Sequence[Order]) -> Order:
        """The one legal reading; if none is legal, the one that came nearest."""
        if not options:
            raise Question(self.unclear_rule, "reading.incomplete")
        if len(options) == 1:
            return options[0]
        distances = [self._distance(move, option) for option in options]
        likely: dict[object, Order] = {}
        for option, distance in zip(options, distances, strict=True):
            if distance == min(distances):
                likely.setdefault(option.gist, option)
        first, *others = likely.values()
        if others and min(distances) == 0:
            readings = [one.told(move.position) for one in likely.values()][:MOST_SUGGESTIONS]
            move.doubt(Question(self.unclear_rule, "reading.several").suggesting(readings))
        return first

    def _distance(self, move: M, order: Order) -> int:
        with move.journal.undone():
            try:
                order.judge(replace(move, waived=False))
            except Refusal as refusal:
                return self.distance(refusal)
            except Halt:
                pass
        return 0

    # What a game must provide.

    @abstractmethod
    def move(self, text: Text, hearing: Hearing, cup: Cup) -> M:
        """The context in which one order of that text is judged."""

    @abstractmethod
    def options(self, move: M, said: S) -> Sequence[Order]:
        """The typed orders that `said` may be, from its verbs' `readings`."""

    @abstractmethod
    def suggestions(self, text: Text, reading: Reading[S]) -> list[Phrase]:
        """Whole readings of a doubtful text, the likeliest first."""

    # What it may change.

    def secrets(self, message: Message) -> list[str]:
        return secret_words(self.court, message)

    def is_private(self, said: S) -> bool:
        """Whether it is of a kind that belongs in the secret part of a post."""
        return False

    def part_reread(self, posted: Text) -> Part:
        """Which part of a post the GM's reading replaces. `posted` is its open part as it was."""
        return Part.OPEN

    def orders(self, text: Text, reading: Reading[S]) -> Sequence[S]:
        """Those to carry out, if the text is clear or the GM has vouched for it."""
        return reading.orders

    def check_timing(self, move: M, said: S) -> None:
        """Refuse or hold an order that is out of time, whichever of its readings is meant."""

    def distance(self, refusal: Refusal) -> int:
        """From 1 up: how unlikely it is that a reading so refused was the one meant."""
        return 1

    def apply(self, move: M, order: Any, said: S) -> None:
        """Apply what holds for every order of the game, and the order's own rule."""
        order.judge(move)


def _amended(message: Message, texts: list[Text]) -> list[Text]:
    """The texts, the open one first, with the GM's words in place of each that he has named."""
    for one in message.ruled.amendments:
        named = [at for at, text in enumerate(texts) if one.names(text.words, secret=text.secret)]
        if named and one.words and (one.whole or not one.nth):
            texts[named[0]] = _dictated(message, one)
        elif one.reading and one.secret and (one.whole or not one.words):
            texts.append(_dictated(message, one))
        elif one.reading and one.whole:
            texts[0] = _dictated(message, one)
    return texts


def _dictated(message: Message, amendment: Amendment) -> Text:
    words = amendment.reading
    ruled = replace(message.ruled, reading=words)
    return Text(replace(message, words=words, ruled=ruled, marked=True), words, amendment.secret)
