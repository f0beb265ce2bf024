"""An order from the awaited player is pointed out if he has not bolded it, and does not count."""

import pytest

from tests.games.nomic.support import NomicTable
from tests.support.live import LiveTable
from tests.support.play import Table

CLAIM = "Подаю в суд на Бориса: вернуть долг; довод: брал; цена: 15"
NOTICE = "нет жирного текста"


def bloodsquad(words):
    return lambda: LiveTable("bloodsquad-five").order("Наутуд", words)


def ravnica(by, words):
    return lambda: LiveTable("ravnica-seven").order(by, words)


def trial():
    return ravnica("Ира", CLAIM)().order("Лавиния", "Беру дело 1")


# A game, who owes what, and who owes nothing.
OWED = [
    (Table, "Коммуна", "Добываю еду", "Биржа"),
    (NomicTable, "Alu", "Предлагаю отменить правило 211", "Вера"),
    (bloodsquad("Атакую Абигора белой"), "Абигор", "Ну держись. Крою белой", "Гремори"),
    (bloodsquad("Оглушаю Абигора"), "Абигор", "Загадываю орла", "Гремори"),
    (bloodsquad("Зову Абигора на потешный бой"), "Абигор", "Согласен на потешный бой", "Ситри"),
    (ravnica("Ира", "Вызываю Бориса на дуэль"), "Борис", "Принимаю вызов", "Ярад"),
    (trial, "Борис", "По делу 1 возражаю: не брал", "Ярад"),
]


@pytest.mark.parametrize(("game", "awaited", "words", "other"), OWED)
def test_it_is_pointed_out_and_does_not_count(game, awaited, words, other):
    table = game().post(awaited, words)
    assert table.status() == "ignored"
    assert ("not_bold", str(len(table.posts))) in table.findings()
    assert NOTICE in table.draft()


@pytest.mark.parametrize(("game", "awaited", "words", "other"), OWED)
def test_talk_and_other_players_are_let_be(game, awaited, words, other):
    table = game().post(other, words).post(awaited, "Сейчас чаю налью и отвечу.")
    assert NOTICE not in table.order(awaited, words).draft()


def test_the_leaders_dice_need_no_bold():
    table = NomicTable().post("Alu", "Бросаю на очки ##2d6##", [[3, 4]])
    assert (table.status(), table.findings()) == ("accepted", [])
