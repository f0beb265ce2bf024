import json
import signal
import subprocess
import sys
import threading
import time
from datetime import timedelta
from pathlib import Path

import pytest
import respx

from adjudicator.app.watch import Watcher
from adjudicator.desk.polling import DeskWatcher
from adjudicator.desk.snapshots import Snapshots
from adjudicator.engine.replay import Replay
from adjudicator.outputs import draft, picture
from tests.support.pages import makaba_json, makaba_post
from tests.support.paths import ROOT
from tests.support.play import GM_TRIP, Table

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
OPENER = makaba_post(1, "Начали", trip=GM_TRIP)
GATHER = makaba_post(2, "<strong>Добываю еду</strong>", trip="!Kommuna")


def eventually(holds):
    for _ in range(1200):
        if holds():
            return True
        time.sleep(0.05)
    return False


def watching():
    command = [sys.executable, "-m", "adjudicator", "watch"]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True)


@posix
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_keeps_the_files_current_and_stops_on_a_signal(cli, lay_out, board, stop):
    board.pages["/bg/res/1.json"] = makaba_json(OPENER)
    lay_out(Table(), threads=[board.url + "/bg/res/1.html"])
    with watching() as process:
        try:
            assert eventually(Path("out/report.json").exists)
            board.pages["/bg/res/1.json"] = makaba_json(OPENER, GATHER)
            assert eventually(lambda: ">>2 Коммуна" in Path("out/draft-1.txt").read_text("utf-8"))
        finally:
            process.send_signal(stop)
        said = process.stderr.read()
    assert process.returncode == 0
    assert said.endswith("Stopped.\n")
    assert "Traceback" not in said


@posix
def test_a_signal_breaks_into_a_hung_request(cli, lay_out, board):
    released = threading.Event()
    board.pages["/bg/res/1.json"] = lambda ask: released.wait(600)
    lay_out(
        Table(), threads=[board.url + "/bg/res/1.html"], more="[network]\ntimeout_seconds = 600"
    )
    with watching() as process:
        try:
            assert eventually(lambda: board.requests)
            process.terminate()
            assert (process.wait(60), process.stderr.read().count("\n")) == (0, 2)
        finally:
            process.kill()
            released.set()


def test_a_wrong_config_stops_it_at_once(cli, lay_out):
    lay_out(Table(), more="colour = 1")
    assert cli("watch").refused("colour")


@pytest.fixture
def watched(cli, lay_out, slept):
    lay_out(
        Table(),
        threads=["https://board.example/bg/res/1.html"],
        more="[watch]\nslowest_seconds = 70",
    )
    with respx.mock:
        route = respx.get(host="board.example").respond(content=makaba_json(OPENER))
        said = []
        yield Watcher(Path("config.toml"), said.extend), route, said


def rest_after_poll(watcher):
    now = watcher.due + timedelta(hours=1)
    watcher.tick(now)
    return (watcher.due - now).total_seconds()


def test_it_keeps_the_boards_pace_while_a_player_is_awaited_unless_the_board_fails(watched):
    watcher, route, _ = watched
    assert [rest_after_poll(watcher) for _ in range(4)] == [30] * 4
    route.respond(500)
    assert [rest_after_poll(watcher) for _ in range(2)] == [45, 67.5]
    route.respond(content=makaba_json(OPENER))
    assert rest_after_poll(watcher) == 30


def test_it_slows_down_while_a_quiet_thread_awaits_the_gm(watched):
    watcher, route, _ = watched
    Path("start.json").write_text(json.dumps(Table({"to_move": None}).start), "utf-8")
    assert [rest_after_poll(watcher) for _ in range(5)] == [30, 45, 67.5, 70, 70]
    watcher.tick(watcher.due - timedelta(seconds=1))
    assert route.call_count == 5
    route.respond(content=makaba_json(OPENER, GATHER))
    assert rest_after_poll(watcher) == 30


def test_after_sleep_one_poll_catches_up(watched):
    watcher, route, _ = watched
    rest_after_poll(watcher)
    route.respond(content=makaba_json(OPENER, GATHER))
    morning = watcher.due + timedelta(hours=9)
    for second in range(5):
        watcher.tick(morning + timedelta(seconds=second))
    assert route.call_count == 2
    assert ">>2 Коммуна" in Path("out/draft-1.txt").read_text("utf-8")


def test_an_outage_is_told_once_and_outlived(watched):
    watcher, route, said = watched
    rest_after_poll(watcher)
    route.respond(500)
    for _ in range(3):
        rest_after_poll(watcher)
    assert sum("HTTP 500" in line for line in said) == 1
    assert "fetch_failed" in Path("out/report.txt").read_text("utf-8")
    route.respond(content=makaba_json(OPENER))
    rest_after_poll(watcher)
    assert "fetch_failed" not in Path("out/report.txt").read_text("utf-8")


def test_an_idle_poll_judges_drafts_and_draws_nothing(watched, monkeypatch):
    watcher, route, _ = watched
    rest_after_poll(watcher)
    for owner, name in ((Replay, "__init__"), (draft, "draft"), (picture, "svg")):
        monkeypatch.delattr(owner, name)
    rest_after_poll(watcher)
    route.respond(500)
    rest_after_poll(watcher)
    assert route.call_count > 2 and "fetch_failed" in Path("out/report.txt").read_text("utf-8")


def test_the_desk_keeps_the_pace_while_a_player_is_awaited(watched):
    config = Path("config.toml")
    watcher = DeskWatcher(config, Snapshots(config), lambda lines: None)
    assert [rest_after_poll(watcher) for _ in range(3)] == [30] * 3


def test_the_manual_says_what_polls_cannot_see():
    limits = (ROOT / "docs" / "limits.md").read_text("utf-8")
    assert "A roll that is deleted between two polls cannot be seen." in limits
