"""Whom and what an order names."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TypeVar

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.ravnica.state.context import RavnicaDecree, RavnicaMove
from adjudicator.games.ravnica.state.position import Character, Position
from adjudicator.kit.turnless.world import with_roster
from adjudicator.reading.deeds.words import Word
from adjudicator.reading.lexicon import Lexicon, Sense
from adjudicator.reading.nicks import with_names

T = TypeVar("T")


def lexicon(position: Position, words: Lexicon) -> Lexicon:
    guilds = tuple((name, Sense("guild", name)) for name in position.guilds)
    return with_roster(position, with_names(guilds, words))


def character(move: RavnicaMove, word: Word) -> Character:
    names = word.term.values("player")
    if names[1:]:
        raise Question(None, "ask_gm.which_name", players=list(names))
    if (found := move.position.players[names[0]]).dead:
        raise Refusal("sheet.target", "no.dead")
    return found


def other(move: RavnicaMove, besides: str = "") -> Character:
    """The one character that the order names, or he whose post it answers."""
    move.refuse_strangers(besides)
    named = list(dict.fromkeys(character(move, word) for word in move.deed.each("player")))
    addressee = move.position.players.get(move.addressee or "")
    if not named and addressee and not addressee.dead:
        if any(word not in besides for word in move.deed.loose):
            move.doubt(Question(None, "ask_gm.no_target"))
        named = [addressee]
    if len(named) != 1 or named[0] is move.actor:
        raise Question(None, "ask_gm.no_target")
    return named[0]


def numbered(
    decree: RavnicaDecree, among: Mapping[str, T], what: str, likely: Callable[[T], bool]
) -> T:
    """The case, war or duel with the order's number; with no number, the only likely one."""
    if numbers := decree.deed.values("number"):
        if numbers[0] not in among:
            raise Refusal("sheet.target", f"no.{what}", number=numbers[0])
        return among[numbers[0]]
    found = [one for one in among.values() if likely(one)]
    found = found or list(among.values())
    if not found:
        raise Refusal("sheet.target", f"no.any_{what}")
    if found[1:]:
        raise Question(None, f"ask_gm.which_{what}")
    return found[0]
