"""What the GM owes a Metro thread."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from adjudicator.engine import drafts
from adjudicator.engine.court import Court
from adjudicator.engine.drafts import Draft, Line, Section
from adjudicator.engine.game import GM
from adjudicator.engine.verdicts import Verdict
from adjudicator.games.metro.output import news, race, summary
from adjudicator.games.metro.rules import (
    choices,
    decrees,
    founding,
    laws,
    raids,
    slots,
    turns,
)
from adjudicator.games.metro.rules.house import MetroWorld
from adjudicator.games.metro.state.context import BATTLE, D10, MetroContext
from adjudicator.games.metro.state.position import (
    IDEOLOGIES,
    Position,
)
from adjudicator.kit.house import questions, templates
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
        replace(one, may_wait=2) for one in (headlines, rest, sums, summary.held(world))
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
        roster = [
            Line(summary.brief(position, one, at)) for at, one in enumerate(position.living, 1)
        ]
        standing = [
            Section(say("heading.factions"), roster),
            summary.held(world),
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
    return Draft([call, *sections, summary.factions(position), Section(None, sites)], hints)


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
            means = say(
                "call.means",
                stock=summary.stock_of(holder)[0],
                army=summary.army_of(position, holder),
            )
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
