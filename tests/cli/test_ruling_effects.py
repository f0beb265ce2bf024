"""What `rule` answers, what it refuses, and a skip that crosses an order."""

import json
import re
from pathlib import Path

import pytest

from tests.games.nomic.support import NomicTable
from tests.support.play import Table


def state(cli):
    return cli("state", "--json").json


def test_a_ruling_answers_with_its_effects_in_the_open_turn(cli, lay_out):
    lay_out(Table().order("Орден", "Добываю оружие"))
    before, dry = state(cli), cli("rule", "Разрешаю >>1", "--dry-run")
    assert "nothing was recorded" in dry.err
    assert (state(cli), cli("rule", "--list").out) == (before, "")
    assert cli("rule", "Разрешаю >>1").out == dry.out
    assert ">>1 Орден: было «отказ: сейчас ходит" in dry.out
    assert "станет «принято: добыча, +2 оружия»" in dry.out
    assert "factions.Орден.weapons: было 9, станет 11" in dry.out
    assert "weapons: было 11, станет 9" in cli("rule", "--undo", 1, "--dry-run").out
    assert state(cli)["factions"]["Орден"]["weapons"] == 11


def test_a_dry_run_shows_a_change_of_a_closed_turn_unasked(cli, lay_out):
    lay_out(NomicTable().order("Bor", "Наношу 5 урона Вере").close())
    shown = cli("rule", "Отменяю >>1", "--dry-run").out
    assert "players.Вера.points: было 13, станет 18" in shown and "итог хода 6" in shown
    assert state(cli)["players"]["Вера"]["points"] == 13


@pytest.mark.parametrize(
    ("ruling", "way_out"),
    [
        ("Разрешаю >>2", "«Автор >>2: ИМЯ»"),
        ("Подтверждаю >>3", "«Разрешаю >>3»"),
        ("Разрешаю >>1", "и так в силе"),
        ("Подтверждаю >>1", "и так в силе"),
        ("Читать >>1 так: добываю еду", "и так в силе"),
        ("Принимаю правку >>1", "нет новой правки"),
        ("Отменяю >>4", "не найдено приказа"),
        ("Читать >>1 так: шмякаю жмых", "«шмякаю жмых»"),
        ("Читать >>1 так: добываю", "«Читать >>1 так: добываю еду»"),
        ("Поправка: Орден еда +0", "ничего не меняет"),
        ("Новый трип: Орден !Orden", "ничего не меняет"),
        ("Набор открыт", "ничего не меняет"),
    ],
)
def test_a_ruling_that_would_not_work_is_refused_with_one_that_would(cli, lay_out, ruling, way_out):
    table = Table().order("Коммуна", "Добываю еду").order("Аноним", "Добываю еду", trip="")
    lay_out(table.order("Биржа", "Добываю еду").post("Орден", "Думаю."))
    assert cli("rule", ruling).refused("not recorded", way_out)
    assert cli("rule", "--list").out == "" and "вне треда" not in cli("draft").out


def test_a_ruling_whose_effect_is_yet_to_come_is_recorded(cli, lay_out):
    lay_out(NomicTable().order("Alu", "Отменить 211"))
    for ruling in (
        "Подтверждаю >>1",
        "Пропускаю ход: Bor",
        "Слово: жмых значит за",
        "Набор закрыт",
    ):
        assert cli("rule", ruling).status == 0, ruling


def test_a_ruling_on_what_no_position_holds_is_recorded_and_told(cli, lay_out):
    table = Table({"to_move": None}).order("GM", "Ход 7", (1, 5), (1, 10), [1, 2, 3, 4, 5])
    lay_out(table)
    [ruling] = re.findall(r"\[b\](Набег .*)\[/b\]", table.draft())
    assert len(cli("rule", ruling).out.splitlines()) > 1


def test_rulings_of_one_line_are_shown_and_undone_together(cli, lay_out):
    lay_out(Table().post("Коммуна", "."))
    before = state(cli)["factions"]
    shown = cli("rule", "Поправка: Орден еда +2. Поправка: Биржа оружие +1").out
    assert all(one in shown for one in ("1. r1", "2. r1", "Орден.food", "Биржа.weapons"))
    assert cli("rule", "--undo", 2).out.count("отозвано") == 2
    assert state(cli)["factions"] == before


def crossed(cli, lay_out, minute=5):
    table = Table().post("Орден", "Ждём.")
    lay_out(table)
    cli("rule", "Пропускаю ход: Коммуна")
    lay_out(table.order("Коммуна", "Добываю еду", minute=minute).order("Орден", "Добываю оружие"))
    return table


@pytest.mark.parametrize(
    ("answer", "status", "food"),
    [("Подтверждаю", "accepted", 10), ("Разрешаю", "accepted", 10), ("Отменяю", "ignored", 8)],
)
def test_an_order_posted_before_the_skip_is_a_question(cli, lay_out, answer, status, food):
    crossed(cli, lay_out)
    assert state(cli)["verdicts"]["2"]["status"] == "question"
    assert "раньше, чем ГМ пропустил" in cli("draft").err
    assert cli("rule", f"{answer} >>2").status == 0
    now = state(cli)
    assert (now["verdicts"]["2"]["status"], now["factions"]["Коммуна"]["food"]) == (status, food)
    assert (now["verdicts"]["3"]["status"], now["to_move"]) == ("accepted", "Артель")
    assert (cli("export").status, cli("replay", "bundle.json").status) == (0, 0)
    assert json.loads(Path("bundle.json").read_text("utf-8"))["build"]


def test_an_order_posted_after_the_skip_is_refused(cli, lay_out):
    crossed(cli, lay_out, minute=60 * 24 * 365 * 50)
    assert state(cli)["verdicts"]["2"]["status"] == "rejected"


def test_an_order_that_the_board_showed_only_after_the_skip_is_a_question(cli, lay_out):
    table = Table().post("Орден", "Ждём.").order("Коммуна", "Добываю еду")
    hidden = table.order("GM", "Пропускаю ход: Коммуна").posts.pop(1)
    lay_out(table)
    cli("sync")
    table.posts.insert(1, hidden)
    lay_out(table)
    assert state(cli)["verdicts"]["2"]["status"] == "question"
    cli("rule", "Подтверждаю >>2")
    assert (state(cli)["factions"]["Коммуна"]["food"], state(cli)["to_move"]) == (10, "Орден")


def test_skipping_while_the_thread_is_unread_warns_first(cli, lay_out):
    lay_out(Table().post("Орден", "Ждём."))
    cli("sync")
    assert cli("rule", "Пропускаю ход: Коммуна", "--offline").refused("may have moved", "--yes")
    Path("thread.json").unlink()
    assert cli("rule", "Пропускаю ход: Коммуна").status == 2
    assert cli("rule", "Поправка: Орден еда +1").status == 0
    assert state(cli)["to_move"] == "Коммуна"
    assert cli("rule", "Пропускаю ход: Коммуна", "--yes").status == 0
    assert state(cli)["to_move"] == "Орден"
