"""A faction's post, from its words to its verdict."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from adjudicator.engine.court import Court, Halt, Question, Refusal, Wait
from adjudicator.engine.messages import Message, own_words
from adjudicator.engine.verdicts import Status, Step
from adjudicator.games.metro.orders import ORDERS
from adjudicator.games.metro.orders.order import Context, Order, Timing
from adjudicator.games.metro.reading import founding_form, vocabulary
from adjudicator.games.metro.reading.reader import READER, Speaker
from adjudicator.games.metro.rules import founding, laws, slots, totals
from adjudicator.games.metro.state.context import BATTLE, Move, Scene, ShortOfDice
from adjudicator.games.metro.state.position import Faction, Position
from adjudicator.games.metro.state.requests import Postponed
from adjudicator.kit import dice
from adjudicator.kit.dice import Cup
from adjudicator.reading import surroundings
from adjudicator.reading.frames import Fit
from adjudicator.reading.reader import Reading, Said
from adjudicator.text.phrases import Phrase, PostLink, Series, say

# A reading refused for one of these is likely not the one meant.
_WIDE_OF_THE_MARK = (
    "order.not-yours",
    "combat.target",
    "diplo.hansa",
    "build.exists",
    "order.unasked",
)
_MOST_SUGGESTIONS = 6
_FORM = founding_form.Form | None
_BY_HAND = Fit({}, {}, ())


class Judge:
    def __init__(self, court: Court, position: Position) -> None:
        self.court, self.position = court, position

    def hear(self, message: Message) -> None:
        position = self.position
        faction = position.factions.get(message.player or "")
        if faction and self._supplies_dice(message, faction):
            return
        read = partial(founding_form.read, message, position)
        if message.words and (form := self.court.readings.of("founding", _FORM, read)):
            scene = Scene.at(self.court.open(message, form.words), position, Cup(()))
            if scene.decide(partial(founding.judge, scene, message, form)):
                return
            faction, message = position.factions[form.name], replace(message, words=form.rest)
        if faction:
            self._hear_player(message, faction)
        elif message.words:
            self._hear_stranger(message)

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

    def _read(self, text: str, message: Message, faction: Faction, *, marked: bool) -> Reading:
        context = Context(self.position, faction, Cup(message.rolls))
        awaited = slots.awaits(self.position, faction)
        speaker = Speaker(context, awaited, self._addressed(message, faction))
        return READER.read(text, vocabulary.lexicon(self.position), speaker, marked=marked)

    def _read_orders(self, message: Message, faction: Faction) -> Reading:
        reading = self._read(message.words, message, faction, marked=message.marked)
        if reading.orders and message.ruled.reading is None and not message.rolls:
            around = surroundings.hedges(message.post)
            doubts = [say("reading.hedged", text=words) for words in around]
            reading = replace(reading, doubts=reading.doubts + doubts) if doubts else reading
        return reading

    def _addressed(self, message: Message, faction: Faction) -> str | None:
        linked = (self.court.verdicts.get(label) for label in message.replies_to)
        names = {one.author for one in linked if one and isinstance(one.author, str)}
        others = (names & self.position.factions.keys()) - {faction.name}
        return others.pop() if len(others) == 1 else None

    def _hear_player(self, message: Message, faction: Faction) -> None:
        if not message.words:
            self._check_unmarked(message, faction)
            return
        read = partial(self._read_orders, message, faction)
        reading = self.court.readings.of("orders", Reading, read)
        before, ruled = totals.count(faction), message.ruled
        variants = self._likeliest(message, faction, reading.orders)
        orders = variants[0]
        if _answers_by_mobilising(self.position, faction, message, orders):
            orders = [Said(orders[0].words, {"defend": orders[0].fits["mobilise"]})]
        if ruled.allowed and reading.doubts and not orders:
            orders = [Said(message.words, {"by_hand": _BY_HAND})]
        if reading.doubts and not (orders and (ruled.confirmed or ruled.allowed)):
            self._ask(message, faction, self._unclear(message, faction, reading, variants))
            return
        excused = (reading.reports or reading.talk) and not slots.is_up(self.position, faction)
        if not orders and message.rolls and not excused:
            self._ask(message, faction, Question("order.unclear", "ask.bare_dice"))
            return
        self._run(message, faction, orders, Cup(message.rolls))
        if self.court.verdicts[message.label].status in (Status.ACCEPTED, Status.IGNORED):
            for step in totals.check(reading.reports, before, totals.count(faction)):
                self.court.remark(message.label, step)

    def _check_unmarked(self, message: Message, faction: Faction) -> None:
        """The awaited player may have forgotten to bold his order. It still does not count."""
        if slots.awaits(self.position, faction):
            text = own_words(message.post, bold_only=False)
            read = partial(self._read, text, message, faction, marked=False)
            plain = self.court.readings.of("plain text", Reading, read)
            if message.rolls or (plain.orders and not plain.doubts):
                step = Step("post.bold", say("post.not_bold"), news=True, warning="not_bold")
                self.court.remark(message.label, step)

    def _hear_stranger(self, message: Message) -> None:
        nobody = Faction("", 0, None, "", None, None)
        read = partial(self._read, message.words, message, nobody, marked=message.marked)
        reading = self.court.readings.of("orders", Reading, read)
        halt: Halt
        ordered = any(not said.conjectured for said in reading.orders)
        if ordered or (reading.doubts and message.claims):
            key = "no.wrong_trip" if message.claims else "no.stranger"
            halt = Refusal("post.tripcode", key, who=message.claims)
        elif reading.doubts and (message.post.trip or message.rolls):
            # It may be a founding in a form that we do not know.
            halt = Question("post.tripcode", "ask.stranger")
        else:
            return
        self.court.open(message, message.words).halt(halt)

    def _unclear(
        self, message: Message, faction: Faction, reading: Reading, variants: list[Sequence[Said]]
    ) -> Question:
        if any("by_hand" in said.fits for said in reading.orders):
            return Question("gm.final", "ask.by_hand")
        question = Question("order.unclear", "text", text=Series("; ", reading.doubts[:3]))
        likely = [one for orders in variants for one in self._tried(message, faction, orders)[0]]
        distinct = [one for at, one in enumerate(likely) if one not in likely[:at]]
        return question.suggesting(distinct[:_MOST_SUGGESTIONS])

    def _likeliest(
        self, message: Message, faction: Faction, orders: Sequence[Said]
    ) -> list[Sequence[Said]]:
        """The post's orders once for each verb that a conjectured one may legally be."""
        vague = next((said for said in orders if said.conjectured), None)
        if not vague:
            return [orders]
        variants: list[Sequence[Said]] = [
            [replace(vague, fits={verb: fit}) if said is vague else said for said in orders]
            for verb, fit in vague.fits.items()
        ]
        legal = [one for one in variants if self._tried(message, faction, one)[1]]
        return legal or [[said for said in orders if not said.conjectured]]

    def _tried(
        self, message: Message, faction: Faction, orders: Sequence[Said]
    ) -> tuple[list[Phrase], bool]:
        """The post in plain words, as a confirmation would read it and then as else it may be
        read, and whether that would stand.
        """
        found: list[Phrase] = []
        stands = False
        for confirmed in (True, False):
            with self.court.journal.undone():
                assumed = replace(message, ruled=replace(message.ruled, confirmed=confirmed))
                self._run(assumed, faction, orders, Cup(message.rolls))
                verdict = self.court.verdicts[message.label]
                told = [outcome.reading for outcome in verdict.outcomes]
                if not confirmed:
                    found += [one for o in verdict.outcomes if found for one in o.suggestions[1:]]
                elif told and all(told):
                    found = [say("text", text=Series(". ", told))]
                    stands = verdict.status in (Status.ACCEPTED, Status.PENDING)
        return found, stands

    def _ask(self, message: Message, faction: Faction, question: Halt) -> None:
        hearing = self.court.open(message, message.words)
        hearing.halt(question)
        slots.hold_for_question(Scene.at(hearing, self.position, Cup(())), faction)

    def _run(self, message: Message, faction: Faction, orders: Sequence[Said], cup: Cup) -> None:
        journal, position = self.court.journal, self.position
        mark, acted, whole = journal.mark(), False, True
        for at, said in enumerate(orders):
            move = Move.at(self.court.open(message, said.words), position, cup, faction=faction)
            context = Context(position, faction, cup, orders)
            verbs = _verbs(said, context)
            timing = verbs[0].when(said.fits[verbs[0].verb], context)
            joined = verbs[0].joins and f"{verbs[0].joins} {message.label}"
            timing = Timing.JOINED if joined in faction.used else timing
            halt = move.decide(partial(self._judge, move, said, context, verbs, timing, acted))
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
                self._ask(message, faction, halt)
                return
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

    def _judge(
        self,
        move: Move,
        said: Said,
        context: Context,
        verbs: list[type[Order]],
        timing: Timing,
        acted: bool,
    ) -> None:
        options = [one for verb in verbs for one in verb.readings(said.fits[verb.verb], context)]
        if len(options) == 1:
            move.read_as(options[0].told(self.position))
        slots.check(move, timing, second_action=acted)
        order = self._pick(move, options)
        move.read_as(order.told(self.position))
        before = move.faction.stock
        order.judge(move)
        totals.check_price(move, said.fits[order.verb], before)
        laws.tally(move)
        if timing is Timing.ACTION:
            slots.spend(move)
            if order.joins:
                joined = f"{order.joins} {move.outcome.label}"
                move.set(move.faction, used=(*move.faction.used, joined))

    def _pick(self, move: Move, options: list[Order]) -> Order:
        """The one legal reading; if none is legal, the one that came nearest."""
        if not options:
            raise Question("order.unclear", "ask.incomplete")
        if len(options) == 1:
            return options[0]
        ranks = {option: self._rank(move, option) for option in options}
        best = min(ranks.values())
        likely: dict[object, Order] = {}
        for option in options:
            if ranks[option] == best:
                likely.setdefault(option.gist, option)
        first, *others = likely.values()
        if others and best == 0:
            readings = [one.told(self.position) for one in likely.values()][:_MOST_SUGGESTIONS]
            move.doubt(Question("order.unclear", "reading.several").suggesting(readings))
        return first

    def _rank(self, move: Move, order: Order) -> int:
        with move.journal.undone():
            try:
                order.judge(replace(move, waived=False))
            except Refusal as refusal:
                if refusal.rule == "order.dice":
                    return 1
                return 3 if refusal.rule in _WIDE_OF_THE_MARK else 2
            except Halt:
                pass
        return 0

    def _supplies_dice(self, message: Message, faction: Faction) -> bool:
        bound = self.position.bound
        if not bound or bound.faction is not faction:
            return False
        if not any(dice.shape(roll) in bound.missing for roll in message.rolls):
            return False
        hearing = self.court.open(message, message.words)
        hearing.decide(
            lambda: hearing.note("order.dice", "dice.supplied", post=PostLink(bound.message.label))
        )
        self.court.journal.set(self.position, bound=None)
        self._resume(replace(bound, rolls=bound.rolls + message.rolls))
        return True

    def _resume(self, postponed: Postponed) -> None:
        self.court.strike(postponed.outcome)
        self._run(postponed.message, postponed.faction, postponed.orders, Cup(postponed.rolls))


def _verbs(said: Said, context: Context) -> list[type[Order]]:
    """The likeliest verb, and any other that the post's dice speak for."""
    verbs = [order for verb, order in ORDERS.items() if verb in said.fits]
    defend = ORDERS["defend"]
    if len(verbs) > 1 and defend in verbs:
        verbs.remove(defend)
        verbs = [defend] * context.attacked + verbs
    # A frame that nothing fills is a weaker claim than one that the words do.
    verbs.sort(key=lambda verb: not said.fits[verb.verb].slots)
    if len(verbs) > 1:
        verbs = [verb for verb in verbs if _can_mean(verb, said, context)] or verbs
    rolled = {dice.shape(roll) for roll in context.cup.rolls}
    return [verbs[0], *(verb for verb in verbs[1:] if rolled and set(verb.dice) == rolled)]


def _can_mean(verb: type[Order], said: Said, context: Context) -> bool:
    try:
        return any(True for _ in verb.readings(said.fits[verb.verb], context))
    except Refusal:
        return True


def _answers_by_mobilising(
    position: Position, faction: Faction, message: Message, orders: Sequence[Said]
) -> bool:
    """Under attack, «мобилизую два взвода» with a battle roll is the whole answer."""
    attacked = position.dialogue is not None and position.dialogue.defender is faction
    only = orders[0].fits.get("mobilise") if len(orders) == 1 else None
    return bool(
        attacked
        and only
        and ("number" not in only.slots or "platoons" in only.slots)
        and not Cup(message.rolls).missing([BATTLE])
    )


def _in_doubt(refusal: Refusal, reading: Phrase | None) -> Question:
    """A player seldom orders what he cannot, so a loose reading that is refused may be wrong."""
    question = Question("order.unclear", "reading.refused", reason=refusal.phrase)
    return question.suggesting([reading] if reading else [])


def _after(earlier: list[Phrase | None], reading: Phrase) -> Phrase:
    return say("text", text=Series(". ", [*filter(None, earlier), reading]))
