"""A duel's course: hands, rounds that open together, the winner's window, and agony."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial

from adjudicator.games.ravnica.state.context import RavnicaContext, span
from adjudicator.games.ravnica.state.position import Character, Duel, Duellist, Offer
from adjudicator.kit.timers import Timer
from adjudicator.kit.turnless.world import next_number
from adjudicator.text.phrases import Phrase, say

_BEATS = {"attack": "trick", "trick": "defence", "defence": "attack"}


def told(card: str | None) -> Phrase:
    if not card:
        return say("card.none")
    suit, power = card.split()
    return say(f"card.{suit}", power=power)


def all_told(cards: Iterable[str]) -> object:
    return [told(card) for card in sorted(cards)] or say("card.empty")


def beats(card: str | None, other: str | None) -> bool:
    if not (card and other):
        return bool(card)
    (suit, power), (other_suit, other_power) = card.split(), other.split()
    return int(power) > int(other_power) if suit == other_suit else _BEATS[suit] == other_suit


def begin(context: RavnicaContext, offer: Offer) -> Duel:
    context.remove(context.position, "offers", offer)
    sides = {name: Duellist(name=name) for name in (offer.by, offer.on)}
    due = context.now + span(context, "duel_step_hours")
    duel = Duel(name=next_number(context.position.duels), sides=sides, due=due)
    context.put(context.position, "duels", duel.name, duel)
    key = "news.assault" if offer.assault else "news.duel"
    context.tell("duel.start", say(key, duel=duel.name, by=offer.by, on=offer.on))
    return duel


def is_awaited(duel: Duel, side: Duellist) -> bool:
    if duel.phase == "hands":
        return side.hand is None
    if duel.phase == "round":
        return not side.answered
    return duel.phase == "won" and side.name == duel.winner and not duel.settled


def running(context: RavnicaContext) -> Iterator[Timer]:
    for offer in context.position.offers:
        yield Timer(offer.due, partial(lapse, context, offer))
    for duel in context.position.duels.values():
        if duel.phase in ("hands", "round"):
            waits = any(is_awaited(duel, side) for side in duel.sides.values())
            step = _close_hands if duel.phase == "hands" else _close_round
            yield Timer(
                duel.due if waits and duel.due else context.now, partial(step, context, duel)
            )
        elif duel.phase == "won":
            yield Timer(duel.due or context.now, partial(_put_away, context, duel))


def lapse(context: RavnicaContext, offer: Offer) -> None:
    context.remove(context.position, "offers", offer)
    news = say("news.no_assault" if offer.assault else "news.no_duel", by=offer.by, on=offer.on)
    tell_of(context, offer, news)


def tell_of(context: RavnicaContext, offer: Offer, news: Phrase) -> None:
    if offer.public:
        context.tell("duel.start", news)
    else:
        context.whisper([offer.by] if offer.assault else [offer.by, offer.on], "duel.start", news)


def _close_hands(context: RavnicaContext, duel: Duel) -> None:
    for side in duel.sides.values():
        context.set(side, hand=side.hand or ())
    open_round(context, duel)
    context.tell("duel.round", say("news.first_round", duel=duel.name))


def open_round(context: RavnicaContext, duel: Duel) -> None:
    due = context.now + span(context, "duel_step_hours")
    context.set(duel, phase="round", round=duel.round + 1, due=due)


def _close_round(context: RavnicaContext, duel: Duel) -> None:
    one, other = duel.sides.values()
    taker = one if beats(one.card, other.card) else other if beats(other.card, one.card) else None
    if taker:
        context.set(taker, rounds=taker.rounds + 1)
    news = say(
        "news.round",
        duel=duel.name,
        round=duel.round,
        cards=[say("news.played", who=side.name, card=told(side.card)) for side in (one, other)],
        result=say("news.takes", who=taker.name) if taker else say("news.tie"),
        score=f"{one.rounds}:{other.rounds}",
    )
    context.tell("duel.round", news)
    is_empty = not (one.card or other.card)
    for side in (one, other):
        played = (*side.played, *filter(None, [side.card]))
        context.set(side, played=played, card=None, answered=False)
    if taker and taker.rounds >= context.numbers["rounds_to_win"]:
        _win(context, duel, taker)
    elif is_empty or duel.round >= context.numbers["max_rounds"]:
        draw(context, duel)
    else:
        context.set(duel, phase="reveal", due=None)


def _win(context: RavnicaContext, duel: Duel, winner: Duellist) -> None:
    due, loser = context.now + span(context, "duel_step_hours"), duel.against(winner.name)
    context.set(duel, phase="won", winner=winner.name, due=due)
    context.tell("duel.win", say("news.duel_won", duel=duel.name, who=winner.name))
    seen = say("secret.inspection", who=loser.name, cards=all_told(loser.hand or ()))
    context.whisper([winner.name], "duel.swap", seen)


def draw(context: RavnicaContext, duel: Duel) -> None:
    context.tell("duel.draw", say("news.duel_drawn", duel=duel.name))
    _put_away(context, duel)


def _put_away(context: RavnicaContext, duel: Duel) -> None:
    """A hand only marks cards of the deck, so forgetting it returns them."""
    context.set(duel, phase="over", due=None)
    for side in duel.sides.values():
        context.set(side, hand=None, played=(), card=None, answered=False)


def die(context: RavnicaContext, character: Character) -> None:
    world = context.position
    context.set(character, dead=True, dies_at=None, in_arena=False)
    context.tell("duel.wound", say("news.dies", who=character.name))
    context.set(world, offers=tuple(o for o in world.offers if character.name not in (o.by, o.on)))
    for duel in world.duels_of(character.name):
        if duel.phase != "won":
            draw(context, duel)
    for case in world.cases.values():
        if case.judge == character.name and case.state == "filed":
            context.set(case, judge=None)
