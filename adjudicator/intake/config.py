"""config.toml."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from adjudicator.core.documents import Table
from adjudicator.core.errors import CannotRunError
from adjudicator.core.phrases import LANGUAGES
from adjudicator.core.record import Settings
from adjudicator.core.resources import flatten
from adjudicator.intake import cron, files
from parsers.options import ForumLayout, Options

FORMAT = 1
DEFAULT_ZONE = "Europe/Moscow"
OVERDUE_HOURS = 24


@dataclass(frozen=True, slots=True)
class Network:
    proxy: str | None = None
    # By host, as a browser would send them: "name=value; name=value".
    cookies: Mapping[str, str] = field(default_factory=dict)
    timeout_seconds: int = 20
    max_reply_mb: int = files.MOST_BYTES >> 20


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
    return _options(top.table("board"), top.table("forum")), _network(top.table("network"))


def load(path: Path) -> Config:
    if not path.exists():
        raise CannotRunError(
            f"There is no config at {path}. Make one with `adjudicator init SOURCE` "
            "or `adjudicator init --demo`, or name it with --config."
        )
    top = Table(_parsed(path), str(path))
    if top.count("format") > FORMAT:
        raise top.error("it was written for a newer release; upgrade adjudicator", "format")
    game, board, forum, network, watch, reports = map(
        top.table, ("game", "board", "forum", "network", "watch", "reports")
    )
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
        language=game.word("language", LANGUAGES) or LANGUAGES[0],
        options=_options(board, forum),
        bold_orders=board.word("orders", ("bold", "plain")) != "plain",
        post_limit=board.count("post_limit") or None,
        bump_limit=board.count("bump_limit") or None,
        network=_network(network),
        out=path.parent / (watch.word("out") or "out"),
        slowest_seconds=watch.count("slowest_seconds", 86_400) or 600,
        report_schedule=_schedule(reports),
        overdue_hours=(
            OVERDUE_HOURS
            if reports.get("overdue_hours", (int,)) is None
            else reports.count("overdue_hours")
        ),
    )
    for table in (game, board, forum, network, watch, reports):
        table.done()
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


def _options(board: Table, forum: Table) -> Options:
    name = board.word("timezone") or DEFAULT_ZONE
    try:
        zone = ZoneInfo(name)
    except (KeyError, ValueError, OSError) as error:
        raise board.error(
            f"{name!r} is no time zone; use a name like {DEFAULT_ZONE}", "timezone"
        ) from error
    return Options(
        zone,
        trust_rolls=board.flag("trust_rolls"),
        roll_selector=_selector(board, "roll_selector"),
        roll_pattern=_roll_pattern(board),
        order_mark=(board.word("order_mark") or "").strip() or None,
        forum=_forum(forum) if forum.values else None,
    )


def _schedule(reports: Table) -> str | None:
    if expression := reports.word("schedule"):
        try:
            cron.following(expression, datetime.now(UTC), UTC)
        except ValueError as error:
            raise reports.error(
                f"{expression!r:.60} is no cron expression ({error}); write minute, hour, day, "
                'month and weekday, as in "0 21 * * 0" for Sundays at 21:00',
                "schedule",
            ) from error
    return expression


def _selector(table: Table, key: str) -> str | None:
    if selector := table.word(key):
        from selectolax.lexbor import LexborHTMLParser, SelectolaxError

        try:
            LexborHTMLParser("").css(selector)
        except SelectolaxError as error:
            raise table.error(f"{selector!r} is no CSS selector", key) from error
    return selector


def _roll_pattern(board: Table) -> re.Pattern[str] | None:
    text = board.word("roll_pattern")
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
    optional = {key: _selector(forum, key) for key in ("name", "private", "quote")}
    optional |= {key: forum.word(key) for key in ("time_format", "id_attribute")}
    forum.done()
    if missing := [key for key, selector in needed.items() if not selector]:
        raise forum.error("it is missing, and a forum needs it", missing[0])
    if not re.fullmatch(r"[\w-]*", optional["id_attribute"] or ""):
        raise forum.error("it must be an attribute's name, like id", "id_attribute")
    post, author, text, time = needed.values()
    return ForumLayout(post, author, text, time, **optional)


def _network(network: Table) -> Network:
    usual, cookies = Network(), network.table("cookies")
    return Network(
        proxy=network.word("proxy"),
        cookies={host.lower(): cookies.word(host) or "" for host in cookies.names()},
        timeout_seconds=network.count("timeout_seconds", 600) or usual.timeout_seconds,
        max_reply_mb=network.count("max_reply_mb", 1024) or usual.max_reply_mb,
    )
