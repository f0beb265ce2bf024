"""The public bundle: a game's record and its result, as one JSON document."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from adjudicator.core.documents import Table
from adjudicator.core.errors import CannotRunError
from adjudicator.core.phrases import LANGUAGES
from adjudicator.core.record import Entry, Json, LoggedPost, Record, Route, Settings
from adjudicator.intake import files
from parsers.board import Options, UnreadableError
from parsers.boards import transcript
from parsers.post import BOLD, Post, Span

_FAMILY = "adjudicator-bundle/"
FORMAT = f"{_FAMILY}1"


@dataclass(frozen=True, slots=True)
class Bundle:
    # The release that judged it.
    version: str
    rulebook: str
    record: Record
    # How the board's pages were read.
    options: Options
    threads: Mapping[int, str]
    # What the GM's own copy came to: a status by post, and the position.
    verdicts: Mapping[str, str]
    position: Json


def save(path: Path, bundle: Bundle) -> None:
    """Over an earlier bundle, but never over a thread, a position or the database."""
    if path.exists() and _FAMILY.encode() not in files.read_bytes(path)[:100]:
        raise CannotRunError(f"{path} exists and is not a bundle. Name another file with --out.")
    files.write_text(path, _dumps(bundle))


def _dumps(bundle: Bundle) -> str:
    record = bundle.record
    document = {
        "format": FORMAT,
        "version": bundle.version,
        "rulebook": bundle.rulebook,
        "language": record.language,
        "board": {
            "timezone": str(record.zone),
            "orders": "bold" if record.bold_orders else "plain",
            "trust_rolls": bundle.options.trust_rolls,
            "order_mark": bundle.options.order_mark,
        },
        "threads": bundle.threads,
        "start": record.start,
        "start_after": record.start_after,
        "settings": _settings_out(record.settings),
        "entries": list(map(_entry_out, record.entries)),
        "withdrawn": [
            {"label": label, "words": words} for label, words in sorted(record.withdrawn)
        ],
        "verdicts": bundle.verdicts,
        "position": bundle.position,
    }
    return json.dumps(document, ensure_ascii=False, indent=1) + "\n"


def _settings_out(settings: Settings) -> dict[str, Json]:
    return {"gm": list(settings.gm), "rules": dict(settings.rules)}


def _entry_out(entry: Entry) -> dict[str, Json]:
    if isinstance(entry, Settings):
        return {"kind": "settings", **_settings_out(entry)}
    named, post = {"label": entry.label, "thread": entry.thread}, entry.post
    if entry.route is Route.RULING:
        time = post.time.isoformat()
        return {"kind": "ruling", **named, "time": time, "text": post.text, "why": entry.why}
    return {
        "kind": "post",
        **named,
        "post": transcript.entry(post),
        "edited": entry.edited and transcript.entry(entry.edited),
        "deleted": entry.deleted,
    }


def load(path: Path) -> Bundle:
    document = files.read_json(path)
    declared = str(document.get("format")) if isinstance(document, dict) else ""
    if not declared.startswith(_FAMILY):
        raise CannotRunError(f"{path} is not a bundle. The GM makes one with `adjudicator export`.")
    if declared != FORMAT:
        raise CannotRunError(
            f"{path} has the format {declared:.40}, and this release reads {FORMAT}. "
            "Upgrade adjudicator."
        )
    try:
        return _bundle(Table(document, str(path)), str(path))
    except CannotRunError as error:
        raise CannotRunError(f"{error} Ask the GM to export it again.") from error


def _bundle(top: Table, source: str) -> Bundle:
    board, threads, verdicts = map(top.table, ("board", "threads", "verdicts"))
    try:
        zone = ZoneInfo(board.needed("timezone"))
    except (KeyError, ValueError, OSError):
        raise board.error("it is no time zone", "timezone") from None
    options = Options(zone, board.flag("trust_rolls"), order_mark=board.word("order_mark"))
    entries = [_entry(table, options) for table in _listed(top, "entries", source)]
    labels = [entry.label for entry in entries if isinstance(entry, LoggedPost)]
    if len(set(labels)) < len(labels):
        raise top.error("two of them have one label", "entries")
    withdrawn = _listed(top, "withdrawn", source)
    record = Record(
        top.table("start").values,
        _settings(top.table("settings")),
        entries,
        bold_orders=board.word("orders", ("bold", "plain")) != "plain",
        start_after=top.word("start_after", labels),
        withdrawn=frozenset((one.needed("label"), one.needed("words")) for one in withdrawn),
        zone=zone,
        language=top.word("language", LANGUAGES) or LANGUAGES[0],
    )
    return Bundle(
        top.needed("version"),
        top.needed("rulebook"),
        record,
        options,
        {
            int(key): threads.needed(key)
            for key in threads.names()
            if len(key) < 9 and key.isdecimal()
        },
        {label: verdicts.needed(label) for label in verdicts.names()},
        top.table("position").values,
    )


def _listed(top: Table, key: str, source: str) -> Iterator[Table]:
    for place, values in enumerate(top.get(key, (list,)) or (), 1):
        yield Table(values, source, f"{key}.{place}")


def _settings(table: Table) -> Settings:
    return Settings(table.words("gm"), table.table("rules").values)


def _entry(table: Table, options: Options) -> Entry:
    kind = table.needed("kind", ("post", "ruling", "settings"))
    if kind == "settings":
        return _settings(table)
    label, thread = table.needed("label"), table.count("thread")
    if kind == "ruling":
        try:
            time = datetime.fromisoformat(table.needed("time"))
        except ValueError:
            raise table.error("it is no time", "time") from None
        time = time if time.tzinfo else time.replace(tzinfo=options.timezone)
        post = Post(0, time, "", None, (Span(table.needed("text"), BOLD),))
        return LoggedPost(label, thread, post, route=Route.RULING, why=table.word("why") or "")
    edited = table.table("edited")
    return LoggedPost(
        label,
        thread,
        _post(table.table("post"), options),
        _post(edited, options) if edited.values else None,
        table.flag("deleted"),
    )


def _post(table: Table, options: Options) -> Post:
    values: dict[str, Any] = {**table.values, "id": table.count("id")}
    try:
        return replace(transcript.Transcript().read(json.dumps(values), options), private=None)
    except (UnreadableError, ValueError) as error:
        raise table.error(str(error)) from error
