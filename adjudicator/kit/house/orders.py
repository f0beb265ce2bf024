"""A post's house actions, from their words to their verdicts."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec import structs

from adjudicator.engine.court import Question, Refusal
from adjudicator.engine.messages import Amendment, Message
from adjudicator.kit import parts
from adjudicator.kit.dice import Cup
from adjudicator.kit.house import events, parsing, values, words
from adjudicator.kit.house.evaluation import count_use
from adjudicator.kit.house.faults import LARGEST, RuleError
from adjudicator.kit.house.program import Action
from adjudicator.kit.house.running import Run
from adjudicator.kit.house.world import World
from adjudicator.kit.judge import Judge
from adjudicator.kit.reader import Text
from adjudicator.reading import surroundings
from adjudicator.text.phrases import Series, say

if TYPE_CHECKING:
    from adjudicator.kit.house.fitting import Call
    from adjudicator.kit.house.reading import Split


class HouseJudge(ABC):
    """`world` is only looked at. Each order is carried out in a world of its own hearing."""

    def __init__(self, judge: Judge[Any, Any], world: World[Any]) -> None:
        self.judge, self.court, self.world = judge, judge.court, world

    @abstractmethod
    def hear_calls(self, text: Text, calls: Sequence[Call], cup: Cup) -> None:
        """Open a hearing for each, apply the game's own checks, and call `perform`."""

    def hear(self, message: Message, hear_rest: Callable[[Message], None]) -> None:
        if not (self.world.house.rules and (message.player or message.claims)):
            hear_rest(message)
            return
        texts, own = parts.texts(message), []
        with self.court.journal.undone():
            secrets = self.judge.secrets(message)
        for at, words_of in enumerate(texts):
            text = Text(message, words_of, secret=at != parts.OPEN)
            if words_of and (not text.secret or words_of in secrets):
                found = self._read(text)
                texts[at] = found.rest if found.words else words_of
                own += [(text, found)] if found.words else []
        rest, dictated = self._dictated(parts.with_texts(message, texts) if own else message)
        if not (own := [*own, *dictated]):
            hear_rest(message)
            return
        cup = Cup(message.rolls)
        later = [pair for pair in own if pair[1].rest_first and not self._rolls(pair[1])]
        for text, found in (pair for pair in own if pair not in later):
            self._hear(text, found, cup)
        if any(parts.texts(rest)) or rest.letters or rest.ruled.amendments:
            hear_rest(_with_rolls(rest, cup))
        for text, found in later:
            self._hear(text, found, Cup(()))

    def _read(self, text: Text) -> Split:
        # The dictionary and the rest of the reader are not needed by a game with no house rule.
        from adjudicator.kit.house import mentions, reading

        message = text.message

        def read() -> Split:
            finder = mentions.Finder(self.world, self.judge.reader.lexicon())
            found = reading.split(finder, text.words, message.player, marked=text.marked)
            as_posted = message.marked and not text.secret and message.ruled.reading is None
            if found.calls and as_posted and (hedge := next(surroundings.hedges(message.post), "")):
                found.doubts.append(say("reading.hedged", text=hedge))
            return found

        return self.court.readings.of(f"house {text.words}", reading.Split, read)

    def _dictated(self, message: Message) -> tuple[Message, list[tuple[Text, Split]]]:
        """The actions that the GM has put in the place of one order, and the post without them."""
        kept: list[Amendment] = []
        own = []
        for one in message.ruled.amendments:
            ruled = replace(message.ruled, reading=one.reading, amendments=())
            dictated = replace(message, words=one.reading, ruled=ruled, marked=True)
            text = Text(dictated, one.reading, one.secret)
            if one.reading and (found := self._read(text)).words:
                own.append((text, found))
                one = structs.replace(one, reading=found.rest)
            kept.append(one)
        return replace(message, ruled=replace(message.ruled, amendments=tuple(kept))), own

    def _rolls(self, found: Split) -> bool:
        actions = (find(self.world, one) for one in found.calls)
        return any(one and one.dice for one in actions)

    def _hear(self, text: Text, found: Split, cup: Cup) -> None:
        message, ruled = text.message, text.message.ruled
        is_secret = [one and one.secret for one in map(partial(find, self.world), found.calls)]
        if ruled.reading is not None and any(is_secret):
            text = text._replace(secret=True)
        vouched = found.calls and (ruled.confirms(found.words) or ruled.allowed)
        if found.doubts and not vouched:
            if not self._is_amended(text, found.words, 0):
                question = Question(
                    self.judge.unclear_rule, "text", text=Series("; ", found.doubts)
                )
                plain = say("text", text=Series(". ", [one.plain for one in found.calls]))
                asked = Text(message, found.words, text.secret)
                self.judge.halt(asked, question.suggesting([plain] if found.calls else []))
                self.judge.hold_open(asked)
            return
        calls = [
            one
            for at, one in enumerate(found.calls)
            if not self._is_amended(
                text, one.words, sum(c.words == one.words for c in found.calls[:at])
            )
        ]
        self.hear_calls(text, calls, Cup(()) if text.secret else cup)

    def _is_amended(self, text: Text, said: str, nth: int) -> bool:
        """The GM has struck out this order, or put other words in its place."""
        named = [
            one
            for one in text.message.ruled.amendments
            if one.names(said, secret=text.secret) and one.nth == nth
        ]
        for one in named:
            if one.reading and not self._read(text._replace(words=one.reading)).words:
                ruled = replace(text.message.ruled, reading=one.reading, amendments=())
                bare = parts.with_texts(text.message, [""] * len(parts.texts(text.message)))
                self.judge.hear_plain(replace(bare, words=one.reading, ruled=ruled, letters=()))
        return bool(named)


def _with_rolls(message: Message, cup: Cup) -> Message:
    """Less the dice that an action has used."""
    left = set(map(id, cup.rolls))
    spans = tuple(one for one in message.post.spans if not one.roll or id(one.roll) in left)
    return replace(message, post=replace(message.post, spans=spans))


def find(world: World[Any], call: Call) -> Action | None:
    program = world.programs().get(call.rule)
    return (
        next((one for one in program.actions if one.pattern == call.action), None)
        if program
        else None
    )


def perform(world: World[Any], call: Call, player: str) -> None:
    """Raises `Refusal`, or `Question` if the rule itself fails."""
    context, rule, cited = world.context, call.rule, world.cited(call.rule)
    if not (action := find(world, call)):
        raise Refusal(cited, "house.no.rule", rule=rule)
    run = Run(world, rule, {words.name("player"): player}, refuses=True)
    try:
        with parsing.at(action.line):
            _prepare(run, action, call)
        about = _about(action, run.scope) | {"player": player}
        events.around_order(world, "before", [words.key(action.name)], **about)
        run.run(action.body)
        news = run.report(player)
    except RuleError as error:
        reason = say("house.secret_fault") if run.secret and not action.secret else error.phrase
        raise Question(cited, "house.failed", rule=rule, reason=reason) from None
    for note in run.notes:
        if run.secret and not action.secret:
            world.record(rule, None, note)
        else:
            context.note(cited, "text", text=note)
    told = Series("; ", news) if news else say("house.done", order=call.plain)
    context.announce(cited, "house.news", rule=rule, text=told)
    if action.secret and run.announced:
        world.tell(rule, say("house.news", rule=rule, text=Series("; ", run.announced)))
    events.around_order(world, "after", [words.key(action.name)], **about)
    events.catch_up(world)


def _prepare(run: Run, action: Action, call: Call) -> None:
    world, context, cited = run.world, run.world.context, run.world.cited(run.rule)
    player = run.scope[words.name("player")]
    if action.secret != context.outcome.secret:
        context.refuse(Refusal(cited, "house.no.open" if action.secret else "house.no.secret"))
    run.secret = action.secret
    for one in action.arguments:
        given = call.arguments[one.name] if one.name in call.arguments else run.value(one.default)
        given = world.station(given, player) if one.kind == "station" else given
        named = [given] if one.kind == "player" else given if one.kind == "players" else []
        for name in named if one.name in call.arguments else ():
            if name not in world.players():
                raise Refusal(cited, "house.no.target", who=name)
        if one.kind == "number" and one.name in call.arguments and not 0 < given <= LARGEST:
            raise Refusal(cited, "house.no.amount")
        run.scope[one.name] = given
    for period, limit in action.limits.items():
        most = values.whole(run.value(limit))
        times = count_use(world, period, f"{run.rule} {action.name} {player}")
        context.require(times <= most, cited, f"house.no.limit_{period}", most=most)
    if action.dice:
        if not (roll := context.cup.take(context.journal, action.dice)):
            raise Refusal(cited, "house.no.dice", dice=str(action.dice))
        run.scope[words.name("roll")] = roll.total


def _about(action: Action, scope: dict[str, Any]) -> dict[str, Any]:
    """Its first player and its first number, as a trigger on the order knows them."""
    kinds = {"player": "target", "number": "amount"}
    named = (one for one in reversed(action.arguments) if one.kind in kinds)
    return {kinds[one.kind]: scope[one.name] for one in named}
