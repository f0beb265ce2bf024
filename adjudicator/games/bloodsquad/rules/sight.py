"""Whom an order names, who can see whom, and what the thread may call them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.bloodsquad.state.context import BloodsquadContext, BloodsquadMove
from adjudicator.games.bloodsquad.state.position import Character, Position
from adjudicator.kit.turnless.world import with_roster
from adjudicator.reading.deeds.words import Word
from adjudicator.reading.lexicon import Lexicon, Sense
from adjudicator.reading.nicks import with_names
from adjudicator.text.phrases import Phrase, say


class Target(NamedTuple):
    character: Character
    # Named by his disguise, or not named at all.
    by_look: bool = True
    roles: tuple[str, ...] = ()


def lexicon(position: Position, words: Lexicon) -> Lexicon:
    looks = tuple((one.look, one.name) for one in position.players.values() if one.disguise)
    return _with_looks(looks, with_roster(position, words))


@lru_cache(maxsize=32)
def _with_looks(looks: tuple[tuple[str, str], ...], known: Lexicon) -> Lexicon:
    """A look is a player's own text, so it never takes over a word that orders are made of."""
    names = []
    for look, wearer in looks:
        terms = known.read(look)
        free = [look[term.start : term.end] for term in terms if not term.senses]
        if free == [look[term.start : term.end] for term in terms] or _is_a_player(known, look):
            free.append(look)
        names += [(name, Sense("look", wearer)) for name in free]
    return with_names(tuple(names), known)


def _is_a_player(known: Lexicon, look: str) -> bool:
    return [term.means("player") for term in known.read(look)] == [True]


def named(move: BloodsquadMove, besides: str = "") -> list[Target]:
    """The living characters that the order names, in its order."""
    move.refuse_strangers(besides)
    found: dict[str, Target] = {}
    for word in move.deed.parts:
        if target := _meant(move, word):
            if target.character.dead:
                raise Refusal("sheet.target", "no.dead")
            found.setdefault(target.character.name, target)
    return list(found.values())


def _meant(move: BloodsquadMove, word: Word) -> Target | None:
    players, term = move.position.players, word.term
    if term.means("self"):
        return Target(move.actor, False, word.roles)
    real, looks = term.values("player"), term.values("look")
    if real:
        looks = tuple(name for name in looks if fooled(move.actor, players[name]))
    names = list(dict.fromkeys((*real, *looks)))
    if names[1:]:
        raise Question("veil.disguise" if looks else None, "ask_gm.which_name", players=names)
    return Target(players[names[0]], not real, word.roles) if names else None


def one(move: BloodsquadMove, likely: Sequence[Character] = ()) -> Target:
    found = named(move) or [implied(move, likely)]
    if found[1:]:
        raise Question(None, "ask_gm.one_target")
    return found[0]


def implied(move: BloodsquadMove, likely: Sequence[Character]) -> Target:
    """With no name given: the only one it could be, or he whose post this one answers."""
    addressee = move.position.players.get(move.addressee or "")
    if addressee and not addressee.dead and (addressee in likely or not likely):
        likely = [addressee]
    if len(likely) != 1:
        raise Question(None, "ask_gm.no_target")
    if move.deed.loose:
        move.doubt(Question(None, "ask_gm.no_target"))
    return Target(likely[0], by_look=likely[0].masked)


def fooled(viewer: Character, other: Character) -> bool:
    return bool(other.disguise) and other is not viewer and other.disguise not in viewer.sees


def sees(viewer: Character, other: Character) -> bool:
    return other is viewer or not other.invisible or other.invisible in viewer.sees


def require_seen(move: BloodsquadMove, target: Target) -> None:
    """Also settles what the thread will call the target."""
    other = target.character
    is_known = _is_engaged(move.position, other) and not other.masked
    mistaken = fooled(move.actor, other) and not (target.by_look or is_known)
    move.require(sees(move.actor, other) and not mistaken, "veil.unseen", "no.unseen")
    if other is not move.actor:
        mention(move, other, by_look=target.by_look)


def mention(move: BloodsquadMove, character: Character, *, by_look: bool = False) -> None:
    """A name that changed in the middle of an affair would show who is behind the veil."""
    if not _is_engaged(move.position, character):
        move.set(character, masked=character.veiled and (by_look or move.secret))


def _is_engaged(position: Position, one: Character) -> bool:
    return bool(
        position.fight_of(one)
        or not one.conscious
        or one.finishing
        or one.healing
        or position.healer_of(one)
        or any(one.name in (stun.by, stun.on) for stun in position.stuns)
    )


def shown(character: Character) -> str | Phrase:
    """The only name that may go into the thread."""
    if character.masked and character.invisible:
        return say("unseen")
    if character.masked and character.disguise:
        return say("quoted", text=character.look)
    return character.name


def unveil(context: BloodsquadContext, character: Character, kind: str) -> None:
    """Drop the `invisible` or the `disguise` field."""
    was = shown(character)
    context.set(character, **{kind: None})
    if was != shown(character) and _is_engaged(context.position, character):
        context.tell(f"veil.{kind}", say("news.unveiled", was=was, who=shown(character)))
    context.whisper([character.name], f"veil.{kind}", say(f"secret.dropped_{kind}"))


def strike_openly(move: BloodsquadMove) -> None:
    if move.actor.invisible and move.numbers["attack_reveals"]:
        unveil(move, move.actor, "invisible")


def relay(context: BloodsquadContext, rule: str, news: Phrase, *party: Character) -> None:
    """Tell the thread; but of the invisible, only the party and those who see them."""
    hidden = [one for one in party if one.masked and one.invisible]
    if not hidden:
        context.tell(rule, news)
        return
    witnesses = [
        one.name
        for one in context.position.players.values()
        if one in party or (one.conscious and all(sees(one, other) for other in hidden))
    ]
    context.whisper(witnesses, rule, news)
