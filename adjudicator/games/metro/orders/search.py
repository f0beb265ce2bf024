from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from adjudicator.engine.court import Refusal
from adjudicator.games.metro.orders.order import D6, Circumstances, MetroOrder, Timing
from adjudicator.games.metro.rules import digging, geography
from adjudicator.games.metro.state.context import CODE, MetroMove
from adjudicator.games.metro.state.position import METRO2, Position, Station
from adjudicator.reading.frames import Fit, Slot
from adjudicator.text.phrases import Phrase, say

RULE = "metro2.search"


class Search(MetroOrder, frozen=True):
    verb = "search"
    needs = ("bunker",)
    frame = (
        Slot("bunker", "station", only=lambda chunk: chunk.term.means("station", D6)),
        Slot("exit", "station"),
        Slot("network", "mouth"),
    )
    timing = Timing.FREE

    exit: Station
    network: str

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        exits = given.named(fit, "exit") or [one for one in given.own if METRO2 in one.gates]
        network = fit.value("network") or METRO2
        return [cls(one, network) for one in exits or given.own[:1] if "bunker" in fit.slots]

    def told(self, position: Position) -> Phrase:
        return say("order.search", station=position.told(self.exit))

    def judge(self, move: MetroMove) -> None:
        position, exit = move.position, self.exit
        move.own(exit)
        if self.network != METRO2 or METRO2 not in exit.gates:
            move.refuse(Refusal(RULE, "no.search_exit").citing("metro2.travel"))
        if not geography.controlled(position, exit, METRO2):
            move.refuse(Refusal(RULE, "no.exit_uncontrolled").citing("metro2.travel"))
        move.require(
            not any(position.links[one.id] for one in position.special("d6")), RULE, "no.d6_found"
        )
        move.once_a_turn("search", RULE)
        [faces] = move.throw(CODE, rule=RULE)
        code = "".join(str(face % 10) for face in faces)
        found = len(set(code)) == 1 or int(code) in move.rules["d6.codes"]
        move.announce(
            RULE, "d6.found" if found else "d6.missed", code=code, station=move.told(exit)
        )
        if found:
            digging.reveal_d6(move, exit)
