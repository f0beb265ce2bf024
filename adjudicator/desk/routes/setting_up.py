"""What the game is read from and judged by: threads, the clock, settings and sheets."""

from __future__ import annotations

from flask import Flask, abort, request
from flask.typing import ResponseReturnValue as Reply

from adjudicator.app import (
    following,
    init,
    learning_rolls,
    rejudging,
    saved_clock,
    saved_pages,
    settings,
    sheets,
    terms,
)
from adjudicator.app.session import Session
from adjudicator.desk import forms
from adjudicator.desk.context import Desk, field, part, time_field, uploaded
from adjudicator.store import log, roll_markup


def add_to(app: Flask, desk: Desk) -> None:
    routes = _SettingUp(desk)
    app.post("/thread")(routes.thread)
    app.post("/clock")(routes.clock)
    app.get("/settings")(routes.settings)
    app.post("/settings")(routes.change_settings)
    app.get("/sheets")(routes.sheets)
    app.post("/sheets")(routes.change_sheets)
    app.post("/rejudge")(routes.rejudge)
    app.post("/learn-roll")(routes.learn_roll)


class _SettingUp:
    """What may wait for a board opens a session of its own, so that the page stays usable."""

    def __init__(self, desk: Desk) -> None:
        self._desk, self._current = desk, desk.snapshots.current

    def thread(self) -> Reply:
        saved = uploaded()

        def agree(warning: str) -> bool:
            return self._desk.asking("thread")([warning])

        with Session.open(self._desk.path) as session:
            if saved:
                saved_pages.take(session, saved, agree)
            else:
                following.follow(session.config, session.store, forms.address(), agree)
        self._desk.watcher.check()
        return self._desk.done("thread")

    def clock(self) -> Reply:
        with self._current() as (session, _):
            time = None if field("text") == "back" else time_field(session, "at")
            saved_clock.move(session.store, time)
        self._desk.snapshots.forget()
        return self._desk.done("clock")

    def settings(self) -> Reply:
        with self._current() as (session, snapshot):
            t = self._desk.t(snapshot)
            if "secret" in request.args:
                return part("setup", "network", t, settings.network(session.config))
            offered = settings.general(session.config), settings.rules(session)
            return part("setup", "settings_form", t, *offered)

    def change_settings(self) -> Reply:
        with Session.open(self._desk.path) as session:
            changed = settings.change(session, request.form)
        with Session.open(self._desk.path) as session:
            session.sync(offline=True)
        return self._desk.done("settings", n=len(changed))

    def sheets(self) -> Reply:
        with self._current() as (session, snapshot):
            text = sheets.text_of(session.config)
            known = terms.from_toml(text, "sheets").get("players", {}) if text else None
            posters = init.posters(one.post for one in log.posts(session.store))
            shown = session.rulebook.sheet_form(), posters, known, text
            return part("sheets", "of_game", snapshot, self._desk.t(snapshot), *shown)

    def change_sheets(self) -> Reply:
        with Session.open(self._desk.path) as session:
            path, old = session.config.start, sheets.text_of(session.config)
            if not (path and old):
                abort(404)
            new = "\n".join(field("source").splitlines()) + "\n" if field("source") else None
            new = new or sheets.with_players(old, forms.players(session.rulebook.sheet_form()))
            rejudging.with_start(session, new, self._desk.asking("rejudge"))
        return self._desk.done("rejudged")

    def rejudge(self) -> Reply:
        change = rejudging.undo if field("text") == "undo" else rejudging.rejudge
        with Session.open(self._desk.path) as session:
            change(session, self._desk.asking("rejudge"))
        return self._desk.done("rejudged")

    def learn_roll(self) -> Reply:
        with self._current() as (session, snapshot):
            known, t = roll_markup.in_force(session.store), self._desk.t(snapshot)
            markup, shown = known[:-1], []
            if field("text") != "undo":
                label, found = learning_rolls.offer(session.config, session.store, None)
                assert found.roll
                faces = list(found.roll.faces or [found.roll.total])
                read = t("roll.read", dice=found.roll.dice, faces=faces, total=found.roll.total)
                markup, shown = (*known, found.markup), [t("roll.served", post=label), found.html]
                shown += [read, t("roll.caution")]
            elif not known:
                abort(404)
            agree = self._desk.asking("roll")
            rejudging.with_roll_markup(session, markup, lambda lines: agree([*shown, *lines]))
        self._desk.watcher.check()
        return self._desk.done("roll")
