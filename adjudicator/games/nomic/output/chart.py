"""The score chart. Like the drafts, it is made from the public view alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from adjudicator.games.nomic.output.view import Score, View
from adjudicator.text import drawing
from adjudicator.text.drawing import FAINT, INK, Box, Words
from adjudicator.text.phrases import Catalogue

_WIDTH, _TOP, _ROW, _SIZE = 1100, 130, 46, 22
_NAME_ROOM = 250
# Where each column of bars starts, and how wide it is.
_POINTS, _AUTHORITY = (350, 380), (850, 190)
_GAIN, _LOSS, _RANK, _STRIPE = "#2f6fb5", "#c9402f", "#c99a1c", "#f3f5f8"


def svg(view: View, catalogue: Catalogue) -> str | None:
    if not view.scores:
        return None
    words = Words(catalogue)
    scores = sorted(view.scores, key=lambda score: (-score.authority, -score.points))
    title = words("over" if view.over else "turn" if view.turn else "start", turn=view.turn)
    parts = [
        drawing.text(24j, title, 36, bold=True),
        drawing.text(complex(_POINTS[0], _TOP - _ROW), words("points"), 20, FAINT),
        drawing.text(complex(_AUTHORITY[0], _TOP - _ROW), words("authority"), 20, FAINT),
        *(part for row, score in enumerate(scores) for part in _name(row, score, view, words)),
        *_bars([score.points for score in scores], *_POINTS, _GAIN, words),
        *_bars([score.authority for score in scores], *_AUTHORITY, _RANK, words),
    ]
    frame = Box(0, 0, _WIDTH, _TOP + (len(scores) - 0.5) * _ROW)
    return drawing.document(frame.grown(30), title, parts)


def _name(row: int, score: Score, view: View, words: Words) -> Iterator[str]:
    y = _TOP + row * _ROW
    if row % 2 == 0:
        yield drawing.rectangle(Box(-10, y - _ROW / 2, _WIDTH + 10, y + _ROW / 2), _STRIPE)
    marked = score.name in view.winners if view.over else score.name == view.leader
    name = drawing.fitted(score.name, _SIZE, _NAME_ROOM, bold=marked)
    yield drawing.text(y * 1j, name, _SIZE, bold=marked)
    if marked:
        at = complex(drawing.measure(name, _SIZE, bold=True) + 8, y + 2)
        yield drawing.text(at, words("winner" if view.over else "leader"), 16, FAINT)


def _bars(values: Sequence[int], left: int, width: int, colour: str, words: Words) -> Iterator[str]:
    lowest, highest = min(0, *values), max(1, *values)
    zero = left + width * (-lowest / (highest - lowest))
    for row, value in enumerate(values):
        y, end = _TOP + row * _ROW, zero + width * (value / (highest - lowest))
        bar = Box(min(zero, end), y - 13, max(zero, end), y + 13)
        yield drawing.rectangle(bar, _LOSS if value < 0 else colour, rx=3)
        number = drawing.fitted(words("number", n=value), _SIZE, 80, bold=True)
        yield drawing.text(complex(bar.right + 8, y), number, _SIZE, bold=True)
    ends = (_TOP - _ROW / 2, _TOP + (len(values) - 0.5) * _ROW)
    yield drawing.line([complex(zero, y) for y in ends], INK, 1.5)
