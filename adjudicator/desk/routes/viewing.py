"""The page and its parts. Nothing here changes the game."""

from __future__ import annotations

from flask import Flask, Response, abort, jsonify, render_template, request
from flask.typing import ResponseReturnValue as Reply

from adjudicator.app import init
from adjudicator.config import rulebooks
from adjudicator.desk import places, png_process, views
from adjudicator.desk.context import Desk, part
from adjudicator.desk.snapshot import Snapshot, digest
from adjudicator.errors import CannotRunError
from adjudicator.outputs import picture

# A picture is drawn from players' words, and may be opened as a page of its own.
_PICTURE_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:; sandbox"
)
_NO_GAME = "no-game"


def add_to(app: Flask, desk: Desk) -> None:
    routes = _Viewing(desk)
    app.get("/")(routes.page)
    app.get("/pulse")(routes.pulse)
    app.get("/post/<path:label>")(routes.post)
    app.get("/list/<any(thread, findings, rulings):name>/<int:skipped>")(routes.list)
    app.get("/turn/<int:closings>")(routes.turn)
    app.get("/secrets")(routes.secrets)
    app.get("/map.<any(svg, png):kind>")(routes.picture)
    app.get("/tables.png")(routes.tables)
    app.get("/places")(routes.places)
    app.post("/check")(routes.check)


class _Viewing:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._current, self._t = desk, desk.snapshots.current, desk.t

    def page(self) -> Reply:
        watcher = self._desk.watcher
        if not self._desk.snapshots.has_game:
            games = {"games": rulebooks.names(), "demos": init.demo_names()}
            return render_template("page.html", t=self._t(), version=_NO_GAME, **games)
        watcher.await_first_poll()
        health, oldest = watcher.health, request.args.get("oldest", "")
        try:
            with self._current() as (_, snapshot):
                t = self._t(snapshot)
                return render_template("page.html", s=snapshot, t=t, health=health, oldest=oldest)
        except CannotRunError as error:
            trouble = self._trouble(error)
            shown = {"health": health, "trouble": trouble, "version": digest(trouble)}
            return render_template("page.html", t=self._t(), **shown), 503

    def pulse(self) -> Reply:
        if not self._desk.snapshots.has_game:
            return jsonify(version=_NO_GAME, status="")
        try:
            with self._current() as (_, snapshot):
                version, status = snapshot.version, self._status(snapshot)
        except CannotRunError as error:
            version, status = digest(self._trouble(error)), self._status(None)
        return jsonify(version=version, status=status)

    def post(self, label: str) -> Reply:
        name = request.args.get("part", "")
        with self._current() as (_, snapshot):
            verdict = snapshot.replay.verdicts.get(label)
            if not verdict:
                return part("notices", "plain", self._t(snapshot)("no_post", post=label)), 404
            if name not in ("whole", "inside", "secret", "question", "picker"):
                abort(404)
            return part("posts", name, snapshot, self._t(snapshot), verdict)

    def list(self, name: str, skipped: int) -> Reply:
        with self._current() as (_, snapshot):
            return part("lists", name, snapshot, self._t(snapshot), skipped)

    def turn(self, closings: int) -> Reply:
        with self._current() as (_, snapshot):
            if not 1 <= closings <= len(snapshot.closed_turns):
                abort(404)
            past = views.standings_after(snapshot, closings)
            name = "past_secrets" if "secret" in request.args else "past"
            return part("position", name, self._t(snapshot), past, closings)

    def secrets(self) -> Reply:
        with self._current() as (_, snapshot):
            return part("position", "secrets", snapshot, self._t(snapshot))

    def picture(self, kind: str) -> Reply:
        with self._current() as (_, snapshot):
            svg = places.picture(snapshot, _closings(snapshot))
        if not svg:
            abort(404)
        if kind == "png":
            return Response(png_process.png(svg), mimetype="image/png")
        headers = {"Content-Security-Policy": _PICTURE_POLICY}
        return Response(svg, mimetype="image/svg+xml", headers=headers)

    def tables(self) -> Reply:
        with self._current() as (_, snapshot):
            svg = picture.tables(snapshot.replay) or abort(404)
        return Response(png_process.png(svg), mimetype="image/png")

    def places(self) -> Reply:
        with self._current() as (_, snapshot):
            closings, t = _closings(snapshot), self._t(snapshot)
            known = places.game_after(snapshot, closings).places()
            if (chosen := request.args.get("id")) is not None:
                return part("position", "place", t, known.get(chosen) or abort(404))
            marks = places.marks(places.picture(snapshot, closings) or "")
            return part("position", "overlay", t, known, marks)

    def check(self) -> Reply:
        self._desk.watcher.check()
        return "", 204

    def _trouble(self, error: CannotRunError) -> str:
        """With nothing stored, the failed fetch says more than the empty database does."""
        health, t = self._desk.watcher.health, self._t()
        if health.waiting_since and not health.failures:
            return t("trouble.waiting")
        return t.message(" ".join(health.failures) or error)

    def _status(self, snapshot: Snapshot | None) -> str:
        return part("status", "status", snapshot, self._t(snapshot), self._desk.watcher.health)


def _closings(snapshot: Snapshot) -> int:
    closings = request.args.get("turn", 0, int)
    return closings if 0 <= closings <= len(snapshot.closed_turns) else abort(404)
