"""Crowds of strangers, and the limit on newcomers."""

import pytest

from adjudicator import Game
from tests.games.nomic.support import NomicTable
from tests.support.live import LiveTable
from tests.support.play import Table

FORM = "Название: {}\nИдеология: анкап\nСтанция: ВДНХ\nЦвет: розовый"


def wiped(table, words, count=40, **more):
    for number in range(count):
        table.order(f"Аноним {number}", words, **{"trip": ""} | more)
    return table


def about_posts(text):
    return [line for line in text.splitlines() if ">>" in line]


@pytest.mark.parametrize(
    ("table", "words", "more"),
    [
        (Table, "Атакую Лубянку", {}),
        (Table, FORM.format("Крысы"), {}),
        (Table, FORM.format("Крысы").replace("анкап", "жмых"), {"trip": "!wiper"}),
        (NomicTable, "Наношу 5 урона Вере", {}),
        (NomicTable, "Вступаю в игру", {}),
        (lambda: LiveTable("bloodsquad-five"), "Атакую Гремори", {}),
    ],
)
def test_strangers_get_one_line_and_one_item(table, words, more):
    table = wiped(table(), words, **more)
    drafted = table.drafted()
    [line], [item] = about_posts(drafted.parts[0]), about_posts("\n".join(drafted.asides))
    assert "(40): >>1, >>2, >>3, >>4 … >>40." in line and "«Не приказ >>1-40»" in item
    assert not about_posts(table.post_draft().draft())
    assert not about_posts("\n".join(table.order("GM", "Не приказ >>1-40").drafted().asides))


def test_five_hundred_posts_leave_the_draft_short():
    table = wiped(Table(), "Атакую Лубянку", 500)
    assert len(table.draft()) < len(Table().draft()) + 200


@pytest.mark.parametrize("trip", ["", "!wiper"])
def test_a_player_who_forgot_his_trip_is_not_lost_in_a_wipe(trip):
    table = wiped(Table(), "Атакую Лубянку", trip=trip).order("Коммуна", "Добываю еду", trip="")
    assert ">>41 Некто под именем «Коммуна»: приказ отклонён" in table.draft()


def test_a_wipe_is_told_once_and_a_later_stranger_by_himself(cli, lay_out):
    table = wiped(Table(), "Атакую Лубянку")
    lay_out(table)
    lay_out(table.post("GM", cli("draft").out).order("Гость", "Добываю еду", trip=""))
    [line] = about_posts(cli("draft").out)
    assert line.startswith(">>42 Гость: приказ отклонён")


def test_voiding_a_wipe_in_a_closed_turn_takes_one_line_of_corrections(cli, lay_out):
    table = wiped(NomicTable(), "Наношу 5 урона Вере").close().close().close()
    lay_out(table)
    assert len(cli("rule", "Отменяю >>1-40", "--yes").out.splitlines()) == 2
    drafted = cli("draft").out
    assert len(about_posts(drafted)) <= 2
    lay_out(table.post("GM", drafted))
    assert not about_posts(cli("draft").out)


def found(table):
    return table.order("Крысы", FORM.format("Крысы"), trip="!rats")


@pytest.mark.parametrize(
    ("ruling", "status"),
    [
        ("Набор закрыт", "rejected"),
        ("Entry closed", "rejected"),
        ("Больше никого не принимаю", "rejected"),
        ("Набор: не больше 5 фракций", "rejected"),
        ("Набор: не больше 6", "accepted"),
        ("Набор закрыт. Набор открыт", "accepted"),
    ],
)
def test_entry_is_capped_or_closed(ruling, status):
    assert found(Table().order("GM", ruling)).status() == status
    assert NomicTable().order("GM", ruling).order("Лис", "Вступаю", trip="!fox").status() == status


def test_the_gm_may_let_one_in_all_the_same():
    table = found(Table().order("GM", "Набор закрыт"))
    assert "набор закрыт" in table.draft()
    assert table.order("GM", "Разрешаю >>2")["factions.Крысы.trip"] == "!rats"


def test_the_limit_outlasts_the_turn_and_is_saved_with_the_position(cli, lay_out):
    table = NomicTable().order("GM", "Набор закрыт").close()
    lay_out(table)
    start = cli("state", "--json").json
    lay_out(table.order("Лис", "Вступаю", trip="!fox"))
    assert cli("state", "--json").json["verdicts"]["3"]["status"] == "rejected"
    assert NomicTable(start=start).order("Лис", "Вступаю", trip="!fox").status() == "rejected"


class Club(Game):
    """Anyone who posts has joined."""

    def __init__(self, court, start, rules):
        self.court, self.members = court, {}

    def players(self):
        return self.members

    def hear(self, message):
        joined = {**self.members, message.post.name: message.post.trip}
        self.court.open(message, "").decide(lambda: self.court.journal.set(self, members=joined))

    def position(self):
        return {"members": self.members}

    def recap(self):
        return []


def test_the_limit_holds_in_a_game_that_knows_nothing_of_it():
    table = Table(start={}, rulebook=Club).order("GM", "Набор: не больше 1")
    table.order("Ая", "Я тут", trip="!aya").order("Бо", "И я", trip="!bo")
    assert (table["members"], table.status()) == ({"Ая": "!aya"}, "rejected")
    assert list(table.order("GM", "Разрешаю >>3")["members"]) == ["Ая", "Бо"]
