"""The players' page of a game: making it, and keeping its files current."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from adjudicator.app import seals, turn_maps
from adjudicator.app.session import Session
from adjudicator.app.verifying import Report
from adjudicator.disk import files
from adjudicator.engine.replay import Replay
from adjudicator.errors import CannotRunError
from adjudicator.outputs import picture
from adjudicator.outputs.page import contents, document

NAME = "game.html"
# A long game's first page must not keep `watch` from its polls.
_MAPS_PER_POLL = 10


class Page(NamedTuple):
    text: str
    # It has the map of every turn.
    is_whole: bool


def make(session: Session, replay: Replay, report: Report, most_maps: int | None = None) -> Page:
    """`most_maps` bounds how many closed turns are drawn anew."""
    svg = picture.svg(replay) if replay.game.places() else None
    maps, is_whole = turn_maps.of(session, replay, svg, most_maps) if svg else (None, True)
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
