"""The desk's routes, put together. They serve its own page; programs should use the commands."""

from __future__ import annotations

from pathlib import Path

from flask import Flask, Response, request
from flask.typing import ResponseReturnValue as Reply
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from adjudicator.app import settings
from adjudicator.desk import answers, guard, typesetting, views
from adjudicator.desk.context import MOST_FORM_BYTES, AskFirst, Desk, part
from adjudicator.desk.polling import DeskWatcher
from adjudicator.desk.routes import downloads, players, ruling, setting_up, starting, viewing
from adjudicator.desk.snapshot import digest
from adjudicator.desk.snapshots import Snapshots
from adjudicator.engine.game import GM
from adjudicator.engine.results import cited
from adjudicator.errors import CannotRunError
from adjudicator.text.phrases import LANGUAGES
from parsers.markup import printable

# Windows takes these from its registry, where any program may have changed them.
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create(path: Path, snapshots: Snapshots, watcher: DeskWatcher) -> Flask:
    desk, app = Desk(path, snapshots, watcher), Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MOST_FORM_BYTES
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(views=views, typeset=typesetting, cited=cited, digest=digest)
    app.jinja_env.globals.update(GM=GM, LANGUAGES=LANGUAGES, answers=answers, settings=settings)
    app.jinja_env.filters["printable"] = printable
    app.before_request(guard.refuse_strangers)
    app.after_request(guard.add_headers)
    app.after_request(_with_our_type)
    app.register_error_handler(HTTPException, _plainly)

    @app.errorhandler(CannotRunError)
    def cannot_run(error: CannotRunError) -> Reply:
        return part("notices", "plain", desk.t().message(error)), 422

    @app.errorhandler(AskFirst)
    def ask_first(asked: AskFirst) -> Reply:
        return asked.notice, 409

    @app.errorhandler(RequestEntityTooLarge)
    def too_large(_: RequestEntityTooLarge) -> Reply:
        return part("notices", "plain", desk.t()("notice.too_large")), 413

    for routes in (viewing, ruling, starting, setting_up, players, downloads):
        routes.add_to(app, desk)
    return app


def _with_our_type(response: Response) -> Response:
    if request.endpoint == "static" and response.status_code == 200:
        response.mimetype = _STATIC_TYPES.get(Path(request.path).suffix, "text/plain")
    return response


def _plainly(error: HTTPException) -> Reply:
    return Response(error.description, error.code, mimetype="text/plain")
