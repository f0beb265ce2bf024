"""What a GM of Bloodsquad has in mind when he reads one character's post.

Of other characters it uses only what the thread knows.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial

from adjudicator.engine.messages import Message
from adjudicator.games.bloodsquad.rules import sight
from adjudicator.games.bloodsquad.state.context import BloodsquadContext
from adjudicator.games.bloodsquad.state.position import COLOURS, Character, Position
from adjudicator.kit.documents import dump
from adjudicator.kit.turnless.background import Named, hinted, holding, linked, terms, unordered
from adjudicator.reading.lexicon import Sense
from adjudicator.reading.model.background import Background
from adjudicator.reading.model.mentions import Name
from adjudicator.reading.nicks import with_names

_PACKAGE = "adjudicator.games.bloodsquad"


def of(context: BloodsquadContext, message: Message) -> Background:
    world = context.position
    actor = world.players.get(message.player or "")
    facts = [*_facts(world, actor, message)] if actor else ["stranger"]
    actor = actor or Character(name="")
    names = dict(_players(context, actor, message)) | dict(_things(world, actor))
    own = tuple((title, Sense("title_deed", title)) for title in actor.certificates)
    lexicon = with_names(own, sight.lexicon(world, hinted(_PACKAGE)))
    state = partial(_state, context, context.chronicle.length)
    return Background(lexicon, facts, names, state, discreet=True)


def _state(context: BloodsquadContext, since: int) -> object:
    """A call counts by itself, whatever the hidden coin makes of it."""
    news = (entry.phrase for entry in context.chronicle.entries[since:])
    calls = [repr(one.values["call"]) for one in news if one.key == "news.calls"]
    return unordered(dump(context.position) | {"calls": calls})


def _facts(world: Position, actor: Character, message: Message) -> Iterator[str]:
    fight, incoming = world.fight_of(actor), world.attacks_on(actor)
    fighters = [world.players[name] for name in fight.fighters] if fight else []
    answered = [one for one in world.attacks if one.post in message.links]
    yield from holding(
        {
            "in a fight": fight,
            "at peace": not fight,
            "attacked": incoming,
            "free to strike": fight and not incoming,
            "awaits an answer": any(one.by == actor.name for one in world.attacks),
            "another is attacked": any(actor.name not in (a.by, a.on) for a in world.attacks),
            "links an attack on another": any(one.on != actor.name for one in answered),
            "foe is down": any(one.down and not one.dead for one in fighters),
            "foe has stopped": fight and any(one.stopped for one in fight.fighters.values()),
            "finishing": actor.finishing,
            "call due": any(one.on == actor.name for one in world.stuns),
            "invited": any(_invites(one, actor) for one in world.players.values()),
            "healer": "heal" in actor.abilities,
            "healing": actor.healing,
            "holds a drink": any(one.holder == actor.name for one in world.drinks),
            "invisible": actor.invisible,
            "disguised": actor.disguise,
            "under a certificate": actor.under_certificate,
            "unconscious": not actor.conscious,
        }
    )


def _invites(one: Character, other: Character) -> bool:
    return other.name in one.spars_with and one.name not in other.spars_with


def _players(context: BloodsquadContext, actor: Character, message: Message) -> Named:
    for one in context.position.players.values():
        posts = linked(context.court, message, one.name)
        ties = _ties(context.position, actor, one)
        is_veiled = one is not actor and sight.shown(one) != one.name
        # What the thread knows of a veil must not be tied to its wearer's name.
        own = ("other",) if is_veiled else ties
        yield Sense("player", one.name), Name(one.name, own + ("linked",) * bool(posts), "", posts)
        if is_veiled and not one.invisible:
            yield Sense("player", f"{one.name} disguised"), Name(one.look, ties, one.look)


def _ties(world: Position, actor: Character, other: Character) -> tuple[str, ...]:
    if other is actor:
        return ("self",)
    fight = world.fight_of(actor)
    return holding(
        {
            "other": True,
            "attacker": any(one.by == other.name for one in world.attacks_on(actor)),
            "attacked": world.attacks_on(other),
            "foe": fight and other.name in fight.fighters[actor.name].foes,
            "fights elsewhere": world.fight_of(other) not in (None, fight),
            "down": other.down,
            "dead": other.dead,
            "invites": _invites(other, actor),
            "served": any(
                (one.served_by, one.holder) == (actor.name, other.name) for one in world.drinks
            ),
        }
    )


def _things(world: Position, actor: Character) -> Named:
    held = {one.vessel for one in world.drinks if one.holder == actor.name}
    yield from terms(_PACKAGE, "colour", partial(_colour_ties, world, actor))
    yield from terms(_PACKAGE, "coin", lambda _: {})
    yield from terms(_PACKAGE, "vessel", lambda one: {"held": one in held})
    doses = {str(kind): left for kind, left in actor.doses.items()}
    yield from terms(_PACKAGE, "substance", lambda one: {"own": doses.get(one)})
    veils = (*actor.invisibility, *actor.disguises)
    yield from terms(_PACKAGE, "veil", lambda one: {"own": one in veils})
    for title, one in actor.certificates.items():
        ties = ("immunity" if one.ignores_certificates else "own",)
        yield Sense("title_deed", title), Name(title, ties, one.text)


def _colour_ties(world: Position, actor: Character, colour: str) -> Mapping[str, object]:
    blows = [one.colour for one in world.attacks_on(actor) or world.attacks]
    return {
        "incoming": colour in blows,
        "too weak": blows and all(colour in COLOURS[: COLOURS.index(one)] for one in blows),
        "green": colour == "green",
    }
