import pytest

from tests.support.play import Table


def early():
    return Table().order("Орден", "Добываю оружие")


def test_a_bold_ruling_under_a_plain_link_means_that_post():
    assert early().post("GM", ">>1\n[b]Разрешаю[/b]")["factions.Орден.weapons"] == 11


def test_a_reason_may_follow_the_ruling():
    assert early().order("GM", "Разрешаю >>1: он предупредил").status(1) == "accepted"


@pytest.mark.parametrize(
    "words",
    [
        "Не разрешаю >>1",
        "Разрешаю >>1, если никто не против",
        "Разрешаю >>1?",
        "Разрешаю >>9",
        "Разрешаю",
        "Читать >>1 так:",
        "Пропускаю ход: Никто",
        "Новый трип: Орден",
        "Поправка: Орден еда 5",
        "Поправка: Орден удача +1",
    ],
)
def test_a_ruling_that_cannot_be_read_is_a_question(words):
    table = early().order("GM", words)
    assert (table.status(1), table.status(2)) == ("rejected", "question")
    assert table["factions"] == Table()["factions"]


def test_the_later_ruling_on_a_post_wins():
    table = early().order("GM", "Разрешаю >>1").order("GM", "Отменяю >>1")
    assert table["factions.Орден.weapons"] == 9
    assert table.order("GM", "Разрешаю >>1")["factions.Орден.weapons"] == 11


def test_a_ruling_can_itself_be_voided():
    table = early().order("GM", "Разрешаю >>1\nПоправка: Орден еда +2").order("GM", "Отменяю >>2")
    assert (table.status(1), table["factions.Орден.food"]) == ("rejected", 6)


def test_a_quoted_ruling_is_none():
    assert early().post("GM", ">[b]Разрешаю >>1[/b]\nНе дождётесь.").status(1) == "rejected"


def test_the_gms_other_bold_words_are_no_rulings():
    assert Table().order("GM", "Всем удачи").status() == "ignored"


def test_a_reading_may_have_several_sentences():
    table = Table().order("Коммуна", "Как обычно")
    table.order("GM", "Читать >>1 так: мобилизую 2 взвода. Добываю еду")
    assert (table["factions.Коммуна.food"], table["factions.Коммуна.platoons"]) == (8, 2)


def test_an_allowed_post_with_no_trip_counts_for_the_name():
    table = Table().order("Коммуна", "Добываю еду", trip="").order("GM", "Разрешаю >>1")
    assert (table["factions.Коммуна.food"], table.findings()) == (10, [])


def test_an_allowed_order_pays_what_it_can():
    table = Table({"factions.Коммуна.food": 1}).order("Коммуна", "Захватываю Рижскую")
    table.order("GM", "Разрешаю >>1")
    assert (table["stations.rizhskaya.owner"], table["factions.Коммуна.food"]) == ("Коммуна", 0)


def test_a_trip_may_hold_dots_and_two_parts():
    table = Table().order("GM", "Новый трип: Орден !lr.3bf/Jv.!!Az.Lw")
    assert table["factions.Орден.trip"] == "!lr.3bf/Jv.!!Az.Lw"


def test_a_trip_cannot_serve_two_players():
    assert Table().order("GM", "Новый трип: Орден !Kommuna").status() == "rejected"


def test_a_skip_may_decline_and_list_names():
    assert Table().order("GM", "Пропускаю ход Коммуны и Ордена")["to_move"] == "Артель"


def test_chat_under_a_players_name_is_no_imposture():
    assert Table().post("Коммуна", "трип слетел, привет", trip="").findings() == []
