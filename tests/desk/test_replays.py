"""The desk replays the game only when it must, and is never the worse for it."""

import json
from datetime import timedelta
from pathlib import Path

import pytest

from adjudicator.core.replay import Replay
from adjudicator.desk.sitting import KeptSession
from adjudicator.outputs import state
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
    monkeypatch.setattr(KeptSession, "_fetched", lambda session: time[0])
    return time


def assert_as_if_replayed(desk):
    with desk.clerk.sitting() as (session, sitting):
        whole = Replay(session.rulebook, session.record())
        assert state.as_json(sitting.replay) == state.as_json(whole)
        assert sitting.drafted == session.draft(whole)


def test_polls_and_players_posts_cost_no_replay_and_a_ruling_one(desk_for, lay_out, replays):
    table = Table().order("Коммуна", "Добываю еду")
    desk = desk_for(table)
    version = desk.client.get("/pulse").json["version"]
    desk.poll()
    assert desk.client.get("/pulse").json["version"] == version
    lay_out(table.order("Орден", "Добываю"))
    desk.poll()
    assert desk.client.get("/pulse").json["version"] != version
    assert (len(desk.html().css("article")), len(replays)) == (1, 1)
    assert desk.send(text="Подтверждаю >>2")[0] == 200
    desk.poll()
    assert (len(desk.html().css("article")), len(replays)) == (0, 2)


@pytest.mark.parametrize("demo", sorted(path.name for path in (FIXTURES / "demos").iterdir()))
def test_a_game_heard_post_by_post_is_the_game_replayed(cli, clock, demo):
    cli("init", "--demo", demo)
    path, desk = Path("demo-thread.json"), None
    thread = json.loads(path.read_text("utf-8"))
    for shown in range(1, len(thread["posts"]) + 1):
        posts = thread["posts"][:shown]
        path.write_text(json.dumps(thread | {"posts": posts}), "utf-8")
        # The timers run on past the next post, and must be taken back for it.
        clock[0] = EPOCH.fromisoformat(posts[-1]["time"]) + timedelta(days=9)
        desk = desk or DeskInProcess()
        desk.poll()
        assert_as_if_replayed(desk)
    seen = desk.basis
    clock[0] += timedelta(minutes=2)
    assert desk.basis == seen


def test_timers_ring_with_no_replay_and_the_bare_clock_spoils_no_answer(desk_for, clock, replays):
    desk = desk_for(NomicTable().order("Alu", "Отменить 211"))
    assert "Ход закрыт" not in desk.text("#draft .board")
    clock[0] += timedelta(hours=21)
    closing, seen = desk.text("#draft .board"), desk.basis
    clock[0] += timedelta(seconds=30)
    assert "Ход закрыт" in closing != desk.text("#draft .board")
    assert (desk.basis, len(replays)) == (seen, 1)
    assert_as_if_replayed(desk)


def test_a_changed_history_stays_reported(desk_for, cli, lay_out):
    table = NomicTable().post("Alu", "Отменить 211").close()
    desk = desk_for(table)
    assert "история" not in desk.text("#findings")
    lay_out(table.wait(1), more='[board]\norders = "plain"')
    desk.poll()
    lay_out(table.wait(1), more='[board]\norders = "plain"')
    desk.poll()
    assert "история изменилась" in desk.text("#findings")
