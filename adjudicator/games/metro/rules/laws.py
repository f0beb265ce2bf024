"""A law's way from its proposal to its force."""

from __future__ import annotations

from adjudicator.engine.drafts import Line, Section
from adjudicator.games.metro.rules import decrees
from adjudicator.games.metro.rules.house import hooked
from adjudicator.games.metro.state.context import MetroContext
from adjudicator.games.metro.state.effects import Effect
from adjudicator.games.metro.state.position import Ballot, Faction, Position
from adjudicator.text.phrases import Phrase, say


def proposer(position: Position) -> Faction | None:
    """Who may propose this turn."""
    if position.ballot:
        return position.ballot.proposer
    period, living = position.rules.number("law.period"), position.living
    if not (period and living and position.turn) or position.turn % period:
        return None
    if not position.last_proposer:
        return living[(position.turn // period - 1) % len(living)]
    return next((one for one in living if one.number > position.last_proposer), living[0])


def awaited(position: Position) -> list[Faction]:
    ballot = position.ballot
    if not ballot:
        return [due] if (due := proposer(position)) else []
    return [one for one in position.living if one not in ballot.votes and ballot.passed is None]


def weight(position: Position, faction: Faction) -> int:
    kinds = (
        "polis" if one.special == "polis" else "station" for one in position.holdings(faction.name)
    )
    return sum(position.rules.number(f"law.{kind}_votes") for kind in kinds)


def skip(context: MetroContext, faction: Faction) -> None:
    if ballot := context.position.ballot:
        context.set(ballot, votes={**ballot.votes, faction: None})
        context.announce("order.skipped", "law.vote_skipped", who=faction.name)
        tally(context)
    else:
        context.set(context.position, ballot=Ballot(faction, None, passed=False))
        context.announce("order.skipped", "law.proposal_skipped", who=faction.name)


def tally(context: MetroContext) -> None:
    """Count the votes, if the last of them is in."""
    position, ballot = context.position, context.position.ballot
    if not ballot or ballot.passed is not None or awaited(position):
        return
    weights = {one: hooked(context, "weight", weight(position, one), one) for one in ballot.votes}
    yes, no = (
        sum(weights[f] for f, vote in ballot.votes.items() if vote is way) for way in (True, False)
    )
    shares = [say("law.share", who=faction.name, n=number) for faction, number in weights.items()]
    context.note("law.weight", "law.weights", shares=shares)
    context.set(ballot, passed=yes > no)
    context.announce("law.result", "law.passed" if yes > no else "law.failed", yes=yes, no=no)


def takes_numbers(position: Position) -> bool:
    """The GM's «Закон: …» is for the open proposal, or for a law that passed without numbers."""
    return _is_proposed(position) or bool(position.law and not position.rules.effects)


def _is_proposed(position: Position) -> bool:
    return position.ballot is not None and position.ballot.text is not None


def first_turn(position: Position) -> int:
    """In which the law that awaits its numbers will have them."""
    return position.turn + _is_proposed(position)


def define(context: MetroContext, effects: tuple[Effect, ...], until: int) -> None:
    position = context.position
    if _is_proposed(position):
        context.set(position.ballot, effects=effects, until=until)
    else:
        context.set(position, rules=position.rules.but(effects=effects), law_until=until)
    context.announce("law.scope", "law.defined", effects=told(effects, until))


def enact(context: MetroContext) -> None:
    """At the close: the GM's new settings and a passed law take force."""
    position, ballot = context.position, context.position.ballot
    if position.next_rules:
        rules = position.rules.resettled(position.next_rules.settings)
        context.set(position, rules=rules, next_rules=None)
    if ballot:
        context.set(position, last_proposer=ballot.proposer.number, ballot=None)
    if ballot and ballot.passed:
        earlier = decrees.under_new_law(position)
        rules = position.rules.but(effects=ballot.effects or (), decrees=earlier)
        context.set(position, law=ballot.text, law_until=ballot.until, rules=rules)
        context.announce("law.result", "law.in_force", text=ballot.text)
    elif 0 < position.law_until <= position.turn:
        context.announce("law.result", "law.expired", text=position.law)
        context.set(position, law=None, law_until=0, rules=position.rules.but(effects=()))


def told(effects: tuple[Effect, ...], until: int) -> list[Phrase]:
    term = [say("decree.now_until", until=until)] if until else []
    return [*([effect.told() for effect in effects] or [say("law.no_numbers")]), *term]


def section(position: Position) -> Section:
    return Section(say("heading.law"), [*in_force(position), *calls(position)])


def in_force(position: Position) -> list[Line]:
    if not position.law:
        return []
    effects = told(position.rules.effects, position.law_until)
    return [Line(say("call.law", text=position.law, effects=effects))]


def calls(position: Position) -> list[Line]:
    ballot, waiting = position.ballot, [faction.name for faction in awaited(position)]
    if not (waiting and ballot):
        return [Line(say("call.proposal", who=waiting))] if waiting else []
    effects = [say("law.undefined")]
    if ballot.effects is not None:
        effects = told(ballot.effects, ballot.until)
    return [Line(say("call.ballot", text=ballot.text, effects=effects, who=waiting))]


def hints(position: Position) -> list[Phrase]:
    ballot = position.ballot
    undefined = ballot and ballot.text and ballot.effects is None and ballot.passed is not False
    return [say("hint.law")] if undefined else []
