"""The desk replays the game only when it must, and is never the worse for it."""

import json
from datetime import timedelta
from pathlib import Path

import pytest

from adjudicator.app.session import Session
from adjudicator.engine.replay import Replay
from adjudicator.outputs import draft, report, state
from tests.desk.conftest import DeskInProcess
from tests.games.nomic.support import NomicTable
from tests.support.paths import FIXTURES
from tests.support.play import EPOCH, Table


@pytest.fixture
def replays(monkeypatch):
    made, begin = [], Replay.__init__

    def counted(replay, *arguments, **options):
        made.append(replay)
        begin(replay, *arguments, **options)

    monkeypatch.setattr(Replay, "__init__", counted)
    return made


@pytest.fixture
def clock(monkeypatch):
    """The time of the last good fetch, which for a file would not move."""
    time = [EPOCH]
    monkeypatch.setattr(Session, "clock", property(lambda session: time[0]))
    return time


def assert_as_if_replayed(desk):
    with desk.snapshots.current() as (session, snapshot):
        whole = Replay(session.rulebook, session.record())
        assert state.as_json(snapshot.replay) == state.as_json(whole)
        assert report.findings(whole, private=False) == report.findings(
            snapshot.replay, private=False, known=snapshot.known
        )
        assert snapshot.drafted == draft.draft(whole, session.markup)


def test_an_idle_poll_costs_no_replay(desk_for, lay_out, replays):
    table = Table().order("Коммуна", "Добываю еду")
    desk = desk_for(table)
    version = desk.client.get("/pulse").json["version"]
    desk.poll()
    assert desk.client.get("/pulse").json["version"] == version
    lay_out(table.order("Орден", "Добываю"))
    desk.poll()
    assert desk.client.get("/pulse").json["version"] != version
    assert (len(desk.html().css("article")), len(replays)) == (1, 2)
    assert desk.send(text="Подтверждаю >>2")[0] == 200
    desk.poll()
    made = len(desk.html().css("article")), len(replays)
    desk.poll()
    assert (len(desk.html().css("article")), len(replays)) == made == (0, 3)


@pytest.mark.parametrize("demo", sorted(path.name for path in (FIXTURES / "demos").iterdir()))
def test_a_game_heard_post_by_post_is_the_game_replayed(cli, clock, demo):
    cli("init", "--demo", demo)
    path, desk = Path("demo-thread.json"), None
    thread = json.loads(path.read_text("utf-8"))
    for shown in range(1, len(thread["posts"]) + 1):
        posts = thread["posts"][:shown]
        path.write_text(json.dumps(thread | {"posts": posts}), "utf-8")
        # The timers run on past the next post, which must not count.
        clock[0] = EPOCH.fromisoformat(posts[-1]["time"]) + timedelta(days=9)
        desk = desk or DeskInProcess()
        desk.poll()
        assert_as_if_replayed(desk)
    seen = desk.basis
    clock[0] += timedelta(minutes=2)
    assert desk.basis == seen


def test_a_timer_makes_a_new_draft_and_the_bare_clock_does_not(desk_for, clock, replays):
    desk = desk_for(NomicTable().order("Alu", "Отменить 211"))
    assert "Ход закрыт" not in desk.text("#draft .board")
    clock[0] += timedelta(hours=21)
    closing, seen = desk.text("#draft .board"), desk.basis
    clock[0] += timedelta(seconds=30)
    assert "Ход закрыт" in closing == desk.text("#draft .board")
    assert (desk.basis, len(replays)) == (seen, 2)


def test_a_game_that_has_stood_still_is_reported_with_no_new_post(desk_for, clock):
    desk = desk_for(Table().order("Коммуна", "Добываю еду"))
    clock[0] += timedelta(hours=23)
    assert "игра стоит" not in desk.text("#findings")
    clock[0] += timedelta(hours=2)
    assert "игра стоит" in desk.text("#findings")
