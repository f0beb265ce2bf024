"""Bloodsquad as the core sees it."""

from __future__ import annotations

from collections.abc import Iterable

from adjudicator.engine.court import Hearing
from adjudicator.engine.free_words.speech import Speech
from adjudicator.engine.game import GM, Waiting
from adjudicator.engine.messages import Message
from adjudicator.games.bloodsquad.gm import free_words, statements
from adjudicator.games.bloodsquad.judge import BloodsquadJudge
from adjudicator.games.bloodsquad.output import board, candidates, notes
from adjudicator.games.bloodsquad.reading import background
from adjudicator.games.bloodsquad.rules import deadlines, sight
from adjudicator.games.bloodsquad.state import sheets
from adjudicator.games.bloodsquad.state.context import BloodsquadNumbers
from adjudicator.games.bloodsquad.state.position import Position
from adjudicator.kit.documents import Table
from adjudicator.kit.timers import Timer
from adjudicator.kit.turnless.game import TurnlessGame


class Bloodsquad(TurnlessGame[Position]):
    rulebook = "bloodsquad"
    package = "adjudicator.games.bloodsquad"
    first_steps = sheets.FIRST_STEPS
    headlines = frozenset({"news.dies", "news.knockout", "news.fight_over"})
    form = Position
    numbers = BloodsquadNumbers
    judge_class = BloodsquadJudge
    decrees = statements.DECREES
    lexicon, board = staticmethod(sight.lexicon), staticmethod(board.board)
    note, ledger = staticmethod(notes.note), staticmethod(notes.ledger)
    hints, background = staticmethod(notes.hints), staticmethod(background.of)
    candidates = staticmethod(candidates.candidates)
    free_words = staticmethod(free_words.paraphrases)

    def prepare(self, top: Table) -> None:
        sheets.prepare(self.context, top)

    def running(self) -> Iterable[Timer]:
        return deadlines.running(self.context)

    def skip(self, message: Message, hearing: Hearing, player: str) -> None:
        statements.skip(self.context, self.world.players[player])

    def awaited_rulings(self, speech: Speech) -> Iterable[str]:
        return free_words.awaited(speech, self.world)

    def waiting(self) -> Waiting:
        if self.world.over or not (self.world.attacks or self.world.stuns):
            return Waiting(GM, "nothing")
        if self.world.attacks:
            return Waiting(self.world.attacks[0].on, "defence")
        return Waiting(self.world.stuns[0].on, "call")
