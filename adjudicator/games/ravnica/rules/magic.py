"""Spells that have worked, until their victims remember the caster."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from adjudicator.games.ravnica.state.context import RavnicaContext
from adjudicator.games.ravnica.state.position import Enchantment
from adjudicator.kit.timers import Timer
from adjudicator.text.phrases import say

# The line that asks the GM to apply a spell's effect.
TO_APPLY = "secret.apply"


def shown(number: float) -> str:
    return f"{number:.3f}".rstrip("0").rstrip(".")


def running(context: RavnicaContext) -> Iterator[Timer]:
    for one in context.position.enchantments:
        yield Timer(one.until, partial(_remember, context, one))


def _remember(context: RavnicaContext, one: Enchantment) -> None:
    context.remove(context.position, "enchantments", one)
    memory = say("secret.memory", spell=one.spell, caster=one.caster)
    context.whisper([one.victim], "spell.memory", memory)
