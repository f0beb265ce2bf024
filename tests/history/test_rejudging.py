"""Whatever would change a closed turn is listed first, and can be undone."""

from pathlib import Path

import click
import pytest

from adjudicator.cli import terminal
from adjudicator.games.metro.orders import gather
from tests.support.play import Table

THROW = [1, 2, 3, 4, 5]
RICHER = "[rules]\nyield.normal = 5"


def closed_turn():
    table = Table({"to_move": "Биржа"}).post("GM", "Начали").order("Биржа", "Добываю еду")
    return table.order("GM", "Ход 7", (1, 5), (1, 10), THROW)


def state(cli):
    return cli("state", "--json").json


def food(cli):
    return state(cli)["factions"]["Биржа"]["food"]


@pytest.fixture
def table(cli, lay_out):
    lay_out(table := closed_turn())
    assert food(cli) == 12
    return table


def test_a_dry_run_only_lists_the_posts_and_values(cli, lay_out, table):
    lay_out(table, more=RICHER)
    listed = cli("sync", "--rejudge", "--dry-run").err
    assert ">>2 Биржа: было «добыча, +1 еда», станет «добыча, +5 еды»" in listed
    assert "factions.Биржа.food: было 12, станет 16" in listed
    assert food(cli) == 12


def test_a_rejudging_is_listed_corrected_and_undone(cli, lay_out, table):
    before = state(cli)
    lay_out(table, more=RICHER)
    assert "было 12, станет 16" in cli("sync", "--rejudge").err
    assert food(cli) == 16 and "было — добыча, +1 еда; стало — добыча, +5" in cli("draft").out
    assert "было 16, станет 12" in cli("sync", "--undo").err
    lay_out(table)
    assert state(cli) == before and "Исправления" not in cli("draft").out
    assert cli("sync", "--undo").refused("nothing to undo")


@pytest.mark.parametrize(("answer", "becomes"), [(False, 12), (True, 16)])
def test_a_terminal_is_asked_first(cli, lay_out, table, monkeypatch, answer, becomes):
    monkeypatch.setattr(terminal, "can_ask", lambda: True)
    monkeypatch.setattr(click, "confirm", lambda *_, **__: answer)
    lay_out(table, more=RICHER)
    assert (cli("sync", "--rejudge").status, food(cli)) == (0, becomes)


def test_a_new_release_shows_only_to_the_gm_until_he_rejudges(cli, table, monkeypatch):
    monkeypatch.setattr(gather, "output", lambda *_: 3)
    assert (food(cli), cli("verify").status) == (12, 0)
    [finding] = cli("verify", "--private", "--json").json["findings"]
    assert (finding["kind"], finding["post"]) == ("history_changed", 3)
    cli("sync", "--rejudge")
    assert (food(cli), cli("verify", "--private").status) == (17, 0)


def test_a_ruling_on_a_closed_turn_lists_the_values(cli, table):
    assert cli("rule", "Читать >>2 так: пропускаю ход").refused("было 12, станет 11", "--yes")


def another_game():
    other = Table().post("GM", "Другая партия", minute=30)
    return other.order("GM", "Ход 8", (1, 5), (1, 10), THROW).transcript()


def test_the_wrong_thread_is_warned_of_and_can_be_dropped(cli, lay_out, table):
    before = state(cli)
    Path("other.json").write_bytes(another_game())
    assert "may not be this game's thread" in cli("follow", "other.json").err
    assert state(cli)["turn"] == 8
    cli("rule", "Поправка: Биржа еда +1")
    lay_out(table)
    assert "тред 2 выходит из игры" in cli("sync", "--rejudge").err
    assert (state(cli)["turn"], food(cli)) == (before["turn"], 13)
    lay_out(table, threads=["thread.json", "other.json"])
    assert "was dropped" in cli("sync").err
    cli("sync", "--rejudge")
    assert state(cli)["turn"] == 8


def test_a_terminal_may_decline_to_follow(cli, table, monkeypatch):
    monkeypatch.setattr(terminal, "can_ask", lambda: True)
    monkeypatch.setattr(click, "confirm", lambda *_, **__: False)
    Path("other.json").write_bytes(another_game())
    cli("follow", "other.json")
    assert "other.json" not in Path("config.toml").read_text("utf-8")


def test_another_thread_saved_over_the_file_waits_for_the_gms_word(cli, table):
    before = state(cli)
    Path("thread.json").write_bytes(another_game())
    assert "now holds another thread" in cli("draft").err
    assert state(cli) == before
    assert cli("follow", "thread.json").status == 0
    assert state(cli)["turn"] == 8


def test_the_next_thread_is_followed_with_no_warning(cli, table):
    Path("next.json").write_bytes(Table().post("GM", "Перекат", minute=30).transcript())
    assert "Warning" not in cli("follow", "next.json").err + cli("sync").err
