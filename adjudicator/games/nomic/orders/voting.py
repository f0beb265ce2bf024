"""Proposals, votes and requests to close (102, 202, 204, 205, 213)."""

from __future__ import annotations

from dataclasses import replace
from itertools import count

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.nomic.orders.order import NomicOrder
from adjudicator.games.nomic.reading import amendments
from adjudicator.games.nomic.rules import grounds
from adjudicator.games.nomic.rules.house import NomicWorld
from adjudicator.games.nomic.state import context
from adjudicator.games.nomic.state.book import Change
from adjudicator.games.nomic.state.context import NomicMove
from adjudicator.games.nomic.state.position import Position, Proposal
from adjudicator.kit.house import events
from adjudicator.text.phrases import Phrase, PostLink, say


def _described(change: Change, position: Position) -> Phrase:
    if change.params and change.rule:
        return position.book[change.rule].change_told(change.params)
    if change.shifts:
        return say("change.shifts", shifts=context.told(change.shifts))
    kind = "rewrite" if change.rewrites else change.kind
    if kind == "transmute":
        kind = "immutable" if change.immutable else "mutable"
    return say(f"change.{kind}", rule=change.rule, text=change.text)


class Propose(NomicOrder, frozen=True):
    verb = "propose"
    rule = 102

    def told(self, position: Position) -> Phrase:
        proposal = _told_proposal(self.change, position)
        if self.replaces:
            return say("order.instead", slot=self.told_slot, order=proposal)
        return proposal

    def judge(self, move: NomicMove) -> None:
        turn = move.turn
        if not move.leads and turn.effects(move.player.name, "might"):
            Might(change=self.change).judge(move)
            return
        if not move.position.in_force(202):
            move.refuse(Refusal("102.no-such-rule", "no.rule", rule=202))
        proposal = _proposal(move, self.change)
        if turn.ballot and turn.leader == move.player.name:
            raise Refusal("213.might-final", "no.might_final")
        move.require(move.leads, "202.not-leader", "no.not_leader", who=turn.leader)
        slot = _slot(move, self)
        most = move.position.param(202, "max_proposals")
        move.require(slot <= most, "202.max-proposals", "no.max_proposals", most=most)
        if slot in turn.proposals:
            move.announce("104.replace", "done.replaced", slot=slot)
        move.put(turn, "proposals", slot, proposal)
        # The author's consent to close was given for other proposals.
        move.set(turn, asking=tuple(name for name in turn.asking if name != move.player.name))
        move.note("202.propose", "done.proposed", slot=slot)
        _after_proposing(move, proposal)


class Might(NomicOrder, frozen=True):
    verb = "might"
    rule = 213

    def told(self, position: Position) -> Phrase:
        return say("order.might", proposal=_told_proposal(self.change, position))

    def judge(self, move: NomicMove) -> None:
        turn, name = move.turn, move.player.name
        proposal = _proposal(move, self.change)
        casts = turn.effects(name, "might")
        unused = [cast for cast in casts if cast not in turn.mights]
        if not unused:
            queued, last = any(one.author == name for one in turn.queue), move.position.last_turn
            if casts or queued or (turn.ballot and turn.leader == name):
                raise Refusal("213.might-final", "no.might_final")
            if not (move.player.used.get(213) or (last and last.effects(name, "might"))):
                move.refuse(Refusal("213.might", "no.might").citing("213.might-late"))
            move.refuse(Refusal("213.might-late", "no.might_late"))
            move.append(turn, "queue", proposal)
        else:
            move.put(turn, "mights", unused[0], proposal)
        move.announce("213.might", "done.might", change=proposal.change.told)
        _after_proposing(move, proposal)


def _after_proposing(move: NomicMove, proposal: Proposal) -> None:
    if move.position.house.rules:
        world = NomicWorld(move)
        events.fire(world, "proposal", player=proposal.author, **world.about(proposal))


def _told_proposal(change: Change | None, position: Position) -> Phrase:
    assert change
    return say("order.propose", change=_described(change, position))


def _proposal(move: NomicMove, change: Change | None) -> Proposal:
    position = move.position
    assert change
    if change.kind == "transmute":
        for needed in (101, 209):
            move.require(position.in_force(needed), "102.no-such-rule", "no.rule", rule=needed)
    revisions = 0
    if change.rule is not None:
        if not position.in_force(change.rule):
            raise Refusal("102.no-such-rule", "no.rule", rule=change.rule)
        rule = position.book[change.rule]
        revisions = len(rule.history)
        guarded = rule.immutable and change.kind != "transmute" and position.in_force(101)
        move.require(not guarded, "102.immutable", "no.immutable", rule=change.rule)
        if change.kind == "amend" and amendments.misnamed(change.text, rule):
            known = rule.listed_params or say("none")
            move.doubt(Question("102.kinds", "ask_gm.bad_params", rule=rule.number, params=known))
    for shift in change.shifts:
        if not position.plays(shift.player):
            raise Refusal("104.target", "no.target", who=shift.player)
    change = replace(change, told=_described(change, position))
    move.note("102.kinds", "text", text=change.told)
    if confirmed := move.confirmed:
        move.note("107.intervene", "done.vouched")
    return Proposal(move.player.name, change, move.outcome, confirmed, revisions)


def _slot(move: NomicMove, order: NomicOrder) -> int:
    standing = move.turn.proposals
    if order.slot in standing and not order.replaces:
        assert order.slot
        move.doubt(Question("104.replace", "ask_gm.slot_taken", slot=order.slot))
    if order.slot:
        return order.slot
    if order.replaces and standing:
        if len(standing) > 1:
            raise Question("104.replace", "ask_gm.which_proposal")
        return next(iter(standing))
    return next(slot for slot in count(1) if slot not in standing)


class Vote(NomicOrder, frozen=True):
    verb = "vote"
    rule = 204
    private = True

    def told(self, position: Position) -> Phrase:
        return say("order.vote", votes=[_told_vote(*one) for one in self.votes])

    def judge(self, move: NomicMove) -> None:
        turn, name = move.turn, move.player.name
        move.require(name != turn.leader, "204.leader", "no.leader_votes")
        slots = {slot for slot, _ in self.votes} - {None}
        if not turn.proposals or not slots <= turn.proposals.keys() or 0 in slots:
            raise Refusal("204.no-proposal", "no.no_proposal")
        if turn.ballot:
            move.require(not grounds.ballot_over(move.position), "213.might", "no.voting_over")
        for named, answer in self.votes:
            for slot in [named] if named else sorted(turn.proposals):
                proposal = turn.proposals[slot]
                # Repeating a vote keeps its place among the early ones.
                if proposal.votes.get(name) != answer:
                    if name in proposal.votes:
                        move.note("104.replace", "done.revoted", slot=slot)
                    move.put(proposal, "votes", name, answer)
                vote = say("done.voted", slot=slot, answer=say(f"answer.{answer}"))
                post, change = PostLink(proposal.outcome.label), proposal.change.told
                counted = {"title": move.title, "vote": vote, "post": post, "change": change}
                move.note("204.vote", "done.counted", **counted)


def _told_vote(slot: int | None, answer: bool | None) -> Phrase:
    told = say("order.abstain" if answer is None else f"answer.{answer}")
    return say("order.slot_vote" if slot else "order.whole_vote", slot=slot, answer=told)


class Close(NomicOrder, frozen=True):
    verb = "close"
    rule = 205

    def told(self, position: Position) -> Phrase:
        return self.told_as(f"close_{self.detail}")

    def judge(self, move: NomicMove) -> None:
        name, turn = move.player.name, move.turn
        others = tuple(one for one in turn.asking if one != name)
        move.set(turn, asking=others if self.detail == "no" else (*others, name))
        rule = "205.consent" if name == turn.leader else "205.majority"
        move.announce(rule, "done.unasked" if self.detail == "no" else "done.asked")
