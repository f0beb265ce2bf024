"""What players and GMs do out of place. None of it may crash or stall the game."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from adjudicator.games.metro.orders.give import Leave
from adjudicator.games.metro.rules import geography
from adjudicator.games.metro.state.effects import Effect
from adjudicator.games.metro.state.numbers import MetroNumbers
from adjudicator.games.metro.state.position import Faction
from benchmarks.metro_bots.player import Player
from benchmarks.metro_bots.scribe import Scribe

_ADJUSTMENTS = (
    *("{station} владелец {who}", "{station} независимая", "{station} заброшенная"),
    *("{who} еда -50", "{who} взводы +3", "{who} взводы -1", "{who} трофеи +2"),
    *("{station} библиотека +1", "{station} герметичность -1", "{station} база +1"),
    *("{station} насосы -1", "{station} герма с поверхности сломана"),
)
_CHANGES = ("= 0", "= 1", "+1", "-1", "*2", "*0.5", "+1т", "-1е")


@dataclass
class Disorder:
    scribe: Scribe
    players: Mapping[Faction, Player]
    chance: Random

    def strike(self) -> None:
        deeds = {
            **{self._blunder: 10, self._allowed_blunder: 5, self._stray_answer: 5},
            **{self._skip: 2, self._adjust: 3, self._legislate: 3},
            **{self._open_early: 0.5, self._leave: 0.2},
        }
        [deed] = self.chance.choices(list(deeds), list(deeds.values()))
        deed(self.players[self.chance.choice(self.scribe.thread.position.living)])

    def _blunder(self, player: Player, *, allowed: bool = False) -> None:
        forecast = player.blunder(allowed=allowed)
        self.scribe.attempt(player.faction, forecast, forecast.rolls[: self.chance.randint(1, 4)])

    def _allowed_blunder(self, player: Player) -> None:
        self._blunder(player, allowed=True)

    def _stray_answer(self, player: Player) -> None:
        forecast = player.stray_answer()
        self.scribe.attempt(player.faction, forecast, forecast.rolls)

    def _leave(self, player: Player) -> None:
        self.scribe.attempt(player.faction, player.try_out(Leave()), ())

    def _skip(self, player: Player) -> None:
        self.scribe.speak(f"[b]Пропускаю ход: {player.faction.name}[/b]")

    def _adjust(self, player: Player) -> None:
        thread = self.scribe.thread
        own = thread.position.holdings(player.faction.name)
        station = self.chance.choice(list(geography.spread(thread.position, own, reach=1)))
        words = self.chance.choice(_ADJUSTMENTS).format(
            who=player.faction.name, station=thread.catalogue.text(thread.position.told(station))
        )
        self.scribe.speak(f"[b]Поправка: {words}[/b]")

    def _legislate(self, player: Player) -> None:
        """Put the open proposal in numbers that nobody would choose."""
        ballot, effects = self.scribe.thread.position.ballot, []
        for name in self.chance.sample(sorted(MetroNumbers.usual()), 20):
            effect = Effect.parse(f"{name} {self.chance.choice(_CHANGES)}")
            with suppress(ValueError):
                effects += MetroNumbers({}, [effect]).effects
        if ballot and ballot.text:
            self.scribe.rule(f"Закон: {', '.join(map(str, effects))}")

    def _open_early(self, player: Player) -> None:
        position = self.scribe.thread.position
        dice = f"##1d{len(position.living)}## ##1d10## ##5d10##"
        self.scribe.speak(f"[b]Ход {position.turn + 1}[/b] {dice}")
