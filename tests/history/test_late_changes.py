"""Posts that come late, edits that come back, and a clock that stays."""

import pytest

from adjudicator.reading.grammar import Grammar
from tests.games.nomic.support import NomicTable
from tests.support.play import Table

THROW = [1, 2, 3, 4, 5]


def state(cli):
    return cli("state", "--json").json


def arriving_late(cli, lay_out, by, text, trip=None):
    """Post 2 shows up after post 4 has closed its turn. Returns the state before it."""
    table = Table({"to_move": "Биржа"}).post("GM", "Начали").post(by, text, trip=trip)
    table.order("GM", "Пропускаю ход: Биржа").order("GM", "Ход 7", (1, 5), (1, 10), THROW)
    late = table.posts.pop(1)
    lay_out(table)
    before = state(cli)
    table.posts.insert(1, late)
    lay_out(table)
    return before


def test_a_late_order_is_a_question_until_the_gm_lets_it_in(cli, lay_out):
    before = arriving_late(cli, lay_out, "Биржа", "[b]Добываю еду[/b]")
    now = state(cli)
    assert now["verdicts"].pop("2")["status"] == "question" and now == before
    assert "когда его ход был уже закрыт" in cli("draft").err
    cli("export")
    assert cli("replay", "bundle.json", "thread.json").status == 0
    assert cli("rule", "Подтверждаю >>2").refused("closed turn")
    cli("rule", "Подтверждаю >>2", "--yes")
    assert state(cli)["factions"]["Биржа"]["food"] == before["factions"]["Биржа"]["food"] + 1


def test_a_late_order_can_be_dismissed(cli, lay_out):
    before = arriving_late(cli, lay_out, "Биржа", "[b]Добываю еду[/b]")
    assert cli("rule", "Отменяю >>2").status == 0
    assert (state(cli)["factions"], cli("verify").status) == (before["factions"], 0)


def test_a_late_ruling_is_a_question_too(cli, lay_out):
    before = arriving_late(cli, lay_out, "GM", "[b]Поправка: Биржа еда +5[/b]")
    now = state(cli)
    assert (now["verdicts"]["2"]["status"], now["factions"]) == ("question", before["factions"])


def test_late_chatter_asks_nothing(cli, lay_out):
    arriving_late(cli, lay_out, "Аноним", "бамп", trip="")
    assert cli("verify").status == 0


@pytest.fixture
def edited(cli, lay_out):
    table = Table().order("Коммуна", "Пропускаю ход")

    def edit(*texts):
        for text in texts:
            table.posts[0]["text"] = f"[b]{text}[/b]"
            lay_out(table)
            cli("sync")

    edit("Пропускаю ход")
    return edit


def test_the_accepted_edit_is_the_one_on_the_board(cli, edited):
    edited("Добываю еду", "Добываю оружие", "Добываю еду")
    cli("rule", "Принимаю правку >>1")
    assert state(cli)["factions"]["Коммуна"]["food"] == 10


def test_an_edit_after_the_accepted_one_is_only_reported(cli, edited):
    edited("Добываю еду")
    cli("rule", "Принимаю правку >>1")
    edited("Добываю оружие")
    assert state(cli)["factions"]["Коммуна"]["food"] == 10
    assert "снова изменён" in cli("verify").out
    cli("export")
    assert cli("replay", "bundle.json", "thread.json").status == 0
    cli("rule", "Принимаю правку >>1")
    assert state(cli)["factions"]["Коммуна"]["food"] == 8


@pytest.mark.parametrize("command", [("rule", "Поправка: Вера очки +1"), ("inbox", "Вера", "за")])
def test_the_clock_of_a_saved_page_stays(cli, lay_out, command):
    lay_out(NomicTable().order("Alu", "Отменить 211"))
    assert cli(*command).status == 0
    assert "Ход закрыт" not in cli("draft").out


def test_a_class_entered_late_reaches_a_closed_turn(cli, lay_out):
    table = NomicTable({"players.Вера.class": None}).whisper("Bor", "Вера — вор").close()
    lay_out(table)
    cli("sync")
    lay_out(table.order("GM", "Класс: Вера вор"))
    assert state(cli)["players"]["Bor"]["points"] == table["players.Bor.points"]
    assert state(cli)["verdicts"] == table["verdicts"]


@pytest.mark.usefixtures("grammar_only")
def test_a_post_is_read_again_only_after_a_ruling_on_what_came_before(cli, lay_out, monkeypatch):
    read, texts = Grammar.read, []
    monkeypatch.setattr(
        Grammar, "read", lambda *given, **more: texts.append(given[1]) or read(*given, **more)
    )
    table = Table().order("Коммуна", "Добываю еду").order("Орден", "Добываю")
    lay_out(table)
    cli("sync")
    lay_out(table.order("Артель", "Пропускаю ход"))
    cli("rule", "Поправка: Орден еда +1")
    assert texts == ["Добываю еду", "Добываю", "Пропускаю ход"]
    cli("rule", "Подтверждаю >>2")
    assert texts[3:] == ["Пропускаю ход"]
