"""The words for platoons and weapons, which every order that musters them shares."""

from __future__ import annotations

from adjudicator.games.metro.orders.order import counted, not_price
from adjudicator.games.metro.rules.army import ALL, Troops
from adjudicator.reading.frames import Chunk, Fit, Slot
from adjudicator.text.phrases import Phrase, say


def _weapons(chunk: Chunk) -> bool:
    return chunk.term.means("goods", "weapons") and not_price(chunk)


TROOPS = (
    Slot("platoons", "platoons", only=lambda chunk: chunk.count is None or counted(chunk)),
    Slot("weapons", "goods", only=_weapons),
    Slot("arms", "arms"),
)


def troops(fit: Fit) -> list[Troops]:
    platoons = fit.number("platoons")
    if platoons is None and fit.value("platoons") == "all":
        platoons = ALL
    weapons = fit.number("weapons")
    if weapons is None:
        paid = {kind: abs(number or 0) for kind, number in fit.counts("price")}
        weapons = {"none": 0, "all": ALL}.get(fit.value("arms") or "", paid.get("weapons"))
    if weapons is None and "weapons" in fit.slots and platoons != 1:
        # «Два взвода и оружие» leaves open how many are armed.
        return [Troops(platoons, ALL), Troops(platoons, 1)]
    return [Troops(platoons, 1 if weapons is None and "weapons" in fit.slots else weapons)]


def with_troops(order: Phrase, asked: Troops, *more: Phrase) -> Phrase:
    details = [*asked.told(), *more]
    return say("order.with", order=order, details=details) if details else order
