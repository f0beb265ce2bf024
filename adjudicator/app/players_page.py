"""The players' page of a game, and the maps of its closed turns, which are slow to draw."""

from __future__ import annotations

import gzip
import json
import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from adjudicator.app import cache, seals
from adjudicator.app.session import Session
from adjudicator.app.verifying import Report
from adjudicator.disk import files
from adjudicator.engine import stored
from adjudicator.engine.replay import Replay
from adjudicator.errors import CannotRunError
from adjudicator.outputs import picture
from adjudicator.outputs.page import contents, document
from adjudicator.outputs.page.maps import Maps

NAME = "game.html"
_CACHE_FORMAT = "adjudicator-maps/1"
# A long game's first page must not keep `watch` from its polls.
_MAPS_PER_POLL = 10
_EMBEDDED = re.compile(r'data:image/[^"]*')


class Page(NamedTuple):
    text: str
    # It has the map of every turn.
    is_whole: bool


def make(session: Session, replay: Replay, report: Report, most_maps: int | None = None) -> Page:
    """`most_maps` bounds how many closed turns are drawn anew."""
    svg = picture.svg(replay) if replay.game.places() else None
    maps, is_whole = _maps(session, replay, svg, most_maps) if svg else (None, True)
    shown = contents.of(replay, session.markup, report.findings)
    return Page(document.html(shown, maps, replay.catalogue), is_whole)


def check_place(session: Session, config: Path, path: Path) -> None:
    settings = session.config
    own = [config, settings.database, seals.key_path(settings), *map(Path, settings.threads)]
    if path.is_dir() or path.resolve() in [one.resolve() for one in own]:
        raise CannotRunError(
            f"{path} is a folder or one of the game's own files. Give --out a name such as {NAME}."
        )


def keep_current(session: Session, replay: Replay, report: Report, config: Path) -> bool:
    """Write it among `watch`'s files, and over one that `page` has left beside the config.
    False if some maps are left for the next call.
    """
    made, beside = make(session, replay, report, _MAPS_PER_POLL), config.with_name(NAME)
    paths = [session.config.out / NAME, *[beside] * _is_ours(beside)]
    files.each(*(partial(files.write_text, path, made.text) for path in paths))
    return made.is_whole


def _is_ours(path: Path) -> bool:
    with suppress(CannotRunError):
        return document.GENERATOR.encode() in files.read_bytes(path)[:1000]
    return False


def _maps(session: Session, replay: Replay, now: str, most: int | None) -> tuple[Maps, bool]:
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
