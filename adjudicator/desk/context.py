"""What every route has at hand: the game, its polls, and the words of the page that asks."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from flask import get_template_attribute, request

from adjudicator.app.session import Session
from adjudicator.config import config_file
from adjudicator.desk.polling import DeskWatcher
from adjudicator.desk.snapshot import Snapshot
from adjudicator.desk.snapshots import Snapshots
from adjudicator.desk.wording import Wording
from adjudicator.disk import files
from adjudicator.errors import CannotRunError
from adjudicator.text.phrases import LANGUAGES

MOST_FORM_BYTES = 2**18
MOST_UPLOAD_BYTES = files.MOST_BYTES


class AskFirst(Exception):
    """Nothing was done. The notice shows what would be, and the form may come again with `yes`."""

    def __init__(self, notice: str) -> None:
        self.notice = notice


class Desk:
    def __init__(self, path: Path, snapshots: Snapshots, watcher: DeskWatcher) -> None:
        self.path, self.snapshots, self.watcher = path, snapshots, watcher
        self._language = LANGUAGES[0]
        with suppress(CannotRunError):
            self._language = config_file.load(path).language

    def t(self, snapshot: Snapshot | None = None) -> Wording:
        if snapshot:
            self._language = snapshot.config.language
        asked = request.args.get("lang", "")
        language = asked if asked in LANGUAGES else self._language
        if not snapshot:
            return Wording(None, language)
        return Wording(snapshot.replay.catalogue, language, snapshot.config.options.timezone)

    def done(self, key: str, **values: object) -> str:
        return part("notices", "done", self.t()(f"notice.{key}", **values))

    def asking(self, key: str) -> Callable[[list[str]], bool]:
        """For the functions that the commands give a question on the terminal."""

        def agree(lines: list[str]) -> bool:
            if not insists():
                raise AskFirst(part("notices", "proposed", self.t(), key, lines))
            return True

        return agree


def insists() -> bool:
    return "yes" in request.form


def field(name: str) -> str:
    return request.form.get(name, "").strip()


def time_field(session: Session, name: str) -> datetime | None:
    try:
        time = datetime.fromisoformat(field(name)) if field(name) else None
    except ValueError:
        raise CannotRunError("That is no time. Give the day, the hour and the minute.") from None
    return time and time.replace(tzinfo=time.tzinfo or session.config.options.timezone)


def uploaded() -> bytes:
    """Call it before anything else reads the form. The file's own name is never used."""
    request.max_content_length = MOST_UPLOAD_BYTES
    page = request.files.get("page")
    return page.read() if page else b""


def part(template: str, macro: str, *arguments: object) -> str:
    return str(get_template_attribute(f"{template}.html", macro)(*arguments))
