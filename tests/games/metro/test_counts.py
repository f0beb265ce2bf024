"""Коммуна has 8е 7о 9т, gathers 2 food, and is paid 1е 1о at a close."""

import pytest

from tests.support.play import Table

WARNED = [("wrong_totals", "1")]


@pytest.mark.parametrize(
    "words",
    [
        "Добываю еду. Итого: 8 + 2 = 10е",
        "Добываю еду, +2е, стало 10е 7о 9т",
        "Добываю еду. Итого 2е",
        "Добываю еду. Еда 10, оружие 7, техника 9",
        "Добываю еду. Было 8е → стало 10е",
        "Добываю еду. 8е 7о 9т → 10е 7о 9т",
        "В казне 8е. Добываю еду",
        "Добываю еду. Остаток: 10е 7о 9т, с бонусом будет 11е 8о 9т",
        "Добываю еду. Итого: 8 + 2 + 1 = 11е",
        "Добываю еду. У Ордена осталось 6е",
        "Добываю еду. До памятника не хватает 5е",
        "Добываю еду. Осталось 3е до мечты",
        "Добываю еду. Это +20е за 10 ходов",
        "Добываю еду. На руках 10е 7о 9т",
        "Добываю еду. Если повезёт, будет 30е",
        "Захватываю Рижскую за 1о и 2е",
        "Захватываю Рижскую: 8е−2=6е, 7о−1=6о",
        "Захватываю Рижскую. −2е −1о = 6е 6о 9т",
        "Мобилизую 2 взвода (−2е). Добываю еду (+2е). Итого 8е",
        "Gather food. Total: 10 food, 7 weapons, 9 tech",
    ],
)
def test_a_right_count_is_not_called_wrong(words):
    table = Table().order("Коммуна", words)
    table.order("GM", f"Читать >>1 так: {plain(words)}")
    assert (table.status(1), table.findings()) == ("accepted", [])


@pytest.mark.parametrize(
    "words",
    [
        "Добываю еду. Итого: 8 + 2 - 1 = 9е",
        "Добываю еду. Итого: 8 + 2 = 11е",
        "Добываю еду. Итого: 7 + 3 = 10е",
        "Добываю еду. Итого 8е",
        "Добываю еду. На руках 12е",
        "Добываю еду. Осталось 12е 7о 9т",
        "Добываю еду, +3е",
        "Добываю еду. Еда 11, оружие 7, техника 9",
        "Добываю еду. Было 7е → стало 10е",
        "Добываю еду. 8е 7о 9т → 10е 7о 8т",
        "Добываю еду. С бонусом будет 13е",
        "Захватываю Рижскую (−2е, −2о)",
        "Gather food. Total: 11 food, 7 weapons, 9 tech",
    ],
)
def test_a_wrong_count_is(words):
    table = Table().order("Коммуна", words)
    table.order("GM", f"Читать >>1 так: {plain(words)}")
    assert (table.status(1), table.findings()) == ("accepted", WARNED)


def plain(words):
    raising = "Мобилизация: 2 взвода. " * ("Мобилизую" in words)
    return raising + ("Захватываю Рижскую" if "Рижскую" in words else "Добываю еду")


@pytest.mark.parametrize(("food", "findings"), [(10, []), (11, WARNED)])
def test_a_post_that_the_model_rewords_is_checked(food, findings):
    table = Table().order("Коммуна", f"Опять на грядки, добываем хавку. В общаке {food}е 7о 9т.")
    assert (table["factions.Коммуна.food"], table.findings()) == (10, findings)


def test_the_price_of_a_failed_roll_is_no_slip():
    table = Table().order("Коммуна", "Строю насосы на Красносельской за 1т", [1])
    assert (table.status(), table.findings()) == ("accepted", [])


def test_a_law_counts_nothing():
    table = Table().order("Коммуна", "Предлагаю закон: «Итого всем 3е 3о 3т. 2 + 2 = 5»")
    assert ("wrong_totals", "1") not in table.findings()


@pytest.mark.parametrize(("words", "wrong"), [("+2е, всего 10е", False), ("Итог: +5е", True)])
def test_a_second_post_is_checked_by_the_first(words, wrong):
    table = Table().order("Коммуна", "Добываю еду").order("Орден", "Добываю оружие")
    assert (("wrong_totals", "3") in table.order("Коммуна", words).findings()) == wrong


@pytest.mark.parametrize(
    ("words", "findings"),
    [
        ("Строю ферму, -6т. Остаётся 8е 7о 3т", []),
        ("Строю ферму за 2е и 6т. Остаётся 6е 7о 3т", []),
        ("Строю ферму. Остаётся 8е 7о 3т", []),
        ("Строю ферму. Итого: 9 - 6 = 3т", []),
        ("Особый проект, -6т, +1е. Остаток: 9е 7о 3т, с бонусом будет 10е 8о 3т", []),
        ("Строю ферму, -6т. Остаётся 8е 7о 4т", WARNED),
        ("Строю ферму, -6т. Остаётся 5е 7о 3т", WARNED),
        ("Строю ферму. Итого: 9 - 6 = 4т", WARNED),
    ],
)
def test_an_order_allowed_by_hand_is_counted_at_its_authors_price(words, findings):
    table = Table().order("Коммуна", words).order("GM", "Разрешаю >>1")
    assert (table.status(1), table.findings()) == ("accepted", findings)


@pytest.mark.parametrize(("tech", "findings"), [(9, []), (8, []), (5, WARNED)])
def test_a_stock_beside_dice_may_be_the_one_before_them(tech, findings):
    words = f"Строю насосы на Красносельской. В наличии: 8е 7о {tech}т"
    assert Table().order("Коммуна", words, [2]).findings() == findings
