"""The desk and a board that is slow, down or busy."""

import re
import threading
from datetime import timedelta
from pathlib import Path

import pytest

from adjudicator.desk import polling
from adjudicator.fetch import http
from adjudicator.store.database import now
from tests.desk.conftest import DeskInProcess
from tests.support.play import Table
from tests.support.server import serving

PATH = "/thread.json"


@pytest.fixture
def board():
    with serving() as server:
        yield server


def test_a_hanging_board_leaves_the_stored_game_usable(desk_for, board, monkeypatch, cli):
    table, released = Table().order("Коммуна", "Добываю"), threading.Event()
    board.pages[PATH] = table.transcript()
    desk_for(table, threads=[board.url + PATH])
    board.pages[PATH] = lambda asked: released.wait(60) and asked.reply(200, table.transcript())
    monkeypatch.setattr(polling, "PATIENCE_SECONDS", 0)
    desk = DeskInProcess()
    assert "Доска не отвечает" in desk.text("#health.waiting")
    assert desk.send(text="Подтверждаю >>1")[0] == 200
    assert desk.send(text="Пропускаю ход: Орден")[0] == 409
    assert desk.send("/settings", **{"rules.army.food": "2"})[0] == 200
    released.set()
    desk.watcher._poll.found_news.result()
    assert desk.html().css("#health.well")
    # The poll began under the old config, and must not put its settings back.
    with desk.snapshots.current() as (session, _):
        assert [row.body["rules"] for row in session.store.rows("settings")] == [{"army.food": 2}]


def test_posts_that_a_check_brings_in_keep_the_polls_quick(desk_for, lay_out):
    table = Table().order("Коммуна", "Добываю")
    desk = desk_for(table)
    desk.watcher._rest, desk.watcher.due = 100, now() + timedelta(seconds=100)
    desk.send("/check")
    assert desk.watcher.due > now() + timedelta(seconds=30)
    lay_out(table.post("Орден", "Ждём."))
    desk.send("/check")
    assert desk.watcher.due <= now() + timedelta(seconds=2)


@pytest.mark.parametrize(
    "reply",
    [
        None,
        b"<title>Just a moment</title>",
        b"<p>Hello</p>",
        b'{"format": "adjudicator-thread/1", "posts": [',
        lambda asked: asked.reply(403),
        lambda asked: asked.reply(503),
        lambda asked: asked.reply(302, Location=PATH),
        lambda asked: asked.connection.close(),
        lambda asked: threading.Event().wait(1.5),
    ],
)
def test_a_network_fault_is_told_in_russian(desk_for, board, monkeypatch, reply):
    monkeypatch.setattr(http, "BACKOFF", ())
    table = Table().post("GM", "Начали.")
    board.pages[PATH] = table.transcript()
    desk = desk_for(table, threads=[board.url + PATH], more="[network]\ntimeout_seconds = 1")
    board.pages[PATH] = reply
    desk.poll()
    told = desk.text("#status .alert")
    assert "Не удалось" in told and not re.search("[a-z]{3,} [a-z]{2,}", told), told
    assert "Cannot" in desk.text("#status .alert", "/?lang=en")


def test_a_database_put_back_from_a_backup_is_read_anew(desk_for):
    desk, database = desk_for(Table().post("Коммуна", ".")), Path("game.db")
    desk.html()
    backup = database.read_bytes()
    desk.send(text="Поправка: Орден еда +2")
    database.write_bytes(backup)
    desk.send(text="Поправка: Орден оружие +1")
    assert "оружие +1" in desk.text("#ruling-1") and not desk.html().css("#ruling-2")
