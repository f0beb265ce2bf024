"""Single orders, where the rule cases leave off."""

import pytest

from tests.support.play import Table

DOUBLE, HIGH = [1, 2, 3, 4, 4], [1, 2, 3, 4, 9]


def found(words, **more):
    return Table(start="metro-empty", **more).post("Кто-то", words, trip="!new", files=1)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("[b]Основываю фракцию Заря на Соколе, социализм, красный[/b]", "Заря"),
        ("[b]Красная Линия — социализм — Сокол — красный[/b]", "Красная Линия"),
        (
            "[b]Название: «Мир, труд» Идеология: социализм Станция: Сокол Цвет: #AA0000[/b]",
            "Мир, труд",
        ),
        (
            "[b]Название:\nСоколиный союз\nИдеология:\nсоциализм\nСтолица: Сокол\nЦвет: алый[/b]",
            "Соколиный союз",
        ),
    ],
)
def test_founding_in_any_layout(text, name):
    assert found(text)["stations.sokol.owner"] == name


@pytest.mark.parametrize(
    "text",
    [
        "[b]Название: Заря\nИдеология: пофигизм\nСтанция: Сокол\nЦвет: красный[/b]",
        "[b]Название: Добываю еду\nИдеология: социализм\nСтанция: Сокол\nЦвет: красный[/b]",
        "[b]Заря, Рассвет, социализм, Сокол, красный[/b]",
    ],
)
def test_a_doubtful_founding_is_a_question(text):
    table = found(text)
    assert (table.status(), table["factions"]) == ("question", {})


def test_outer_factions_may_start_with_cars():
    table = found("[b]Заря, анком, Сокол, серый[/b]", rules={"outer_start_cars": True})
    assert table["factions.Заря.cargo_cars"] == 3


def test_an_opening_with_too_few_factions_only_warns():
    table = found("[b]Заря, анком, Сокол, серый[/b]").order("GM", "Ход 1", (1, 1), (1, 10), HIGH)
    assert (table["turn"], table.findings()) == (1, [("few_factions", "2")])


def stalked(*throws):
    stations = "с Красносельской" + " и Преображенки" * (len(throws) - 1)
    return Table().order("Коммуна", f"Сталкерю {stations}", *throws)


def test_one_choice_may_settle_several_trips():
    table = stalked(DOUBLE, HIGH).order("Коммуна", "Беру 3 еды и 1 технику")
    assert (table["factions.Коммуна.food"], table["factions.Коммуна.tech"]) == (11, 10)


def test_loot_may_be_taken_in_parts_but_never_exceeded():
    table = stalked(DOUBLE).order("Коммуна", "Беру 2 еды").order("Коммуна", "Беру 2 техники")
    assert table.status() == "rejected"
    assert table.order("Коммуна", "Беру технику")["factions.Коммуна.tech"] == 10


def test_a_summary_may_make_the_choice():
    table = stalked(DOUBLE).order("Коммуна", "Итог: +3е, всего 11е 7о 9т")
    assert (table["factions.Коммуна.food"], table.findings()) == (11, [])


def test_a_skipped_choice_is_food():
    assert stalked(DOUBLE).order("GM", "Пропускаю ход: Коммуна")["factions.Коммуна.food"] == 11


def test_stations_left_without_dice_stay_home():
    table = Table().order("Коммуна", "Сталкерю с Красносельской и Преображенки", [1, 2, 3, 4, 1])
    assert (table.status(), table["factions.Коммуна.food"]) == ("accepted", 6)


def test_a_winner_may_decline_to_settle():
    table = Table().order("Коммуна", "Исследую Черкизовскую: 1 взвод, без заселения", DOUBLE)
    table.post_draft([1], [1, 2, 3, 4, 1])
    assert (table["stations.cherkizovskaya.owner"], table["factions.Коммуна.tech"]) == (
        "abandoned",
        9,
    )


def test_demolishing_a_fort_leaves_the_camp():
    table = Table({"stations.krasnoselskaya.buildings": ["fort"]}).order(
        "Коммуна", "Сношу укрепление"
    )
    assert (table["stations.krasnoselskaya.buildings"], table["factions.Коммуна.tech"]) == (
        ["camp"],
        11,
    )


@pytest.mark.parametrize("words", ["Добываю 5 еды", "Захватываю Рижскую за 1о и 1е"])
def test_a_wrong_sum_inside_an_order_is_reported(words):
    table = Table().order("Коммуна", words)
    assert (table.status(), table.findings()) == ("accepted", [("wrong_totals", "1")])


@pytest.mark.parametrize(
    ("words", "path", "value"),
    [
        ("Орден еда +2, оружие -1 за флуд", "factions.Орден.weapons", 8),
        ("Орден +1е, Артель -2т", "factions.Артель.tech", 8),
        ("Орден техника = 1", "factions.Орден.tech", 1),
        ("Орден еда -99", "factions.Орден.food", 0),
        ("Орден взводы +2", "factions.Орден.mobilised_until", 8),
        ("Лубянка насосы +1", "stations.lubyanka.buildings", ["pumps"]),
        ("Лубянка владелец заброшенная", "stations.lubyanka.owner", "abandoned"),
        ("Лубянка герма на поверхность заварена", "stations.lubyanka.gates.surface", "welded"),
        ("Лубянка блокпост со стороны Метро-2 2", "stations.lubyanka.checkpoints.metro2", 2),
    ],
)
def test_adjustments(words, path, value):
    table = Table().order("GM", f"Поправка: {words}")
    assert (table.status(), table[path]) == ("accepted", value)
