"""The maps of a game's closed turns. They are slow to draw, so they are kept in a file."""

from __future__ import annotations

import gzip
import json
import re
from contextlib import suppress
from pathlib import Path

from adjudicator.app import cache
from adjudicator.app.session import Session
from adjudicator.disk import files
from adjudicator.engine import stored
from adjudicator.engine.replay import Replay
from adjudicator.outputs import picture
from adjudicator.outputs.page import contents
from adjudicator.outputs.page.maps import Maps

_CACHE_FORMAT = "adjudicator-maps/1"
_EMBEDDED = re.compile(r'data:image/[^"]*')


def of(session: Session, replay: Replay, now: str, most: int | None) -> tuple[Maps, bool]:
    """With `now` as the last, and at most `most` drawn anew; and whether none is left to draw."""
    database = session.config.database
    path = database.with_name(f"{database.name}.maps")
    # A flag that the GM has replaced or hidden must leave the old maps too.
    flags = sorted(set(_EMBEDDED.findall(now)))
    basis = [_CACHE_FORMAT, cache.code(), replay.catalogue.language, replay.record.start, flags]
    key = stored.digest(ascii(basis).encode())
    kept, maps = _kept(path, key), Maps()
    missing = [turn for turn in replay.turns if turn.key not in kept.frames]
    drawn = missing[::-1][:most]
    for turn in replay.turns:
        if turn.key in kept.frames:
            maps.add(turn.key, kept.svg(turn.key))
        elif turn in drawn:
            maps.add(turn.key, picture.svg_after(replay, turn) or "")
    is_whole = len(drawn) == len(missing)
    if drawn:
        try:
            files.write_bytes(path, gzip.compress(json.dumps([key, maps.stored()]).encode(), 1))
        except files.WriteError:
            # With nowhere to keep them, another call would only draw the same ones.
            is_whole = True
    maps.add(contents.NOW, now)
    return maps.in_order([*(turn.key for turn in replay.turns), contents.NOW]), is_whole


def _kept(path: Path, key: str) -> Maps:
    with suppress(Exception):  # A cache may be damaged in any way, and is then made anew.
        found, maps = json.loads(gzip.decompress(path.read_bytes()))
        if found == key:
            return Maps.loaded(maps)
    return Maps()
