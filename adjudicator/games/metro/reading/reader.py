"""Metro's reader: the grammar, set up with its verbs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from adjudicator.engine.court import Court
from adjudicator.engine.messages import Message, own_words
from adjudicator.games.metro.orders.order import PRICE, Circumstances
from adjudicator.games.metro.reading import background, senses, verbatim, vocabulary
from adjudicator.games.metro.reading.speaker import Speaker
from adjudicator.games.metro.reading.vocabulary import COUNTABLE
from adjudicator.games.metro.rules import slots
from adjudicator.games.metro.state.context import BATTLE
from adjudicator.games.metro.state.position import Faction, Position
from adjudicator.games.metro.state.saved import Dumped
from adjudicator.games.metro.verbs import ORDERS
from adjudicator.kit.dice import Cup
from adjudicator.kit.reader import Reader, Reading, Text
from adjudicator.reading import noise
from adjudicator.reading.frames import Frames
from adjudicator.reading.grammar import Grammar, Said
from adjudicator.reading.lexicon import Lexicon
from adjudicator.reading.model.background import Background

_MEANINGS = {
    key: [verb for verb, order in ORDERS.items() if key in (verb, *order.words)]
    for order in ORDERS.values()
    for key in order.words
}
_FRAMES = Frames(
    {verb: (*[PRICE] * order.priced, *order.frame) for verb, order in ORDERS.items()},
    COUNTABLE,
    stock=("goods", "platoons", "vehicle"),
    needs={verb: order.needs for verb, order in ORDERS.items() if order.needs is not None},
    ambient=("colour", "ideology", "gate", "zone", "train", "side", "field", "all"),
    openers=("side", "verb", "station"),
)
_GRAMMAR = Grammar(
    _FRAMES, _MEANINGS, lambda terms, text: senses.decided(verbatim.fold(terms, text))
)


class MetroReading(Reading[Said]):
    # It has denials, plans, questions or counts of stock.
    has_talk: bool = False


@dataclass
class MetroReader(Reader[Said]):
    court: Court
    position: Position
    _dumped: Dumped = field(default_factory=dict)

    result = MetroReading
    model = "adjudicator.games.metro"

    def lexicon(self) -> Lexicon:
        return vocabulary.lexicon(self.position)

    def background(self, message: Message) -> Background:
        return background.of(self.court, self.position, message, self._dumped)

    def read(self, text: Text) -> MetroReading:
        return self._read(text.message, text.words, marked=text.marked)

    def read_unmarked(self, message: Message) -> MetroReading:
        """All of a post that has no bold."""
        return self._read(message, own_words(message.post, bold_only=False), marked=False)

    def is_noise(self, text: Text) -> bool:
        return noise.is_noise(text.words, self.lexicon())

    def is_proved_by_dice(self, text: Text, reading: Reading[Said]) -> bool:
        return bool(text.message.rolls)

    def _read(self, message: Message, words: str, *, marked: bool) -> MetroReading:
        position = self.position
        faction = position.factions.get(message.player or "") or Faction(
            "", 0, None, "", None, None
        )
        given = Circumstances(position, faction, Cup(message.rolls))
        speaker = Speaker(given, slots.awaits(position, faction), self._addressed(message))
        parse = _GRAMMAR.read(words, vocabulary.lexicon(position), speaker, marked=marked)
        orders = _answer_by_mobilising(given, parse.orders) or parse.orders
        return MetroReading(orders, parse.doubts, has_talk=bool(parse.talk or parse.reports))

    def _addressed(self, message: Message) -> str | None:
        linked = (self.court.verdicts.get(label) for label in message.replies_to)
        names = {one.author for one in linked if one and isinstance(one.author, str)}
        others = (names & self.position.factions.keys()) - {message.player or ""}
        return others.pop() if len(others) == 1 else None


def _answer_by_mobilising(given: Circumstances, orders: Sequence[Said]) -> list[Said]:
    """Under attack, «мобилизую два взвода» with a battle roll is the whole answer."""
    only = orders[0].fits.get("mobilise") if len(orders) == 1 else None
    if not (only and given.attacked and given.has(BATTLE)) or orders[0].conjectured:
        return []
    is_counted = "number" not in only.slots or "platoons" in only.slots
    return [Said(orders[0].words, {"defend": only})] if is_counted else []
