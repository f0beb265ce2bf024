"""Character sheets and catalogues: what they must not say, and what they lack."""

from __future__ import annotations

from typing import TypeVar

from adjudicator.games.ravnica.state.position import Character, Position
from adjudicator.kit.documents import Table
from adjudicator.kit.turnless.context import Lacking
from adjudicator.text.phrases import say

T = TypeVar("T")

# Will and levels in quarters are exact in binary, so comparing them needs no rounding.
WILL_STEP = 0.25

FIRST_STEPS = (
    "Ravnica needs character sheets, and catalogues of parts, devices and spells:",
    "  1. Fill in sheets.toml; its comments explain every field.",
    "  2. After any later change to it, run: adjudicator sync --rejudge",
    "  If the board has no private field for hands and cards: adjudicator seal-page",
)


def check(position: Position, top: Table) -> None:
    for one in position.players.values():
        sheet = top.table("players").table(one.name)
        if one.standing and not one.guild:
            raise sheet.error("a servant or a member needs one", "guild")
        if (one.will or 0) % WILL_STEP:
            raise sheet.error(f"it must be a multiple of {WILL_STEP}", "will")
    for name, spell in position.spells.items():
        if (spell.level or 0) % WILL_STEP:
            raise top.table("spells").error(
                f"it must be a multiple of {WILL_STEP}", f"{name}.level"
            )
    for duel in position.duels.values():
        if len(duel.sides) != 2 or (duel.phase == "won" and duel.winner not in duel.sides):
            raise top.table("duels").error("it needs two sides, and no other winner", duel.name)


def need(value: T | None, character: Character, field: str) -> T:
    if value is None:
        example = say(f"lacking.{field}", who=character.name, guild=character.guild)
        raise Lacking(None, "ask_gm.lacking", who=character.name, field=field, example=example)
    return value


def standing(character: Character) -> str | None:
    return need(character.standing, character, "standing") if character.guild else None
