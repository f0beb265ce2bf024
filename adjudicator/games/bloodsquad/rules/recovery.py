"""Waking, HP and cards after a fight, and the healing that hastens the first two."""

from __future__ import annotations

from datetime import datetime
from fractions import Fraction

from adjudicator.games.bloodsquad.rules import sight
from adjudicator.games.bloodsquad.state.position import Character, Scene, span
from adjudicator.text.phrases import say


def _title(character: Character) -> str:
    rank = character.rank or 0
    return "count" if rank <= 1 else "duke" if rank == 2 else "higher"


def begin(scene: Scene, character: Character, *, lost: bool) -> None:
    setting = f"cards_minutes.{'loss' if lost else 'win'}.{_title(character)}"
    scene.set(character, cards_at=scene.now + span(scene, setting))
    resume(scene, character)


def drop(scene: Scene, character: Character) -> None:
    scene.set(character, wakes_at=None, hp_at=None, cards_at=None)


def is_stalled(scene: Scene, character: Character) -> bool:
    """Hurt and out of any fight, yet with no timer: by the sheet, or by a ruling."""
    hurt = (character.hp or 0) < (character.max_hp or 0)
    return hurt and not (character.wakes_at or character.hp_at or scene.world.fight_of(character))


def resume(scene: Scene, character: Character) -> None:
    scene.set(character, wakes_at=None, hp_at=None)
    if character.down:
        scene.set(character, wakes_at=_after(scene, character, "wake_minutes"))
    elif (character.hp or 0) < (character.max_hp or 0):
        scene.set(character, hp_at=_after(scene, character, f"hp_minutes.{_title(character)}"))


def _after(scene: Scene, character: Character, setting: str) -> datetime:
    pace = scene.numbers["heal_speed"] if scene.world.healer_of(character) else 1
    return scene.now + span(scene, setting) / pace


def wake(scene: Scene, character: Character) -> None:
    scene.set(character, hp=min(scene.numbers["wake_hp"], character.max_hp or 1))
    scene.tell("recovery.wake", say("news.wakes", who=sight.shown(character)))
    _report(scene, character, "recovery.wake")
    resume(scene, character)


def mend(scene: Scene, character: Character) -> None:
    mended = (character.hp or 0) + scene.numbers["hp_step"]
    scene.set(character, hp=min(mended, character.max_hp or 0))
    _report(scene, character, "recovery.hp")
    resume(scene, character)


def _report(scene: Scene, character: Character, rule: str) -> None:
    scene.whisper([character.name], rule, say("secret.hp", hp=character.hp, most=character.max_hp))


def refill(scene: Scene, character: Character) -> None:
    scene.set(character, cards_at=None)
    for side in ("attack", "defence"):
        full, left = getattr(character, side), getattr(character, f"{side}_left")
        if full is not None:
            back = {c: max(n, left.get(c, 0)) for c, n in full.items() if c != "red"}
            scene.set(character, **{f"{side}_left": {**left, **back}})
    scene.whisper([character.name], "recovery.cards", say("secret.refilled"))


def start_healing(scene: Scene, healer: Character, patient: Character) -> None:
    scene.set(healer, healing=patient.name)
    _stretch(scene, patient, Fraction(1, scene.numbers["heal_speed"]))
    news = say("news.heals", who=sight.shown(healer), patient=sight.shown(patient))
    sight.relay(scene, "heal.speed", news, healer, patient)


def stop_healing(scene: Scene, healer: Character | None) -> None:
    if healer and healer.healing:
        patient = scene.world.players[healer.healing]
        scene.set(healer, healing=None)
        _stretch(scene, patient, Fraction(scene.numbers["heal_speed"]))
        news = say("news.heals_no_more", who=sight.shown(healer))
        sight.relay(scene, "heal.speed", news, healer, patient)


def _stretch(scene: Scene, patient: Character, factor: Fraction) -> None:
    """Only the time still to run changes, so each healed second counts once."""
    for timer in ("wakes_at", "hp_at"):
        if due := getattr(patient, timer):
            left = (due - scene.now) * factor.numerator / factor.denominator
            scene.set(patient, **{timer: scene.now + left})
