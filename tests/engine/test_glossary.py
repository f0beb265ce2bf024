import pytest

from tests.support.play import Table


def test_a_taught_word_is_read_in_every_case_from_then_on():
    table = Table().order("Коммуна", "Добываю жмых")
    table.order("GM", "Слово: жмых значит оружие").order("Коммуна", "Добыча жмыха")
    assert [table.status(post) for post in (1, 2, 3)] == ["question", "accepted", "accepted"]
    assert table["factions.Коммуна.weapons"] == 8
    assert "«жмых» читается как «оружие»" in table.draft()


@pytest.mark.parametrize(
    "ruling",
    ["Прозвище: Вокзал — Рижская", "Слово: «Вокзал» = «Рижская»", "Word: Вокзал means Рижская"],
)
def test_a_nickname_names_a_station(ruling):
    table = Table({"stations.cherkizovskaya.owner": "independent"})
    table.order("GM", ruling).order("Коммуна", "Захватываю Вокзал")
    assert table["stations.rizhskaya.owner"] == "Коммуна"


def test_a_taught_verb_orders_only_in_the_forms_that_order(grammar_only):
    table = Table().order("GM", "Слово: шакалю значит добываю").order("Коммуна", "Шакалил еду")
    assert table.status() == "question"
    assert table.order("Коммуна", "Шакалим еду")["factions.Коммуна.food"] == 10


def test_a_taught_word_does_not_change_the_past():
    table = Table().order("Коммуна", "Добываю грибы").order("GM", "Слово: грибы значит оружие")
    assert table["factions.Коммуна.food"] == 10


def test_a_voided_lesson_is_forgotten():
    table = Table().order("GM", "Слово: жмых значит еда").order("Коммуна", "Добываю жмых")
    assert table.status(2) == "accepted"
    assert table.order("GM", "Отменяю >>1").status(2) == "question"


def test_a_lesson_with_no_meaning_is_a_question():
    assert Table().order("GM", "Слово: жмых").status() == "question"


def test_taught_words_go_with_the_position():
    position = Table().order("GM", "Слово: жмых значит еда").state()
    assert Table(start=position).order("Коммуна", "Добываю жмых")["factions.Коммуна.food"] == 10


@pytest.mark.parametrize("ruling", ["Прозвище", "Слово"])
@pytest.mark.parametrize(
    ("name", "dative"),
    [("Вадим", "Вадиму"), ("Артём", "Артёму"), ("зять", "зятю"), ("Бурбулим", "Бурбулиму")],
)
def test_a_name_that_ends_like_a_verb_is_declined(ruling, name, dative):
    table = Table().order("GM", f"{ruling}: {name} — Орден")
    table.order("Коммуна", f"Объявляю войну {dative}")
    assert table.status() == "accepted"
    assert "«Объявляю войну Орден»" in table.explain()


def test_a_noun_that_ends_like_a_verb_is_declined():
    table = Table().order("GM", "Слово: снасть значит оружие").order("Коммуна", "Добываю снасти")
    assert table["factions.Коммуна.weapons"] == 8
