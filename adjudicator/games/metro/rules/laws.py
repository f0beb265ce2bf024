"""A law's way from its proposal to its force."""

from __future__ import annotations

import re

from adjudicator.engine.court import Question, Refusal
from adjudicator.engine.drafts import Line, Section
from adjudicator.games.metro.state.context import MetroContext
from adjudicator.games.metro.state.effects import Effect
from adjudicator.games.metro.state.goods import WORDS
from adjudicator.games.metro.state.numbers import MetroNumbers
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
    weights = {faction: weight(position, faction) for faction in ballot.votes}
    yes, no = (
        sum(weights[f] for f, vote in ballot.votes.items() if vote is way) for way in (True, False)
    )
    shares = [say("law.share", who=faction.name, n=number) for faction, number in weights.items()]
    context.note("law.weight", "law.weights", shares=shares)
    context.set(ballot, passed=yes > no)
    context.announce("law.result", "law.passed" if yes > no else "law.failed", yes=yes, no=no)


def define(context: MetroContext, text: str) -> None:
    """The GM's «Закон: …» puts the open proposal in numbers, or a law that passed without them."""
    position, ballot = context.position, context.position.ballot
    proposed = ballot is not None and ballot.text is not None
    if not proposed and not (position.law and not position.rules.effects):
        raise Refusal("order.unasked", "no.no_proposal")
    try:
        listed = (
            []
            if re.match(WORDS["law"]["nothing"], text)
            else re.split(WORDS["law"]["between"], text)
        )
        rules = MetroNumbers(position.rules.settings, [Effect.parse(one) for one in listed])
    except ValueError:
        raise Question("law.scope", "ask.law_effect") from None
    if proposed:
        context.set(ballot, effects=rules.effects)
    else:
        context.set(position, rules=rules)
    context.announce("law.scope", "law.defined", effects=told(rules.effects))


def enact(context: MetroContext) -> None:
    """At the close: the GM's new settings and a passed law take force."""
    position, ballot = context.position, context.position.ballot
    settings, effects = (position.next_rules or position.rules).settings, position.rules.effects
    if ballot:
        context.set(position, last_proposer=ballot.proposer.number, ballot=None)
    if ballot and ballot.passed:
        effects = ballot.effects or ()
        context.set(position, law=ballot.text)
        context.announce("law.result", "law.in_force", text=ballot.text)
    if position.next_rules or effects != position.rules.effects:
        context.set(position, rules=MetroNumbers(settings, effects), next_rules=None)


def told(effects: tuple[Effect, ...]) -> list[object]:
    return [effect.told() for effect in effects] or [say("law.no_numbers")]


def section(position: Position) -> Section:
    lines: list[Phrase] = []
    ballot, waiting = position.ballot, [faction.name for faction in awaited(position)]
    if position.law:
        lines.append(say("call.law", text=position.law, effects=told(position.rules.effects)))
    if waiting and ballot:
        effects = [say("law.undefined")] if ballot.effects is None else told(ballot.effects)
        lines.append(say("call.ballot", text=ballot.text, effects=effects, who=waiting))
    elif waiting:
        lines.append(say("call.proposal", who=waiting))
    return Section(say("heading.law"), [Line(line) for line in lines])


def hints(position: Position) -> list[Phrase]:
    ballot = position.ballot
    undefined = ballot and ballot.text and ballot.effects is None and ballot.passed is not False
    return [say("hint.law")] if undefined else []
