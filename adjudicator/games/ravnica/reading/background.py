"""What a GM of Ravnica has in mind when he reads one character's post.

Of other characters it uses only what the author knows.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from adjudicator.engine.messages import Message
from adjudicator.games.ravnica.reading import cards, details, fittings, naming
from adjudicator.games.ravnica.rules import duels
from adjudicator.games.ravnica.state.context import RavnicaContext
from adjudicator.games.ravnica.state.position import Case, Character, Position
from adjudicator.kit.documents import dump
from adjudicator.kit.turnless.background import Named, hinted, holding, linked, terms, unordered
from adjudicator.reading.lexicon import Sense
from adjudicator.reading.model.background import Background
from adjudicator.reading.model.mentions import Mention, Name
from adjudicator.reading.model.passage import Passage
from adjudicator.reading.nicks import with_names
from adjudicator.text.phrases import Series

_PACKAGE = "adjudicator.games.ravnica"


def of(context: RavnicaContext, message: Message) -> Background:
    world = context.position
    actor = world.players.get(message.player or "")
    facts = [*_facts(world, actor)] if actor else ["stranger"]
    actor = actor or Character(name="")
    things = dict(_things(world, actor))
    roles = dict.fromkeys(Sense("role", role) for one in world.parts.values() for role in one)
    own = tuple((sense.value, sense) for sense in (*things, *roles))
    lexicon = with_names(own, naming.lexicon(world, hinted(_PACKAGE)))
    names = things | dict(_players(context, actor, message)) | dict(_guilds(world, actor))
    names |= dict(_lawsuits(context, actor, message))
    names |= dict(terms(_PACKAGE, "scenario", lambda _: {}))
    state = partial(_state, context, context.chronicle.length)
    spot = partial(_spot, world, actor, names)
    return Background(lexicon, facts, names, state, spot=spot, discreet=True)


def _spot(
    world: Position, actor: Character, names: dict[Sense, Name], passage: Passage
) -> Iterator[Mention]:
    yield from cards.spotted(passage, world, actor)
    yield from fittings.spotted(passage)
    yield from details.lawsuits(passage, names)
    yield from details.awards(passage, [c for c in world.cases.values() if c.judge == actor.name])
    yield from details.moments(passage)
    yield from details.bold(passage)


def _state(context: RavnicaContext, since: int) -> object:
    """Without the wording of what the rules do not quote back."""
    state = dump(context.position)
    for case in state["cases"].values():
        case["whereabouts"], case["sanctions"] = "", len(case["sanctions"])
        case["value"] = re.findall(r"\d+", case["value"])
        case["verdict"] = re.findall(r"\d+", case["verdict"]) if case["beneficiary"] else []
    # A device that fails changes nothing, and still its parts must be read right.
    tried = [
        [one.values["device"], [repr(term) for term in listed.items]]
        for one in (entry.phrase for entry in context.chronicle.entries[since:])
        if one.key == "secret.sum" and isinstance(listed := one.values["terms"], Series)
    ]
    return unordered(state | {"tried": tried})


def _facts(world: Position, actor: Character) -> Iterator[str]:
    yield "in the arena" if actor.in_arena else "outside"
    yield from holding(
        {
            "engineer": actor.engineer,
            "has a device": actor.devices,
            "has a spell": actor.spells,
            "of the senate": actor.guild and actor.guild == world.senate,
            "challenged": any(o.on == actor.name and not o.assault for o in world.offers),
            "hands due": any(o.by == actor.name and o.assault for o in world.offers),
        }
    )
    for duel in world.duels_of(actor.name):
        side = duel.sides[actor.name]
        yield f"{duel.phase} due" if duels.is_awaited(duel, side) else f"duel {duel.phase}"
        if duel.phase == "round" and len(side.played) == len(side.hand or ()):
            yield "no cards"
    yield from (tie for case in world.cases.values() for tie in _case_ties(case, actor))
    for war in world.wars.values():
        if actor.guild in war.sides and war.state != "over":
            yield f"war {war.state} {actor.guild == war.challenger}"


def _case_ties(case: Case, actor: Character) -> tuple[str, ...]:
    filed, party = case.state == "filed", actor.name in case.parties
    owed = case.state == "decided" and case.beneficiary == actor.name
    return holding(
        {
            "needs a judge": filed and not case.judge,
            "judges": filed and case.judge == actor.name,
            "has heard": filed and case.judge == actor.name and case.pleaded[1:],
            "party": filed and party,
            "plea due": filed and party and case.judge and actor.name not in case.pleaded,
            "owed": owed,
            "overdue": owed and case.overdue and not case.enforced,
        }
    )


def _lawsuits(context: RavnicaContext, actor: Character, message: Message) -> Named:
    for case in context.position.cases.values():
        posts = tuple(p for one in case.parties for p in linked(context.court, message, one))
        ties = _case_ties(case, actor)
        topic = " ".join([case.demand, *case.parties])
        yield Sense("lawsuit", case.name), Name(case.name, ties, topic, posts)


def _players(context: RavnicaContext, actor: Character, message: Message) -> Named:
    world = context.position
    judged = [c for c in world.cases.values() if c.state == "filed" and c.judge == actor.name]
    for one in world.players.values():
        posts = linked(context.court, message, one.name)
        ties = {
            "other": True,
            "linked": posts,
            "dead": one.dead,
            "across the edge": one.in_arena != actor.in_arena,
            "challenges": any(
                (o.by, o.on, o.assault) == (one.name, actor.name, False) for o in world.offers
            ),
            "duels": any(one.name in duel.sides for duel in world.duels_of(actor.name)),
            "is judged": any(one.name in case.parties for case in judged),
        }
        tied = ("self",) if one is actor else holding(ties)
        yield Sense("player", one.name), Name(one.name, tied, posts=posts)


def _guilds(world: Position, actor: Character) -> Named:
    wars = [war for war in world.wars.values() if war.state != "over" and actor.guild in war.sides]
    for guild in world.guilds:
        ties = holding({"other": True, "rival": any(guild in war.sides for war in wars)})
        yield Sense("guild", guild), Name(guild, ("own",) if guild == actor.guild else ties)


def _things(world: Position, actor: Character) -> Named:
    """Only his own have ties, so that no other is ever guessed at and so given away."""
    for kind, known, own in (
        ("device", world.devices, actor.devices),
        ("part", world.parts, actor.parts),
        ("charm", world.spells, actor.spells),
    ):
        for name in (*known, *own):
            yield Sense(kind, name), Name(name, ("own",) * (name in own))
