"""Character sheets: what they imply, what they must not say, and what they lack."""

from __future__ import annotations

from adjudicator.games.bloodsquad.state.context import BloodsquadContext
from adjudicator.games.bloodsquad.state.position import Character
from adjudicator.kit.documents import Table
from adjudicator.kit.turnless.context import Lacking
from adjudicator.text.phrases import say

FIRST_STEPS = (
    "Bloodsquad needs a sheet for each character:",
    "  1. Fill in sheets.toml; its comments explain every field.",
    "  2. After any later change to it, run: adjudicator sync --rejudge",
    "  If the board has no private field for secret orders: adjudicator seal-page",
)


def prepare(context: BloodsquadContext, top: Table) -> None:
    for one in context.position.players.values():
        sheet = top.table("players").table(one.name)
        if one.hp is not None and one.hp > (one.max_hp or 0):
            raise sheet.error("it must not be above max_hp", "hp")
        if one.disguise and not one.look:
            raise sheet.error("a disguise needs it", "look")
        if bool(one.finishing) != bool(one.finish_at):
            raise sheet.error("it and finishing go together", "finish_at")
        fill(context, one)
    fighters = [name for fight in context.position.fights for name in fight.fighters]
    if len(fighters) != len(set(fighters)):
        raise top.error("a character can be in one fight only", "fights")


def fill(context: BloodsquadContext, character: Character) -> None:
    """A character starts unhurt and with all his cards."""
    for left, full in (("hp", "max_hp"), ("attack_left", "attack"), ("defence_left", "defence")):
        if getattr(character, left) is None:
            context.set(character, **{left: getattr(character, full)})


def need(character: Character, *fields: str) -> None:
    for field in fields:
        if getattr(character, field) is None:
            example = say(f"lacking.{field}", who=character.name)
            raise Lacking(None, "ask_gm.lacking", who=character.name, field=field, example=example)
