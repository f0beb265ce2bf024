"""`draft` again, with nothing changed, needs no replay."""

import time
from dataclasses import astuple
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from adjudicator.app.session import Session
from adjudicator.disk import files
from adjudicator.fetch import sources
from adjudicator.text import resources
from tests.games.nomic.support import NomicTable
from tests.support.play import Table


@pytest.fixture
def replays(monkeypatch):
    made, replay = [], Session.replay
    monkeypatch.setattr(Session, "replay", lambda *given: made.append(1) or replay(*given))
    return made


def test_an_unchanged_game_is_not_replayed(cli, lay_out, replays):
    lay_out(Table().order("Коммуна", "Добываю"))
    assert cli("draft") == cli("draft")
    assert len(replays) == 1


def test_a_post_a_ruling_and_a_setting_each_make_a_new_draft(cli, lay_out):
    table = Table().order("Коммуна", "Добываю еду")
    lay_out(table)
    drafts = [cli("draft").out]
    lay_out(table.order("Орден", "Добываю оружие"))
    drafts.append(cli("draft").out)
    cli("rule", "Поправка: Орден еда +2")
    drafts.append(cli("draft").out)
    lay_out(table, more='language = "en"\n')
    drafts.append(cli("draft").out)
    assert len(set(drafts)) == 4


def test_a_game_with_timers_is_replayed_for_another_moment(cli, lay_out, replays):
    lay_out(NomicTable().post("Bor", "."))
    for moment in ("2026-03-02T12:00", "2026-03-02T12:00", "2026-03-09T12:00"):
        assert cli("draft", "--at", moment).status == 0
    assert len(replays) == 2


@pytest.mark.parametrize("damage", [b"", b"[1", b"[]", b'{"key": 1}', b"\xff"])
def test_a_damaged_cache_is_made_again(cli, lay_out, tmp_path, damage):
    lay_out(Table().order("Коммуна", "Добываю еду"))
    first = cli("draft")
    (tmp_path / "game.db.cache").write_bytes(damage)
    assert cli("draft") == first


@pytest.mark.parametrize("is_damaged", [False, True])
def test_tables_are_taken_from_it_only_if_it_is_whole(cli, lay_out, tmp_path, is_damaged):
    table, path = Table().order("Коммуна", "Добываю еду"), tmp_path / "game.db.cache"
    lay_out(table)
    cli("draft")
    if is_damaged:
        path.write_bytes(path.read_bytes().replace("добываю".encode(), "забываю".encode()))
    lay_out(table.order("Орден", "Добываю оружие"))
    with patch.dict(resources.PARSED, clear=True):
        assert ">>2 Орден" in cli("draft").out
        assert ("adjudicator.games.metro words.ru.toml" in resources.PARSED) != is_damaged


def test_a_file_that_has_not_changed_is_not_read_again(cli, lay_out, tmp_path, monkeypatch):
    table, path = Table().order("Коммуна", "Добываю еду"), tmp_path / "thread.json"
    lay_out(table)
    # A file that was written just now is always read.
    monkeypatch.setattr(sources, "time", SimpleNamespace(time_ns=lambda: time.time_ns() + 10**10))
    cli("sync")
    with patch.object(files, "read_bytes", wraps=files.read_bytes) as read:
        assert "New posts: 0" in "".join(map(str, astuple(cli("sync"))))
    assert "thread.json" not in [call.args[0].name for call in read.call_args_list]
    path.write_bytes(path.read_bytes().replace("еду".encode(), "еды".encode()))
    assert "Edited: 1" in "".join(map(str, astuple(cli("sync"))))
