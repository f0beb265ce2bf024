"""Joining, leaving, and ending the game (106, 217)."""

from __future__ import annotations

from adjudicator.engine import admission
from adjudicator.engine.court import Question, Refusal
from adjudicator.engine.messages import squeezed
from adjudicator.games.nomic.orders.order import NomicOrder
from adjudicator.games.nomic.rules import roster
from adjudicator.games.nomic.state.context import NomicMove
from adjudicator.games.nomic.state.position import Application, EndVote, Position
from adjudicator.kit import timers
from adjudicator.reading.tokens import spelling
from adjudicator.text.phrases import Phrase


class End(NomicOrder, frozen=True):
    verb = "end"
    rule = 106
    of_the_turn = False

    def told(self, position: Position) -> Phrase:
        return self.told_as(f"end_{self.detail}")

    def judge(self, move: NomicMove) -> None:
        position, name = move.position, move.player.name
        if self.detail == "call":
            move.require(not position.end_vote, "106.end-open", "no.end_open")
            due = timers.after(position.now, position.param(106, "end_vote_hours"))
            move.set(position, end_vote=EndVote(due, {}))
        elif not position.end_vote:
            raise Refusal("106.no-end-vote", "no.no_end_vote")
        move.put(position.end_vote, "votes", name, self.detail != "no")
        move.announce("106.end-call", f"done.end_{self.detail}")
        roster.count_end_vote(move)


class Winners(NomicOrder, frozen=True):
    verb = "winners"
    of_the_turn = False

    def judge(self, move: NomicMove) -> None:
        position = move.position
        choosers = roster.choosers(position)
        move.require(move.player.name in choosers, "106.not-chooser", "no.not_chooser")
        if len(choosers) > 1:
            move.doubt(Question("106.choose", "ask_gm.tied_choosers", players=choosers))
        move.set(position, over=True, winners=tuple(dict.fromkeys(self.players)))
        move.note("106.choose", "news.winners", players=list(position.winners))


class Join(NomicOrder, frozen=True):
    verb = "join"
    rule = 217
    of_the_turn = False

    def judge(self, move: NomicMove) -> None:
        position, trip = move.position, move.player.trip
        name = squeezed(move.player.name)
        if not position.number and position.plays(move.message.player):
            move.note("217.join", "done.already_listed")
            return
        known = [(one.name, one.trip) for one in position.active]
        known += [(one.name, one.trip) for one in position.applications]
        if any(spelling(name) == spelling(nick) or (trip and trip == held) for nick, held in known):
            raise Refusal("217.duplicate", "no.duplicate")
        admission.check(move.court, move, "107.intervene", len(known))
        admission.check_name("217.join", name)
        if not trip:
            raise Question("217.join", "ask_gm.no_trip")
        if not roster.is_usable(name):
            move.doubt(Question("217.join", "ask_gm.nick", who=name[:60]))
        points, authority = (amount or 0 for amount in self.amounts)
        if points or authority:
            question = Question("217.join", "ask_gm.head_start", points=points, authority=authority)
            move.doubt(question)
        due = timers.after(position.now, position.param(217, "objection_hours"))
        application = Application(name, trip, points, max(0, authority), due)
        if position.number:
            move.append(position, "applications", application)
            move.announce("217.join", "done.applied")
        else:
            roster.admit(move, application)
            move.note("217.join", "news.admitted", who=name)


class Object(NomicOrder, frozen=True):
    verb = "object"
    rule = 217
    of_the_turn = False

    def judge(self, move: NomicMove) -> None:
        position, name = move.position, next(iter(self.players), None)
        kept = tuple(a for a in position.applications if a.name != name or a.due <= position.now)
        if kept == position.applications:
            raise Refusal("217.no-application", "no.no_application")
        move.set(position, applications=kept)
        move.announce("217.join", "done.objected", who=name)


class Leave(NomicOrder, frozen=True):
    verb = "leave"
    rule = 217
    of_the_turn = False

    def judge(self, move: NomicMove) -> None:
        move.announce("217.leave", "done.left")
        roster.remove(move, move.player.name)
