"""History does not move by itself."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.play import Table

THROW = [1, 2, 3, 4, 5]


def played():
    table = Table().post("GM", "Начали").order("Коммуна", "Строю насосы на Красносельской", [1])
    return table.order("Орден", "Добываю оружие")


def findings(cli):
    return [(one["kind"], one["post"]) for one in cli("verify", "--json").json["findings"]]


def state(cli):
    return cli("state", "--json").json


def test_a_deleted_order_stands_and_is_reported(cli, lay_out):
    lay_out(table := played())
    before = state(cli)["factions"]
    del table.posts[1]
    lay_out(table)
    assert (findings(cli), state(cli)["factions"]) == ([("deleted_post", 2)], before)


def test_an_older_copy_deletes_nothing(cli, lay_out):
    lay_out(table := played())
    cli("sync")
    del table.posts[1:]
    lay_out(table)
    assert (findings(cli), len(state(cli)["verdicts"])) == ([], 3)


def test_a_changed_roll_counts_only_if_the_gm_accepts_it(cli, lay_out):
    lay_out(table := played())
    cli("sync")
    table.posts[1]["rolls"] = [{"dice": "1d2", "faces": [2], "total": 2}]
    lay_out(table)
    assert (findings(cli), state(cli)["factions"]["Коммуна"]["tech"]) == ([("edited_post", 2)], 9)
    assert ">>2" in cli("draft").err
    lay_out(table.order("GM", "Принимаю правку >>2"))
    assert (findings(cli), state(cli)["factions"]["Коммуна"]["tech"]) == ([], 8)


def test_a_thread_is_known_by_its_opening_post(cli, lay_out):
    lay_out(table := played())
    before = state(cli)
    Path("copy.txt").write_text(cli("posts", "thread.json", "--json").out, "utf-8")
    lay_out(table, threads=["copy.txt"])
    assert (state(cli), findings(cli)) == (before, [])


def test_a_second_thread_may_reuse_post_numbers(cli, lay_out):
    second = Table().post("GM", "Перекат", minute=9).order("Вольница", "Добываю еду")
    Path("second.json").write_bytes(second.order("GM", "Разрешаю >>2").transcript())
    lay_out(played(), threads=["thread.json", "second.json"])
    assert state(cli)["verdicts"]["2/2"]["status"] == "accepted"
    assert "Вольница" in cli("explain", "2/2").out


def test_new_rules_act_from_the_next_turn_and_are_announced(cli, lay_out):
    table = Table({"to_move": "Биржа", "leader": "Коммуна"}).post("GM", "Начали")
    lay_out(table)
    cli("sync")
    lay_out(table, more=(rules := "[rules]\nyield.normal = 5"))
    assert "обычная даёт 5" in cli("draft").out
    table.order("Биржа", "Добываю еду").order("GM", "Ход 7", (1, 5), (1, 10), THROW)
    lay_out(table.order("GM", "Набега не будет").order("Орден", "Добываю технику"), more=rules)
    factions = state(cli)["factions"]
    assert (factions["Биржа"]["food"], factions["Орден"]["tech"]) == (10 + 1 + 1, 7 + 5)


def test_a_new_gm_acts_from_then_on(cli, lay_out):
    table = Table().order("Зам", "Поправка: Орден еда +1", trip="!Deputy")
    lay_out(table)
    cli("sync")
    lay_out(table, gm=["!Deputy"])
    cli("sync")
    lay_out(table.order("Зам", "Поправка: Орден еда +2"), gm=["!Deputy"])
    assert state(cli)["factions"]["Орден"]["food"] == 8


def test_a_changed_start_needs_a_rejudge(cli, lay_out):
    lay_out(table := played())
    cli("sync")
    table.start["factions"]["Орден"]["weapons"] = 0
    lay_out(table)
    assert cli("draft").refused("start", "--rejudge")
    assert cli("sync", "--rejudge").status == 0
    assert state(cli)["factions"]["Орден"]["weapons"] == 2


def test_what_is_stored_serves_when_the_source_is_gone(cli, lay_out):
    lay_out(played())
    before = cli("draft").out
    Path("thread.json").unlink()
    drafted = cli("draft")
    assert (drafted.status, drafted.out) == (0, before)
    assert "thread.json" in drafted.err
    assert (cli("sync").status, findings(cli)) == (2, [("fetch_failed", None)])
    assert cli("verify", "--offline").status == 0


def test_a_page_with_a_broken_post_stores_nothing(cli, lay_out):
    lay_out(table := played())
    cli("sync")
    table.order("Артель", "Добываю еду").post("Биржа", "").posts[-1]["time"] = "никогда"
    Path("thread.json").write_text(json.dumps(json.loads(table.transcript())))
    assert cli("sync").refused("thread.json", "post 5")
    assert len(state(cli)["verdicts"]) == 3


def test_the_log_cannot_be_rewritten(cli, lay_out):
    lay_out(played())
    cli("sync")
    with closing(sqlite3.connect("game.db")) as db, pytest.raises(sqlite3.Error, match="append"):
        db.execute("DELETE FROM log")


def test_a_newer_or_broken_database_is_refused(cli, lay_out):
    lay_out(played())
    cli("sync")
    with closing(sqlite3.connect("game.db")) as db:
        db.execute("PRAGMA user_version = 99")
    assert cli("draft").refused("game.db", "Upgrade")
    Path("game.db").write_text("not a database, by any means" * 50)
    assert cli("draft").refused("game.db", "backup")
