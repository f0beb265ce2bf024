"""A post's words to its orders, or to a doubt with its likely readings."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import islice

from msgspec import structs

from adjudicator.engine.court import Court
from adjudicator.engine.messages import Message, own_words
from adjudicator.games.nomic.orders import rolls
from adjudicator.games.nomic.reading import (
    addressing,
    background,
    corrections,
    enumerations,
    lexing,
    senses,
    suggestions,
)
from adjudicator.games.nomic.reading.items import Item, Items, Kind, cut, has, spoken, words
from adjudicator.games.nomic.reading.said import Said, TextContext
from adjudicator.games.nomic.reading.sentences import Sentences
from adjudicator.games.nomic.state.position import Position
from adjudicator.kit.reader import Reader, Reading, Text
from adjudicator.reading.grammar import MOST_TERMS
from adjudicator.reading.lexicon import Lexicon
from adjudicator.reading.model.background import Background
from adjudicator.text.phrases import say

_MOST_CORRECTIONS = 5
_MOST_TRIES = 12
_LONGEST_REWORDED = 100
_MOST_SUGGESTIONS = 3


@dataclass
class NomicReader(Reader[Said]):
    court: Court
    position: Position

    result = Reading[Said]
    model = "adjudicator.games.nomic"

    def lexicon(self) -> Lexicon:
        return lexing.lexicon(self.position)

    def background(self, message: Message) -> Background:
        return background.of(self.court, self.position, message)

    def read(self, text: Text) -> Reading[Said]:
        message, secret = text.message, text.secret
        linked = {self.court.verdicts[label].player if label else None for label in message.links}
        context = TextContext(
            self.position,
            text.words,
            message.player,
            addressee=linked.pop() if len(linked) == 1 else None,
            secret=secret,
            marked=text.marked,
            story=text.words if secret else own_words(message.post, bold_only=False),
            signature=message.post.name,
            rolled=None if secret else rolls.owed(self.position, message),
        )
        return _read(context)

    def is_proved_by_dice(self, text: Text, reading: Reading[Said]) -> bool:
        """Dice count whatever is said of them."""
        return all(said.verb in rolls.VERBS for said in reading.orders)


def _read(context: TextContext) -> Reading[Said]:
    found = lexing.read(context.text, context.position, mend=context.marked)
    # Where players cannot bold, the story may be long, but not the words of the game in it.
    counted = found if context.marked else [one for one in spoken(found) if one.values]
    if max(map(len, [counted, *cut(found, Kind.STOP)])) > MOST_TERMS:
        return Reading(doubts=[say("reading.too_long", most=MOST_TERMS)])
    if not context.marked:
        return Sentences(context).read(senses.settled(found, context))
    if not context.addressee and ("you" in words(found) or has("addresses", found)):
        context = replace(context, addressee=addressing.addressee(context))
    context, items = _corrected(context, found)
    reading = Sentences(context).read(items)
    likely = []
    if has("typo", items):
        # A mere likeness is never taken unasked, but it must not hide an order either.
        guessed = _plainly(context, guess=True)
        if len(guessed) > len(reading.orders) and not (context.secret or reading.doubts):
            typed = say("quoted", text=" ".join(context.text.split()))
            reading.doubts.append(say("reading.guessed", words=typed))
        likely.append(guessed)
    if reading.doubts:
        tries = _MOST_TRIES if len(items) <= _LONGEST_REWORDED else 0
        others = islice(suggestions.rewordings(items, context), tries)
        likely += [_plainly(replace(context, text=text)) for text in others]
        reading.candidates = _ranked([*likely, reading.orders])
    return reading


def _corrected(context: TextContext, found: Items) -> tuple[TextContext, list[Item]]:
    items = senses.settled(found, context)
    for _ in range(_MOST_CORRECTIONS):
        text = enumerations.spelt_out(context.text, items)
        if (text := text or corrections.corrected(context.text, items)) is None:
            break
        context = replace(context, text=text)
        items = senses.settled(lexing.read(text, context.position), context)
    return context, items


def _plainly(context: TextContext, *, guess: bool = False) -> list[Said]:
    """The orders, if nothing is in doubt."""
    context, items = _corrected(context, lexing.read(context.text, context.position, guess=guess))
    reading = Sentences(context).read(items)
    return [] if reading.doubts else reading.orders


def _ranked(readings: list[list[Said]]) -> list[list[Said]]:
    """A reading that loses one of the post's orders comes after those that do not."""
    distinct: dict[str, list[Said]] = {}
    for orders in sorted(filter(None, readings), key=len, reverse=True):
        distinct.setdefault(repr([_gist(order) for order in orders]), orders)
    return list(distinct.values())[:_MOST_SUGGESTIONS]


def _gist(order: Said) -> Said:
    """Without the words that do not matter to it."""
    change = order.change
    if change and not change.has_text:
        change = replace(change, text="")
    return structs.replace(order, words="", change=change)
