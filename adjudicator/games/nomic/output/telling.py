"""An order as it was understood, in words that read back as the same order."""

from __future__ import annotations

from adjudicator.games.nomic.orders import voting
from adjudicator.games.nomic.reading.order import Order
from adjudicator.games.nomic.state.context import shares
from adjudicator.games.nomic.state.position import Position
from adjudicator.text.phrases import Phrase, Series, say


def told(order: Order, position: Position) -> Phrase:
    if order.change:
        proposal = say("order.propose", change=voting.described(order.change, position))
        if order.verb == "might":
            return say("order.might", proposal=proposal)
        if order.replaces:
            return say("order.instead", slot=_slot(order), order=proposal)
        return proposal
    if order.verb == "vote":
        return say("order.vote", votes=[_vote(*one) for one in order.votes.items()])
    if order.verb == "convert":
        sums = zip(("points", "authority"), order.amounts, strict=True)
        named = [say(f"order.sum.{unit}", n=n) for unit, n in sums if n is not None]
        return say("order.convert", sums=Series(" = ", named or [say("order.sum.unnamed")]))
    if order.verb == "cancel":
        return say("order.cancel", what=say(f"order.cancelled.{order.detail}"), slot=_slot(order))
    sums_by_player = shares(
        (who, n or 0) for who, n in zip(order.players, order.amounts, strict=False)
    )
    role = say(f"role.{order.detail}") if order.verb == "guess" else ""
    key = f"{order.verb}_{order.detail}" if order.verb in ("end", "close") else order.verb
    plain = say(f"order.{key}", players=sums_by_player or list(order.players), role=role)
    return say("order.instead", slot="", order=plain) if order.replaces else plain


def _slot(order: Order) -> str:
    return f" {order.slot}" if order.slot else ""


def _vote(slot: int | None, answer: bool | None) -> Phrase:
    key = "order.slot_vote" if slot else "order.whole_vote"
    return say(
        key, slot=slot, answer=say("order.abstain" if answer is None else f"answer.{answer}")
    )
