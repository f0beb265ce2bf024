"""A worked plug-in: at each close, whoever has the fewest points gains one."""

from collections.abc import Iterator

from adjudicator.games.nomic.plugin import Gain, TurnEnd


def welfare(turn: TurnEnd) -> Iterator[Gain]:
    fewest = min((player.points for player in turn.players), default=0)
    for player in turn.players:
        if player.points == fewest:
            yield Gain(player.name, points=1)
