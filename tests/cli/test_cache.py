"""`draft` again, with nothing changed, needs no replay."""

import pytest

from adjudicator.app.session import Session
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
