"""Waking, HP and cards after a fight, and the healing that hastens the first two."""

from __future__ import annotations

from datetime import datetime
from fractions import Fraction

from adjudicator.games.bloodsquad.rules import sight
from adjudicator.games.bloodsquad.state.context import BloodsquadContext, span
from adjudicator.games.bloodsquad.state.position import Character
from adjudicator.text.phrases import say


def _title(character: Character) -> str:
    rank = character.rank or 0
    return "count" if rank <= 1 else "duke" if rank == 2 else "higher"


def begin(context: BloodsquadContext, character: Character, *, lost: bool) -> None:
    setting = f"cards_minutes.{'loss' if lost else 'win'}.{_title(character)}"
    context.set(character, cards_at=context.now + span(context, setting))
    resume(context, character)


def drop(context: BloodsquadContext, character: Character) -> None:
    context.set(character, wakes_at=None, hp_at=None, cards_at=None)


def is_stalled(context: BloodsquadContext, character: Character) -> bool:
    """Hurt and out of any fight, yet with no timer: by the sheet, or by a ruling."""
    hurt = (character.hp or 0) < (character.max_hp or 0)
    return hurt and not (
        character.wakes_at or character.hp_at or context.position.fight_of(character)
    )


def resume(context: BloodsquadContext, character: Character) -> None:
    context.set(character, wakes_at=None, hp_at=None)
    if character.down:
        context.set(character, wakes_at=_after(context, character, "wake_minutes"))
    elif (character.hp or 0) < (character.max_hp or 0):
        context.set(character, hp_at=_after(context, character, f"hp_minutes.{_title(character)}"))


def _after(context: BloodsquadContext, character: Character, setting: str) -> datetime:
    pace = context.numbers["heal_speed"] if context.position.healer_of(character) else 1
    return context.now + span(context, setting) / pace


def wake(context: BloodsquadContext, character: Character) -> None:
    context.set(character, hp=min(context.numbers["wake_hp"], character.max_hp or 1))
    context.tell("recovery.wake", say("news.wakes", who=sight.shown(character)))
    _report(context, character, "recovery.wake")
    resume(context, character)


def mend(context: BloodsquadContext, character: Character) -> None:
    mended = (character.hp or 0) + context.numbers["hp_step"]
    context.set(character, hp=min(mended, character.max_hp or 0))
    _report(context, character, "recovery.hp")
    resume(context, character)


def _report(context: BloodsquadContext, character: Character, rule: str) -> None:
    context.whisper(
        [character.name], rule, say("secret.hp", hp=character.hp, most=character.max_hp)
    )


def refill(context: BloodsquadContext, character: Character) -> None:
    context.set(character, cards_at=None)
    for side in ("attack", "defence"):
        full, left = getattr(character, side), getattr(character, f"{side}_left")
        if full is not None:
            back = {c: max(n, left.get(c, 0)) for c, n in full.items() if c != "red"}
            context.set(character, **{f"{side}_left": {**left, **back}})
    context.whisper([character.name], "recovery.cards", say("secret.refilled"))


def start_healing(context: BloodsquadContext, healer: Character, patient: Character) -> None:
    context.set(healer, healing=patient.name)
    _stretch(context, patient, Fraction(1, context.numbers["heal_speed"]))
    news = say("news.heals", who=sight.shown(healer), patient=sight.shown(patient))
    sight.relay(context, "heal.speed", news, healer, patient)


def stop_healing(context: BloodsquadContext, healer: Character | None) -> None:
    if healer and healer.healing:
        patient = context.position.players[healer.healing]
        context.set(healer, healing=None)
        _stretch(context, patient, Fraction(context.numbers["heal_speed"]))
        news = say("news.heals_no_more", who=sight.shown(healer))
        sight.relay(context, "heal.speed", news, healer, patient)


def _stretch(context: BloodsquadContext, patient: Character, factor: Fraction) -> None:
    """Only the time still to run changes, so each healed second counts once."""
    for timer in ("wakes_at", "hp_at"):
        if due := getattr(patient, timer):
            left = (due - context.now) * factor.numerator / factor.denominator
            context.set(patient, **{timer: context.now + left})
