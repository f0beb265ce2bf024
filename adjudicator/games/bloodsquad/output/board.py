"""What the thread is shown of the position. Every name comes through `sight.shown`."""

from __future__ import annotations

from collections.abc import Iterator

from adjudicator.games.bloodsquad.rules import fights
from adjudicator.games.bloodsquad.rules.sight import shown
from adjudicator.games.bloodsquad.state.context import BloodsquadContext
from adjudicator.text.phrases import Phrase, say


def board(context: BloodsquadContext) -> Iterator[Phrase]:
    world, players = context.position, context.position.players
    for fight in world.fights:
        fighters = [shown(players[name]) for name in fight.fighters if not players[name].dead]
        end = fights.ends_at(context, fight)
        idle = say("board.idle", time=context.when(end)) if end else ""
        yield say("board.fight", fighters=fighters, idle=idle)
    for attack in world.attacks:
        yield say(
            "board.mock_attack" if attack.mock else "board.attack",
            colour=say(f"colour.accusative.{attack.colour}"),
            by=shown(players[attack.by]),
            on=shown(players[attack.on]),
            due=context.when(attack.due),
        )
    for stun in world.stuns:
        yield say("board.stun", on=shown(players[stun.on]), due=context.when(stun.due))
    for one in players.values():
        if one.finishing and one.finish_at:
            victim, due = shown(players[one.finishing]), context.when(one.finish_at)
            yield say("board.finish", who=shown(one), victim=victim, due=due)
    # In the order of the alphabet: that of the sheets would show who is behind a look.
    for key, group in (
        ("board.down", [one for one in players.values() if not (one.conscious or one.dead)]),
        ("board.dead", [one for one in players.values() if one.dead]),
    ):
        if group:
            yield say(key, players=sorted(map(shown, group), key=str))
    if context.numbers["public_hp"]:
        known = [one for one in players.values() if one.hp is not None and not one.dead]
        seen = [one for one in known if not one.veiled]
        if seen:
            yield say("board.hp", hp=[say("board.one_hp", who=one.name, hp=one.hp) for one in seen])
