"""The map of any turn, and where its places lie on it."""

from __future__ import annotations

import re
from html import unescape
from statistics import fmean
from typing import NamedTuple

from adjudicator.desk.snapshot import Snapshot
from adjudicator.engine.game import Game
from adjudicator.outputs.picture import svg_after

_VIEW_BOX = re.compile(r'<svg [^>]*?\bviewBox="([-0-9. ]+)"')
_MARK = re.compile(r'<g [^>]*?\bdata-id="([^"]*)"[^>]*>(.*?)</g>', re.DOTALL)
_CORNER = re.compile(r'(?:\bcx="|\bpoints="| )(-?[0-9.]+)(?:" cy="|,)(-?[0-9.]+)')


class Marks(NamedTuple):
    view_box: str
    # By the place's id.
    centres: dict[str, tuple[float, float]]


def game_after(snapshot: Snapshot, closings: int) -> Game:
    """0 is now."""
    replay = snapshot.replay
    return replay.game_after(snapshot.closed_turns[closings - 1]) if closings else replay.game


def picture(snapshot: Snapshot, closings: int) -> str | None:
    if not closings:
        return snapshot.picture
    replay, turn = snapshot.replay, snapshot.closed_turns[closings - 1]
    if snapshot.past_picture[0] != turn.key:
        snapshot.past_picture = turn.key, svg_after(replay, turn)
    return snapshot.past_picture[1]


def marks(svg: str) -> Marks:
    box = _VIEW_BOX.search(svg)
    centres: dict[str, tuple[float, float]] = {}
    for id, sign in _MARK.findall(svg):
        # A sign is made of circles and polygons round one point.
        if points := _CORNER.findall(sign):
            x, y = (round(fmean(map(float, axis))) for axis in zip(*points, strict=True))
            centres.setdefault(unescape(id), (x, y))
    return Marks(box[1] if box else "", centres)
