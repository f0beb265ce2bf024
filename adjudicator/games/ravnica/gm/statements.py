"""The GM's rulings on cases, wars, duels and the catalogues."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from adjudicator.engine.court import Refusal
from adjudicator.games.ravnica.gm import adjustments
from adjudicator.games.ravnica.reading import naming
from adjudicator.games.ravnica.rules import duels, lawsuits, overloads, wars
from adjudicator.games.ravnica.state import sheets
from adjudicator.games.ravnica.state.position import Character, Decree, Design, Scene, Spell
from adjudicator.kit.turnless import decrees
from adjudicator.kit.turnless.context import Talk
from adjudicator.kit.turnless.forms import LARGEST
from adjudicator.text.phrases import say

_EDGES = ' «»"“”„,.—'


def _numbers(decree: Decree, count: int, step: float = 1) -> list[float]:
    terms = [word.term for word in decree.order.parts]
    written = [text for one in terms for text in (*one.values("number"), *one.values("fraction"))]
    numbers = [float(text.replace(",", ".")) for text in written]
    if len(numbers) != count or any(one % step or abs(one) > LARGEST for one in numbers):
        raise decrees.garbled(decree)
    return numbers


def _plain(decree: Decree, numbers: int = 1) -> None:
    _numbers(decree, numbers)
    if decree.order.loose or decree.order.has("negation"):
        raise decrees.garbled(decree)


def case(decree: Decree) -> None:
    _plain(decree)
    found = naming.numbered(decree, decree.world.cases, "case", lambda one: False)
    if decree.order.has("result", "met") and found.state == "decided":
        lawsuits.fulfil(decree, found)
    elif decree.order.has("result", "met"):
        raise Refusal("gm", "no.nothing_owed")
    elif decree.order.has("result", "closed"):
        decree.set(found, state="dismissed")
        decree.tell("gm", say("news.closed", case=found.name))
    else:
        raise decrees.garbled(decree)


def war(decree: Decree) -> None:
    _plain(decree)
    found = naming.numbered(decree, decree.world.wars, "war", lambda one: False)
    result, guild = decree.one("result"), decree.one("guild")
    if result == "won" and guild in found.sides:
        wars.end(decree, found, [one for one in found.sides if one != guild], "arena.scenario")
    elif result == "drawn":
        wars.end(decree, found, [], "arena.scenario")
    elif result == "met":
        wars.satisfy(decree, found)
    elif result == "refused":
        wars.refuse(decree, found)
    else:
        raise decrees.garbled(decree)


def duel(decree: Decree) -> None:
    is_draw = decree.order.has("result", "drawn")
    _plain(decree, 1 if is_draw else 2)
    found = naming.numbered(decree, decree.world.duels, "duel", lambda one: False)
    if is_draw and found.phase != "over":
        decree.set(found, winner=None)
        duels.draw(decree, found)
    elif is_draw or not decree.order.has("result", "open"):
        raise decrees.garbled(decree)
    elif found.phase == "reveal" and _numbers(decree, 2)[1] == found.round + 1:
        duels.open_round(decree, found)
        decree.hearing.note("duel.round", "step.round_open", round=found.round)
    else:
        # A draft posted twice must not open a second round.
        raise Talk("duel.round", "talk.round")


def unlock(decree: Decree) -> None:
    _plain(decree, 0)
    if not decree.world.magic:
        decree.set(decree.world, magic=True)
        decree.tell("spell.locked", say("news.unlocked"))


def _title(decree: Decree, text: str, known: Iterable[str]) -> str:
    """A catalogue's name for it, or a new one as the GM has written it."""
    written = re.split(r"[+−-]?[0-9]", text, maxsplit=1)[0].strip(_EDGES)
    name, spelt = decree.mentioned("title", known, written)
    if not written:
        raise decrees.garbled(decree)
    return name if name and spelt == written else written


def target(decree: Decree) -> None:
    decrees.keep_secret(decree)
    world, is_upgrade = decree.world, decree.order.verb == "upgrade"
    *level, value = map(int, _numbers(decree, 2 if is_upgrade else 1))
    name = _title(decree, decree.order.words.partition(":")[2], world.devices)
    design = world.devices.get(name, Design())
    decree.put(world, "devices", name, design)
    if level:
        decree.put(design, "upgrades", str(level[0]), value)
    else:
        decree.set(design, target=value)


def part(decree: Decree) -> None:
    decrees.keep_secret(decree)
    [value], words, world = _numbers(decree, 1), decree.order.words, decree.world
    if not (marks := decree.order.each("as")):
        raise decrees.garbled(decree)
    name = _title(decree, words[: marks[0].term.start].partition(":")[2], world.parts)
    roles = world.parts.get(name, {})
    role = _title(decree, words[marks[0].term.end :], roles)
    decree.put(world, "parts", name, {**roles, role: int(value)})


def spell(decree: Decree) -> None:
    decrees.keep_secret(decree)
    (level, minutes), words = _numbers(decree, 2, sheets.WILL_STEP), decree.order.words
    marks = decree.order.each("level")
    if not marks or min(level, minutes) < 0 or minutes % 1:
        raise decrees.garbled(decree)
    name = _title(decree, words[: marks[0].term.start].partition(":")[2], decree.world.spells)
    price = decree.world.spells.get(name, Spell()).price
    decree.put(decree.world, "spells", name, Spell(level=level, minutes=int(minutes), price=price))


def skip(scene: Scene, character: Character) -> None:
    """His silence is final: a refusal, an empty hand, no card or no swap."""
    name, world = character.name, scene.world
    offers = [one for one in world.offers if name == (one.by if one.assault else one.on)]
    awaiting = [one for one in world.duels_of(name) if duels.is_awaited(one, one.sides[name])]
    if not (offers or awaiting):
        raise Refusal("gm", "live.not_awaited", who=name)
    for offer in offers:
        duels.lapse(scene, offer)
    for one in awaiting:
        if one.phase == "hands":
            scene.set(one.sides[name], hand=())
        elif one.phase == "round":
            scene.set(one.sides[name], answered=True)
        else:
            scene.set(one, settled=True)


DECREES: dict[str, Callable[[Decree], None]] = {
    "case": case,
    "war": war,
    "duel": duel,
    "unlock": unlock,
    "target": target,
    "upgrade": target,
    "part": part,
    "spell": spell,
    "overload": overloads.judge,
    "adjust": adjustments.adjust,
}
