"""Playing a card, for attack and defence alike."""

from __future__ import annotations

from collections.abc import Sequence

from adjudicator.engine.court import Question
from adjudicator.games.bloodsquad.state import sheets
from adjudicator.games.bloodsquad.state.context import BloodsquadMove
from adjudicator.games.bloodsquad.state.position import COLOURS, Colour
from adjudicator.reading.deeds.words import Word
from adjudicator.reading.russian import endings
from adjudicator.text.phrases import say


def colour_of(move: BloodsquadMove, words: Sequence[Word]) -> Colour:
    if plain := [word for word in words if not _describes(word)]:
        words = plain
    elif words:
        move.doubt(Question("cards.colour", "ask_gm.described_colour"))
    named = [colour for colour in COLOURS if any(w.term.means("colour", colour) for w in words)]
    if len(named) != 1:
        raise Question("cards.colour", "ask_gm.two_colours" if named else "ask_gm.colour")
    return named[0]


def _describes(word: Word) -> bool:
    """«Красным пламенем» may be only flames. «Красной с разворота» is a card."""
    feminine = endings("feminine_instrumental")
    agrees = word.before.endswith(feminine) or not word.term.head.endswith(feminine)
    return bool(word.before) and agrees


def spend(move: BloodsquadMove, side: str, colour: Colour) -> None:
    """`side` is attack or defence."""
    sheets.need(move.actor, "rank", "max_hp", side)
    left = getattr(move.actor, f"{side}_left").get(colour, 0)
    card = say(f"card.{side}", colour=say(f"colour.nominative.{colour}"))
    move.require(left, "cards.none-left", "no.card", card=card)
    move.put(move.actor, f"{side}_left", colour, max(0, left - 1))
    if colour == "red":
        move.note("recovery.red", "step.red", left=max(0, left - 1))
    else:
        move.note("recovery.cards", "step.spent", card=card, left=max(0, left - 1))


def require_unpoisoned(move: BloodsquadMove, colour: Colour) -> None:
    barred = move.actor.poisoned_until and colour in ("green", "red")
    move.require(not barred, "substance.poison", "no.poisoned")
