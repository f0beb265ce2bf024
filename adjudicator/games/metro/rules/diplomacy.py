"""Who may deal with whom."""

from __future__ import annotations

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.rules import holdings
from adjudicator.games.metro.state.context import MetroContext
from adjudicator.games.metro.state.position import HANSA, QUADRANTS, Faction, Position, Station
from adjudicator.text.phrases import say

PEACE = "peace"


def same_quadrant(one: str, other: str) -> bool:
    return QUADRANTS.get(one, one) == QUADRANTS.get(other, other)


def compatible(one: str, other: str) -> bool:
    return same_quadrant(one, other) or (one in QUADRANTS and other in QUADRANTS)


def check_compatible(context: MetroContext, one: Faction, other: Faction) -> None:
    ideologies = [say(f"ideology.{faction.ideology}") for faction in (one, other)]
    fits = compatible(one.ideology, other.ideology)
    context.require(fits, "diplo.compatible", "no.incompatible", ideologies=ideologies)


def check_treaty(context: MetroContext, treaty: str, one: Faction, other: Faction) -> None:
    """Any two enemies may make peace, whatever they believe."""
    ties = context.position.relation(one.name, other.name)
    context.require(not (one.cult_ally or other.cult_ally), "diplo.cult-ally", "no.cult_ally")
    if treaty == PEACE:
        if "war" not in ties:
            raise Refusal("diplo.treaty", "no.war", who=other.name)
        return
    if treaty in ties:
        raise Refusal("diplo.treaty", "no.treaty_stands")
    check_compatible(context, one, other)
    context.require("war" not in ties, "diplo.treaty", "no.treaty_in_war")


def drop_illegal(context: MetroContext, faction: Faction) -> None:
    """After a change of ideology."""
    for other in context.position.living:
        ties = context.position.relation(faction.name, other.name)
        if set(ties) - {"war"} and not compatible(faction.ideology, other.ideology):
            holdings.set_relation(context, faction.name, other.name, set(ties) & {"war"})
            context.announce("diplo.compatible", "treaty.void", who=other.name)


def lets_through(position: Position, faction: Faction, station: Station) -> bool:
    """Whether a station that is not the faction's gives it passage."""
    if station.special == "kuznetsky" and not position.holder(station):
        return position.turn <= position.rules.number("kuznetsky.turns")
    ties = position.relation(faction.name, station.owner or "")
    return station.owner == HANSA or "passage" in ties or "alliance" in ties


def lapse_offers(context: MetroContext) -> None:
    position = context.position
    for offer in position.offers:
        if offer.until <= position.turn:
            treaty = say(f"treaty.{offer.treaty}")
            context.announce(
                "diplo.treaty", "treaty.lapsed", who=offer.by.name, to=offer.to.name, treaty=treaty
            )
    context.set(position, offers=tuple(one for one in position.offers if one.until > position.turn))
