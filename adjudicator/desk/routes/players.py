"""What passes between the GM and his players besides the draft."""

from __future__ import annotations

from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Flask, abort, request
from flask.typing import ResponseReturnValue as Reply

from adjudicator.app import check_order, composing, flags, gm_entries, owed
from adjudicator.app.player_names import player_named
from adjudicator.desk.context import Desk, field, insists, part, time_field, uploaded
from adjudicator.outputs import cards


def add_to(app: Flask, desk: Desk) -> None:
    routes = _Players(desk)
    app.post("/inbox")(routes.inbox)
    app.get("/notes")(routes.notes)
    app.post("/sent")(routes.sent)
    app.post("/answered")(routes.answered)
    app.post("/compose")(routes.compose)
    app.post("/try")(routes.try_order)
    app.post("/flag")(routes.flag)
    app.get("/card")(routes.card)
    app.get("/rules")(routes.rules)


class _Players:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._current = desk, desk.snapshots.current

    def inbox(self) -> Reply:
        self._desk.watcher.check_unless_down()
        with self._current() as (session, snapshot):
            t, message = self._desk.t(snapshot), (field("player"), field("message"))
            try:
                at = time_field(session, "at")
                verdict, _ = gm_entries.inbox(session, *message, at, yes=insists())
            except gm_entries.ClosedTurnError as error:
                return part("notices", "closed_turn", t, error.changes), 409
            return part("notices", "lines", verdict)

    def notes(self) -> Reply:
        with self._current() as (_, snapshot):
            return part("owed", "notes", snapshot, self._desk.t(snapshot))

    def sent(self) -> Reply:
        with self._current() as (session, snapshot):
            if field("player") not in (one.player for one in snapshot.unsent):
                abort(404)
            owed.mark_sent(session.store, field("player"), field("text")[:64])
            snapshot.recount()
        return self._desk.done("sent")

    def answered(self) -> Reply:
        with self._current() as (session, snapshot):
            if field("text") not in snapshot.entries:
                abort(404)
            owed.mark_answered(session.store, field("text"))
            snapshot.recount()
        return self._desk.done("answered")

    def compose(self) -> Reply:
        before, after = field("before"), field("after")
        if not (before or after):
            return ""
        with self._current() as (session, snapshot):
            draft = list(filter(None, snapshot.drafted.parts))
            composed = composing.around(session, snapshot.replay, draft, before, after)
            return part("turn", "composed", snapshot, self._desk.t(snapshot), composed)

    def try_order(self) -> Reply:
        with self._current() as (session, _):
            lines = check_order.check(session, field("order"), field("player"))
            return part("notices", "lines", lines)

    def flag(self) -> Reply:
        given = uploaded()
        with self._current() as (session, snapshot), TemporaryDirectory() as folder:
            (path := Path(folder, "flag")).write_bytes(given)
            file, hidden = path if given else None, field("text") == "hide"
            flags.change(session.store, snapshot.replay, field("player"), file, hidden=hidden)
        return self._desk.done("flag")

    def card(self) -> Reply:
        with self._current() as (_, snapshot):
            replay, markup = snapshot.replay, snapshot.markup
            name = player_named(replay, request.args.get("player", ""))
            posts = cards.posts(cards.card(replay, name, markup), replay.catalogue, markup)
            return part("turn", "parts", snapshot, self._desk.t(snapshot), posts)

    def rules(self) -> Reply:
        with self._current() as (session, snapshot):
            return part(
                "turn", "parts", snapshot, self._desk.t(snapshot), session.rules(None, None)
            )
