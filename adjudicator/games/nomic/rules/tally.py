"""Counting votes and paying for them (208-210)."""

from __future__ import annotations

from math import ceil

from adjudicator.engine.court import Question
from adjudicator.games.nomic.rules import amending
from adjudicator.games.nomic.rules.house import NomicWorld
from adjudicator.games.nomic.state.context import GM_RULE, NomicContext, signed
from adjudicator.games.nomic.state.position import Proposal
from adjudicator.kit.house import events, values
from adjudicator.text.phrases import Phrase, PostLink, say


def settle(context: NomicContext) -> list[Proposal]:
    """The adopted proposals, in slot order."""
    position, turn = context.position, context.turn
    adopted, world = [], NomicWorld(context)
    for slot, proposal in sorted(turn.proposals.items()):
        passed = _passes(context, slot, proposal)
        if passed is None:
            continue
        context.set(proposal, passed=passed)
        adopted += [proposal] if passed else []
        about = say(
            "news.proposal",
            slot=slot,
            post=PostLink(proposal.outcome.label),
            change=proposal.change.told,
        )
        details = [_paid(context, proposal, passed)] if position.runs(210) else []
        if position.settings.get("publish_tally"):
            yes = sum(proposal.votes.values())
            details.append(say("news.tally", yes=yes, no=len(proposal.votes) - yes))
        verdict = say("news.adopted" if passed else "news.failed")
        context.tell(say("news.decided", about=about, verdict=[verdict, *details]))
        for moment in (
            ("tally", "adoption" if passed else "failure") if position.house.rules else ()
        ):
            events.fire(world, moment, player=proposal.author, **world.about(proposal))
    if turn.proposals and position.runs(210) and position.in_force(204):
        voters = {name for proposal in turn.proposals.values() for name in proposal.votes}
        for name in position.names:
            if name not in voters and name != turn.leader:
                context.pay(name, position.param(210, "non_voter_points"), "210.non-voter")
    return adopted


def _passes(context: NomicContext, slot: int, proposal: Proposal) -> bool | None:
    """None if no rule is left to say."""
    position = context.position
    if proposal.ruled is not None:
        context.record(None, GM_RULE, say("ledger.ruled", slot=slot))
        return proposal.ruled
    yes, no = proposal.voters(True), proposal.voters(False)
    counting = 209 if proposal.change.kind == "transmute" else 208
    if not position.runs(counting) or not position.runs(204):
        if not proposal.confirmed:
            amending.leave_open(context, proposal, Question("107.intervene", "ask_gm.no_tally"))
        return proposal.confirmed or None
    world = NomicWorld(context)
    about = world.about(proposal) if position.house.rules else {}
    if counting == 209:
        context.record(
            None, "209.unanimous", say("ledger.unanimous", slot=slot, yes=len(yes), no=len(no))
        )
        return events.hook(world, "passing", bool(yes) and not no, bool, **about)
    bonus = position.param(213, "influence_bonus")

    def weight(name: str) -> values.Number:
        usual: values.Number = 1 + bonus * len(context.turn.effects(name, "influence"))
        return max(0, events.hook(world, "weight", usual, values.number, player=name, **about))

    for_it, against = (sum(map(weight, side)) for side in (yes, no))
    quorum = events.hook(world, "quorum", position.quorum, events.count, **about)
    context.record(None, "208.quorum", say("ledger.quorum", slot=slot, yes=len(yes), quorum=quorum))
    context.record(None, "208.majority", say("ledger.majority", slot=slot, yes=for_it, no=against))
    return events.hook(world, "passing", len(yes) >= quorum and for_it > against, bool, **about)


def _paid(context: NomicContext, proposal: Proposal, passed: bool) -> Phrase:
    """Pays everyone, and tells only of the author."""
    position = context.position
    side = proposal.voters(passed)
    if passed:
        rule, gain = "210.adopted", position.param(210, "adopted_points")
        for name in side[: ceil(len(side) * position.share(210, "early_share"))]:
            context.pay(name, position.param(210, "early_points"), "210.early-voters")
    else:
        rule, gain = "210.failed", position.param(210, "failed_points")
        for name in side:
            context.pay(name, position.param(210, "against_points"), rule)
    context.pay(proposal.author, gain, rule)
    edition = position.book[210].edition
    key = "news.author_amended" if edition else "news.author"
    return say(key, n=signed(gain), turn=edition)
