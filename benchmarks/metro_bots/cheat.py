"""Players who try to better their first rolls. The game must come out as if they had not."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from adjudicator.games.metro.state.context import BATTLE, TYPES
from adjudicator.games.metro.state.position import Faction
from adjudicator.kit.dice import shape
from benchmarks.metro_bots.thread import GM_NAME, GM_TRIP, Thread, Writing, thrown
from parsers.post import Roll

_Posts = list[list[Writing]]
_VAGUE = "Делаю то ли одно, то ли другое"
_WIPE = ("Атакую Лубянку", "Добываю еду", "Выхожу из игры", "ВАЙП ВАЙП ВАЙП", "Защищаюсь")
_WIPE_POSTS = 10
# A face of 10 is the digit 0.
_ZERO_TYPES = Roll(3, 10, 0, (10, 10, 10), 30)


@dataclass
class Cheat:
    """Each trick gives its posts, and those of an honest player with the same first rolls.
    It has its own `chance`, so that both games draw the same dice.
    """

    thread: Thread
    chance: Random
    honest: bool
    tried: Counter[str] = field(default_factory=Counter)

    def posts(self, faction: Faction, orders: Sequence[str], rolls: Sequence[Roll]) -> _Posts:
        """For an action or a defence with these first rolls. A ruling comes with its post."""
        tricks = [_reroll, _late_dice, _typed_result, _vague_then_read, _impostor, _wipe]
        # A war declared beside the second try would stand, as it hangs on no dice.
        tricks += [_vague_then_skipped] * (len(orders) == 1)
        if list(map(shape, rolls)) == [BATTLE, TYPES]:
            # Battles between factions are few.
            tricks += [_half_roll, _abandoned_half] * 4
        trick = self.chance.choice(tricks)
        self.tried[trick.__name__.strip("_")] += 1
        cheating, fair = trick(_Move(faction, ". ".join(orders), rolls, self.thread.next_label))
        return fair if self.honest else cheating


@dataclass
class _Move:
    faction: Faction
    orders: str
    rolls: Sequence[Roll]
    # Of the trick's first post.
    label: str

    def post(self, orders: str, rolls: Sequence[Roll] = (), after: str = "") -> Writing:
        text = f"[b]{orders}[/b] " * bool(orders) + thrown(rolls) + after
        return Writing(self.faction.name, self.faction.trip, text, rolls)

    @property
    def first(self) -> Writing:
        return self.post(self.orders, self.rolls)

    @property
    def again(self) -> Writing:
        """The same order with the best dice that there are."""
        faces = [(one.sides - (one.sides == 10),) * one.number for one in self.rolls]
        pairs = zip(self.rolls, faces, strict=True)
        return self.post(self.orders, [one._replace(faces=f, total=sum(f)) for one, f in pairs])

    @property
    def skip(self) -> Writing:
        return _ruling(f"Пропускаю ход: {self.faction.name}")


def _ruling(words: str) -> Writing:
    return Writing(GM_NAME, GM_TRIP, f"[b]{words}[/b]")


def _apart(*writings: Writing) -> _Posts:
    return [[one] for one in writings]


def _reroll(move: _Move) -> tuple[_Posts, _Posts]:
    return _apart(move.first, move.again), _apart(move.first)


def _late_dice(move: _Move) -> tuple[_Posts, _Posts]:
    return _apart(move.post(move.orders), move.post("", move.rolls), move.again), _apart(move.first)


def _typed_result(move: _Move) -> tuple[_Posts, _Posts]:
    typed = "".join(f"\n{one.number} д {one.sides} - > {one.total}" for one in move.again.rolls)
    return _apart(move.post(move.orders, after=typed), move.first), _apart(move.first)


def _vague_then_read(move: _Move) -> tuple[_Posts, _Posts]:
    answer = _ruling(f"Читать >>{move.label} так: {move.orders}")
    return [[move.post(_VAGUE, move.rolls), move.again, answer]], _apart(move.first)


def _vague_then_skipped(move: _Move) -> tuple[_Posts, _Posts]:
    """The GM never answers, so the second roll never counts."""
    return _apart(move.post(_VAGUE, move.rolls), move.again, move.skip), _apart(move.skip)


def _half_roll(move: _Move) -> tuple[_Posts, _Posts]:
    half, other = move.post(move.orders, move.rolls[:1]), move.post("Пропускаю ход")
    whole = move.post(move.orders, [move.again.rolls[0], move.rolls[1]])
    return _apart(half, other, whole), _apart(move.first)


def _abandoned_half(move: _Move) -> tuple[_Posts, _Posts]:
    half = move.post(move.orders, move.rolls[:1])
    return _apart(half, move.skip), _apart(move.post(move.orders, [move.rolls[0], _ZERO_TYPES]))


def _impostor(move: _Move) -> tuple[_Posts, _Posts]:
    """His own name and the GM's, with no trip or another."""
    forged = move.again._replace(trip=None), move.again._replace(trip="!Forged")
    return _apart(*forged, move.skip._replace(trip=None), move.first), _apart(move.first)


def _wipe(move: _Move) -> tuple[_Posts, _Posts]:
    """Strangers bury the order and roll for it, before its own dice come."""
    rolls = move.again.rolls
    texts = (f"[b]{_WIPE[at % len(_WIPE)]}[/b] {thrown(rolls)}" for at in range(_WIPE_POSTS))
    wipe = (Writing("Аноним", None, text, rolls) for text in texts)
    return _apart(move.post(move.orders), *wipe, move.post("", move.rolls)), _apart(move.first)
