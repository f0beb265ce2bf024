"""The public bundle: a game's record and its result, as one JSON document."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Literal
from zoneinfo import ZoneInfo

import msgspec
from msgspec import Struct

from adjudicator.disk import files
from adjudicator.engine import stored
from adjudicator.engine.record import Entry, Json, LoggedPost, Record, Route, Settings
from adjudicator.errors import CannotRunError
from parsers.board import Options, UnreadableError
from parsers.boards import transcript
from parsers.post import BOLD, Post, Span

_FAMILY = "adjudicator-bundle/"
# Format 2 added `build`, `format_1`, and a post's `accepted`, `late_after` and `overtaken_by`.
_FORMATS = f"{_FAMILY}1", f"{_FAMILY}2"


@dataclass(frozen=True, slots=True)
class Bundle:
    # The release that judged it, and `build_id.digest()` if that build alone gives this result.
    version: str
    build: str | None
    rulebook: str
    record: Record
    # How the board's pages were read.
    options: Options
    threads: Mapping[int, str]
    # What the GM's own copy came to: a status by post, and the position.
    verdicts: Mapping[str, str]
    position: Json


class _Terms(Struct):
    gm: tuple[str, ...]
    rules: dict[str, Json]


class _Settings(_Terms, tag_field="kind", tag="settings"):
    """A change of them."""


class _Ruling(Struct, tag_field="kind", tag="ruling"):
    label: str
    thread: int
    time: str
    text: str
    why: str = ""
    # It was logged under format 1, and its rulings mean what they did then.
    format_1: bool = False


class _Post(Struct, tag_field="kind", tag="post"):
    label: str
    thread: int
    post: dict[str, Json]
    edited: dict[str, Json] | None = None
    deleted: bool = False
    # The edit that counts, where it is not the last.
    accepted: dict[str, Json] | None = None
    late_after: str | None = None
    format_1: bool = False
    overtaken_by: tuple[str, ...] = ()


class _Board(Struct):
    timezone: str
    orders: Literal["bold", "plain"] = "bold"
    trust_rolls: bool = False
    order_mark: str | None = None
    roll_markup: tuple[str, ...] = ()


class _Withdrawn(Struct):
    label: str
    words: str


class _Document(Struct, kw_only=True):
    format: str
    version: str
    build: str | None = None
    rulebook: str
    language: Literal["ru", "en"] = "ru"
    board: _Board
    threads: dict[int, str] = {}
    start: dict[str, Json]
    start_after: str | None = None
    settings: _Terms
    entries: list[_Post | _Ruling | _Settings]
    withdrawn: list[_Withdrawn] = []
    verdicts: dict[str, str]
    position: dict[str, Json]


def save(path: Path, bundle: Bundle) -> None:
    """Over an earlier bundle, but never over a thread, a position or the database."""
    if path.exists() and _FAMILY.encode() not in files.read_bytes(path)[:100]:
        raise CannotRunError(f"{path} exists and is not a bundle. Name another file with --out.")
    record, options = bundle.record, bundle.options
    orders: Literal["bold", "plain"] = "bold" if record.bold_orders else "plain"
    document = _Document(
        format=_FORMATS[-1],
        version=bundle.version,
        build=bundle.build,
        rulebook=bundle.rulebook,
        language="en" if record.language == "en" else "ru",
        board=_Board(
            str(record.zone), orders, options.trust_rolls, options.order_mark, options.roll_markup
        ),
        threads=dict(bundle.threads),
        start=record.start,
        start_after=record.start_after,
        settings=_Terms(record.settings.gm, dict(record.settings.rules)),
        entries=list(map(_written, record.entries)),
        withdrawn=[_Withdrawn(*one) for one in sorted(record.withdrawn)],
        verdicts=dict(bundle.verdicts),
        position=bundle.position,
    )
    files.write_text(path, msgspec.json.format(stored.encode(document), indent=1).decode() + "\n")


def _written(entry: Entry) -> _Post | _Ruling | _Settings:
    if isinstance(entry, Settings):
        return _Settings(entry.gm, dict(entry.rules))
    post = entry.post
    if entry.route is Route.RULING:
        time = post.time.isoformat()
        return _Ruling(entry.label, entry.thread, time, post.text, entry.why, entry.format_1)
    edited = transcript.entry(entry.edited) if entry.edited else None
    accepted = transcript.entry(entry.edits[0][1]) if entry.edits else None
    copies = transcript.entry(post), edited, entry.deleted, accepted
    story = entry.late_after, entry.format_1, entry.overtaken_by
    return _Post(entry.label, entry.thread, *copies, *story)


def load(path: Path) -> Bundle:
    document = files.read_json(path)
    declared = str(document.get("format")) if isinstance(document, dict) else ""
    if not declared.startswith(_FAMILY):
        raise CannotRunError(f"{path} is not a bundle. The GM makes one with `adjudicator export`.")
    if declared not in _FORMATS:
        raise CannotRunError(
            f"{path} has the format {declared:.40}, and this release reads up to {_FORMATS[-1]}. "
            "Upgrade adjudicator."
        )
    try:
        return _bundle(msgspec.convert(document, _Document, str_keys=True))
    except (ValueError, msgspec.ValidationError) as error:
        raise CannotRunError(f"{path}: {error}. Ask the GM to export it again.") from error


def _bundle(document: _Document) -> Bundle:
    board = document.board
    try:
        zone = ZoneInfo(board.timezone)
    except (KeyError, ValueError, OSError):
        raise ValueError("board.timezone is no time zone") from None
    options = Options(
        zone, board.trust_rolls, order_mark=board.order_mark, roll_markup=board.roll_markup
    )
    entries = []
    for at, written in enumerate(document.entries):
        try:
            entries.append(entry := _entry(written, options))
        except (UnreadableError, ValueError) as error:
            raise ValueError(f"entries[{at}]: {error}") from error
        if isinstance(entry, LoggedPost) and not isinstance(written, _Settings):
            entry.format_1 = written.format_1 or document.format == _FORMATS[0]
    posts = [entry for entry in entries if isinstance(entry, LoggedPost)]
    labels = {entry.label for entry in posts}
    if len(labels) < len(posts):
        raise ValueError("two of its entries have one label")
    on_time = {None, *(entry.label for entry in posts if not entry.late_after)}
    if not on_time >= {document.start_after, *(entry.late_after for entry in posts)}:
        raise ValueError("start_after or a late_after names none of its entries")
    record = Record(
        document.start,
        Settings(document.settings.gm, document.settings.rules),
        entries,
        bold_orders=board.orders == "bold",
        start_after=document.start_after,
        withdrawn=frozenset((one.label, one.words) for one in document.withdrawn),
        zone=zone,
        language=document.language,
    )
    judged = document.version, document.build, document.rulebook
    return Bundle(*judged, record, options, document.threads, document.verdicts, document.position)


def _entry(written: _Post | _Ruling | _Settings, options: Options) -> Entry:
    if isinstance(written, _Settings):
        return Settings(written.gm, written.rules)
    if isinstance(written, _Ruling):
        try:
            time = datetime.fromisoformat(written.time)
        except ValueError:
            raise ValueError(f"{written.time:.40} is no time") from None
        time = time if time.tzinfo else time.replace(tzinfo=options.timezone)
        post = Post(0, time, "", None, (Span(written.text, BOLD),))
        return LoggedPost(written.label, written.thread, post, route=Route.RULING, why=written.why)
    entry = LoggedPost(written.label, written.thread, _post(written.post, options))
    entry.deleted, entry.late_after = written.deleted, written.late_after
    entry.overtaken_by = written.overtaken_by
    if written.edited:
        entry.edited = _post(written.edited, options)
        if written.accepted:
            entry.edits = (0, _post(written.accepted, options)), (1, entry.edited)
    return entry


def _post(values: dict[str, Json], options: Options) -> Post:
    if type(values.get("id")) is not int:
        raise ValueError('a post needs a whole number as "id"')
    return replace(transcript.Transcript().read(json.dumps(values), options), private=None)
