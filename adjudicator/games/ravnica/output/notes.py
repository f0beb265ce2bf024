"""Each player's private note, and what the GM alone knows or must decide."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from adjudicator.games.ravnica.output import board
from adjudicator.games.ravnica.rules import duels, magic
from adjudicator.games.ravnica.state.context import RavnicaContext
from adjudicator.games.ravnica.state.position import Character
from adjudicator.text.phrases import Phrase, say


def note(context: RavnicaContext, one: Character) -> Iterator[Phrase]:
    if one.dead:
        yield say("note.dead", who=one.name)
        return
    facts = [say(f"note.{flag}") for flag in ("citizen", "engineer") if getattr(one, flag)]
    facts.append(
        say(
            f"note.{one.standing or 'in_guild'}" if one.guild else "note.guildless", guild=one.guild
        )
    )
    will = say("note.unset") if one.will is None else magic.shown(one.will)
    yield say("note.head", who=one.name, facts=facts, will=will)
    yield say(
        "note.deck", cards=say("note.unset") if one.deck is None else duels.all_told(one.deck)
    )
    lists = {
        "spells": [say("quoted", text=name) for name in one.spells],
        "parts": [say("note.count", what=part, n=n) for part, n in one.parts.items() if n],
        "devices": list(one.devices),
        "enchanted": [
            say("quoted", text=spell.spell)
            for spell in context.position.enchantments
            if spell.victim == one.name
        ],
    }
    yield from (say(f"note.{key}", items=items) for key, items in lists.items() if items)
    for duel in context.position.duels_of(one.name):
        side = duel.sides[one.name]
        if side.hand is not None and duel.phase != "won":
            left = (Counter(side.hand) - Counter(side.played)).elements()
            yield say("note.hand", duel=duel.name, cards=duels.all_told(left))
        if duel.due and duels.is_awaited(duel, side):
            yield say(f"note.owes_{duel.phase}", duel=duel.name, time=context.when(duel.due))


def ledger(context: RavnicaContext) -> Iterator[Phrase]:
    yield from board.offers(context, public=False)
    for one in context.position.enchantments:
        until = context.when(one.until)
        yield say("note.spell_on", spell=one.spell, by=one.caster, on=one.victim, time=until)


def hints(context: RavnicaContext) -> Iterator[Phrase]:
    for war in context.position.wars.values():
        if war.state == "battle":
            yield say("hint.battle", war=war.name, guild=war.challenger)
            for guild in war.sides:
                if not context.position.army(guild):
                    yield say("hint.routed", war=war.name, guild=guild)
    chronicle = context.chronicle
    for entry in chronicle.entries:
        if entry.phrase.key == magic.TO_APPLY and entry.bulletin == chronicle.bulletins:
            yield say("live.news", time=context.when(entry.time), text=entry.phrase)
