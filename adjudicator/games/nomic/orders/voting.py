"""Proposals, votes and requests to close (102, 202, 204, 205, 213)."""

from __future__ import annotations

from dataclasses import replace
from itertools import count

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.nomic.reading.order import Order
from adjudicator.games.nomic.rules import grounds
from adjudicator.games.nomic.state import context
from adjudicator.games.nomic.state.book import Change
from adjudicator.games.nomic.state.context import Move
from adjudicator.games.nomic.state.position import Position, Proposal
from adjudicator.text.phrases import Phrase, say


def described(change: Change, position: Position) -> Phrase:
    if change.params and change.rule:
        old = position.book[change.rule].params
        moves = [
            say("change.param", what=say(f"param.{name}"), old=old[name], new=new)
            for name, new in change.params.items()
        ]
        return say("change.numbers", rule=change.rule, params=moves)
    if change.shifts:
        return say("change.shifts", shifts=context.told(change.shifts))
    kind = "rewrite" if change.rewrites else change.kind
    if kind == "transmute":
        kind = "immutable" if change.immutable else "mutable"
    return say(f"change.{kind}", rule=change.rule, text=change.text)


def propose(move: Move, order: Order) -> None:
    turn, hearing = move.turn, move.hearing
    if not move.leads and turn.effects(move.player.name, "might"):
        propose_by_might(move, order)
        return
    if not move.position.in_force(202):
        hearing.refuse(Refusal("102.no-such-rule", "no.rule", rule=202))
    proposal = _proposal(move, order)
    if turn.ballot and turn.leader == move.player.name:
        raise Refusal("213.might-final", "no.might_final")
    hearing.require(move.leads, "202.not-leader", "no.not_leader", who=turn.leader)
    slot = _slot(move, order)
    most = move.position.param(202, "max_proposals")
    hearing.require(slot <= most, "202.max-proposals", "no.max_proposals", most=most)
    if slot in turn.proposals:
        hearing.announce("104.replace", "done.replaced", slot=slot)
    move.put(turn, "proposals", slot, proposal)
    # The author's consent to close was given for other proposals.
    move.set(turn, asking=tuple(name for name in turn.asking if name != move.player.name))
    hearing.note("202.propose", "done.proposed", slot=slot)


def propose_by_might(move: Move, order: Order) -> None:
    turn, name = move.turn, move.player.name
    proposal = _proposal(move, order)
    casts = turn.effects(name, "might")
    unused = [cast for cast in casts if cast not in turn.mights]
    if not unused:
        if (
            casts
            or any(one.author == name for one in turn.queue)
            or (turn.ballot and turn.leader == name)
        ):
            raise Refusal("213.might-final", "no.might_final")
        if not move.player.used.get(213) and not (
            move.position.last_turn and move.position.last_turn.effects(name, "might")
        ):
            move.hearing.refuse(Refusal("213.might", "no.might").citing("213.might-late"))
        move.hearing.refuse(Refusal("213.might-late", "no.might_late"))
        move.append(turn, "queue", proposal)
    else:
        move.put(turn, "mights", unused[0], proposal)
    move.hearing.announce("213.might", "done.might", change=proposal.change.told)


def _proposal(move: Move, order: Order) -> Proposal:
    change, position = order.change, move.position
    assert change
    if change.kind == "transmute":
        for needed in (101, 209):
            move.hearing.require(
                position.in_force(needed), "102.no-such-rule", "no.rule", rule=needed
            )
    revisions = 0
    if change.rule is not None:
        if not position.in_force(change.rule):
            raise Refusal("102.no-such-rule", "no.rule", rule=change.rule)
        rule = position.book[change.rule]
        revisions = len(rule.history)
        guarded = rule.immutable and change.kind != "transmute" and position.in_force(101)
        move.hearing.require(not guarded, "102.immutable", "no.immutable", rule=change.rule)
    for shift in change.shifts:
        if not position.plays(shift.player):
            raise Refusal("104.target", "no.target", who=shift.player)
    change = replace(change, told=described(change, position))
    move.hearing.note("102.kinds", "text", text=change.told)
    confirmed = move.message.ruled.confirmed
    return Proposal(move.player.name, change, move.hearing.outcome, confirmed, revisions)


def _slot(move: Move, order: Order) -> int:
    standing = move.turn.proposals
    if order.slot in standing and not order.replaces:
        assert order.slot
        move.hearing.doubt(Question("104.replace", "ask_gm.slot_taken", slot=order.slot))
    if order.slot:
        return order.slot
    if order.replaces and standing:
        if len(standing) > 1:
            raise Question("104.replace", "ask_gm.which_proposal")
        return next(iter(standing))
    return next(slot for slot in count(1) if slot not in standing)


def vote(move: Move, order: Order) -> None:
    turn, name, hearing = move.turn, move.player.name, move.hearing
    hearing.require(name != turn.leader, "204.leader", "no.leader_votes")
    if (
        not turn.proposals
        or any(slot and slot not in turn.proposals for slot in order.votes)
        or 0 in order.votes
    ):
        raise Refusal("204.no-proposal", "no.no_proposal")
    if turn.ballot:
        hearing.require(not grounds.ballot_over(move.position), "213.might", "no.voting_over")
    for named, answer in order.votes.items():
        for slot in [named] if named else sorted(turn.proposals):
            proposal = turn.proposals[slot]
            # Repeating a vote keeps its place among the early ones.
            if proposal.votes.get(name) != answer:
                if name in proposal.votes:
                    hearing.note("104.replace", "done.revoted", slot=slot)
                move.put(proposal, "votes", name, answer)
            hearing.note("204.vote", "done.voted", slot=slot, answer=say(f"answer.{answer}"))


def ask_to_close(move: Move, order: Order) -> None:
    name, turn = move.player.name, move.turn
    others = tuple(one for one in turn.asking if one != name)
    move.set(turn, asking=others if order.detail == "no" else (*others, name))
    rule = "205.consent" if name == turn.leader else "205.majority"
    move.hearing.announce(rule, "done.unasked" if order.detail == "no" else "done.asked")
