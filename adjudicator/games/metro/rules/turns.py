"""Closing a turn and opening the next."""

from __future__ import annotations

from adjudicator.games.metro.rules import (
    crowns,
    decrees,
    diplomacy,
    first_roll,
    laws,
    threats,
    water,
)
from adjudicator.games.metro.rules.house import MetroWorld, hooked
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.context import MetroContext
from adjudicator.games.metro.state.position import ACTED, Position
from adjudicator.kit.house import events
from adjudicator.text.phrases import Series, say


def advance(context: MetroContext) -> None:
    position = context.position
    if position.turn:
        for step in _CLOSE:
            step(context)
    first_roll.close_turn(context)
    laws.enact(context)
    queue = _next_queue(position)
    context.set(position, turn=position.turn + 1, leader=next(iter(queue), None), queue=queue)
    decrees.open_turn(context)
    marching = [one.name for one in position.living if one.march_until >= position.turn]
    context.set(position, done=dict.fromkeys(marching, ACTED), early=(), last_actor=None)
    context.set(position, unread={}, lapse=None)
    for name in marching:
        context.announce("diplo.passage", "march.goes_on", who=name)
    context.note("order.rotation", "turn.opened", turn=position.turn, queue=list(queue))


def _pay_income(context: MetroContext) -> None:
    rules, paid = context.rules, []
    for faction in context.position.living:
        usual = rules.income(faction.ideology)
        income = {
            kind: hooked(context, "income", usual.get(kind, 0), faction, resource=kind)
            for kind in (goods.RESOURCES if context.position.house.rules else ())
        }
        gained = context.gain(faction, goods.total([{**usual, **income}]), "ideology.income")
        paid.append(say("turn.income_of", who=faction.name, gained=gained))
    context.announce("ideology.income", "turn.income", paid=Series("; ", paid))


def _feed_bases(context: MetroContext) -> None:
    upkeep = context.rules.goods("price.base_upkeep")
    for station in context.position.stations.values():
        if "base" in station.buildings and (faction := context.position.holder(station)):
            fed, name = goods.covers(faction.stock, upkeep), context.told(station)
            context.set(station, unfed=not fed)
            paid = context.pay(faction, upkeep if fed else {}, "build.surface")
            key = "turn.base_fed" if fed else "turn.base_unfed"
            context.announce("build.surface", key, who=faction.name, station=name, paid=paid)


def _run_house_rules(context: MetroContext) -> None:
    world = MetroWorld(context)
    events.end_turn(world)
    events.expire(world)
    events.forget_uses(world, "turn")


def _expire(context: MetroContext) -> None:
    for faction in context.position.living:
        context.set(faction, armed=0, used=())
        if faction.march_until < context.position.turn:
            context.set(faction, march_from=None, march_to=None, march_until=0)
        if faction.platoons and faction.mobilised_until <= context.position.turn:
            context.announce(
                "army.mobilise", "turn.disbanded", who=faction.name, n=faction.platoons
            )
            context.set(faction, platoons=0, mobilised_until=0)


def _trim_ledger(context: MetroContext) -> None:
    """A second post may come after the close, and count the turn before it."""
    position = context.position
    kept = {
        name: tuple(one for one in entries if one.turn == position.turn)
        for name, entries in position.ledger.items()
    }
    context.set(position, ledger=kept)


_CLOSE = (
    water.run_out,
    threats.empty_unprotected,
    _pay_income,
    _feed_bases,
    _run_house_rules,
    crowns.count_holdings,
    crowns.award,
    _expire,
    diplomacy.lapse_offers,
    _trim_ledger,
)


def _next_queue(position: Position) -> tuple[str, ...]:
    led = position.factions[position.leader].number if position.leader else 0
    in_turn = sorted(position.living, key=lambda faction: (faction.number <= led, faction.number))
    return tuple(faction.name for faction in in_turn)
