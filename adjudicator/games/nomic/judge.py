"""A player's post, from its words to its verdicts."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from adjudicator.engine import sealed
from adjudicator.engine.court import Question, Refusal
from adjudicator.engine.messages import Message, own_words
from adjudicator.engine.record import Route
from adjudicator.games.nomic.orders import VERBS, duel, points
from adjudicator.games.nomic.output.telling import told
from adjudicator.games.nomic.reading import logged, reader
from adjudicator.games.nomic.reading.order import Context, Order, Reading
from adjudicator.games.nomic.rules import foresight
from adjudicator.games.nomic.state.book import BUILT_IN, NUMBER
from adjudicator.games.nomic.state.context import Move, Scene
from adjudicator.games.nomic.state.position import Player
from adjudicator.kit import dice, private
from adjudicator.kit.dice import Cup
from adjudicator.reading import surroundings
from adjudicator.text.phrases import Series, say


class Judge:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.position, self.court = scene, scene.position, scene.court

    def hear(self, message: Message) -> None:
        public = message.words
        secrets = private.secret_words(
            self.court, message, self.position.number, "104.vote-private"
        )
        if message.ruled.reading is not None and message.has_secret:
            public, secrets = self._reread(message, secrets)
        self._hear_part(message, public, secret=False)
        for text in secrets:
            self._hear_part(message, text, secret=True)

    def _reread(self, message: Message, secrets: list[str]) -> tuple[str, list[str]]:
        """The GM's reading replaces the part of the post, open or secret, where it belongs."""
        orders = self._read(message, message.words, secret=True).orders
        if message.route is Route.INBOX:
            return "", [message.words]
        if orders and not any(map(_is_secret, orders)):
            return message.words, secrets if message.post.bold else []
        return sealed.without_seals(own_words(message.post, bold_only=True)), [message.words]

    def _read(self, message: Message, text: str, *, secret: bool) -> Reading:
        read = partial(self._read_anew, message, text, secret=secret)
        return logged.recall(self.court.readings, f"secret {text}" if secret else "orders", read)

    def _read_anew(self, message: Message, text: str, *, secret: bool) -> Reading:
        verdicts = self.court.verdicts
        linked = {verdicts[label].player if label else None for label in message.links}
        addressee = linked.pop() if len(linked) == 1 else None
        marked = secret or message.marked
        story = text if secret else own_words(message.post, bold_only=False)
        rolled = None if secret else self._rolled(message)
        as_posted = message.marked and not secret and message.ruled.reading is None
        return reader.read(
            Context(
                self.position,
                text,
                message.player,
                addressee,
                secret,
                marked,
                story,
                message.post.name,
                rolled,
                tuple(surroundings.hedges(message.post)) if as_posted else (),
            )
        )

    def _hear_part(self, message: Message, text: str, *, secret: bool) -> None:
        reading = self._read(message, text, secret=secret) if text else Reading()
        orders, ruled = reading.orders, message.ruled
        if self._by_hand(text) and not orders:
            reading.likely = []
        if reading.likely and (ruled.confirmed or (orders and ruled.allowed)):
            orders = reading.likely[0]
        if reading.doubts and not (orders and (ruled.confirmed or ruled.allowed)):
            if message.player or reading.likely or message.claims:
                self._ask(message, text, reading, secret=secret)
            return
        cup = Cup(() if secret else message.rolls)
        for order in orders:
            self._hear_order(message, order, cup, secret=secret)
        # Dice need no words: if they were let pass, a player could roll until he liked the result.
        worded = any(order.verb in ("roll", "fight") for order in orders)
        if not (secret or worded) and self._rolled(message):
            self._hear_order(message, Order("roll", cup.rolls[0].dice), cup, secret=False)

    def _rolled(self, message: Message) -> str | None:
        """What the post's dice are for, if only its author is asked for them."""
        position, turn = self.position, self.position.turn
        shapes = [dice.shape(roll) for roll in message.rolls]
        if any(message.player in one.fighters for one in turn.duels):
            return "fight" if duel.die(position) in shapes else None
        leads = message.player == turn.leader and not turn.ballot and not position.over
        owed = leads and position.runs(202) and points.income_dice(position) in shapes
        return "roll" if owed else None

    def _by_hand(self, text: str) -> int | None:
        """The first rule cited that has no built-in mechanic."""
        cited = sorted(int(number) for number in NUMBER.findall(text) if number.isdigit())
        position = self.position
        return next(
            (n for n in cited if position.in_force(n) and position.book[n].binding != BUILT_IN),
            None,
        )

    def _ask(self, message: Message, text: str, reading: Reading, *, secret: bool) -> None:
        hearing, position = self.court.open(message, text, secret=secret), self.position
        if not message.player and not any(
            order.verb == "join" for one in reading.likely for order in one
        ):
            hearing.halt(Refusal("217.not-player", "no.not_player"))
        elif position.over and position.winners:
            hearing.halt(Refusal("106.game-over", "no.game_over"))
        elif message.ruled.allowed:
            hearing.decide(lambda: hearing.note("107.intervene", "done.by_hand"))
        elif (by_hand := self._by_hand(text)) and not reading.orders:
            hearing.halt(Question("107.intervene", "ask_gm.by_hand", rule=by_hand))
        else:
            question = Question("107.intervene", "text", text=Series("; ", reading.doubts[:3]))
            likely = (
                Series(". ", [told(one, position) for one in orders]) for orders in reading.likely
            )
            hearing.halt(question.suggesting([say("text", text=one) for one in likely]))

    def _hear_order(self, message: Message, order: Order, cup: Cup, *, secret: bool) -> None:
        hearing = self.court.open(message, order.words, secret=secret)
        stranger = Player(message.post.name, message.post.trip, out=True)
        player = self.position.players.get(message.player or "", stranger)
        move = Move(self.court, self.position, hearing, message, player, cup)
        order = _which_roll(move, order)
        hearing.read_as(told(order, self.position))
        hearing.decide(partial(_judge, move, order, secret))


def _is_secret(order: Order) -> bool:
    return (order.detail if order.verb == "cancel" else order.verb) in ("vote", "guess")


def _which_roll(move: Move, order: Order) -> Order:
    """A bare «ролл» is for the duel if its author fights or its die is the duel's."""
    if order.verb != "roll" or order.detail or move.leads:
        return order
    fights = any(move.player.name in one.fighters for one in move.turn.duels)
    shapes = [dice.shape(roll) for roll in move.cup.rolls]
    for_income = points.income_dice(move.position) in shapes
    for_duel = duel.die(move.position) in shapes or (fights and not for_income)
    return replace(order, verb="fight") if for_duel else order


def _judge(move: Move, order: Order, secret: bool) -> None:
    position, hearing, verb = move.position, move.hearing, VERBS[order.verb]
    # The checks that outlive any repeal come first, in the order that the rules list them.
    for rule in filter(None, (verb.rule, order.change.rule if order.change else None)):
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
        raise Refusal("217.not-player", "no.wrong_trip" if move.message.claims else "no.not_player")
    _check_route(move, order, secret)
    if verb.rule and not position.runs(verb.rule):
        hearing.doubt(Question("107.intervene", "ask_gm.by_hand", rule=verb.rule))
        hearing.note("107.intervene", "done.by_hand")
        return
    if not position.number and order.verb not in ("join", "leave"):
        raise Refusal("201.order", "no.not_started")
    if verb.of_the_turn:
        hearing.require(not position.survivor_due, "218.survivor", "no.paused")
    # Only «Разрешаю» lets a late order in: a draft confirms posts for other reasons.
    alters_close = (verb.of_the_turn or order.verb == "leave") and not hearing.waived
    if alters_close and foresight.is_late(move, move.message):
        raise Question("107.intervene", "ask_gm.late")
    verb.judge(move, order)


def _check_route(move: Move, order: Order, secret: bool) -> None:
    position, hearing = move.position, move.hearing
    if order.verb == "guess":
        hearing.require(secret, "219.private", "no.guess_public")
    elif not position.runs(104):
        return
    elif order.verb == "vote" and not secret:
        if position.end_vote and not position.turn.proposals:
            hearing.doubt(Question("106.end-call", "ask_gm.bare_vote"))
        hearing.refuse(Refusal("104.vote-private", "no.vote_public"))
    elif secret:
        hearing.require(_is_secret(order), "104.public", "no.not_public")
