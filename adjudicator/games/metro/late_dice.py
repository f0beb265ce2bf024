"""Dice that come after their order: in its author's next post, or as 0 on the GM's skip."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from msgspec import Struct

from adjudicator.engine.court import Court
from adjudicator.engine.messages import Message
from adjudicator.engine.verdicts import Status
from adjudicator.games.metro.rules import first_roll
from adjudicator.games.metro.state.context import GAME_DICE, MetroContext
from adjudicator.games.metro.state.position import Faction, Position, Postponed
from adjudicator.kit import dice
from adjudicator.text.phrases import PostLink
from parsers.post import Roll, Span


class LateDice(Struct):
    court: Court
    position: Position
    # Hears a postponed order again.
    resume: Callable[[Postponed], None]
    # Reads and hears a whole post.
    hear: Callable[[Message], None]

    def complete(self, message: Message, faction: Faction) -> bool:
        """Give an order that has some of its dice the rest, whatever is said beside them."""
        bound = self.position.bound
        if not (bound and bound.faction is faction and dice.has_any(message.rolls, bound.missing)):
            return False
        self._accept(message, bound.message.label).set(self.position, bound=None)
        self.resume(replace(bound, rolls=bound.rolls + message.rolls))
        return True

    def are_awaited(self, faction: Faction) -> bool:
        """Whether `supply` may find an order of that faction's."""
        position = self.position
        is_held = any(one.faction is faction for one in position.held)
        return is_held or faction.name in position.unrolled or faction.name in position.doubted

    def supply(self, message: Message, faction: Faction) -> bool:
        """Give the dice of a post that orders nothing to its author's last order, if it lacked
        them. Were they thrown away, he could roll again.
        """
        position, name = self.position, faction.name
        unrolled, doubted = position.unrolled.get(name), position.doubted.get(name)
        held = next((one for one in position.held[::-1] if one.faction is faction), None)
        if unrolled and dice.has_any(message.rolls, unrolled.missing):
            self._accept(message, unrolled.message.label).put(position, "unrolled", name, None)
            self._hear_again(unrolled, message.rolls)
        elif doubted and not doubted.rolled and dice.has_any(message.rolls, GAME_DICE):
            context = self._accept(message, doubted.label)
            first_roll.note_question(context, faction, doubted.label, message.rolls)
        elif held and (lacked := GAME_DICE - {dice.shape(roll) for roll in held.rolls}):
            if not (new := [roll for roll in message.rolls if dice.shape(roll) in lacked]):
                return False
            filled = replace(held, rolls=(*held.rolls, *new))
            queue = tuple(filled if one is held else one for one in position.held)
            self._accept(message, held.message.label).set(position, held=queue)
        else:
            return False
        return True

    def forgo(self, context: MetroContext, faction: Faction) -> bool:
        """On the GM's skip, an order with some of its dice goes ahead without the rest."""
        position, bound = self.position, self.position.bound
        if not (bound and bound.faction is faction and bound.rolls):
            return False
        # As for any silent defender, the skip's own post may roll.
        defends = position.dialogue is not None and position.dialogue.defender is faction
        rolls, zeroed = list(bound.rolls), []
        for shape in bound.missing:
            roll = context.cup.take(context.journal, shape) if defends else None
            rolls.append(roll or dice.blank(shape))
            zeroed += [] if roll else [str(shape)]
        key = "dice.zeroed" if zeroed else "dice.rolled_by_gm"
        post = PostLink(bound.message.label)
        context.announce("order.dice", key, who=faction.name, dice=zeroed, post=post)
        context.set(position, bound=None)
        self.resume(replace(bound, rolls=tuple(rolls)))
        return True

    def _hear_again(self, unrolled: Postponed, rolls: tuple[Roll, ...]) -> None:
        """Dice tell what some words mean, so a post that has done nothing is read anew with them.
        Any that it had before are void.
        """
        court, message = self.court, unrolled.message
        outcomes = court.verdicts[message.label].outcomes
        if any(one.status is not Status.REJECTED for one in outcomes):
            self.resume(replace(unrolled, rolls=rolls))
            return
        for outcome in outcomes:
            court.strike(outcome)
        words = (span for span in message.post.spans if not span.roll)
        spans = (*words, *(Span("", roll=roll) for roll in rolls))
        post = court.readings.post
        court.readings.post = f"{post} for {message.label}"
        self.hear(replace(message, post=replace(message.post, spans=spans)))
        court.readings.post = post

    def _accept(self, message: Message, label: str) -> MetroContext:
        context = MetroContext.of(
            self.court, self.position, self.court.open(message, message.words)
        )
        context.decide(lambda: context.note("order.dice", "dice.supplied", post=PostLink(label)))
        return context
