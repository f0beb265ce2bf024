"""The GM's leave to move out of turn, given beforehand."""

import pytest

from tests.support.play import Table

LEAVE = "Разрешаю Артели ход вне очереди"
OPENING = (2, 5), (1, 10), [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    "words",
    [
        LEAVE,
        "Разрешаю Артели сходить без очереди.",
        "Разрешаю фракции Артель внеочередной ход",
        "Пусть Артель ходит вне очереди",
        "Разрешаю Артели и Бирже ход вне очереди",
        "Вне очереди: Артель",
        "Allow Артель to move out of turn",
        "Out of turn: Артель",
    ],
)
def test_the_faction_acts_and_the_queue_keeps_its_place(words):
    table = Table().order("GM", words).order("Артель", "Мобилизую 1 взвод. Пропускаю ход")
    assert (table.status(1), table.status(2), table["to_move"]) == (
        "accepted",
        "accepted",
        "Коммуна",
    )
    assert table.order("Артель", "Пропускаю ход").status() == "rejected"
    assert table.order("Вольница", "Пропускаю ход").status() == "rejected"
    table.order("Коммуна", "Добываю еду").order("Орден", "Добываю оружие")
    assert table["to_move"] == "Вольница"


def test_it_forgives_nothing_else():
    table = Table().order("GM", LEAVE).order("Артель", "Присоединяю Тульскую")
    assert (table.status(), table["stations.tulskaya.owner"]) == ("rejected", "Вольница")


def test_it_ends_with_the_turn():
    table = Table().order("GM", LEAVE).order("GM", "Ход 7", *OPENING).order("GM", "Набега нет")
    assert table.order("Артель", "Пропускаю ход").status() == "rejected"


def test_in_an_opening_it_is_for_the_new_turn():
    table = Table({"to_move": None}).order("GM", f"{LEAVE}. Ход 7", *OPENING)
    assert table.order("GM", "Набега нет").order("Артель", "Пропускаю ход").status() == "accepted"


def test_it_is_saved_with_the_position():
    resumed = Table(start=Table().order("GM", LEAVE).state())
    assert resumed.order("Артель", "Пропускаю ход").status() == "accepted"


def test_the_draft_tells_of_it_and_rules_nothing():
    table = Table().order("GM", LEAVE)
    assert "фракция Артель может в этом ходу сходить, не дожидаясь очереди" in table.draft()
    assert table.post_draft().status() == "ignored"


@pytest.mark.parametrize("to_move", ["Артель", "Биржа"])
def test_leave_that_would_change_nothing_is_refused(to_move):
    assert Table({"to_move": to_move}).order("GM", LEAVE).status() == "rejected"


@pytest.mark.parametrize(
    "words",
    [
        "Не разрешаю Артели ход вне очереди",
        "Артель не может ходить вне очереди",
        "Разрешаю Артели ход вне очереди в следующем ходу",
        "Разрешаю Артели ход вне очереди, если Орден согласен",
        "Разрешаю Рейху ход вне очереди",
        "Вне очереди: Рейх",
    ],
)
def test_other_words_give_no_leave(words):
    table = Table().order("GM", words).order("Артель", "Пропускаю ход")
    assert table.status(1) != "accepted" and table.status(2) == "rejected"


def test_an_unknown_faction_is_asked_about_and_no_other_post_is_confirmed():
    table = Table().order("Коммуна", "Строю насосы", [1])
    table.order("GM", "Разрешаю Рейху ход вне очереди")
    assert "назовите одну фракцию: Коммуна" in table.explain()


def test_a_refused_order_is_not_revived_by_leave_that_names_no_post():
    table = Table().order("Артель", "Пропускаю ход").order("GM", LEAVE)
    table.order("Артель", "Пропускаю ход")
    assert [table.status(at) for at in (1, 2, 3)] == ["rejected", "accepted", "accepted"]


def test_under_a_link_to_a_refused_order_it_allows_that_order():
    table = Table().order("Артель", "Пропускаю ход").post("GM", f">>1\n[b]{LEAVE}[/b]")
    assert table.status(1) == "accepted"
