"""Finding a player's legal orders: each wording is heard as his next post, and taken back."""

from __future__ import annotations

import re
from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar, cast

from adjudicator.engine.cards import OfferedOrder, Posting
from adjudicator.engine.game import Game
from adjudicator.engine.messages import Message
from adjudicator.engine.readings import Readings
from adjudicator.engine.verdicts import Status, Verdict
from adjudicator.kit import prose
from adjudicator.kit.judge import Judge
from adjudicator.text.phrases import Dice, Phrase, say
from parsers.post import BOLD, Post, Roll, Span

T = TypeVar("T")
_LABEL = "offer"
_DICE = re.compile("([0-9]+)d([0-9]+)")
# An order may ask for its dice in stages.
_MOST_STAGES = 4
# Lucky and unlucky faces of several d10, with no two alike: a pair has rules of its own.
_FACES = {True: (5, 7, 6, 8, 9), False: (4, 2, 5, 3, 1)}

# What the order just heard has cost. It is told whether dice had a say.
Pricer = Callable[[bool], Sequence[Phrase]]


class Candidate(NamedTuple):
    """An order that may or may not be legal."""

    group: Phrase
    wording: object
    places: Sequence[str] = ()
    secret: bool = False
    # Without it, the card names no price.
    price: Pricer | None = None
    # Of those that share this and cost the same, only the first is offered.
    alike: object = None
    untried: bool = False
    # Those that it is known to need. The referee names the rest when he misses them.
    dice: Sequence[Dice] = ()


class _Heard(NamedTuple):
    accepted: bool
    missing: Sequence[Dice]
    price: Sequence[Phrase]
    rests_on_secret: bool
    rests_on_chance: bool


@dataclass(slots=True)
class _GrammarOnly(Readings):
    """Keeps nothing, and never lets the learned reader reword a post."""

    is_prose: bool = False

    def of(self, part: str, kind: object, read: Callable[[], T]) -> T:
        if part != prose.WORDING:
            return read()
        self.is_prose = True
        return cast("T", [])


class Tryout:
    """One player's orders, in the position as it is now."""

    def __init__(self, game: Game, judge: Judge[Any, Any], player: str, posting: Posting) -> None:
        self._game, self._judge, self._court = game, judge, judge.court
        self._player, self._posting = player, posting

    def legal(self, candidates: Iterable[Candidate]) -> list[OfferedOrder]:
        found: dict[object, OfferedOrder] = {}
        for one in candidates:
            if order := self._offered(one):
                found.setdefault(
                    (one.alike, repr(order.price)) if one.alike else order.words, order
                )
        return list(found.values())

    def _offered(self, candidate: Candidate) -> OfferedOrder | None:
        words = self._posting.spell(candidate.wording)
        words, dice = words[:1].upper() + words[1:], list(candidate.dice)
        order = OfferedOrder(candidate.group, words, (), dice, candidate.places, candidate.secret)
        if candidate.untried:
            return order._replace(untried=True)
        for _ in range(_MOST_STAGES):
            lucky = self._hear(candidate, words, dice, lucky=True)
            if lucky.rests_on_secret or not lucky.missing:
                break
            dice += lucky.missing
        if not (lucky.accepted or lucky.rests_on_secret):
            return None
        has_luck = dice or lucky.rests_on_chance
        unlucky = self._hear(candidate, words, dice, lucky=False) if has_luck else lucky
        if lucky.rests_on_secret or unlucky.rests_on_secret:
            return order._replace(untried=True)
        if not unlucky.accepted:
            return None
        if lucky.price == unlucky.price or not lucky.price:
            return order._replace(price=lucky.price)
        return order._replace(price=[say("cards.if_lucky", price=list(lucky.price))] * bool(dice))

    def _hear(self, one: Candidate, words: str, dice: Sequence[Dice], *, lucky: bool) -> _Heard:
        court, message = self._court, self._message(words, dice, secret=one.secret, lucky=lucky)
        seen, rolled = court.secrets_seen, court.chances_taken
        with self._on_trial(message) as readings:
            is_plain = prose.needs_no_model(self._judge, message)
            self._game.hear(message)
            verdict = court.verdicts[_LABEL]
            is_read = all(outcome.reading for outcome in verdict.outcomes)
            is_read = is_read and (is_plain or not readings.is_prose)
            accepted = is_read and verdict.status is Status.ACCEPTED
            price = one.price(bool(dice)) if accepted and one.price else ()
            hidden = court.secrets_seen != seen, court.chances_taken != rolled
            return _Heard(accepted, _missing(verdict), price, *hidden)

    def _message(self, words: str, dice: Sequence[Dice], *, secret: bool, lucky: bool) -> Message:
        posting, shown = self._posting, "" if secret else words
        spans = [Span(shown, BOLD * posting.marked)] * bool(shown)
        spans += [span for one in dice for span in (Span(" "), Span("", 0, _roll(one, lucky)))]
        trip, private = self._game.players()[self._player], words if secret else None
        post = Post(int(lucky), posting.time, self._player, trip, tuple(spans), private)
        place = self._court.verdicts.heard
        return Message(_LABEL, post, shown, self._player, marked=posting.marked, place=place)

    @contextmanager
    def _on_trial(self, message: Message) -> Iterator[_GrammarOnly]:
        """The GM's seed is put away, or a card would foretell his dice."""
        court, player, readings = self._court, self._player, _GrammarOnly()
        verdict = Verdict(_LABEL, player, False, place=message.place, player=player)
        with court.journal.undone():
            court.journal.set(
                court,
                readings=readings,
                seed=str(message.post.id),
                messages=ChainMap({_LABEL: message}, court.messages),  # type: ignore[arg-type]
                closing=court.closing,
                awaits_gm=court.awaits_gm,
            )
            court.verdicts.at_hand[_LABEL] = verdict
            try:
                yield readings
            finally:
                del court.verdicts.at_hand[_LABEL]


def _roll(dice: Dice, lucky: bool) -> Roll:
    usual = _FACES[lucky][-dice.number :]
    fits = 1 < dice.number == len(usual) and dice.sides == 10
    faces = usual if fits else (dice.sides if lucky else 1,) * dice.number
    return Roll(dice.number, dice.sides, 0, faces, sum(faces))


def _missing(verdict: Verdict) -> list[Dice]:
    """The dice that the reasons for stopping the order name."""
    reasons = (one.reason.phrase.values for one in verdict.outcomes if one.reason)
    named = " ".join(str(values.get("dice") or values.get("wanted")) for values in reasons)
    return [Dice(int(number), int(sides)) for number, sides in _DICE.findall(named)]
