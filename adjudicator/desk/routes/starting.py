"""A folder with no config: a demo, or a new game in two steps."""

from __future__ import annotations

import threading
from typing import NamedTuple

from flask import Flask
from flask.typing import ResponseReturnValue as Reply

from adjudicator.app import init, saved_pages
from adjudicator.config import rulebooks
from adjudicator.desk import forms
from adjudicator.desk.context import Desk, field, part, uploaded
from adjudicator.desk.snapshot import digest
from adjudicator.disk import files
from adjudicator.errors import CannotRunError
from adjudicator.fetch.network import Network
from adjudicator.fetch.threads import Thread

# The GM is looking at the form meanwhile.
_NETWORK = Network(timeout_seconds=8)


class _Looked(NamedTuple):
    key: str
    rulebook: str
    thread: Thread
    address: str
    saved: bytes


def add_to(app: Flask, desk: Desk) -> None:
    routes = _Starting(desk)
    app.post("/start/demo")(routes.demo)
    app.post("/start/look")(routes.look)
    app.post("/start")(routes.start)


class _Starting:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._one_start = desk, threading.Lock()
        self._looked: _Looked | None = None

    def demo(self) -> Reply:
        with self._one_start:
            init.from_demo(self._desk.path, field("text"), self._desk.t().language)
        return self._begun([])

    def look(self) -> Reply:
        """Read the thread, and ask who is who in it. Nothing is kept on disk yet."""
        saved = uploaded()
        game = rulebooks.find(field("rulebook"))
        if saved:
            with saved_pages.kept(self._desk.path.parent, saved) as path:
                address, thread = "", init.read(str(path))
                files.remove(path)
        else:
            address = forms.address()
            thread = init.read(address, _NETWORK)
        key = digest(f"{field('rulebook')} {address} {len(saved)}")
        self._looked = _Looked(key, field("rulebook"), thread, address, saved)
        posters = init.posters(thread.posts)
        return part("start", "confirm", self._desk.t(), key, thread, posters, game.sheet_form())

    def start(self) -> Reply:
        looked, path = self._looked, self._desk.path
        if not looked or looked.key != field("looked"):
            raise CannotRunError("The thread must be read again. Press the first button once more.")
        players = forms.players(rulebooks.find(looked.rulebook).sheet_form(), but=field("gm"))

        def write(source: str) -> list[str]:
            game = looked.thread, looked.rulebook, field("gm")
            language = self._desk.t().language
            return init.from_read(path, source, *game, players=players, language=language)

        with self._one_start:
            if looked.address:
                notes = write(looked.address)
            else:
                with saved_pages.kept(path.parent, looked.saved) as page:
                    notes = write(page.relative_to(path.parent).as_posix())
        self._looked = None
        return self._begun(notes)

    def _begun(self, notes: list[str]) -> Reply:
        self._desk.watcher.check()
        return part("notices", "begun", self._desk.t(), notes)
