"""The answers that a character's card tries. Every other order rests on his secret sheet."""

from __future__ import annotations

from collections.abc import Iterator

from adjudicator.games.bloodsquad.rules.sight import shown
from adjudicator.games.bloodsquad.state.context import BloodsquadContext
from adjudicator.games.bloodsquad.state.position import Character
from adjudicator.kit.legal_orders import Candidate
from adjudicator.text.phrases import say


def candidates(context: BloodsquadContext, character: Character) -> Iterator[Candidate]:
    # An answer that he owes would show which look is his.
    if shown(character) == character.name:
        for answer in ("take", "heads", "tails"):
            yield Candidate(say("cards.group.answers"), say(f"cards.order.{answer}"))
