"""Buying and casting simple spells."""

from __future__ import annotations

from datetime import timedelta

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.ravnica.orders import arena
from adjudicator.games.ravnica.orders.order import RavnicaOrder
from adjudicator.games.ravnica.reading import naming
from adjudicator.games.ravnica.rules import magic
from adjudicator.games.ravnica.rules.magic import shown
from adjudicator.games.ravnica.state import sheets
from adjudicator.games.ravnica.state.context import RavnicaMove
from adjudicator.games.ravnica.state.position import Enchantment
from adjudicator.kit.turnless.context import Lacking
from adjudicator.kit.turnless.orders import described
from adjudicator.text.phrases import say


class Buy(RavnicaOrder, frozen=True):
    verb, chapter, wording = "buy", "spells", described("spell")
    private = True

    def judge(self, move: RavnicaMove) -> None:
        name, _ = move.mentioned("spell", move.position.spells)
        titles = [*move.deed.values("title"), *move.deed.values("stranger")]
        if not (name or titles or move.deed.has("spell")):
            raise Question(None, "live.maybe_story", text=move.deed.words)
        move.require(move.position.magic, "spell.locked", "no.locked")
        if not name:
            raise Lacking("spell.buy", "ask_gm.spell", spell=[*titles, "…"][0][:60])
        price = move.position.spells[name].price
        key = "ask_gm.buy" if price is None else "ask_gm.buy_for"
        move.doubt(Question("spell.buy", key, spell=name, price=price))
        move.append(move.actor, "spells", name)
        move.whisper([move.actor.name], "spell.buy", say("secret.bought", spell=name))


class Cast(RavnicaOrder, frozen=True):
    verb, chapter, wording = "cast", "spells", described("player", "spell", implied=True)
    private = True

    def judge(self, move: RavnicaMove) -> None:
        caster = move.actor
        name, spelt = move.mentioned("spell", move.position.spells)
        victim = naming.other(move, spelt)
        arena.require_same_side(move, victim)
        move.require(move.position.magic, "spell.locked", "no.locked")
        if not name:
            if move.deed.has("title") or move.deed.has("stranger"):
                raise Refusal("spell.no-card", "no.spell")
            raise Question(None, "ask_gm.which_spell")
        move.require(name in caster.spells, "spell.no-card", "no.spell")
        spell = move.position.spells[name]
        if spell.level is None or spell.minutes is None:
            raise Lacking("spell.level", "ask_gm.spell", spell=name)
        own, will = (sheets.need(one.will, one, "will") for one in (caster, victim))
        total = spell.level + own / 2
        move.remove(caster, "spells", name)
        move.note("spell.single-use", "step.card_spent", spell=name)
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
        move.append(move.position, "enchantments", enchantment)
