"""The GM's rulings on cases, wars, duels and the catalogues."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

from adjudicator.engine.court import Refusal
from adjudicator.games.ravnica.gm import adjustments
from adjudicator.games.ravnica.reading import naming
from adjudicator.games.ravnica.rules import duels, lawsuits, overloads, wars
from adjudicator.games.ravnica.state import sheets
from adjudicator.games.ravnica.state.context import RavnicaContext, RavnicaDecree
from adjudicator.games.ravnica.state.position import Character, Design, Spell
from adjudicator.kit.turnless import decrees
from adjudicator.kit.turnless.context import Talk
from adjudicator.kit.turnless.field_types import LARGEST
from adjudicator.text.phrases import say

_EDGES = ' «»"“”„,.—'


def _numbers(decree: RavnicaDecree, count: int, step: float = 1) -> list[float]:
    terms = [word.term for word in decree.deed.parts]
    written = [text for one in terms for text in (*one.values("number"), *one.values("fraction"))]
    numbers = [float(text.replace(",", ".")) for text in written]
    if len(numbers) != count or any(one % step or abs(one) > LARGEST for one in numbers):
        raise decrees.garbled(decree)
    return numbers


def _plain(decree: RavnicaDecree, numbers: int = 1) -> None:
    _numbers(decree, numbers)
    if decree.deed.loose or decree.deed.has("negation"):
        raise decrees.garbled(decree)


def case(decree: RavnicaDecree) -> None:
    _plain(decree)
    found = naming.numbered(decree, decree.position.cases, "case", lambda one: False)
    if decree.deed.has("result", "met") and found.state == "decided":
        lawsuits.fulfil(decree, found)
    elif decree.deed.has("result", "met"):
        raise Refusal("gm", "no.nothing_owed")
    elif decree.deed.has("result", "closed"):
        decree.set(found, state="dismissed")
        decree.tell("gm", say("news.closed", case=found.name))
    else:
        raise decrees.garbled(decree)


def war(decree: RavnicaDecree) -> None:
    _plain(decree)
    found = naming.numbered(decree, decree.position.wars, "war", lambda one: False)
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


def duel(decree: RavnicaDecree) -> None:
    is_draw = decree.deed.has("result", "drawn")
    _plain(decree, 1 if is_draw else 2)
    found = naming.numbered(decree, decree.position.duels, "duel", lambda one: False)
    if is_draw and found.phase != "over":
        decree.set(found, winner=None)
        duels.draw(decree, found)
    elif is_draw or not decree.deed.has("result", "open"):
        raise decrees.garbled(decree)
    elif found.phase == "reveal" and _numbers(decree, 2)[1] == found.round + 1:
        duels.open_round(decree, found)
        decree.note("duel.round", "step.round_open", round=found.round)
    else:
        # A draft posted twice must not open a second round.
        raise Talk("duel.round", "talk.round")


def unlock(decree: RavnicaDecree) -> None:
    _plain(decree, 0)
    if not decree.position.magic:
        decree.set(decree.position, magic=True)
        decree.tell("spell.locked", say("news.unlocked"))


def _title(decree: RavnicaDecree, text: str, known: Iterable[str]) -> str:
    """A catalogue's name for it, or a new one as the GM has written it."""
    written = re.split(r"[+−-]?[0-9]", text, maxsplit=1)[0].strip(_EDGES)
    name, spelt = decree.mentioned("title", known, written)
    if not written:
        raise decrees.garbled(decree)
    return name if name and spelt == written else written


def target(decree: RavnicaDecree) -> None:
    decrees.keep_secret(decree)
    world, is_upgrade = decree.position, decree.deed.verb == "upgrade"
    *level, value = map(int, _numbers(decree, 2 if is_upgrade else 1))
    name = _title(decree, decree.deed.words.partition(":")[2], world.devices)
    design = world.devices.get(name, Design())
    decree.put(world, "devices", name, design)
    if level:
        decree.put(design, "upgrades", str(level[0]), value)
    else:
        decree.set(design, target=value)


def part(decree: RavnicaDecree) -> None:
    decrees.keep_secret(decree)
    [value], words, world = _numbers(decree, 1), decree.deed.words, decree.position
    if not (marks := decree.deed.each("as")):
        raise decrees.garbled(decree)
    name = _title(decree, words[: marks[0].term.start].partition(":")[2], world.parts)
    roles = world.parts.get(name, {})
    role = _title(decree, words[marks[0].term.end :], roles)
    decree.put(world, "parts", name, {**roles, role: int(value)})


def spell(decree: RavnicaDecree) -> None:
    decrees.keep_secret(decree)
    (level, minutes), words = _numbers(decree, 2, sheets.WILL_STEP), decree.deed.words
    marks = decree.deed.each("level")
    if not marks or min(level, minutes) < 0 or minutes % 1:
        raise decrees.garbled(decree)
    name = _title(decree, words[: marks[0].term.start].partition(":")[2], decree.position.spells)
    price = decree.position.spells.get(name, Spell()).price
    decree.put(
        decree.position, "spells", name, Spell(level=level, minutes=int(minutes), price=price)
    )


def skip(context: RavnicaContext, character: Character) -> None:
    """His silence is final: a refusal, an empty hand, no card or no swap."""
    name, world = character.name, context.position
    offers = [one for one in world.offers if name == (one.by if one.assault else one.on)]
    awaiting = [one for one in world.duels_of(name) if duels.is_awaited(one, one.sides[name])]
    if not (offers or awaiting):
        raise Refusal("gm", "live.not_awaited", who=name)
    for offer in offers:
        duels.lapse(context, offer)
    for one in awaiting:
        if one.phase == "hands":
            context.set(one.sides[name], hand=())
        elif one.phase == "round":
            context.set(one.sides[name], answered=True)
        else:
            context.set(one, settled=True)


DECREES: dict[str, Callable[[RavnicaDecree], None]] = {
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
