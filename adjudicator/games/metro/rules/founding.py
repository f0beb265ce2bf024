"""Founding a faction."""

from __future__ import annotations

from dataclasses import replace

from adjudicator.engine import admission
from adjudicator.engine.court import Question, Refusal
from adjudicator.engine.messages import Message
from adjudicator.games.metro.reading.founding_form import FIELDS, Form
from adjudicator.games.metro.rules import geography, holdings, naming
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.context import MetroContext
from adjudicator.games.metro.state.position import INDEPENDENT, UPGRADES, Faction, Position, Station
from adjudicator.kit.house.state import happen
from adjudicator.text.phrases import Phrase, say

CAPITAL_UPGRADES = tuple(name for name in UPGRADES if name != "library")


def sites(position: Position) -> list[Station]:
    """Where a new faction may start."""
    free = [station for station in position.stations.values() if _habitable(station)]
    apart = [station for station in free if not _neighbour(position, station)]
    return apart or free


def _habitable(station: Station) -> bool:
    sound = station.kind == "underground" and station.condition == "intact"
    return sound and station.owner == INDEPENDENT and not station.special


def _neighbour(position: Position, station: Station) -> Faction | None:
    holders = (position.holder(near) for near, _ in geography.neighbours(position, station))
    return next(filter(None, holders), None)


def judge(context: MetroContext, message: Message, form: Form) -> None:
    trip = message.post.trip
    if not trip:
        raise Refusal("post.tripcode", "no.founding_trip")
    if owner := next((one for one in context.position.living if one.trip == trip), None):
        raise Refusal("found.duplicate", "no.trip_has_faction", who=owner.name)
    admission.check(context.court, context, "gm.final", len(context.position.living))
    faction, station = _described(context, form)
    naming.check_faction(context, faction.name, "found.fields")
    naming.check_colour(context, faction.colour)
    _check_site(context, station)
    _found(context, replace(faction, trip=trip), station)
    if not message.post.files:
        context.announce("found.story-flag", "found.no_flag")


def _described(context: MetroContext, form: Form) -> tuple[Faction, Station]:
    position = context.position
    absent = [name for name in FIELDS if name not in form.found]
    lacking = [name for name in absent if name not in form.labelled] + ["name"] * (not form.names)
    if lacking:
        raise Refusal("found.fields", "no.fields", what=[say(f"field.{name}") for name in lacking])
    if absent:
        raise Question("found.fields", "ask.field", what=[say(f"field.{name}") for name in absent])
    values = {
        name: list(dict.fromkeys(value for term in terms for value in term.values(name)))
        for name, terms in form.found.items()
    }
    named = [position.stations[id] for id in values["station"]]
    open_sites = sites(position)
    stations = (
        [one for one in named if one in open_sites]
        or [one for one in named if _habitable(one)]
        or named[:1]
    )
    faction = Faction(form.name, 0, None, values["ideology"][0], values["colour"][0].lower(), None)
    readings = [_told(position, faction, station) for station in stations]
    context.read_as(readings[0])
    guessed = any(term.guessed for terms in form.found.values() for term in terms)
    choices = (form.names, stations, values["ideology"], values["colour"])
    if guessed or any(len(options) > 1 for options in choices):
        context.doubt(Question("order.unclear", "reading.several").suggesting(readings))
    return faction, stations[0]


def _told(position: Position, faction: Faction, station: Station) -> Phrase:
    return say(
        "order.found",
        name=faction.name,
        ideology=say(f"ideology.{faction.ideology}"),
        station=position.told(station),
        colour=naming.told_colour(faction.colour),
    )


def _check_site(context: MetroContext, station: Station) -> None:
    name = context.told(station)
    if not _habitable(station):
        refusal = Refusal("found.station", "no.site", station=name)
        if context.position.holder(station) or not station.owner:
            raise refusal
        context.refuse(refusal)
    elif station not in sites(context.position) and (
        rival := _neighbour(context.position, station)
    ):
        context.refuse(Refusal("found.adjacent", "no.adjacent", station=name, who=rival.name))


def _found(context: MetroContext, faction: Faction, station: Station) -> None:
    position, rules = context.position, context.rules
    number = max((one.number for one in position.factions.values()), default=0) + 1
    faction = replace(faction, number=number)
    context.set(position, factions={**position.factions, faction.name: faction})
    happen(context, "join", player=faction.name)
    holdings.hand_over(context, station, faction.name)
    holdings.add_buildings(context, station, CAPITAL_UPGRADES)
    context.set(station, unrefundable=CAPITAL_UPGRADES)
    context.note("found.capital", "found.capital", station=context.told(station))
    with_cars = station.inside_ring or rules.on("outer_start_cars")
    kit = goods.total(
        [rules.goods("start.goods"), rules.goods("start.inner_stock") if with_cars else {}]
    )
    context.gain(faction, kit, "found.start-kit")
    ideology = say(f"ideology.{faction.ideology}")
    context.announce(
        "found.fields",
        "found.done",
        name=faction.name,
        ideology=ideology,
        station=context.told(station),
    )
    for ally in (one for one in position.living if one.cult_ally):
        holdings.set_relation(context, faction.name, ally.name, ["war"])
    if position.turn:
        context.set(position, queue=(*position.queue, faction.name))
        context.announce("found.late", "found.late")
