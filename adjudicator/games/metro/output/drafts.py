"""What the GM owes a Metro thread."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from adjudicator.engine import drafts
from adjudicator.engine.court import Court
from adjudicator.engine.drafts import Draft, Line, Section
from adjudicator.engine.game import GM
from adjudicator.engine.verdicts import Verdict
from adjudicator.games.metro.output import news, race
from adjudicator.games.metro.rules import (
    army,
    choices,
    decrees,
    founding,
    laws,
    raids,
    slots,
    turns,
    vehicles,
)
from adjudicator.games.metro.rules.house import MetroWorld
from adjudicator.games.metro.state import goods
from adjudicator.games.metro.state.context import BATTLE, D10, MetroContext
from adjudicator.games.metro.state.goods import BASIC
from adjudicator.games.metro.state.position import (
    IDEOLOGIES,
    TREATIES,
    Faction,
    Link,
    Position,
    Station,
)
from adjudicator.kit.house import questions, templates
from adjudicator.kit.house import standings as house_standings
from adjudicator.text.phrases import Dice, Phrase, PostLink, Series, say

# A post within a turn is a call to move, and keeps to this many characters.
_SHORT_POST = 700


def draft(court: Court, position: Position, verdicts: Sequence[Verdict]) -> Draft:
    """`verdicts` are those of the current turn."""
    objections = Section(say("heading.objections"), drafts.objections(verdicts))
    if slots.opening_is_due(position):
        return _opening(court, position, verdicts, objections)
    told = news.sorted_out(verdicts, position.queue, once=True)
    headlines, rest, sums, rulings = _news(told, say("heading.news"))
    if not position.turn or not position.living:
        sections = [headlines, rest, objections, rulings]
        return _roster(position, sections, slots.fewest_factions(position))
    world = MetroWorld(MetroContext.of(court, position))
    # The next opening tells all the turn's news, so none is lost by waiting.
    headlines, rest, *extras = (
        replace(one, may_wait=2) for one in (headlines, rest, sums, held(world))
    )
    return Draft(
        [
            *(replace(one, leads=True) for one in (*_calls(position), *_also_owed(position))),
            headlines,
            rest,
            objections,
            *(replace(one, may_wait=1) for one in _in_force(position)),
            *extras,
            replace(rulings, may_wait=1),
        ],
        [
            *_hints(position),
            *laws.hints(position),
            *questions.hints(world),
            *templates.hints(world),
        ],
        _SHORT_POST,
    )


def _news(told: news.News, heading: Phrase) -> list[Section]:
    return [
        Section(say("draft.headlines"), told.headlines),
        Section(heading, told.by_faction),
        Section(say("heading.sums"), told.sums, folded=True),
        Section(drafts.RULINGS, told.rulings, folded=True),
    ]


def held(world: MetroWorld) -> Section:
    lines = [Line(say("house.line", text=one)) for one in house_standings.held(world)]
    return Section(say("house.things"), lines)


def house_rules(world: MetroWorld, id: str | None = None) -> list[Section]:
    """All that are in force, or the one with that id."""
    rules = [one for one in world.programs() if id in (None, "house", world.cited(one))]
    lines = [say("house.rule", rule=one, text=house_standings.told(world, one)) for one in rules]
    return [Section(say("house.heading"), list(map(Line, lines)))] if lines else []


def standings(position: Position) -> list[Phrase]:
    return [_standing(position, one, place) for place, one in enumerate(position.living, 1)]


def recap(position: Position) -> list[Section]:
    held = [
        Line(_inventory(position, station))
        for faction in position.living
        for station in position.holdings(faction.name)
    ]
    return [
        Section(None, [Line(awaited(position))]),
        _factions(position),
        laws.section(position),
        decrees.section(position),
        Section(say("heading.stations"), held),
        Section(say("heading.hazards"), [Line(one) for one in _hazards(position)]),
    ]


def _hazards(position: Position) -> Iterator[Phrase]:
    """Each station and tunnel that is not intact, or has a threat."""
    for id, station in position.stations.items():
        if faults := _faults("station", station):
            place = say("hazard.station", name=position.told(station))
            yield say("hazard.line", place=place, what=faults)
        for other, link in position.links[id].items():
            if id == link.a and (faults := _faults("link", link)):
                a, b = position.told(station), position.told(position.stations[other])
                yield say("hazard.line", place=say("hazard.tunnel", a=a, b=b), what=faults)


def _faults(kind: str, place: Station | Link) -> list[Phrase]:
    ruined = [say(f"condition.{kind}.{place.condition}")] * (place.condition != "intact")
    return [*ruined, *(say(f"hazard.{one}") for one in place.threats)]


def _inventory(position: Position, station: Station) -> Phrase:
    items = [say("inventory.yields", what=goods.told(station.yields))] if station.yields else []
    items += [say(f"building.{name}") for name in station.buildings]
    items += [
        say("inventory.checkpoint", level=level, mouth=position.told_mouth(mouth))
        for mouth, level in station.checkpoints.items()
    ]
    items += [
        say("inventory.gate", mouth=position.told_mouth(mouth), state=say(f"gate.{state}"))
        for mouth, state in station.gates.items()
        if state != "open"
    ]
    parked = {kind: vehicles.count(station, kind) for kind in vehicles.VEHICLES}
    items += [say(f"amount.{kind}", n=number) for kind, number in parked.items() if number]
    name = position.told(station)
    return say("inventory.station", name=name, who=station.owner, items=items or goods.told({}))


def awaited(position: Position) -> Phrase:
    who, what = slots.waiting(position)
    return say(
        "state.waiting",
        turn=position.turn,
        who=say("gm") if who == GM else who,
        what=say(f"awaited.{what}"),
    )


def _opening(
    court: Court, position: Position, verdicts: Sequence[Verdict], objections: Section
) -> Draft:
    heading = say("heading.results", turn=position.turn) if position.turn else say("heading.news")
    hints, queue, is_first = laws.hints(position), position.queue, not position.turn
    with court.journal.undone():
        close = MetroContext.of(court, position)
        turns.advance(close)
        told = news.sorted_out(verdicts, queue, close.outcome.steps, once=is_first)
        headlines, rest, sums, rulings = _news(told, heading)
        target = Dice(1, max(1, len(position.living)))
        first, queued = position.to_move or position.leader, Series(" → ", position.queue)
        lines = [
            Line(say("call.first", first=first, queue=queued)),
            Line(say("call.raid_dice", target=target, kind=D10, roll=BATTLE)),
        ]
        opening = Section(say("heading.turn", turn=position.turn), lines, True, opens_turn=True)
        hints += questions.hints(world := MetroWorld(close))
        owed = [replace(one, leads=True) for one in (opening, *_also_owed(position))]
        roster = [Line(_brief(position, one, at)) for at, one in enumerate(position.living, 1)]
        standing = [
            Section(say("heading.factions"), roster),
            held(world),
            race.section(position),
            *_in_force(position),
        ]
        return Draft([*owed, headlines, rest, objections, *standing, sums, rulings], hints)


def _roster(position: Position, sections: list[Section], least: int) -> Draft:
    lines = [
        Line(say("call.roster", n=len(position.living), least=least)),
        Line(say("call.founding")),
        Line(say("call.ideologies", ideologies=[say(f"ideology.{one}") for one in IDEOLOGIES])),
        Line(say("call.ordering")),
        Line(say("call.tables"), once=True),
    ]
    by_line = groupby(founding.sites(position), key=lambda station: station.line)
    sites = [
        Line(say("call.sites" if line is None else "call.sites_on", line=line, sites=names))
        for line, stations in by_line
        if (names := [station.name for station in stations])
    ]
    call = Section(say("heading.roster"), lines, leads=True)
    hints = (
        [say("hint.start_early", n=len(position.living))]
        if position.living
        else [say("hint.tables")]
    )
    return Draft([call, *sections, _factions(position), Section(None, sites)], hints)


def _factions(position: Position) -> Section:
    return Section(say("heading.factions"), [Line(line) for line in standings(position)])


def _stock(faction: Faction) -> list[Phrase]:
    rest = {kind: n for kind, n in faction.stock.items() if kind not in BASIC}
    stock = [say("standing.basic", **{kind: faction.has(kind) for kind in BASIC})]
    stock += goods.told(rest) if rest else []
    return [*stock, *(say(f"super.{name}") for name in faction.superweapons)]


def _army(position: Position, faction: Faction) -> Phrase:
    key = "standing.army" if faction.platoons else "standing.no_army"
    limit = army.limit(position, faction)
    return say(key, n=faction.platoons, until=faction.mobilised_until, limit=limit)


def _brief(position: Position, faction: Faction, place: int) -> Phrase:
    """The map shows which its stations are."""
    return say(
        "standing.brief",
        place=place,
        who=faction.name,
        stock=_stock(faction),
        n=len(position.holdings(faction.name)),
        army=_army(position, faction),
        more=Series("", _distinctions(position, faction)),
    )


def _standing(position: Position, faction: Faction, place: int) -> Phrase:
    stations = sorted(position.holdings(faction.name), key=lambda one: one.id != faction.capital)
    names = [position.told(station) for station in stations]
    return say(
        "standing.faction",
        place=place,
        who=faction.name,
        ideology=say(f"ideology.{faction.ideology}"),
        stock=_stock(faction),
        army=_army(position, faction),
        stations=[*(say("standing.capital", name=name) for name in names[:1]), *names[1:]],
        more=Series("", _distinctions(position, faction)),
    )


def _distinctions(position: Position, faction: Faction) -> list[Phrase]:
    parked = [
        say("work.at", what=say(f"amount.{kind}", n=number), station=position.told(station))
        for station in position.holdings(faction.name)
        for kind in vehicles.VEHICLES
        if (number := vehicles.count(station, kind))
    ]
    found = [say("standing.vehicles", what=parked)] if parked else []
    for tie in ("war", *TREATIES):
        names = [
            one.name for one in position.living if tie in position.relation(faction.name, one.name)
        ]
        found += [say("standing.ties", what=say(f"tie.{tie}"), who=names)] if names else []
    found += [say("standing.cult")] if faction.cult_ally else []
    crowns = [say(f"crown.{crown}") for crown in faction.crowns]
    return [*found, *([say("standing.crowns", crowns=crowns)] if crowns else [])]


def _offers(position: Position) -> Section:
    lines = [
        say(
            "treaty.pending",
            who=one.by.name,
            to=one.to.name,
            treaty=say(f"treaty.{one.treaty}"),
            until=one.until,
        )
        for one in position.offers
    ]
    return Section(say("heading.offers"), [Line(line) for line in lines])


def _in_force(position: Position) -> list[Section]:
    return [Section(say("heading.law"), laws.in_force(position)), decrees.section(position)]


def _also_owed(position: Position) -> list[Section]:
    """Answers that do not hold the queue."""
    owed = [
        Line(say("call.choice", who=choice.faction.name, options=choices.options(choice)))
        for choice in position.choices
    ]
    return [
        Section(say("heading.choices"), owed),
        Section(say("heading.ballot"), laws.calls(position)),
        _offers(position),
    ]


def _calls(position: Position) -> list[Section]:
    """What holds the queue, and then the queue."""
    if bound := position.bound:
        dice, post = list(map(str, bound.missing)), PostLink(bound.message.label)
        text = say("call.dice", who=bound.faction.name, post=post, dice=dice)
        call = Section(say("heading.dice"), [Line(text)])
    elif dialogue := position.dialogue:
        call = dialogue.call(position)
        if (holder := dialogue.defender) and dialogue.who in (holder.name, GM):
            means = say("call.means", stock=_stock(holder)[0], army=_army(position, holder))
            call = replace(call, lines=[*call.lines, Line(means)])
    else:
        return [Section(say("heading.queue"), _queue(position, None))]
    busy = bound.faction if bound else position.dialogue and position.dialogue.actor
    return [replace(call, lines=[*call.lines, *_queue(position, busy.name if busy else "")])]


def _queue(position: Position, busy: str | None) -> list[Line]:
    """`busy` is None if nothing holds the queue, or else whose slot is under way, if anyone's.
    A faction whose order is a question has posted, so it is not called again.
    """
    unread = [name for name in position.open_slots if name in position.unread]
    waiting = [name for name in position.open_slots if name not in (*unread, busy)]
    lines = []
    if waiting and busy is not None:
        lines.append(say("call.after", queue=Series(" → ", waiting)))
    elif waiting:
        now, *later = waiting
        lines.append(
            say("call.move_then" if later else "call.move", who=now, queue=Series(" → ", later))
        )
    lines += [say("call.unread" if waiting else "call.unread_last", who=one) for one in unread]
    return list(map(Line, lines))


def _hints(position: Position) -> list[Phrase]:
    who, what = slots.waiting(position)
    raid = position.dialogue
    if what == "raid_summary" and isinstance(raid, raids.Raid):
        others = [way.told(position) for way in raids.entrances(position, raid.victim)[1:]]
        hints = [say("hint.entrances", others=Series("; ", others))] if others else []
        cult = [
            say("raid.cult_ruling", entrance=way.told(position))
            for way in raids.cult_entrances(position, raid.victim)
        ]
        return [*hints, *([say("hint.cult", rulings=Series("; ", cult))] if cult else [])]
    if what == "opening" and (late := slots.first_awaited(position)):
        who = late.name
    return [] if who == GM else [say("hint.skip", who=who)]
