"""Bloodsquad as the core sees it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from adjudicator.core.court import Hearing
from adjudicator.core.documents import Table
from adjudicator.core.game import GM, Waiting
from adjudicator.core.live.game import LiveGame
from adjudicator.core.messages import Message
from adjudicator.core.phrases import Phrase
from adjudicator.core.reading.lexicon import Lexicon
from adjudicator.core.timers import Timer
from adjudicator.games.bloodsquad import board, deadlines, master, orders, papers, sheets, sight
from adjudicator.games.bloodsquad.position import Character, Move, Position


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
    decrees = master.DECREES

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
        master.skip(self.scene, self.world.players[player])

    def waiting(self) -> Waiting:
        if self.world.over or not (self.world.attacks or self.world.stuns):
            return Waiting(GM, "nothing")
        if self.world.attacks:
            return Waiting(self.world.attacks[0].on, "defence")
        return Waiting(self.world.stuns[0].on, "call")

    def board(self) -> Iterable[Phrase]:
        return board.board(self.scene)

    def note(self, player: Character) -> Iterable[Phrase]:
        return papers.note(self.scene, player)

    def ledger(self) -> Iterable[Phrase]:
        return papers.ledger(self.scene)

    def hints(self) -> Iterable[Phrase]:
        return papers.hints(self.scene)
