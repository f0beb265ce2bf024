"""config.toml."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from adjudicator.core.documents import Table
from adjudicator.core.errors import CannotRunError
from adjudicator.core.record import Settings
from adjudicator.core.resources import flatten
from adjudicator.intake import files
from parsers.board import Options

FORMAT = 1
DEFAULT_ZONE = "Europe/Moscow"


@dataclass(frozen=True, slots=True)
class Config:
    path: Path
    rulebook: str
    settings: Settings
    threads: tuple[str, ...]
    database: Path
    start: Path | None
    start_after: str | None
    options: Options
    bold_orders: bool
    post_limit: int | None

    @property
    def folder(self) -> Path:
        return self.path.parent


def default_options() -> Options:
    return Options(ZoneInfo(DEFAULT_ZONE))


def load(path: Path) -> Config:
    if not path.exists():
        raise CannotRunError(
            f"There is no config at {path}. Make one with `adjudicator init SOURCE` "
            "or `adjudicator init --demo`, or name it with --config."
        )
    top = Table(_parsed(path), str(path))
    if top.count("format") > FORMAT:
        raise top.error("it was written for a newer release; upgrade adjudicator", "format")
    game, board = top.table("game"), top.table("board")
    rules = flatten(top.table("rules").values)
    top.done()
    start, after = game.word("start"), game.get("start_after", (int, str))
    config = Config(
        path,
        rulebook=game.word("rulebook") or "",
        settings=Settings(game.words("gm"), rules),
        threads=game.words("threads"),
        database=path.parent / (game.word("database") or "game.db"),
        start=path.parent / start if start else None,
        start_after=None if after is None else str(after),
        options=_options(board),
        bold_orders=board.word("orders", ("bold", "plain")) != "plain",
        post_limit=board.count("post_limit") or None,
    )
    game.done()
    board.done()
    needed = {
        "rulebook": config.rulebook,
        "gm": all(config.settings.gm) and config.settings.gm,
        "threads": config.threads,
    }
    for key, value in needed.items():
        if not value:
            raise game.error("it is missing or empty, and the game needs it", key)
    if config.post_limit and config.post_limit < 500:
        raise board.error("it must be 500 or more", "post_limit")
    return config


def _parsed(path: Path) -> Mapping[str, Any]:
    try:
        return tomllib.loads(files.read_text(path))
    except tomllib.TOMLDecodeError as error:
        advice = (
            "Write Windows paths with / or in 'single quotes'."
            if "scape" in str(error) or "hex" in str(error)
            else "Correct it there."
        )
        raise CannotRunError(f"{path} is not valid TOML: {error}. {advice}") from error


def _options(board: Table) -> Options:
    name = board.word("timezone") or DEFAULT_ZONE
    try:
        zone = ZoneInfo(name)
    except (KeyError, ValueError, OSError) as error:
        raise board.error(
            f"{name!r} is no time zone; use a name like {DEFAULT_ZONE}", "timezone"
        ) from error
    return Options(zone, board.flag("trust_rolls"))
