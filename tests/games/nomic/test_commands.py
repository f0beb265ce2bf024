"""Nomic through the command line."""

import json
import os
import re

import pytest

from adjudicator.cli import commands
from adjudicator.engine import hidden
from adjudicator.games.nomic import plugin
from tests.games.nomic.support import NomicTable


def test_the_demo_shows_an_amendment_changing_a_later_payout(cli):
    assert cli("init", "--demo", "nomic").status == 0
    assert "автору +5 по правилу 210 в редакции хода 1" in cli("draft").out
    assert "автору 2;" in cli("rules", "210", "--turn", "1").out
    assert "автору 5;" in cli("rules", "210", "--turn", "2").out
    assert "Ход 1: изменено — adopted_points: 2 → 5" in cli("rules", "210").out
    assert cli("rules", "212").refused("212")
    assert [one["kind"] for one in cli("verify", "--json").json["findings"]] == ["rejected"]


def test_init_tells_the_steps_or_asks_for_the_roster(cli, tmp_path, monkeypatch):
    table = (
        NomicTable().post("GM", "Набор").post("Bor", "Я тут").post("Вера", "И я").post("Alu", "Нет")
    )
    (tmp_path / "t.json").write_bytes(table.transcript())
    assert (
        "Класс: Лис вор"
        in cli("--config", "other/c.toml", "init", "t.json", "--rulebook", "nomic").err
    )
    answers = iter(["mage", "Bor", "later", "Bor", "Верочка", "no"])
    monkeypatch.setattr(commands, "can_ask", lambda: True)
    monkeypatch.setattr(commands, "_ask", lambda *_: next(answers))
    assert cli("init", "t.json", "--rulebook", "nomic").status == 0
    players = cli("state", "--json").json["players"]
    assert {name: one["class"] for name, one in players.items()} == {"Bor": "mage", "Верочка": None}
    drafted = cli("draft")
    assert "[b]Игра началась[/b]" in drafted.out and "Нет класса: Верочка" in drafted.err


def test_notes_hold_only_their_own_players_secrets(cli, lay_out, tmp_path):
    table = NomicTable().order("Alu", "Отменить 211").whisper("Гром", "Против. Вера — вор").close()
    lay_out(table.order("Bor", "Отменить 216").whisper("Вера", "За. Наношу 1 урона Alu"))
    cli("draft", "--out", "out")
    read = {path.name: path.read_text("utf-8") for path in (tmp_path / "out" / "private").iterdir()}
    assert "Гром верно называет роль игрока Вера" in read["note-Гром.txt"]
    assert "класс — вор, фракция — Порядок" in read["note-Вера.txt"]
    assert "216): за." in read["note-Вера.txt"] and "104.public" in read["note-Вера.txt"]
    assert "Гром" not in read["note-Вера.txt"] and "Вера" not in read["note-Alu.txt"]
    assert "За, по порядку: Вера" in read["gm-sheet.txt"]
    assert os.name == "nt" or (tmp_path / "out/private/gm-sheet.txt").stat().st_mode & 0o077 == 0


def test_a_player_checks_every_hidden_roll_from_the_thread(cli, lay_out, tmp_path):
    table = NomicTable({"leader": "Копейка", "players.Bor.authority": 9}).post("GM", "Играем.")

    def post_draft():
        lay_out(table)
        table.post("GM", cli("draft").out)
        lay_out(table)

    post_draft()
    assert cli("seed").out.strip() in table.posts[-1]["text"]
    assert cli("check-rolls", "thread.json").refused("not posted the seed")
    table.order("Alu", "Дикая магия")
    post_draft()
    table.close().order("Bor", "Беру 1 авторитет").close()
    post_draft()
    checked = cli("check-rolls", "thread.json")
    assert checked.status == 0 and "Wrong: 0" in checked.out
    assert "magic/cycle2/Alu/1 d100" in checked.out and "faction/cycle3/1/Вера d2" in checked.out
    assert cli("check-rolls", "thread.json", "--seed", "other").status == 1
    table.posts[-1]["text"] = re.sub(r"d100 is \d+", "d100 is 101", table.posts[-1]["text"])
    lay_out(table)
    forged = cli("check-rolls", "thread.json")
    assert forged.status == 1 and "WRONG: the GM posted 101" in forged.out
    assert hidden.commitment(cli("seed", "--reveal").out.strip()) == cli("seed").out.strip()


def test_settings_act_from_the_next_turn_and_leave_amendments_alone(cli, lay_out):
    table = (
        NomicTable().adopt("Предлагаю в 205 заменить 6 часов на 3").order("GM", "Подтверждаю >>1")
    )
    lay_out(table)
    cli("sync")
    more = '[rules]\n"205.timeout_hours" = 12\n"219.text" = "Угадал — получи 15 очков."'
    lay_out(table, more=more)
    assert cli("state", "--json").json["book"]["205"]["params"]["timeout_hours"] == 20
    table.close().adopt("Изменить правило 219: «Угадал — получи 7 очков.»")
    lay_out(table.order("GM", "Подтверждаю >>9"), more=more)
    book = cli("state", "--json").json["book"]
    assert book["205"]["params"] == {
        "timeout_hours": 12,
        "majority_hours": 3,
        "majority_share": "1/2",
    }
    assert (book["219"]["text"], book["219"]["params"]["reward_points"]) == (
        "Угадал — получи 7 очков.",
        7,
    )


@pytest.mark.parametrize(
    ("changes", "rules", "named"),
    [
        ({}, '"205.timeout" = 1', "205.timeout_hours"),
        ({}, '"208.quorum_share" = "3/2"', "share"),
        ({}, '"216.winner_pct" = 10', "total 100"),
        ({"players.Bor.class": "bard"}, "", "players.Bor.class"),
        ({"players.Bor.trip": "!Alu"}, "", "same trip"),
        ({"book.106.params.convert_points": 0}, "", "convert_points"),
        ({"book.230.immutable": True}, "", "needs its text"),
        ({"turn_opened": "вчера"}, "", "turn_opened"),
    ],
)
def test_a_wrong_start_or_setting_is_named(cli, lay_out, changes, rules, named):
    lay_out(NomicTable(changes).post("Bor", "."), more=f"[rules]\n{rules}")
    assert cli("state").refused(named)


def test_a_position_saved_in_mid_turn_is_refused_by_what_is_open(cli, lay_out):
    table = NomicTable().order("Alu", "Отменить 211")
    table.start = table.state()
    lay_out(table)
    assert cli("state").refused("still open", "proposals")


def test_a_broken_plug_in_holds_the_close_and_names_the_way_out(monkeypatch):
    monkeypatch.setattr(plugin, "run", lambda name, turn: json.loads("{"))
    table = NomicTable({"book.221.text": "Пособие."}).order("GM", "Правило 221: плагин welfare")
    assert "плагин welfare правила 221 не сработал" in "".join(table.wait(20).drafted().asides)
    assert table.close().status() == "question"
    assert table.order("GM", "Правило 221: вручную").close()["turn"] == 7
