"""The shape of a verb in a game with no turns."""

from __future__ import annotations

from typing import ClassVar, Self

from adjudicator.kit.orders import Order
from adjudicator.reading.deeds.verbatim import unquoted
from adjudicator.reading.deeds.words import Deed, Wording
from adjudicator.text.phrases import Phrase, say


class TurnlessOrder(Order, frozen=True):
    deed: Deed

    wording: ClassVar[Wording] = Wording()
    # A verb that stories are full of orders nothing without one of these kinds of term.
    about: ClassVar[tuple[str, ...]] = ()
    # It may do without them, but not with some other object: «ловлю его взгляд».
    alone: ClassVar[bool] = False

    @classmethod
    def readings(cls, said: Deed, move: object) -> list[Self]:
        return [cls(said)]

    def told(self, position: object) -> Phrase:
        verb, speech = say(f"order.{self.verb}"), unquoted(self.deed.speech)
        parts = [
            " / ".join(word.term.values("player") or word.term.values("guild")) or word.text
            for word in self.deed.parts
            if any(s.value != "any" and s.kind != "opens" for s in word.term.senses)
        ]
        parts += [f"«{speech[:200]}»"] * bool(speech)
        return say("live.order", verb=verb, parts=parts) if parts else verb


def described(takes: str, cue: str = "", *, implied: bool = False, speaks: bool = False) -> Wording:
    return Wording(takes, cue, implied, described=True, speaks=speaks)
