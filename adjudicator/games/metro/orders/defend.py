from __future__ import annotations

from collections.abc import Iterable
from typing import Self

from adjudicator.engine.court import Question, Refusal, Wait
from adjudicator.games.metro.orders.order import Circumstances, MetroOrder, Timing
from adjudicator.games.metro.orders.tactic import TACTIC, told_tactic
from adjudicator.games.metro.orders.troops import TROOPS, troops, with_troops
from adjudicator.games.metro.rules import army
from adjudicator.games.metro.rules.army import Troops
from adjudicator.games.metro.rules.battles import Defence, Side
from adjudicator.games.metro.rules.raids import AimedRaid, Raid
from adjudicator.games.metro.state.context import BATTLE, TYPES, MetroMove
from adjudicator.games.metro.state.position import Position, Station
from adjudicator.reading.frames import Chunk, Fit, Slot
from adjudicator.text.phrases import Phrase, say


def _checkpoint(chunk: Chunk) -> bool:
    return chunk.term.means("building", "checkpoint")


class Defend(MetroOrder, frozen=True):
    """The answer to a raid or an attack."""

    verb = "defend"
    needs = ("platoons",)
    frame = (
        *TROOPS,
        TACTIC,
        Slot("places", "station", many=True),
        Slot("mouth", "mouth"),
        Slot("enemy", "player"),
        # The checkpoint counts whether or not it is named.
        Slot("checkpoint", "building", only=_checkpoint),
        Slot("level", "level"),
    )
    timing = Timing.ANY
    absorbs = ("mobilise", "arm", "choose", "tactic")

    asked: Troops
    tactic: int | None
    places: tuple[Station, ...]

    @classmethod
    def readings(cls, fit: Fit, given: Circumstances) -> Iterable[Self]:
        places = tuple(given.stations([id for ids in fit.each("places") for id in ids]))
        return [cls(asked, fit.number("tactic"), places) for asked in troops(fit)]

    @classmethod
    def implied(cls, fit: Fit, given: Circumstances) -> bool:
        return given.attacked and "platoons" in fit.slots and given.has(BATTLE)

    def told(self, position: Position) -> Phrase:
        return with_troops(say("order.defend"), self.asked, *told_tactic(self.tactic))

    def judge(self, move: MetroMove) -> None:
        fight = move.position.dialogue
        if not isinstance(fight, Raid | Defence) or fight.defender is not move.faction:
            raise Refusal("order.unasked", "no.not_attacked")
        if not isinstance(fight, AimedRaid | Defence):
            raise Wait("raid.answer", "wait.summary")
        station = fight.station if isinstance(fight, Defence) else fight.way.station
        if self.places and station not in self.places:
            question = Question("order.unclear", "ask.other_station", station=move.told(station))
            move.doubt(question.suggesting([self.told(move.position)]))
        platoons = army.muster(move, station, self.asked, attacking=False)
        army.arm(move, self.asked.weapons, platoons)
        force = army.strength(move, move.faction, platoons)
        if isinstance(fight, Defence):
            fight.settle(
                move, Side.of(move, force, move.throw(BATTLE, TYPES), "defence", self.tactic)
            )
        else:
            fight.settle(move, force, move.throw(BATTLE)[0])
