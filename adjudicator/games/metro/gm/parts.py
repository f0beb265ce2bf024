"""Adjustments of the map, of vehicles, and of all that a faction is besides its stock."""

from __future__ import annotations

from collections.abc import Callable

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.gm.part_words import Part
from adjudicator.games.metro.rules import digging, holdings, naming, vehicles
from adjudicator.games.metro.rules.decrees import RULE
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.context import MetroContext
from adjudicator.games.metro.state.position import ABANDONED, Faction, Link, Station
from adjudicator.text.phrases import Phrase, say

_MOST_SUPERWEAPONS = 99


def adjust(context: MetroContext, part: Part) -> None:
    position, mark = context.position, context.journal.mark()
    factions = [position.factions[name] for name in part.factions]
    stations = [position.stations[id] for id in part.stations]
    subjects = [*factions, *stations] if part.what == "capital" else stations or factions
    told = _MAKERS[part.what](context, part, *subjects)
    if not any(True for _ in context.journal.changed(mark)):
        raise Refusal(RULE, "no.already_so", what=told)
    context.announce(RULE, "adjust.part", what=told)


def _new_amount(part: Part, old: int) -> int:
    return max(0, part.number + (0 if part.exact else old))


def _toggled(part: Part, held: tuple[str, ...]) -> tuple[str, ...]:
    if part.number > 0:
        return held if part.value in held else (*held, part.value)
    return tuple(one for one in held if one != part.value)


def _said(part: Part, **values: object) -> Phrase:
    return say(f"adjust.{part.what}_{'on' if part.number > 0 else 'off'}", **values)


def _yield(context: MetroContext, part: Part, station: Station) -> Phrase:
    amount = _new_amount(part, station.yields.get(part.value, 0))
    context.put(station, "yields", part.value, amount or None)
    return say("adjust.yield", station=context.told(station), what=goods.told(station.yields))


def _vehicle(context: MetroContext, part: Part, station: Station) -> Phrase:
    amount = _new_amount(part, vehicles.count(station, part.value))
    context.set(station, **{part.value: amount})
    what = say(f"amount.{part.value}", n=amount)
    return say("adjust.vehicle", station=context.told(station), what=what)


def _threat(context: MetroContext, part: Part, station: Station) -> Phrase:
    context.set(station, threats=_toggled(part, station.threats))
    return _said(part, station=context.told(station), what=say(f"hazard.{part.value}"))


def _condition(context: MetroContext, part: Part, station: Station) -> Phrase:
    """No water spreads and no capital is sacked: the ruling does what it says and no more."""
    if part.value == "unstable":
        raise Refusal(RULE, "no.unstable_station")
    if part.value == "intact" and station.condition != "intact":
        owner = ABANDONED if station.kind == "underground" else None
        context.set(station, condition="intact", gates=dict.fromkeys(station.gates, "open"))
        holdings.hand_over(context, station, owner)
    elif part.value != station.condition:
        holdings.ruin(context, station, part.value, spoils=False)
    state = say(f"condition.station.{part.value}")
    return say("adjust.condition", station=context.told(station), state=state)


def _told_link(context: MetroContext, a: Station, b: Station) -> Phrase:
    return say("hazard.link", a=context.told(a), b=context.told(b))


def _link_of(context: MetroContext, a: Station, b: Station) -> Link:
    links = context.position.links[a.id]
    if b.id not in links:
        near = [context.told(context.position.stations[id]) for id in links] or say("none")
        raise Refusal(RULE, "no.such_link", a=context.told(a), b=context.told(b), near=near)
    return links[b.id]


def _link(context: MetroContext, part: Part, a: Station, b: Station) -> Phrase:
    holdings.set_link(context, _link_of(context, a, b), part.value)
    state = say(f"condition.link.{part.value}")
    return say("adjust.link", link=_told_link(context, a, b), state=state)


def _haunting(context: MetroContext, part: Part, a: Station, b: Station) -> Phrase:
    link = _link_of(context, a, b)
    context.set(link, threats=_toggled(part, link.threats))
    return _said(part, link=_told_link(context, a, b), what=say(f"hazard.{part.value}"))


def _river(context: MetroContext, part: Part, a: Station, b: Station) -> Phrase:
    context.set(_link_of(context, a, b), river=part.number > 0)
    return _said(part, link=_told_link(context, a, b))


def _new_link(context: MetroContext, part: Part, a: Station, b: Station) -> Phrase:
    if b.id not in context.position.links[a.id]:
        digging.join(context, a, b)
    return say("adjust.new_link", link=_told_link(context, a, b))


def _superweapon(context: MetroContext, part: Part, faction: Faction) -> Phrase:
    amount = min(_new_amount(part, faction.superweapons.count(part.value)), _MOST_SUPERWEAPONS)
    if amount != faction.superweapons.count(part.value):
        others = (one for one in faction.superweapons if one != part.value)
        context.set(faction, superweapons=(*others, *[part.value] * amount))
    held = [say(f"super.{one}") for one in faction.superweapons] or say("none")
    return say("adjust.superweapons", who=faction.name, what=held)


def _crown(context: MetroContext, part: Part, faction: Faction) -> Phrase:
    context.set(faction, crowns=_toggled(part, faction.crowns))
    return _said(part, who=faction.name, what=say(f"crown.{part.value}"))


def _ideology(context: MetroContext, part: Part, faction: Faction) -> Phrase:
    context.set(faction, ideology=part.value)
    return say("adjust.ideology", who=faction.name, what=say(f"ideology.{part.value}"))


def _colour(context: MetroContext, part: Part, faction: Faction) -> Phrase:
    context.set(faction, colour=part.value)
    return say("adjust.colour", who=faction.name, what=naming.told_colour(part.value))


def _capital(context: MetroContext, part: Part, faction: Faction, station: Station) -> Phrase:
    if station.owner != faction.name:
        raise Refusal("order.not-yours", "no.not_yours", station=context.told(station))
    context.set(faction, capital=station.id)
    return say("adjust.capital", who=faction.name, station=context.told(station))


def _mobilised(context: MetroContext, part: Part, faction: Faction) -> Phrase:
    until = _new_amount(part, faction.mobilised_until)
    if not faction.platoons or until < context.position.turn:
        raise Refusal(RULE, "no.army_term", turn=context.position.turn)
    context.set(faction, mobilised_until=until)
    return say("adjust.mobilised", who=faction.name, until=until)


def _out(context: MetroContext, part: Part, faction: Faction) -> Phrase:
    holdings.give_up(context, faction)
    return say("adjust.out", who=faction.name)


def _cult_ally(context: MetroContext, part: Part, faction: Faction) -> Phrase:
    context.set(faction, cult_ally=part.number > 0)
    return _said(part, who=faction.name)


def _tie(context: MetroContext, part: Part, one: Faction, other: Faction) -> Phrase:
    """A war and a treaty exclude each other."""
    ties = _toggled(part, context.position.relation(one.name, other.name))
    if part.number > 0:
        ties = tuple(tie for tie in ties if (tie == "war") == (part.value == "war"))
    return _set_ties(context, one, other, ties)


def _peace(context: MetroContext, part: Part, one: Faction, other: Faction) -> Phrase:
    ties = context.position.relation(one.name, other.name)
    return _set_ties(context, one, other, tuple(tie for tie in ties if tie != "war"))


def _set_ties(context: MetroContext, one: Faction, other: Faction, ties: tuple[str, ...]) -> Phrase:
    holdings.set_relation(context, one.name, other.name, ties)
    told = [say("adjust.war" if tie == "war" else f"treaty.{tie}") for tie in ties]
    return say("adjust.ties", one=one.name, other=other.name, ties=told or say("adjust.no_ties"))


_MAKERS: dict[str, Callable[..., Phrase]] = {
    "yield": _yield,
    "vehicle": _vehicle,
    "threat": _threat,
    "condition": _condition,
    "link": _link,
    "haunting": _haunting,
    "river": _river,
    "new_link": _new_link,
    "superweapon": _superweapon,
    "crown": _crown,
    "ideology": _ideology,
    "colour": _colour,
    "capital": _capital,
    "mobilised": _mobilised,
    "out": _out,
    "cult_ally": _cult_ally,
    "tie": _tie,
    "peace": _peace,
}
