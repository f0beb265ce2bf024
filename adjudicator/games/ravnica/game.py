"""Ravnica as the core sees it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from adjudicator.engine.court import Hearing
from adjudicator.engine.game import GM, Waiting
from adjudicator.engine.messages import Message
from adjudicator.games.ravnica import orders
from adjudicator.games.ravnica.gm import statements
from adjudicator.games.ravnica.output import board, notes
from adjudicator.games.ravnica.reading import naming
from adjudicator.games.ravnica.rules import duels, lawsuits, magic, overloads, wars
from adjudicator.games.ravnica.state import sheets
from adjudicator.games.ravnica.state.position import Character, Move, Position
from adjudicator.kit.documents import Table
from adjudicator.kit.timers import Timer
from adjudicator.kit.turnless.game import LiveGame
from adjudicator.reading.lexicon import Lexicon
from adjudicator.text.phrases import Phrase

# The switch for each chapter of rule ids.
_SWITCHES = {
    "device": "devices",
    "court": "court",
    "war": "wars",
    "arena": "wars",
    "duel": "duels",
    "spell": "spells",
}
_AWAITED = {"hands": "hand", "round": "card", "won": "swap"}


class Ravnica(LiveGame[Position, Character]):
    rulebook = "ravnica"
    package = "adjudicator.games.ravnica"
    first_steps = sheets.FIRST_STEPS
    secret_rules = frozenset({"device.parts", "device.design", "duel.card", "spell.no-card"})
    form = Position
    verbs = orders.VERBS
    decrees = statements.DECREES

    @classmethod
    def reaches_back(cls, words: str) -> bool:
        return overloads.is_ruling(words)

    def prepare(self, top: Table) -> None:
        sheets.check(self.world, top)

    def cast(self) -> Mapping[str, Character]:
        return self.world.players

    def lexicon(self, words: Lexicon) -> Lexicon:
        return naming.lexicon(self.world, words)

    def in_force(self, chapter: str) -> bool:
        return chapter not in _SWITCHES or bool(self.scene.numbers[_SWITCHES[chapter]])

    def running(self) -> Iterator[Timer]:
        scene = self.scene
        if not self.world.began:
            yield Timer(scene.now, partial(scene.set, self.world, began=scene.now))
        for one in self.world.players.values():
            if one.dies_at:
                yield Timer(one.dies_at, partial(duels.die, scene, one))
        for chapter, course in (
            ("court", lawsuits),
            ("war", wars),
            ("duel", duels),
            ("spell", magic),
        ):
            if self.in_force(chapter):
                yield from course.running(scene)

    def seen(self, message: Message) -> None:
        if self.in_force("court") and not self.world.over:
            lawsuits.appear(self.scene, message.player)

    def judge(self, move: Move) -> None:
        orders.judge(move)

    def skip(self, message: Message, hearing: Hearing, player: str) -> None:
        statements.skip(self.scene, self.world.players[player])
        # That he had not answered is itself a secret of the duel.
        self.scene.set(hearing.outcome, secret=True)

    def waiting(self) -> Waiting:
        if self.world.over:
            return Waiting(GM, "nothing")
        if any(board.reveals(self.scene)):
            return Waiting(GM, "reveal")
        if any(war.state == "battle" for war in self.world.wars.values()):
            return Waiting(GM, "result")
        awaited = (
            Waiting(side.name, _AWAITED[duel.phase])
            for duel in self.world.duels.values()
            for side in duel.sides.values()
            if duels.is_awaited(duel, side)
        )
        return next(awaited, Waiting(GM, "nothing"))

    def owed(self) -> Iterable[Phrase]:
        return board.reveals(self.scene)

    def board(self) -> Iterable[Phrase]:
        return board.board(self.scene)

    def note(self, player: Character) -> Iterable[Phrase]:
        return notes.note(self.scene, player)

    def ledger(self) -> Iterable[Phrase]:
        return notes.ledger(self.scene)

    def hints(self) -> Iterable[Phrase]:
        return notes.hints(self.scene)
