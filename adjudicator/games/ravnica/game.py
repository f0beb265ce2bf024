"""Ravnica as the core sees it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial

from adjudicator.engine.court import Hearing
from adjudicator.engine.free_words.speech import Speech
from adjudicator.engine.game import GM, Waiting
from adjudicator.engine.messages import Message
from adjudicator.games.ravnica.gm import free_words, statements
from adjudicator.games.ravnica.judge import RavnicaJudge
from adjudicator.games.ravnica.output import board, candidates, notes
from adjudicator.games.ravnica.reading import background, naming
from adjudicator.games.ravnica.rules import duels, lawsuits, magic, overloads, wars
from adjudicator.games.ravnica.state import sheets
from adjudicator.games.ravnica.state.context import RavnicaNumbers
from adjudicator.games.ravnica.state.position import Position
from adjudicator.kit.documents import Table
from adjudicator.kit.timers import Timer
from adjudicator.kit.turnless.game import TurnlessGame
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


class Ravnica(TurnlessGame[Position]):
    rulebook = "ravnica"
    package = "adjudicator.games.ravnica"
    first_steps = sheets.FIRST_STEPS
    headlines = frozenset(
        f"news.{key}"
        for key in ("dies", "verdict", "war_won", "war_drawn", "duel_won", "duel_drawn")
    )
    form = Position
    numbers = RavnicaNumbers
    judge_class = RavnicaJudge
    decrees = statements.DECREES
    lexicon, board = staticmethod(naming.lexicon), staticmethod(board.board)
    note, ledger = staticmethod(notes.note), staticmethod(notes.ledger)
    hints, background = staticmethod(notes.hints), staticmethod(background.of)
    candidates = staticmethod(candidates.candidates)
    free_words = staticmethod(free_words.paraphrases)

    @classmethod
    def reaches_back(cls, words: str) -> bool:
        return overloads.is_ruling(words)

    def prepare(self, top: Table) -> None:
        sheets.check(self.world, top)

    def in_force(self, chapter: str) -> bool:
        return chapter not in _SWITCHES or bool(self.context.numbers[_SWITCHES[chapter]])

    def running(self) -> Iterator[Timer]:
        context = self.context
        if not self.world.began:
            yield Timer(context.now, partial(context.set, self.world, began=context.now))
        for one in self.world.players.values():
            if one.dies_at:
                yield Timer(one.dies_at, partial(duels.die, context, one))
        for chapter, course in (
            ("court", lawsuits),
            ("war", wars),
            ("duel", duels),
            ("spell", magic),
        ):
            if self.in_force(chapter):
                yield from course.running(context)

    def seen(self, message: Message) -> None:
        if self.in_force("court") and not self.world.over:
            lawsuits.appear(self.context, message.player)

    def skip(self, message: Message, hearing: Hearing, player: str) -> None:
        statements.skip(self.context, self.world.players[player])
        # That he had not answered is itself a secret of the duel.
        self.context.set(hearing.outcome, secret=True)

    def waiting(self) -> Waiting:
        if self.world.over:
            return Waiting(GM, "nothing")
        if any(board.reveals(self.context)):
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

    def awaited_rulings(self, speech: Speech) -> Iterable[str]:
        return free_words.awaited(speech, self.world)

    def owed(self) -> Iterable[Phrase]:
        return board.reveals(self.context)
