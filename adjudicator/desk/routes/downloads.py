"""Files that the GM takes away. They are asked for by POST, so no link can fetch one."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Flask, Response, abort
from flask.typing import ResponseReturnValue as Reply

from adjudicator.app import backup, bundle, export, players_page, seals, verifying
from adjudicator.app.session import Session
from adjudicator.desk.context import Desk, field
from adjudicator.engine.replay import Replay
from adjudicator.outputs import report_page
from parsers.markup import printable

# The rest are drawn in the background, for the next time.
_MOST_MAPS = 10


def add_to(app: Flask, desk: Desk) -> None:
    @app.post("/file")
    def download() -> Reply:
        if (name := field("text")) not in _FILES:
            abort(404)
        # A session of its own, so that the desk works while a long game's page is made.
        with Session.open(desk.path) as session:
            made = _FILES[name](session, session.replay())
        headers = {"Content-Disposition": f"attachment; filename={name}"}
        return Response(made, mimetype="application/octet-stream", headers=headers)


def _report(session: Session, replay: Replay) -> str:
    checked = verifying.verify(session, replay=replay)
    return printable(report_page.page(checked.findings, checked.posts, session.catalogue))


def _players_page(session: Session, replay: Replay) -> str:
    checked = verifying.verify(session, replay=replay)
    return players_page.make(session, replay, checked, _MOST_MAPS).text


def _seal_page(session: Session, _: Replay) -> str:
    return seals.page(session.store, seals.key_path(session.config), session.config.language)


def _bundle(session: Session, _: Replay) -> bytes:
    with TemporaryDirectory() as folder:
        bundle.save(path := Path(folder, "bundle.json"), export.bundle(session))
        return path.read_bytes()


_FILES: dict[str, Callable[[Session, Replay], str | bytes]] = {
    "report.html": _report,
    players_page.NAME: _players_page,
    "seal.html": _seal_page,
    "bundle.json": _bundle,
    "backup.zip": lambda session, _: backup.archive(session),
}
