"""A player's card in words: what he has, and each order that he may give."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from adjudicator.engine.cards import OfferedOrder, Posting
from adjudicator.engine.drafts import Line, Section
from adjudicator.engine.record import LoggedPost
from adjudicator.engine.replay import Replay
from adjudicator.outputs import layout
from adjudicator.text.phrases import Catalogue, Phrase, Piece, PostLink, Series, say
from parsers.markup import Markup


class CardOrder(NamedTuple):
    """The flags are those of `OfferedOrder`."""

    group: str
    words: str
    price: str
    dice: list[str]
    # The words in the board's markup, with their dice. A secret order has only its words.
    post: str
    places: list[str]
    secret: bool
    later: bool
    untried: bool


class PlayerCard(NamedTuple):
    name: str
    lines: list[str]
    # Each group stands together, and what can be posted now comes first.
    orders: list[CardOrder]
    places: list[str]
    # `lines` with their links to posts.
    phrases: Sequence[Phrase]


def card(replay: Replay, name: str, markup: Markup) -> PlayerCard:
    """`name` is one of `replay.game.players()`. The game is left as it was."""
    catalogue, record = replay.catalogue, replay.record
    posts = (one for one in reversed(record.entries) if isinstance(one, LoggedPost))
    last = next(posts).post.time
    time = max(last, record.until or last)
    posting = Posting(time, lambda words: markup.plain(catalogue.text(words)), record.bold_orders)
    found = replay.game.card(name, posting)
    orders = [_worded(one, catalogue, markup, posting) for one in found.orders]
    groups = [one.group for one in orders]
    orders.sort(key=lambda one: (one.later, groups.index(one.group), one.untried))
    lines = [public_text(one, catalogue) for one in found.lines]
    return PlayerCard(name, lines, orders, list(found.places), found.lines)


def _worded(
    order: OfferedOrder, catalogue: Catalogue, markup: Markup, posting: Posting
) -> CardOrder:
    words = markup.bold.format(order.words) if posting.marked and not order.secret else order.words
    throws = (markup.dice.format(one.number, one.sides) for one in order.dice)
    return CardOrder(
        catalogue.text(order.group),
        order.words,
        catalogue.text(list(order.price)),
        list(map(str, order.dice)),
        " ".join([words, *throws]),
        list(order.places),
        order.secret,
        order.later,
        order.untried,
    )


def public_text(phrase: Phrase, catalogue: Catalogue) -> str:
    """What is off the thread shows no number, which would count the secret entries too."""

    def shown(piece: Piece) -> object:
        is_off_thread = isinstance(piece, PostLink) and not piece.label[:1].isdigit()
        return say("off_thread.link") if is_off_thread else piece

    return catalogue.text(Series("", list(map(shown, catalogue.pieces(phrase)))))


def posts(card: PlayerCard, catalogue: Catalogue, markup: Markup) -> list[str]:
    """For the GM to post, so no order is bold and no dice are thrown."""
    lines = [*card.phrases, say("cards.how") if card.orders else say("cards.nothing")]
    sections = [Section(say("cards.title", who=card.name), list(map(Line, lines)))]
    for key, orders in (
        ("now", [one for one in card.orders if not (one.later or one.untried)]),
        ("later", [one for one in card.orders if one.later and not one.untried]),
        ("untried", [one for one in card.orders if one.untried]),
    ):
        sections.append(Section(say(f"cards.{key}"), list(map(Line, _listed(orders)))))
    return layout.posts(sections, catalogue, markup)


def _listed(orders: Sequence[CardOrder]) -> Iterator[Phrase]:
    group = None
    for one in orders:
        if group != (group := one.group):
            yield say("cards.subheading", group=group)
        notes: list[object] = [one.price] * bool(one.price)
        notes += [say("cards.dice", dice=Series(" ", one.dice))] * bool(one.dice)
        notes += [say("cards.secret")] * one.secret
        yield say("text", text=Series(" · ", [one.words, *notes]))
