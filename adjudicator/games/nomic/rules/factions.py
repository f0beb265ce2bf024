"""Dealing players to Chaos and Order, in secret (220)."""

from __future__ import annotations

from itertools import count

from adjudicator.games.nomic.state.context import NomicContext
from adjudicator.games.nomic.state.position import FACTIONS, Player, Position


def deal(context: NomicContext) -> None:
    position = context.position
    if not position.runs(220):
        return
    for attempt in count(1):
        for player in position.active:
            side = context.court.roll(2, "faction", f"cycle{position.cycle}", attempt, player.name)
            context.set(player, faction=FACTIONS[side - 1])
        if not _short_faction(position):
            return


def deal_missing(context: NomicContext) -> None:
    """A start position may leave factions to the dice."""
    position = context.position
    if not any(player.faction for player in position.active):
        deal(context)
    for player in position.active:
        if not player.faction:
            deal_one(context, player)


def deal_one(context: NomicContext, player: Player) -> None:
    if context.position.runs(220):
        side = context.court.roll(2, "newcomer", f"turn{context.position.number}", player.name)
        context.set(player, faction=FACTIONS[side - 1])


def _short_faction(position: Position) -> str | None:
    sides = [player.faction for player in position.active]
    least = min(position.param(220, "min_members"), len(sides) // 2)
    return next((side for side in FACTIONS if sides.count(side) < least), None)


def balance(context: NomicContext) -> None:
    position = context.position
    while position.runs(220) and (short := _short_faction(position)):
        others = [player for player in position.active if player.faction != short]
        face = context.court.roll(
            len(others), "defector", f"turn{position.number}", len(position.active)
        )
        context.set(others[face - 1], faction=short)
