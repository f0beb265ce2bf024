"""Bloodsquad as the core sees it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from adjudicator.engine.court import Hearing
from adjudicator.engine.game import GM, Waiting
from adjudicator.engine.messages import Message
from adjudicator.games.bloodsquad import orders
from adjudicator.games.bloodsquad.gm import statements
from adjudicator.games.bloodsquad.output import board, notes
from adjudicator.games.bloodsquad.rules import deadlines, sight
from adjudicator.games.bloodsquad.state import sheets
from adjudicator.games.bloodsquad.state.position import Character, Move, Position
from adjudicator.kit.documents import Table
from adjudicator.kit.timers import Timer
from adjudicator.kit.turnless.game import LiveGame
from adjudicator.reading.lexicon import Lexicon
from adjudicator.text.phrases import Phrase


class Bloodsquad(LiveGame[Position, Character]):
    rulebook = "bloodsquad"
    package = "adjudicator.games.bloodsquad"
    first_steps = sheets.FIRST_STEPS
    secret_rules = frozenset(
        {
            "cards.none-left",
            "sheet.no-ability",
            "veil.invisible",
            "veil.disguise",
            "veil.unseen",
            "substance.none",
            "substance.poison",
            "substance.compulsion",
            "substance.berserk",
        }
    )
    form = Position
    verbs = orders.VERBS
    decrees = statements.DECREES

    def prepare(self, top: Table) -> None:
        sheets.prepare(self.scene, top)

    def cast(self) -> Mapping[str, Character]:
        return self.world.players

    def lexicon(self, words: Lexicon) -> Lexicon:
        return sight.lexicon(self.world, words)

    def running(self) -> Iterable[Timer]:
        return deadlines.running(self.scene)

    def judge(self, move: Move) -> None:
        orders.judge(move)

    def skip(self, message: Message, hearing: Hearing, player: str) -> None:
        statements.skip(self.scene, self.world.players[player])

    def waiting(self) -> Waiting:
        if self.world.over or not (self.world.attacks or self.world.stuns):
            return Waiting(GM, "nothing")
        if self.world.attacks:
            return Waiting(self.world.attacks[0].on, "defence")
        return Waiting(self.world.stuns[0].on, "call")

    def board(self) -> Iterable[Phrase]:
        return board.board(self.scene)

    def note(self, player: Character) -> Iterable[Phrase]:
        return notes.note(self.scene, player)

    def ledger(self) -> Iterable[Phrase]:
        return notes.ledger(self.scene)

    def hints(self) -> Iterable[Phrase]:
        return notes.hints(self.scene)
