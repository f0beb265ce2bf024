"""The reader, through Metro's vocabulary."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adjudicator.text import resources
from tests.support.play import Table

UNTOUCHED = Table()["factions"]


@pytest.mark.parametrize(
    "words",
    [
        "ДОБЫВАЕМ ЕДУ!",
        "Добыча: 2e",
        "В этот ход буду добывать продовольствие",
        "Коммуна добывает еду",
        "Добываю не оружие, а еду",
        "Было: 8е 7о 9т\nДобываю еду\nСтало: 10е 7о 9т",
        "Добываю еду (итого 10 еды)",
        "Добываю еду.\nЕда: 10\nОружие: 7",
        "Ход 6. Действие: добыча\nРесурс: еда",
        "Добываю еду, а в следующем ходу захвачу Рижскую",
        "Добываю еду. Слава Коммуне!",
    ],
)
def test_wordings_of_one_order(words):
    table = Table().order("Коммуна", words)
    assert (table["factions.Коммуна.food"], table["to_move"]) == (10, "Орден")
    assert (table.status(), table.findings()) == ("accepted", [])


@pytest.mark.parametrize(
    "words",
    [
        "Рижскую не захватываю",
        "В следующем ходу захвачу Рижскую",
        "Захватил бы Рижскую",
        "А можно захватить Рижскую?",
        "Орден добывает оружие",
    ],
)
def test_talk_orders_nothing(words):
    table = Table().order("Коммуна", words)
    assert (table.status(), table["factions"]) == ("ignored", UNTOUCHED)


@pytest.mark.parametrize(
    "words",
    [
        "Шлю шпиона в Ганзу",
        "Добываю еду, если Орден не нападёт",
        "Добываю еду или оружие",
        "Добываю еду. Шлю шпиона.",
        "Добываю еду. Только не сегодня.",
        "Захватываю Рижскую, но в следующем ходу",
        "Захватываю Рижскую и Алексеевскую",
        "Захватываю Рижскую, можно?",
        "Мобилизую 2.5 взвода",
        "Мобилизую 2 взвода. Добываю",
        "Добываю еду " * 400,
    ],
)
def test_what_is_not_understood_is_asked_and_changes_nothing(words):
    table = Table().order("Коммуна", words)
    assert (table.status(), table["factions"], table["to_move"]) == (
        "question",
        UNTOUCHED,
        "Коммуна",
    )


def test_a_slip_that_can_be_one_word_only_is_read():
    table = Table().order("Коммуна", "Строю венитляцию на Краснасельской", [2])
    assert "ventilation" in table["stations.krasnoselskaya.buildings"]


def test_a_looser_likeness_is_suggested_and_never_assumed():
    table = Table().order("Коммуна", "Строю вентлц на Красносельской", [2])
    assert table.status() == "question"
    assert "вентиляция на Красносельской" in "".join(table.drafted().asides)


def test_every_suggested_reading_reads_back_as_itself():
    table = Table().order("Коммуна", "Строю блокпост на Красносельской", [2])
    suggestions = table.replay().verdicts["1"].outcomes[0].suggestions
    catalogue = table.rulebook.catalogue()
    assert len(suggestions) == 2
    for suggestion in map(catalogue.text, suggestions):
        table.order("GM", f"Читать >>1 так: {suggestion}")
        assert catalogue.text(table.replay().verdicts["1"].outcomes[0].reading) == suggestion
        assert table.status(1) == "accepted"


def test_a_shared_name_is_told_apart_by_its_line():
    held = ("okhotny_ryad", "biblioteka", "aleksandrovsky_sad")
    table = Table({"to_move": "Орден"} | {f"stations.{id}.owner": "Орден" for id in held})
    table.order("Орден", "Захватываю Арбатскую (линия 4)")
    assert table["stations.arbatskaya_4.owner"] == "Орден"


def test_a_typed_result_is_no_part_of_the_order():
    table = Table().post("Коммуна", "[b]Строю насосы на Красносельской[/b] \\##1d2## → [b]2[/b]")
    assert table.findings() == [("rejected", "1"), ("imitated_roll", "1")]
    assert "order.dice" in table.rules()


def vocabulary():
    files = ("adjudicator.reading", "adjudicator.games.metro")
    tables = [resources.flatten(resources.table(package, "words.ru.toml")) for package in files]
    phrases = {one.lstrip("=#") for table in tables for many in table.values() for one in many}
    return sorted(phrases | {"Рижская", "Сокольники", "Орден", "Лубянка", "7", "-1", ">>1", "0"})


@given(
    st.sampled_from(["Коммуна", "GM", "Чужак"]),
    st.lists(st.sampled_from(vocabulary()) | st.text(max_size=4), max_size=12).map(" ".join),
    st.lists(st.sampled_from([[2], [1, 2, 3, 4, 4], [1, 2, 3]]), max_size=3),
)
def test_no_words_stop_the_game(author, words, rolls):
    table = Table()
    table.trips["Чужак"] = "!x"
    table.order(author, words.replace("#", ""), *rolls)
    assert table.status()
    assert table.draft()
    assert table.explain()
