"""Taking an order back (104)."""

from __future__ import annotations

from dataclasses import replace

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.nomic.orders import duel, points, voting
from adjudicator.games.nomic.reading.order import Order
from adjudicator.games.nomic.state.context import Move

_RESERVATIONS = {"convert": "conversions", "damage": "strikes", "defence": "strikes"}


def cancel(move: Move, order: Order) -> None:
    what, turn = order.detail, move.turn
    if what in _RESERVATIONS:
        if not points.release(move, _RESERVATIONS[what]):
            raise Refusal("104.final", "no.nothing_stands")
    elif what == "vote":
        voting.vote(move, replace(order, votes={order.slot: None}))
    elif what == "close":
        voting.ask_to_close(move, replace(order, detail="no"))
    elif what in ("propose", "might"):
        _withdraw(move, order)
    elif what == "duel":
        move.hearing.require(move.leads, "216.not-leader", "no.not_leader", who=turn.leader)
        if not turn.duels:
            raise Refusal("104.final", "no.nothing_stands")
        duel.call_off(move)
    else:
        raise Refusal("104.final", "no.final")


def _withdraw(move: Move, order: Order) -> None:
    turn, name = move.turn, move.player.name
    authors = [one.author for one in (*turn.mights.values(), *turn.queue)]
    authors += [turn.leader] if turn.ballot else []
    if name in authors and (order.detail == "might" or not move.leads):
        raise Refusal("213.might-final", "no.might_final")
    move.hearing.require(move.leads, "202.not-leader", "no.not_leader", who=turn.leader)
    about = [
        slot for slot, one in turn.proposals.items() if order.slot in (None, slot, one.change.rule)
    ]
    if not about or order.detail == "might":
        raise Refusal("104.final", "no.nothing_stands")
    if len(about) > 1 and not order.replaces:
        raise Question("104.replace", "ask_gm.which_proposal")
    for slot in about:
        move.put(turn, "proposals", slot, None)
        move.hearing.announce("104.replace", "done.withdrawn", slot=slot)
