"""config.toml."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from msgspec import Struct
from msgspec.structs import asdict

from adjudicator.config import cron
from adjudicator.disk import files
from adjudicator.engine.record import Settings
from adjudicator.errors import CannotRunError
from adjudicator.fetch.network import Network
from adjudicator.kit.documents import Table
from adjudicator.kit.shapes import Count, Form, OneOf, between
from adjudicator.text.phrases import LANGUAGES
from adjudicator.text.resources import flatten
from parsers.options import ForumLayout, Options

FORMAT = 1
DEFAULT_ZONE = "Europe/Moscow"


class _Game(Form):
    rulebook: str = ""
    gm: tuple[str, ...] = ()
    threads: tuple[str, ...] = ()
    database: str = ""
    start: str = ""
    start_after: int | str | None = None
    language: OneOf[str, LANGUAGES] = LANGUAGES[0]


class _Reading(Struct):
    """The part of [board] that commands with no game read too."""

    timezone: str = ""
    trust_rolls: bool = False
    roll_selector: str = ""
    roll_pattern: str = ""
    order_mark: str = ""
    day_first: bool | None = None


class _Board(_Reading, forbid_unknown_fields=True):
    orders: Literal["bold", "plain"] = "bold"
    post_limit: Count = 0
    bump_limit: Count = 0


class _Watch(Form):
    out: str = ""
    slowest_seconds: Annotated[int, between(0, 86_400)] = 0


class _Reports(Form):
    schedule: str = ""
    overdue_hours: Count = 24


@dataclass(frozen=True, slots=True)
class Config:
    path: Path
    rulebook: str
    settings: Settings
    threads: tuple[str, ...]
    database: Path
    start: Path | None
    start_after: str | None
    language: str
    options: Options
    bold_orders: bool
    post_limit: int | None
    bump_limit: int | None
    network: Network
    # Where `watch` keeps its files, and how long it may rest between polls of a quiet thread.
    out: Path
    slowest_seconds: int
    # A cron expression for `watch`'s dated reports, and when a game is overdue; 0 is never.
    report_schedule: str | None
    overdue_hours: int

    @property
    def folder(self) -> Path:
        return self.path.parent


def default_options() -> Options:
    return Options(ZoneInfo(DEFAULT_ZONE))


def board_settings(path: Path) -> tuple[Options, Network]:
    """For commands that need no game: how the config, if there is one, says to read a board."""
    top = Table(_parsed(path) if path.is_file() else {}, str(path))
    return _options(top), _network(top.table("network"))


def load(path: Path, text: str | None = None) -> Config:
    """`text` stands in for the file's own."""
    if not path.exists():
        raise CannotRunError(
            f"There is no config at {path}. Make one with `adjudicator init SOURCE` "
            "or `adjudicator init --demo`, or name it with --config."
        )
    top = Table(_parsed(path, text), str(path))
    if top.read("format", Count) > FORMAT:
        raise top.error("it was written for a newer release; upgrade adjudicator", "format")
    top.only(("format", "game", "board", "forum", "network", "watch", "reports", "rules"))
    top.table("network").only(Network.__struct_fields__)
    game, board = top.table("game").load(_Game), top.table("board").load(_Board)
    watch, reports = top.table("watch").load(_Watch), top.table("reports").load(_Reports)
    needed = {"rulebook": game.rulebook, "gm": all(game.gm) and game.gm, "threads": game.threads}
    for key, value in needed.items():
        if not value:
            raise top.error("it is missing or empty, and the game needs it", "game", key)
    if 0 < board.post_limit < 500:
        raise top.error("it must be 500 or more", "board.post_limit")
    return Config(
        path,
        rulebook=game.rulebook,
        settings=Settings(game.gm, flatten(top.table("rules").values)),
        threads=game.threads,
        database=path.parent / (game.database or "game.db"),
        start=path.parent / game.start if game.start else None,
        start_after=None if game.start_after is None else str(game.start_after),
        language=game.language,
        options=_options(top),
        bold_orders=board.orders == "bold",
        post_limit=board.post_limit or None,
        bump_limit=board.bump_limit or None,
        network=_network(top.table("network")),
        out=path.parent / (watch.out or "out"),
        slowest_seconds=watch.slowest_seconds or 600,
        report_schedule=_schedule(top.table("reports"), reports.schedule),
        overdue_hours=reports.overdue_hours,
    )


def _parsed(path: Path, text: str | None = None) -> Mapping[str, Any]:
    try:
        return tomllib.loads(text or files.read_text(path))
    except tomllib.TOMLDecodeError as error:
        advice = (
            "Write Windows paths with / or in 'single quotes'."
            if "scape" in str(error) or "hex" in str(error)
            else "Correct it there."
        )
        raise CannotRunError(f"{path} is not valid TOML: {error}. {advice}") from error


def _options(top: Table) -> Options:
    board, forum = top.table("board"), top.table("forum")
    given = board.load(_Reading)
    name = given.timezone or DEFAULT_ZONE
    try:
        zone = ZoneInfo(name)
    except (KeyError, ValueError, OSError) as error:
        raise board.error(
            f"{name!r} is no time zone; use a name like {DEFAULT_ZONE}", "timezone"
        ) from error
    return Options(
        zone,
        trust_rolls=given.trust_rolls,
        roll_selector=_selector(board, "roll_selector"),
        roll_pattern=_roll_pattern(board, given.roll_pattern),
        order_mark=given.order_mark.strip() or None,
        forum=_forum(forum) if forum.values else None,
        day_first=given.day_first,
    )


def _schedule(reports: Table, expression: str) -> str | None:
    if expression:
        try:
            cron.following(expression, datetime.now(UTC), UTC)
        except ValueError as error:
            raise reports.error(
                f"{expression!r:.60} is no cron expression ({error}); write minute, hour, day, "
                'month and weekday, as in "0 21 * * 0" for Sundays at 21:00',
                "schedule",
            ) from error
    return expression or None


def _selector(table: Table, key: str) -> str | None:
    if selector := table.read(key, str):
        from selectolax.lexbor import LexborHTMLParser, SelectolaxError

        try:
            LexborHTMLParser("").css(selector)
        except SelectolaxError as error:
            raise table.error(f"{selector!r} is no CSS selector", key) from error
    return selector or None


def _roll_pattern(board: Table, text: str) -> re.Pattern[str] | None:
    try:
        pattern = re.compile(text) if text else None
    except re.error as error:
        raise board.error(f"it is no regular expression ({error})", "roll_pattern") from error
    if pattern and not (
        "dice" in pattern.groupindex and {"faces", "total"} & set(pattern.groupindex)
    ):
        raise board.error(
            "it needs the group (?P<dice>…), and (?P<total>…) or (?P<faces>…)", "roll_pattern"
        )
    return pattern


def _forum(forum: Table) -> ForumLayout:
    needed = {key: _selector(forum, key) or "" for key in ("post", "author", "text", "time")}
    optional = {key: _selector(forum, key) for key in ("name", "private", "quote", "next")}
    optional |= {key: forum.read(key, str) or None for key in ("time_format", "id_attribute")}
    forum.only([*needed, *optional])
    if missing := [key for key, selector in needed.items() if not selector]:
        raise forum.error("it is missing, and a forum needs it", missing[0])
    if not re.fullmatch(r"[\w-]*", optional["id_attribute"] or ""):
        raise forum.error("it must be an attribute's name, like id", "id_attribute")
    post, author, text, time = needed.values()
    return ForumLayout(post, author, text, time, **optional)


def _network(table: Table) -> Network:
    given = table.load(Network)
    agent = (given.user_agent or "").strip()
    if not (agent.isascii() and agent.isprintable()):
        raise table.error(
            "it must be one line of ASCII; copy the browser's User-Agent header whole", "user_agent"
        )
    # 0 and "" ask for the default.
    values = {key: value for key, value in asdict(given).items() if value}
    values["user_agent"] = agent or None
    values["cookies"] = {host.lower(): cookies for host, cookies in given.cookies.items()}
    return Network(**values)
