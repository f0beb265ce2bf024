"""What is Metro's own in judging a post: foundings, slots, and orders that wait."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from msgspec import Struct, structs

from adjudicator.engine.court import Court, Hearing, Question, Refusal, Wait
from adjudicator.engine.messages import Message, own_words
from adjudicator.engine.verdicts import Status, Step
from adjudicator.games.metro.house_orders import MetroHouseJudge, target_of, world_of
from adjudicator.games.metro.late_dice import LateDice
from adjudicator.games.metro.orders.by_hand import ByHand
from adjudicator.games.metro.orders.order import Circumstances, MetroOrder, Timing
from adjudicator.games.metro.reading import choosing, claims, founding_form
from adjudicator.games.metro.reading.reader import MetroReader, MetroReading
from adjudicator.games.metro.rules import decrees, first_roll, founding, laws, slots, totals
from adjudicator.games.metro.rules.house import MetroWorld
from adjudicator.games.metro.state.context import (
    GAME_DICE,
    MetroContext,
    MetroMove,
    NoDice,
    ShortOfDice,
)
from adjudicator.games.metro.state.position import Faction, Position, Postponed
from adjudicator.kit import dice, unbolded
from adjudicator.kit.dice import Cup
from adjudicator.kit.house import events
from adjudicator.kit.judge import Judge
from adjudicator.kit.reader import Reading, Text
from adjudicator.reading.frames import Fit
from adjudicator.reading.grammar import Said
from adjudicator.text.phrases import Phrase, Series, say
from parsers.post import Roll

# A reading refused for one of these is likely not the one meant.
_WIDE_OF_THE_MARK = (
    "order.not-yours",
    "combat.target",
    "diplo.hansa",
    "build.exists",
    "order.unasked",
)
# Beside dice, words of these kinds may be a new order.
_ORDERING = ("verb", "station", "building", "vehicle", "goods", "platoons")
_DIGIT = re.compile("[0-9]")
_FORM = founding_form.Form | None
_BY_HAND = Fit({}, {}, ())


class _Heard(Struct):
    """The order being heard, with what the rest of its post says about it."""

    given: Circumstances
    verbs: list[type[MetroOrder]]
    timing: Timing
    second_action: bool


class MetroJudge(Judge[Said, MetroMove]):
    unclear_rule = "order.unclear"
    reader: MetroReader
    _heard: _Heard

    def __init__(self, court: Court, position: Position) -> None:
        super().__init__(court, MetroReader(court, position))
        self.position = position
        self.house = self._house = MetroHouseJudge(
            self, MetroWorld(MetroContext.of(court, position))
        )
        self._late = LateDice(court, position, self._resume, self.hear_plain)

    def hear(self, message: Message) -> None:
        reread = message.ruled.reading is not None
        words = own_words(message.post, bold_only=True) if reread else message.words
        self._with_counts(self._hear_with_dice, message, words)

    def _hear_with_dice(self, message: Message) -> None:
        """Dice are placed before and after the words are read, so that no reading loses them."""
        faction, late = self.position.factions.get(message.player or ""), self._late
        if not (faction and message.rolls):
            super().hear(message)
            return
        if late.complete(message, faction):
            return
        is_bare = late.are_awaited(faction) and self._is_just_dice(message)
        if is_bare and late.supply(message, faction):
            return
        super().hear(message)
        if message.words and not self.court.verdicts[message.label].outcomes:
            # The learned reader has found no order.
            is_due = slots.awaits(self.position, faction) and dice.has_any(message.rolls, GAME_DICE)
            self._hear_bare_dice(Text(message, message.words), faction, asking=is_due)

    def _is_just_dice(self, message: Message) -> bool:
        def orders_nothing() -> bool:
            terms = self.reader.lexicon().read(message.words)
            said = (term for term in terms if not term.means("filler", "rolling"))
            return not any(term.means(kind) for term in said for kind in _ORDERING)

        return not message.words or self.court.readings.of("just dice", bool, orders_nothing)

    def _hear_bare_dice(self, text: Text, faction: Faction, *, asking: bool) -> None:
        if not self._late.supply(text.message, faction) and asking:
            self.halt(text, Question("order.unclear", "ask.bare_dice"))
            self.hold_open(text)

    def hear_on_trial(self, message: Message) -> None:
        self._with_counts(self.hear_plain, message, own_words(message.post, bold_only=True))

    def _with_counts(self, hear: Callable[[Message], None], message: Message, words: str) -> None:
        """The author's counts are in his own words, whoever has reworded his orders."""
        faction = self.position.factions.get(message.player or "")
        if not (faction and _DIGIT.search(words)):
            hear(message)
            return
        read = partial(claims.read, words, self.reader.lexicon())
        start = totals.Start.of(self.position, faction)
        hear(message)
        verdict = self.court.verdicts[message.label]
        if totals.is_settled(self.position, faction, verdict):
            said = self.court.readings.of("counts", list[claims.Claim], read)
            for step in totals.check(
                said, self.position, faction, verdict, start, rolled=bool(message.rolls)
            ):
                self.court.remark(message.label, step)

    def hear_plain(self, message: Message) -> None:
        read = partial(founding_form.read, message, self.position)
        if message.words and (form := self.court.readings.of("founding", _FORM, read)):
            context = MetroContext.of(
                self.court, self.position, self.court.open(message, form.words)
            )
            if context.decide(partial(founding.judge, context, message, form)):
                return
            message = replace(message, words=form.rest, player=form.name)
        if message.player not in self.position.factions:
            self._hear_stranger(Text(message, message.words))
        elif message.words:
            super().hear_plain(message)
        elif unbolded.applies(message):
            self._check_unmarked(message)

    def release(self) -> None:
        """Hear again the orders that waited for a dialogue, now that it has moved on."""
        position = self.position
        while held := position.held:
            waited_for = position.dialogue, position.bound
            self.court.journal.set(position, held=())
            for postponed in held:
                self._resume(postponed)
            if (position.dialogue, position.bound) == waited_for:
                return

    def skip(self, context: MetroContext, faction: Faction) -> None:
        lapse = self.position.lapse
        if (lapse and faction.name in lapse.names) or not self._late.forgo(context, faction):
            slots.skip(context, faction)

    def secrets(self, message: Message) -> list[str]:
        return []

    def orders(self, text: Text, reading: Reading[Said]) -> Sequence[Said]:
        orders = self._likeliest(text, reading.orders)[0]
        if text.message.ruled.allowed and reading.doubts and not orders:
            return [Said(text.words, {"by_hand": _BY_HAND})]
        return orders

    def ask(self, text: Text, reading: Reading[Said]) -> None:
        if any("by_hand" in said.fits for said in reading.orders):
            self.halt(text, Question("gm.final", "ask.by_hand"))
        else:
            super().ask(text, reading)
        self.hold_open(text)

    def suggestions(self, text: Text, reading: Reading[Said]) -> list[Phrase]:
        variants = self._likeliest(text, reading.orders)
        likely = [one for orders in variants for one in self._tried(text, orders)[0]]
        return [one for at, one in enumerate(likely) if one not in likely[:at]]

    def carry_out(self, text: Text, reading: Reading[Said], orders: Sequence[Said]) -> None:
        assert isinstance(reading, MetroReading)
        message, faction = text.message, self._faction(text.message)
        excused = reading.has_talk and not slots.is_up(self.position, faction)
        if orders:
            first_roll.forget_unrolled(MetroContext.of(self.court, self.position), faction)
            self._run(text, faction, orders, Cup(message.rolls))
        elif message.rolls:
            self._hear_bare_dice(text, faction, asking=not excused)

    def move(self, text: Text, hearing: Hearing, cup: Cup) -> MetroMove:
        faction = self._heard.given.faction
        return MetroMove.of(self.court, self.position, hearing, cup, faction=faction)

    def options(self, move: MetroMove, said: Said) -> list[MetroOrder]:
        given, verbs = self._heard.given, self._heard.verbs
        found = [one for verb in verbs for one in verb.readings(said.fits[verb.verb], given)]
        # «Строю ферму» has a verb of the game's, and is still the GM's to price.
        is_foreign = not found and move.has_leave and self._heard.timing is Timing.ACTION
        return [ByHand()] if is_foreign else found

    def check_timing(self, move: MetroMove, said: Said) -> None:
        slots.check(move, self._heard.timing, second_action=self._heard.second_action)

    def distance(self, refusal: Refusal) -> int:
        return 1 if refusal.rule == "order.dice" else 3 if refusal.rule in _WIDE_OF_THE_MARK else 2

    def apply(self, move: MetroMove, order: MetroOrder, said: Said) -> None:
        decrees.check(move, order.verb, order.subjects)
        self._around(move, order, "before")
        with first_roll.guard(move, is_action=self._heard.timing is Timing.ACTION):
            order.judge(move)
        self._around(move, order, "after")
        laws.tally(move)
        if self._heard.timing is Timing.ACTION:
            slots.spend(move)
            if order.joins:
                move.append(move.faction, "used", f"{order.joins} {move.outcome.label}")

    def _around(self, move: MetroMove, order: MetroOrder, moment: str) -> None:
        if self.position.house.rules:
            given = {"player": move.faction.name, "target": target_of(order)}
            events.around_order(world_of(move), moment, [order.verb], **given)

    def _faction(self, message: Message) -> Faction:
        return self.position.factions[message.player or ""]

    def _check_unmarked(self, message: Message) -> None:
        """The awaited player may have forgotten to bold his order. It still does not count."""
        if slots.awaits(self.position, self._faction(message)):
            read = partial(self.reader.read_unmarked, message)
            plain = self.court.readings.of("plain text", MetroReading, read)
            if message.rolls or (plain.orders and not plain.doubts):
                self.court.remark(message.label, unbolded.remark("post.bold"))

    def _hear_stranger(self, text: Text) -> None:
        message = text.message
        if text.words and self.court.readings.of(
            "noise", bool, partial(self.reader.is_noise, text)
        ):
            return
        reading = self.read(text)
        ordered = any(not said.conjectured for said in reading.orders)
        if ordered or (reading.doubts and message.claims):
            key = "no.wrong_trip" if message.claims else "no.stranger"
            self.halt(text, Refusal("post.tripcode", key, who=message.claims))
        elif reading.doubts and (message.post.trip or message.rolls):
            # It may be a founding in a form that we do not know.
            self.halt(text, Question("post.tripcode", "ask.stranger"))

    def _likeliest(self, text: Text, orders: Sequence[Said]) -> list[Sequence[Said]]:
        """The post's orders once for each verb that a conjectured one may legally be."""
        vague = next((said for said in orders if said.conjectured), None)
        if not vague:
            return [orders]
        variants: list[Sequence[Said]] = [
            [structs.replace(vague, fits={verb: fit}) if said is vague else said for said in orders]
            for verb, fit in vague.fits.items()
        ]
        legal = [one for one in variants if self._tried(text, one)[1]]
        return legal or [[said for said in orders if not said.conjectured]]

    def _tried(self, text: Text, orders: Sequence[Said]) -> tuple[list[Phrase], bool]:
        """The post in plain words, as a confirmation would read it and then as else it may be
        read, and whether that would stand.
        """
        found: list[Phrase] = []
        stands, message = False, text.message
        for confirmed in (True, False):
            with self.court.journal.undone():
                assumed = replace(message, ruled=replace(message.ruled, confirmed=confirmed))
                faction = self._faction(message)
                self._run(Text(assumed, text.words), faction, orders, Cup(message.rolls))
                verdict = self.court.verdicts[message.label]
                told = [outcome.reading for outcome in verdict.outcomes]
                if not confirmed:
                    found += [one for o in verdict.outcomes if found for one in o.suggestions[1:]]
                elif told and all(told):
                    found = [say("text", text=Series(". ", told))]
                    stands = verdict.status in (Status.ACCEPTED, Status.PENDING)
        return found, stands

    def hold_open(self, text: Text, rolls: Sequence[Roll] = ()) -> None:
        """`rolls` are the order's dice, where some came in a later post."""
        message, context = text.message, MetroContext.of(self.court, self.position)
        if text.secret or not (faction := self.position.factions.get(message.player or "")):
            return
        first_roll.note_question(context, faction, message.label, rolls or message.rolls)
        if slots.is_up(self.position, faction):
            asked = self.court.verdicts[message.label].outcomes[-1]
            context.put(self.position, "unread", faction.name, asked)

    def _run(self, text: Text, faction: Faction, orders: Sequence[Said], cup: Cup) -> None:
        journal, position, message = self.court.journal, self.position, text.message
        mark, acted, whole = journal.mark(), False, True
        given = Circumstances(position, faction, cup, orders)
        rolls, unrolled = cup.rolls, None
        for at, said in enumerate(orders):
            verbs = choosing.verbs_of(said, given)
            timing = verbs[0].when(said.fits[verbs[0].verb], given)
            joined = verbs[0].joins and f"{verbs[0].joins} {message.label}"
            timing = Timing.JOINED if joined in faction.used else timing
            self._heard = _Heard(given, verbs, timing, acted)
            move, halt = self.hear_order(text, said, cup)
            acted, whole = acted or timing is Timing.ACTION, whole and not halt
            if isinstance(halt, Refusal) and said.loose and not move.confirmed:
                halt = _in_doubt(halt, move.outcome.reading)
            if isinstance(halt, Question):
                # Half a post is no safe guess: the orders before the unclear one wait as well.
                earlier = [o.reading for o in self.court.verdicts[message.label].outcomes[:-1]]
                halt.suggesting(
                    [_after(earlier[len(earlier) - at :], one) for one in halt.suggestions]
                )
                journal.undo(mark)
                self.halt(text, halt)
                self.hold_open(text, rolls)
                return
            if unrolled and isinstance(halt, Refusal):
                # An attack is refused with the vote on its war, and comes back with it.
                both = *unrolled.orders, said
                unrolled = replace(unrolled, orders=both, later=(*unrolled.later, move.outcome))
            elif isinstance(halt, NoDice):
                unrolled = Postponed(message, faction, [said], (), move.outcome, halt.missing)
            if unrolled:
                move.put(position, "unrolled", faction.name, unrolled)
            if isinstance(halt, Wait):
                rest = Postponed(message, faction, orders[at:], cup.rolls, move.outcome)
                if isinstance(halt, ShortOfDice):
                    journal.set(position, bound=replace(rest, missing=halt.missing))
                else:
                    journal.set(position, held=(*position.held, rest))
                return
        if orders and whole and cup.rolls:
            spare = say("post.extra_dice", dice=[roll.dice for roll in cup.rolls])
            self.court.remark(message.label, Step("order.dice", spare, True, "extra_dice"))

    def _resume(self, postponed: Postponed) -> None:
        for outcome in (postponed.outcome, *postponed.later):
            self.court.strike(outcome)
        text = Text(postponed.message, postponed.message.words)
        if postponed.calls:
            self._house.hear_calls(text, postponed.calls, Cup(postponed.rolls))
        else:
            self._run(text, postponed.faction, postponed.orders, Cup(postponed.rolls))


def _in_doubt(refusal: Refusal, reading: Phrase | None) -> Question:
    """A player seldom orders what he cannot, so a loose reading that is refused may be wrong."""
    question = Question("order.unclear", "reading.refused", reason=refusal.phrase)
    return question.suggesting([reading] if reading else [])


def _after(earlier: list[Phrase | None], reading: Phrase) -> Phrase:
    return say("text", text=Series(". ", [*filter(None, earlier), reading]))
