"""The GM's own posts: openings, raid summaries, mutant rolls, laws, decrees and early moves."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from typing import Literal

from msgspec import Struct

from adjudicator.engine.court import Court, Hearing, Question, Refusal
from adjudicator.engine.messages import Message
from adjudicator.engine.verdicts import Outcome, Status
from adjudicator.games.metro.gm import decree_words, early_moves, law_words
from adjudicator.games.metro.gm.mentions import CUES
from adjudicator.games.metro.judge import MetroJudge
from adjudicator.games.metro.orders.order import HERE, Circumstances
from adjudicator.games.metro.reading import vocabulary
from adjudicator.games.metro.rules import raids, slots, turns
from adjudicator.games.metro.rules.clearing import Clearing
from adjudicator.games.metro.rules.house import MetroWorld
from adjudicator.games.metro.rules.raids import Entrance, Raid
from adjudicator.games.metro.state.context import BATTLE, D10, MetroContext
from adjudicator.games.metro.state.position import BRANCHES, CULT, Lapse, Position
from adjudicator.kit import dice
from adjudicator.kit.dice import Cup
from adjudicator.kit.house import events
from adjudicator.reading.frames import Chunk, Slot, chunks, fit
from adjudicator.text.phrases import Dice, PostLink, say

_RAID = (
    Slot("words", "raid", many=True),
    Slot("station", "station", after=HERE),
    Slot("side", "station"),
    Slot("mouth", "mouth"),
    Slot("branch", "building", only=lambda chunk: chunk.term.values("building")[0] in BRANCHES),
    Slot("victim", "player"),
    Slot("label", "field"),
    Slot("cult", "owner", only=lambda chunk: chunk.term.means("owner", CULT)),
)
_PLACING = ("station", "mouth", "marker", "owner", "player")


class _Statement(Struct, frozen=True, omit_defaults=True):
    """A statement of the GM's: a turn's heading with its number, a raid's summary, a law, a
    decree, or leave for a faction to move early.
    """

    kind: Literal["turn", "raid", "law", "early", "decree"]
    number: int = 0
    details: list[Chunk] = []
    who: str = ""


_STATEMENT = _Statement | None


class GmStatements:
    def __init__(self, court: Court, position: Position, judge: MetroJudge) -> None:
        self.court, self.position, self.judge = court, position, judge
        # Openings and mutant rolls that failed, and that a good one will make moot.
        self._failed: list[Outcome] = []
        self._post: tuple[str, Cup] = ("", Cup(()))
        self._heading: tuple[int, str] | None = None
        # Leave to move early and decrees are for the turn that their post opens, so they go last.
        self._last: list[tuple[MetroContext, Callable[[], None]]] = []

    def context(self, message: Message, hearing: Hearing) -> MetroContext:
        """All rulings of one post draw on the same dice."""
        return MetroContext.of(self.court, self.position, hearing, self._cup(message))

    def _cup(self, message: Message) -> Cup:
        if self._post[0] != message.label:
            self._post = message.label, Cup(message.rolls)
        return self._post[1]

    def rule(self, message: Message, text: str) -> None:
        said = self.court.readings.of(f"ruling {text}", _STATEMENT, partial(self._read, text))
        if said is None:
            return
        if said.kind == "turn":
            if not self._heading or said.number == self.position.turn + 1:
                self._heading = said.number, text
            return
        context = self.context(message, self.court.open(message, text))
        if said.kind == "early":
            self._last.append((context, partial(early_moves.allow, context, said.who)))
        elif said.kind == "decree":
            self._last.append((context, partial(decree_words.judge, context, text)))
        elif said.kind == "raid":
            context.decide(partial(self._aim_raid, context, said.details))
        else:
            context.decide(partial(law_words.judge, context, text.partition(":")[2].strip()))

    def _read(self, text: str) -> _Statement | None:
        if decree_words.labelled(text):
            return _Statement("decree")
        if (who := early_moves.named(self.position, text)) is not None:
            return _Statement("early", who=who)
        lexicon = vocabulary.lexicon(self.position)
        terms = lexicon.read(text)
        if isinstance(self.position.dialogue, Raid) and not all(term.senses for term in terms):
            terms = lexicon.read(text, guess=True)
        found = chunks(terms, vocabulary.COUNTABLE)
        first = found[0] if found else None
        if not first or any(term.means("report") for term in terms[:1]):
            return None
        if first.term.means("field", "law") and re.match(r"\w+\s*:", text):
            return _Statement("law")
        if heading := next(
            (one for one in found[:2] if one.term.means("turn") and one.count), None
        ):
            is_duration = CUES.pattern("cue.duration").search(text.lower())
            return None if is_duration else _Statement("turn", heading.number or 0)
        # «Набег будет страшным» names no place.
        is_placed = found[1:] and any(term.means(kind) for term in terms for kind in _PLACING)
        if first.term.means("raid", "none") or (first.term.means("raid") and is_placed):
            return _Statement("raid", details=found)
        return _Statement("law") if first.term.means("field", "law") and ":" in text else None

    def finish(self, message: Message) -> None:
        self._hear_dice(message)
        last, self._last = self._last, []
        for context, judge in last:
            context.decide(judge)

    def _hear_dice(self, message: Message) -> None:
        (number, text), self._heading = self._heading or (None, message.words), None
        position, cup = self.position, self._cup(message)
        shapes = [dice.shape(roll) for roll in cup.rolls]
        singles = sum(roll.number == 1 for roll in cup.rolls)
        announced = number == position.turn + 1
        clearing = position.dialogue if isinstance(position.dialogue, Clearing) else None
        if clearing and cup.rolls and not announced and singles <= max(1, shapes.count(BATTLE)):
            judge = partial(self._roll_mutants, clearing)
        elif announced or (BATTLE in shapes and (singles > 1 or number or not position.to_move)):
            judge = partial(self._open, number)
        else:
            return
        context = self.context(message, self.court.open(message, text))
        if context.decide(partial(judge, context)):
            self._failed.append(context.outcome)
            return
        for outcome in self._failed:
            context.set(outcome, moot=True)
        self._failed.clear()

    def _roll_mutants(self, clearing: Clearing, context: MetroContext) -> None:
        if missing := context.cup.missing(clearing.dice(self.position)):
            raise Question("explore.roll", "ask.mutant_dice", dice=list(map(str, missing)))
        clearing.settle(context)
        # The same post may roll for the next fight of the same order.
        following = self.position.dialogue
        if isinstance(following, Clearing) and not context.cup.missing(
            following.dice(self.position)
        ):
            following.settle(context)

    def _open(self, number: int | None, context: MetroContext) -> None:
        position = self.position
        if not position.living:
            raise Question("game.start", "ask.no_factions")
        if number not in (None, position.turn + 1):
            context.doubt(
                Question("order.rotation", "ask.turn_number", said=number, turn=position.turn + 1)
            )
        awaited = self._skip_all(context)
        closed, told = position.turn, context.outcome.steps
        turns.advance(context)
        # The opening's own text has already told the thread of the close.
        quiet = (step._replace(news=False) for step in context.outcome.steps[len(told) :])
        context.set(context.outcome, steps=(*told, *quiet))
        wanted = [Dice(1, max(1, len(position.living))), D10, BATTLE]
        if context.cup.missing(wanted):
            context.doubt(Question("raid.rolls", "ask.opening_dice", dice=list(map(str, wanted))))
            wanted[0] = next(
                (dice.shape(r) or D10 for r in context.cup.rolls if r.number == 1), D10
            )
        if not closed and len(position.living) < (least := context.rules.number("min_factions")):
            context.warn(
                "few_factions", "game.start", "turn.few", n=len(position.living), least=least
            )
        if position.house.rules:
            context.set(
                position.house, luck=str([(r.dice, r.total, r.faces) for r in context.cup.rolls])
            )
            events.fire(MetroWorld(context), "turn_start")
        self._roll_raid(context, wanted)
        if awaited and not (context.confirmed or context.waived):
            context.set(
                context.outcome, status=Status.QUESTION, reason=slots.lapse_question(awaited)
            )
            context.set(position, lapse=Lapse(context.outcome, awaited))
        self.court.closing = closed

    def _skip_all(self, context: MetroContext) -> tuple[str, ...]:
        """Provisionally skip whoever is still awaited. The opening's dice are not theirs."""
        position, skipped = self.position, []
        context = MetroContext.of(self.court, position, context)
        context.set(position, lapse=None)
        while faction := slots.first_awaited(position):
            if isinstance(position.dialogue, Clearing):
                post = PostLink(position.dialogue.order.label)
                raise Question("explore.roll", "no.mutants_unrolled", post=post)
            skipped.append(faction.name)
            self.judge.skip(context, faction)
            self.judge.release()
        return tuple(dict.fromkeys(skipped))

    def _roll_raid(self, context: MetroContext, wanted: list[Dice]) -> None:
        living = self.position.living
        if not context.cup.missing(wanted):
            (pick,), (face,), faces = context.throw(*wanted)
            if pick <= len(living):
                raids.begin(context, living[pick - 1], face, faces)
                return
        context.announce("raid.rolls", "raid.cancelled")

    def _aim_raid(self, context: MetroContext, found: list[Chunk]) -> None:
        position, raid = self.position, self.position.dialogue
        if not isinstance(raid, Raid):
            raise Refusal("order.unasked", "no.no_raid")
        if found[0].term.means("raid", "none"):
            context.set(position, dialogue=None)
            context.announce("gm.final", "raid.cancelled")
            return
        filled = fit(_RAID, found)
        given = Circumstances(position, raid.victim, context.cup)
        stations = [one for one in given.named(filled, "station") if one.owner == raid.victim.name]
        mouths = [*(one.id for one in given.named(filled, "side")), *filled.values("mouth")]
        cult = "cult" in filled.slots
        exposed = (raids.cult_entrances if cult else raids.entrances)(position, raid.victim)
        if cult and not exposed:
            context.refuse(
                Refusal("cult.raid", "no.cult_raid").citing(
                    *["diplo.cult-ally"] * raid.victim.cult_ally
                )
            )
        ways = [
            way
            for way in exposed
            if way.station in stations and (not mouths or way.mouth in mouths)
        ]
        if "station" not in filled.slots and isinstance(raid, raids.AimedRaid):
            ways = [raid.way]
        unsure = filled.unexplained or any(chunk.term.guessed for chunk in found)
        if unsure or len(ways) != 1:
            forced = [Entrance(station, mouth) for station in stations for mouth in mouths]
            ways = ways or forced or exposed
            question = Question("raid.target", "ask.raid", who=raid.victim.name)
            told = [
                say("raid.cult_ruling" if cult else "raid.ruling", entrance=way.told(position))
                for way in dict.fromkeys([*ways, *exposed])
            ]
            if not ways:
                raise question
            context.doubt(question.suggesting(told[:6]))
        branch = filled.value("branch")
        aimed = raid.aimed(
            ways[0], branch if branch in raids.at_stake(ways[0].station) else None, cult=cult
        )
        context.set(position, dialogue=aimed)
        context.read_as(say("raid.ruling", entrance=ways[0].told(position)))
        pack = aimed.attackers(position)
        context.note("raid.target", "raid.pack", name=pack.name, strength=pack.strength.told())
