"""Joining, leaving, and ending the game (106, 217)."""

from __future__ import annotations

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.nomic.reading.order import Order
from adjudicator.games.nomic.rules import roster
from adjudicator.games.nomic.state.context import Move
from adjudicator.games.nomic.state.position import Application, EndVote
from adjudicator.kit import timers
from adjudicator.reading.tokens import spelling


def vote_to_end(move: Move, order: Order) -> None:
    position, name = move.position, move.player.name
    if order.detail == "call":
        move.hearing.require(not position.end_vote, "106.end-open", "no.end_open")
        due = timers.after(position.now, position.param(106, "end_vote_hours"))
        move.set(position, end_vote=EndVote(due, {}))
    elif not position.end_vote:
        raise Refusal("106.no-end-vote", "no.no_end_vote")
    move.put(position.end_vote, "votes", name, order.detail != "no")
    move.hearing.announce("106.end-call", f"done.end_{order.detail}")
    roster.count_end_vote(move)


def name_winners(move: Move, order: Order) -> None:
    position, hearing = move.position, move.hearing
    choosers = roster.choosers(position)
    hearing.require(move.player.name in choosers, "106.not-chooser", "no.not_chooser")
    if len(choosers) > 1:
        hearing.doubt(Question("106.choose", "ask_gm.tied_choosers", players=choosers))
    move.set(position, over=True, winners=tuple(dict.fromkeys(order.players)))
    hearing.note("106.choose", "news.winners", players=list(position.winners))


def apply(move: Move, order: Order) -> None:
    position, hearing, trip = move.position, move.hearing, move.player.trip
    name = " ".join(move.player.name.split())
    if not position.number and position.plays(move.message.player):
        hearing.note("217.join", "done.already_listed")
        return
    known = [(one.name, one.trip) for one in position.active]
    known += [(one.name, one.trip) for one in position.applications]
    if any(spelling(name) == spelling(other) or (trip and trip == held) for other, held in known):
        raise Refusal("217.duplicate", "no.duplicate")
    if not trip:
        raise Question("217.join", "ask_gm.no_trip")
    if not roster.is_usable(name):
        hearing.doubt(Question("217.join", "ask_gm.nick", who=name[:60]))
    points, authority = (amount or 0 for amount in order.amounts)
    if points or authority:
        hearing.doubt(Question("217.join", "ask_gm.head_start", points=points, authority=authority))
    due = timers.after(position.now, position.param(217, "objection_hours"))
    application = Application(name, trip, points, max(0, authority), due)
    if position.number:
        move.append(position, "applications", application)
        hearing.announce("217.join", "done.applied")
    else:
        roster.admit(move, application)
        hearing.note("217.join", "news.admitted", who=name)


def object_to(move: Move, order: Order) -> None:
    position, name = move.position, next(iter(order.players), None)
    found = [one for one in position.applications if one.name == name and position.now < one.due]
    if not found:
        raise Refusal("217.no-application", "no.no_application")
    move.set(position, applications=tuple(one for one in position.applications if one not in found))
    move.hearing.announce("217.join", "done.objected", who=name)


def leave(move: Move, order: Order) -> None:
    move.hearing.announce("217.leave", "done.left")
    roster.remove(move, move.player.name)
