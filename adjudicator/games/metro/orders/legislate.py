from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.orders.order import Circumstances, MetroOrder, Timing
from adjudicator.games.metro.rules import laws
from adjudicator.games.metro.state.context import MetroMove
from adjudicator.games.metro.state.position import Ballot, Position
from adjudicator.reading.frames import Fit, Slot
from adjudicator.text.phrases import Phrase, say

_LONGEST_LAW = 600


class Propose(MetroOrder, frozen=True):
    verb = "propose"
    frame = (Slot("text", "text"),)
    timing = Timing.ANY

    text: str

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        return [cls(text[:_LONGEST_LAW]) for text in fit.values("text")]

    def told(self, position: Position) -> Phrase:
        return say("order.propose", text=self.text)

    def judge(self, move: MetroMove) -> None:
        position, due = move.position, laws.proposer(move.position)
        if position.ballot and position.ballot.text:
            raise Refusal("law.proposer", "no.law_twice")
        move.require(not position.ballot, "law.proposer", "no.law_twice")
        move.require(due, "law.proposer", "no.law_turn", period=move.rules.number("law.period"))
        move.require(
            due in (None, move.faction), "law.proposer", "no.law_proposer", who=due and due.name
        )
        move.set(position, ballot=Ballot(move.faction, self.text, votes={move.faction: True}))
        move.announce("law.proposer", "law.proposed", text=self.text)


class Vote(MetroOrder, frozen=True):
    verb = "vote"
    needs = ("ways",)
    frame = (
        Slot("ways", "ballot", many=True),
        Slot("votes", "votes", many=True),
        Slot("law", "field", only=lambda chunk: chunk.term.means("field", "law")),
        Slot("giving", "side"),
    )
    timing = Timing.ANY

    ways: tuple[str, ...]
    votes: int | None

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        return [cls(tuple(dict.fromkeys(way for [way] in fit.each("ways"))), fit.number("votes"))]

    @classmethod
    def implied(cls, fit: Fit, given: Circumstances) -> bool:
        idle = fit.value("ways") == "abstain" and not given.position.ballot
        return "ways" in fit.slots and not idle

    def told(self, position: Position) -> Phrase:
        return say("order.vote", ways=[say(f"law.{way}") for way in self.ways])

    def judge(self, move: MetroMove) -> None:
        ballot, faction = move.position.ballot, move.faction
        if not ballot or ballot.text is None:
            raise Refusal("order.unasked", "no.no_proposal").citing("law.vote")
        if faction in ballot.votes or ballot.passed is not None:
            raise Refusal("law.vote", "no.voted").citing("order.unasked")
        whole = laws.weight(move.position, faction)
        if self.ways not in (("for",), ("against",)) or (self.votes or whole) < whole:
            raise Refusal("law.vote", "no.vote_split")
        move.set(ballot, votes={**ballot.votes, faction: self.ways == ("for",)})
        move.announce("law.vote", "law.voted", way=say(f"law.{self.ways[0]}"))
