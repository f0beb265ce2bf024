"""Taking an order back (104)."""

from __future__ import annotations

from adjudicator.engine.court import Question, Refusal
from adjudicator.games.nomic.orders import points, rolls, voting
from adjudicator.games.nomic.orders.order import NomicOrder
from adjudicator.games.nomic.state.context import NomicMove
from adjudicator.games.nomic.state.position import Position
from adjudicator.text.phrases import Phrase, say

_RESERVATIONS = {"convert": "conversions", "damage": "strikes", "defence": "strikes"}


class Cancel(NomicOrder, frozen=True):
    verb = "cancel"

    @property
    def is_secret(self) -> bool:
        return self.detail in ("vote", "guess")

    def told(self, position: Position) -> Phrase:
        return say("order.cancel", what=say(f"order.cancelled.{self.detail}"), slot=self.told_slot)

    def judge(self, move: NomicMove) -> None:
        what, turn = self.detail, move.turn
        if what in _RESERVATIONS:
            if not points.release(move, _RESERVATIONS[what]):
                raise Refusal("104.final", "no.nothing_stands")
        elif what == "vote":
            voting.Vote(votes=((self.slot, None),)).judge(move)
        elif what == "close":
            voting.Close(detail="no").judge(move)
        elif what in ("propose", "might"):
            _withdraw(move, self)
        elif what == "duel":
            move.require(move.leads, "216.not-leader", "no.not_leader", who=turn.leader)
            if not turn.duels:
                raise Refusal("104.final", "no.nothing_stands")
            rolls.call_off(move)
        else:
            raise Refusal("104.final", "no.final")


def _withdraw(move: NomicMove, order: NomicOrder) -> None:
    turn, name = move.turn, move.player.name
    authors = [one.author for one in (*turn.mights.values(), *turn.queue)]
    authors += [turn.leader] if turn.ballot else []
    if name in authors and (order.detail == "might" or not move.leads):
        raise Refusal("213.might-final", "no.might_final")
    move.require(move.leads, "202.not-leader", "no.not_leader", who=turn.leader)
    about = [
        slot for slot, one in turn.proposals.items() if order.slot in (None, slot, one.change.rule)
    ]
    if not about or order.detail == "might":
        raise Refusal("104.final", "no.nothing_stands")
    if len(about) > 1 and not order.replaces:
        raise Question("104.replace", "ask_gm.which_proposal")
    for slot in about:
        move.put(turn, "proposals", slot, None)
        move.announce("104.replace", "done.withdrawn", slot=slot)
