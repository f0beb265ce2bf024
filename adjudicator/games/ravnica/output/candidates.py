"""The orders that a character's card tries: those that the public board settles."""

from __future__ import annotations

from collections.abc import Iterator

from adjudicator.games.ravnica.state.context import RavnicaContext
from adjudicator.games.ravnica.state.position import Character
from adjudicator.kit.legal_orders import Candidate
from adjudicator.text.phrases import say


def candidates(context: RavnicaContext, character: Character) -> Iterator[Candidate]:
    world, name = context.position, character.name
    # Whether a duel that is won still binds its sides is a secret.
    free = [one for one in world.players if not world.duels_of(one)]
    for offer in world.offers:
        if offer.public and offer.on == name and not offer.assault:
            yield _of("answers", "decline", who=offer.by)
            if name in free and offer.by in free:
                yield _of("answers", "accept", who=offer.by)
    for case in world.cases.values():
        if case.state == "decided":
            yield from (_of("court", verb, case=case.name) for verb in ("enforce", "fulfil"))
    yield from (_of("arena", verb) for verb in ("enter", "leave"))
    yield from (_of("duel", "challenge", who=one) for one in free if name in free and one != name)


def _of(group: str, order: str, **values: object) -> Candidate:
    return Candidate(say(f"cards.group.{group}"), say(f"cards.order.{order}", **values))
