"""Buying and casting simple spells."""

from __future__ import annotations

from datetime import timedelta

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.ravnica.orders import arena
from adjudicator.games.ravnica.reading import naming
from adjudicator.games.ravnica.rules import magic
from adjudicator.games.ravnica.rules.magic import shown
from adjudicator.games.ravnica.state import sheets
from adjudicator.games.ravnica.state.position import Enchantment, Move
from adjudicator.kit.turnless.context import Lacking
from adjudicator.text.phrases import say


def buy(move: Move) -> None:
    name, _ = move.mentioned("spell", move.world.spells)
    titles = [*move.order.values("title"), *move.order.values("stranger")]
    if not (name or titles or move.order.has("spell")):
        raise Question(None, "live.maybe_story", text=move.order.words)
    move.hearing.require(move.world.magic, "spell.locked", "no.locked")
    if not name:
        raise Lacking("spell.buy", "ask_gm.spell", spell=[*titles, "…"][0][:60])
    price = move.world.spells[name].price
    key = "ask_gm.buy" if price is None else "ask_gm.buy_for"
    move.hearing.doubt(Question("spell.buy", key, spell=name, price=price))
    move.append(move.actor, "spells", name)
    move.whisper([move.actor.name], "spell.buy", say("secret.bought", spell=name))


def cast(move: Move) -> None:
    caster, hearing = move.actor, move.hearing
    name, spelt = move.mentioned("spell", move.world.spells)
    victim = naming.other(move, spelt)
    arena.require_same_side(move, victim)
    hearing.require(move.world.magic, "spell.locked", "no.locked")
    if not name:
        if move.order.has("title") or move.order.has("stranger"):
            raise Refusal("spell.no-card", "no.spell")
        raise Question(None, "ask_gm.which_spell")
    hearing.require(name in caster.spells, "spell.no-card", "no.spell")
    spell = move.world.spells[name]
    if spell.level is None or spell.minutes is None:
        raise Lacking("spell.level", "ask_gm.spell", spell=name)
    own, will = (sheets.need(one.will, one, "will") for one in (caster, victim))
    total = spell.level + own / 2
    move.remove(caster, "spells", name)
    hearing.note("spell.single-use", "step.card_spent", spell=name)
    sums = {"level": shown(spell.level), "own": shown(own), "total": shown(total)}
    move.whisper((), "spell.level", say("secret.total", will=shown(will), **sums))
    who = {"spell": name, "caster": caster.name, "victim": victim.name}
    if will > total:
        move.whisper([caster.name], "spell.resist", say("secret.resisted", **who))
        move.whisper([victim.name], "spell.memory", say("secret.you_resist", **who))
        return
    left = max(0.0, will - move.numbers["will_loss_quarters"] * sheets.WILL_STEP)
    move.set(victim, will=left)
    move.whisper([caster.name], "spell.resist", say("secret.enchanted", **who))
    move.whisper(
        [victim.name], "spell.resist", say("secret.you_yield", spell=name, will=shown(left))
    )
    move.whisper((), "spell.resist", say(magic.TO_APPLY, **who))
    until = move.now + timedelta(minutes=spell.minutes)
    enchantment = Enchantment(spell=name, caster=caster.name, victim=victim.name, until=until)
    move.append(move.world, "enchantments", enchantment)
