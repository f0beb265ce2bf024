"""The desk's routes. They serve its own page alone, and may change in any release."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, get_template_attribute, jsonify, render_template, request
from flask.typing import ResponseReturnValue as Reply
from werkzeug.exceptions import HTTPException

from adjudicator.app import gm_entries
from adjudicator.app.session import Session
from adjudicator.config import config_file
from adjudicator.desk import guard, rendering, typesetting, views
from adjudicator.desk.polling import DeskWatcher
from adjudicator.desk.snapshot import Snapshot, digest
from adjudicator.desk.snapshots import NoAnswerError, Snapshots, StaleDraftError
from adjudicator.desk.wording import Wording
from adjudicator.engine.game import GM
from adjudicator.engine.results import cited
from adjudicator.errors import CannotRunError
from adjudicator.text.phrases import LANGUAGES, Phrase
from parsers.markup import printable

_MOST_REQUEST_BYTES = 2**16
_FIRST_POLL_SECONDS = 10
# A picture is drawn from players' words, and may be opened as a page of its own.
_PICTURE_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:; sandbox"
)


class Desk:
    def __init__(self, path: Path, snapshots: Snapshots, watcher: DeskWatcher) -> None:
        self._snapshots, self._watcher = snapshots, watcher
        self._language = config_file.load(path).language

    def page(self) -> Reply:
        self._watcher.has_polled.wait(_FIRST_POLL_SECONDS)
        health = self._watcher.health
        try:
            with self._snapshots.current() as (_, snapshot):
                return render_template("page.html", s=snapshot, t=self._t(snapshot), health=health)
        except CannotRunError as error:
            trouble = self._trouble(error)
            return render_template("page.html", t=self._t(), health=health, trouble=trouble), 503

    def pulse(self) -> Reply:
        try:
            with self._snapshots.current() as (_, snapshot):
                version, status = snapshot.version, self._status(snapshot)
        except CannotRunError as error:
            version, status = digest(self._trouble(error)), self._status(None)
        return jsonify(version=version, status=status)

    def post(self, label: str) -> Reply:
        part = request.args.get("part", "")
        with self._snapshots.current() as (_, snapshot):
            verdict = snapshot.replay.verdicts.get(label)
            if not verdict:
                return self._part("notices", "plain", self._t(snapshot)("no_post", post=label)), 404
            if part not in ("whole", "inside", "secret", "question"):
                abort(404)
            return self._part("posts", part, snapshot, self._t(snapshot), verdict)

    def list(self, name: str, skipped: int) -> Reply:
        with self._snapshots.current() as (_, snapshot):
            return self._part("lists", name, snapshot, self._t(snapshot), skipped)

    def turn(self, closings: int) -> Reply:
        with self._snapshots.current() as (_, snapshot):
            if not 1 <= closings <= len(snapshot.closed_turns):
                abort(404)
            past = views.standings_after(snapshot, closings)
            part = "past_secrets" if "secret" in request.args else "past"
            return self._part("position", part, self._t(snapshot), past, closings)

    def secrets(self) -> Reply:
        with self._snapshots.current() as (_, snapshot):
            return self._part("position", "secrets", snapshot, self._t(snapshot))

    def picture(self, kind: str) -> Reply:
        with self._snapshots.current() as (_, snapshot):
            svg = snapshot.picture
        if not svg:
            abort(404)
        if kind == "png":
            return Response(rendering.png(svg), mimetype="image/png")
        headers = {"Content-Security-Policy": _PICTURE_POLICY}
        return Response(svg, mimetype="image/svg+xml", headers=headers)

    def check(self) -> Reply:
        self._watcher.check()
        return "", 204

    def rule(self) -> Reply:
        text = request.form.get("text", "")

        def record(session: Session, **how: Any) -> gm_entries.Answer:
            return gm_entries.rule(session, text, unread=bool(self._watcher.health.failures), **how)

        return self._act(record, done="recorded")

    def undo(self) -> Reply:
        number = request.form.get("number", 0, int)
        return self._act(partial(gm_entries.undo, number=number), done="withdrawn")

    def _act(self, action: Callable[..., gm_entries.Answer], done: str) -> Reply:
        form = request.form
        why, yes = form.get("why", "").strip(), "yes" in form
        # As `rule` does, look at the thread first; but not by waiting on a board that is down.
        if not self._watcher.health.failures:
            self._watcher.check()

        effects: list[Phrase] = []

        def logged(session: Session, check: gm_entries.Check) -> None:
            effects.extend(action(session, why=why, yes=yes, check=check).public)

        refusal = self._refusal(
            partial(self._snapshots.act, form.get("basis", ""), logged, form.get("answers", ""))
        )
        if refusal:
            return refusal
        with self._snapshots.current() as (_, snapshot):
            return self._part("notices", done, snapshot, self._t(snapshot), effects)

    def _refusal(self, attempt: Callable[[], None]) -> Reply | None:
        with self._snapshots.current() as (_, snapshot):
            t = self._t(snapshot)
        try:
            attempt()
        except StaleDraftError as error:
            return self._part("notices", "stale", t, error.changes), 409
        except gm_entries.ClosedTurnError as error:
            return self._part("notices", "closed_turn", t, error.changes), 409
        except gm_entries.UnreadThreadError:
            return self._part("notices", "unread", t), 409
        except gm_entries.UnreadRulingError as error:
            return self._part("notices", "refused", t, error.reason or t("notice.no_ruling")), 422
        except NoAnswerError:
            return self._part("notices", "refused", t, t("notice.no_answer")), 422
        return None

    def cannot_run(self, error: CannotRunError) -> Reply:
        return self._part("notices", "plain", str(error)), 422

    def _trouble(self, error: CannotRunError) -> str:
        """With nothing stored, the failed fetch says more than the empty database does."""
        return " ".join(self._watcher.health.failures) or str(error)

    def _status(self, snapshot: Snapshot | None) -> str:
        return self._part("status", "status", snapshot, self._t(snapshot), self._watcher.health)

    def _t(self, snapshot: Snapshot | None = None) -> Wording:
        if snapshot:
            self._language = snapshot.config.language
        asked = request.args.get("lang", "")
        language = asked if asked in LANGUAGES else self._language
        if not snapshot:
            return Wording(None, language)
        return Wording(snapshot.replay.catalogue, language, snapshot.config.options.timezone)

    def _part(self, template: str, macro: str, *arguments: object) -> str:
        return str(get_template_attribute(f"{template}.html", macro)(*arguments))


def create(path: Path, snapshots: Snapshots, watcher: DeskWatcher) -> Flask:
    desk, app = Desk(path, snapshots, watcher), Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = _MOST_REQUEST_BYTES
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(views=views, typeset=typesetting, cited=cited, digest=digest)
    app.jinja_env.globals.update(GM=GM, LANGUAGES=LANGUAGES)
    app.jinja_env.filters["printable"] = printable
    app.before_request(guard.refuse_strangers)
    app.after_request(guard.add_headers)
    app.register_error_handler(CannotRunError, desk.cannot_run)
    app.register_error_handler(HTTPException, _plainly)
    app.get("/")(desk.page)
    app.get("/pulse")(desk.pulse)
    app.get("/post/<path:label>")(desk.post)
    app.get("/list/<any(thread, findings, rulings):name>/<int:skipped>")(desk.list)
    app.get("/turn/<int:closings>")(desk.turn)
    app.get("/secrets")(desk.secrets)
    app.get("/map.<any(svg, png):kind>")(desk.picture)
    app.post("/check")(desk.check)
    app.post("/rule")(desk.rule)
    app.post("/undo")(desk.undo)
    return app


def _plainly(error: HTTPException) -> Reply:
    return Response(error.description, error.code, mimetype="text/plain")
