"""What is Nomic's own in judging a post: rules kept by hand, bare dice, and common checks."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from adjudicator.engine.court import Court, Hearing, Question, Refusal
from adjudicator.engine.messages import Message, own_words
from adjudicator.engine.record import Route
from adjudicator.games.nomic.house_orders import NomicHouseJudge
from adjudicator.games.nomic.orders import rolls
from adjudicator.games.nomic.orders.order import NomicOrder
from adjudicator.games.nomic.reading import units
from adjudicator.games.nomic.reading.reader import NomicReader
from adjudicator.games.nomic.reading.said import Said
from adjudicator.games.nomic.rules import foresight, grounds
from adjudicator.games.nomic.rules.house import NomicWorld
from adjudicator.games.nomic.state.book import BUILT_IN, NUMBER
from adjudicator.games.nomic.state.context import NomicContext, NomicMove
from adjudicator.games.nomic.state.position import Player, Position
from adjudicator.games.nomic.verbs import ORDERS
from adjudicator.kit import unbolded
from adjudicator.kit.dice import Cup
from adjudicator.kit.house import events
from adjudicator.kit.judge import Judge, Part
from adjudicator.kit.private import secret_words
from adjudicator.kit.reader import Reading, Text
from adjudicator.text.phrases import Phrase, Series, say

_COUNTING_POINTS = ("transfer", "convert")


class NomicJudge(Judge[Said, NomicMove]):
    unclear_rule = "107.intervene"

    def __init__(self, court: Court, position: Position) -> None:
        super().__init__(court, NomicReader(court, position))
        self.position = position
        self.house = NomicHouseJudge(self, NomicWorld(NomicContext.of(court, position)))

    def hear(self, message: Message) -> None:
        position = self.position
        leads = position.number and not position.over and message.player == position.turn.leader
        if leads and grounds.duties(position):
            # His dice count with no bold.
            unbolded.check(self.court, self.reader, message, lambda o: o.verb not in rolls.VERBS)
        super().hear(message)
        outcomes = [one for one in self.court.verdicts[message.label].outcomes if not one.secret]
        if not any(map(rolls.is_roll, outcomes)):
            # Its words are a question, or the GM's to judge by hand.
            self._hear_dice(message)

    def secrets(self, message: Message) -> list[str]:
        return secret_words(self.court, message, self.position.number, "104.vote-private")

    def is_private(self, said: Said) -> bool:
        return _typed(said).is_secret

    def part_reread(self, posted: Text) -> Part:
        message = posted.message
        orders = self.read(Text(message, message.words, secret=True)).orders
        if message.route is Route.INBOX or not orders or any(_typed(o).is_secret for o in orders):
            return Part.SECRET
        return Part.OPEN if message.post.bold else Part.BOTH

    def orders(self, text: Text, reading: Reading[Said]) -> Sequence[Said]:
        ruled = text.message.ruled
        if ruled.confirms(text.words) or (reading.orders and ruled.allowed):
            return next(iter(self._candidates(text, reading)), reading.orders)
        return reading.orders

    def ask(self, text: Text, reading: Reading[Said]) -> None:
        message, candidates = text.message, self._candidates(text, reading)
        if not message.player and not any(o.verb == "join" for one in candidates for o in one):
            if candidates or message.claims:
                self.halt(text, Refusal("217.not-player", "no.not_player"))
        elif self.position.over and self.position.winners:
            self.halt(text, Refusal("106.game-over", "no.game_over"))
        elif message.ruled.allowed:
            hearing = self.court.open(message, text.words, secret=text.secret)
            hearing.decide(lambda: hearing.note("107.intervene", "done.by_hand"))
        elif (by_hand := self._by_hand(text.words)) and not reading.orders:
            self.halt(text, Question("107.intervene", "ask_gm.by_hand", rule=by_hand))
        else:
            super().ask(text, reading)

    def suggestions(self, text: Text, reading: Reading[Said]) -> list[Phrase]:
        told = ([_typed(said).told(self.position) for said in one] for one in reading.candidates)
        return [say("text", text=Series(". ", one)) for one in told]

    def carry_out(self, text: Text, reading: Reading[Said], orders: Sequence[Said]) -> None:
        super().carry_out(text, reading, orders)
        if not (text.secret or any(said.verb in rolls.VERBS for said in orders)):
            self._hear_dice(text.message)

    def _hear_dice(self, message: Message) -> None:
        """They need no words: if they were let pass, a player could roll until he liked them."""
        if rolls.owed(self.position, message):
            said = Said("roll", message.rolls[0].dice)
            self.hear_order(Text(message, message.words), said, Cup(message.rolls))

    def move(self, text: Text, hearing: Hearing, cup: Cup) -> NomicMove:
        message, position = text.message, self.position
        stranger = Player(message.post.name, message.post.trip, out=True)
        player = position.players.get(message.player or "", stranger)
        return NomicMove.of(self.court, position, hearing, cup, message=message, player=player)

    def options(self, move: NomicMove, said: Said) -> list[NomicOrder]:
        return ORDERS[said.verb].readings(said, move)

    def apply(self, move: NomicMove, order: NomicOrder, said: Said) -> None:
        position = self.position
        # The checks that outlive any repeal come first, in the order that the rules list them.
        for rule in filter(None, (order.rule, order.change.rule if order.change else None)):
            if not position.in_force(rule):
                raise Refusal("102.no-such-rule", "no.rule", rule=rule)
        for name in order.players if order.verb not in ("object", "formation") else ():
            if not position.plays(name):
                raise Refusal("104.target", "no.target", who=name)
        if order.verb != "join" and any(n is not None and n <= 0 for n in order.amounts):
            raise Refusal("104.amount", "no.amount")
        if position.over and order.verb != "winners":
            raise Refusal("106.game-over", "no.game_over")
        if move.player.out and order.verb != "join":
            raise Refusal(
                "217.not-player", "no.wrong_trip" if move.message.claims else "no.not_player"
            )
        _check_route(move, order)
        if order.rule and not position.runs(order.rule):
            move.doubt(Question("107.intervene", "ask_gm.by_hand", rule=order.rule))
            move.note("107.intervene", "done.by_hand")
            return
        if not position.number and order.verb not in ("join", "leave"):
            raise Refusal("201.order", "no.not_started")
        if order.of_the_turn:
            move.require(not position.survivor_due, "218.survivor", "no.paused")
        # Only «Разрешаю» lets a late order in: a draft confirms posts for other reasons.
        alters_close = (order.of_the_turn or order.verb == "leave") and not move.has_leave
        if alters_close and foresight.is_late(move, move.message):
            raise Question("107.intervene", "ask_gm.late")
        if order.verb in _COUNTING_POINTS and (unit := self._foreign_unit(move.message)):
            move.doubt(Question(self.unclear_rule, "ask_gm.foreign_unit", unit=unit))
        world, target = NomicWorld(move), next(iter(order.players), None)
        about = {
            "player": move.player.name,
            "target": target,
            "amount": sum(filter(None, order.amounts)),
        }
        events.around_order(world, "before", [order.verb], **about)
        order.judge(move)
        events.around_order(world, "after", [order.verb], **about)

    def _foreign_unit(self, message: Message) -> str | None:
        """In the author's own words, which a rewording may have lost."""
        if message.ruled.reading is not None:
            return None
        read = partial(units.foreign, own_words(message.post, bold_only=True), self.position)
        return self.court.readings.of("unit", str | None, read)

    def _candidates(self, text: Text, reading: Reading[Said]) -> list[list[Said]]:
        """Nothing is guessed of words about a rule that the GM keeps by hand."""
        return reading.candidates if reading.orders or not self._by_hand(text.words) else []

    def _by_hand(self, text: str) -> int | None:
        """The first rule cited that has no built-in mechanic."""
        cited = sorted(int(number) for number in NUMBER.findall(text) if number.isdigit())
        position = self.position
        return next(
            (n for n in cited if position.in_force(n) and position.book[n].binding != BUILT_IN),
            None,
        )


def _typed(said: Said) -> NomicOrder:
    return ORDERS[said.verb].of(said)


def _check_route(move: NomicMove, order: NomicOrder) -> None:
    position, secret = move.position, move.outcome.secret
    if order.verb == "guess":
        move.require(secret, "219.private", "no.guess_public")
    elif not position.runs(104):
        return
    elif order.verb == "vote" and not secret:
        if position.end_vote and not position.turn.proposals:
            move.doubt(Question("106.end-call", "ask_gm.bare_vote"))
        move.refuse(Refusal("104.vote-private", "no.vote_public"))
    elif secret:
        move.require(order.is_secret, "104.public", "no.not_public")
