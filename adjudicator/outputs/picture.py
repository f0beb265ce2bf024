"""The picture that goes with a draft."""

from __future__ import annotations

import re
from functools import lru_cache

from adjudicator.engine.history import ClosedTurn
from adjudicator.engine.replay import Replay

# Boards refuse larger images, and a map of any size must fit in memory.
_LONGEST_SIDE = 5000
_SIZE = re.compile(r'<svg [^>]*?\bwidth="(\d+)" height="(\d+)"')


def svg(replay: Replay) -> str | None:
    """None for a game that has no picture."""
    return replay.game.picture(replay.recent(), replay.catalogue)


def svg_after(replay: Replay, turn: ClosedTurn) -> str | None:
    verdicts = [one.public() for one in replay.history.judged(turn).verdicts]
    return replay.game_after(turn).picture(verdicts, replay.catalogue)


def tables(replay: Replay) -> str | None:
    """The rulebook's tables, for a game that draws them."""
    return replay.game.tables(replay.catalogue)


# A poll seldom changes the picture.
@lru_cache(maxsize=2)
def png(svg: str) -> bytes:
    """The same on every machine: the system's fonts are never used."""
    import fontpkg_pt_sans as font
    import resvg_py

    size = _SIZE.search(svg)
    longest = max(map(int, size.groups())) if size else 0
    return resvg_py.svg_to_bytes(
        svg,
        zoom=_LONGEST_SIDE / longest if longest > _LONGEST_SIDE else None,
        skip_system_fonts=True,
        font_files=sorted(map(str, font.ROOT.rglob("*.ttf"))),
        font_family=font.FAMILY,
        serif_family=font.FAMILY,
        sans_serif_family=font.FAMILY,
    )
