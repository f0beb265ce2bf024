"""A ruling does what it says to the order that the GM was shown, and no more."""

import re
from dataclasses import replace

import pytest

from adjudicator.engine.replay import Replay
from tests.games.nomic.support import NomicTable
from tests.support.live import LiveTable
from tests.support.play import Table

FAR = "Присоединяю Тульскую"


def asides(table):
    return "\n".join(table.drafted().asides)


def orders(table, post):
    return [(one.words, one.status) for one in table.replay().verdicts[str(post)].outcomes]


def votes(table):
    return table.replay().game._position.turn.proposals[1].votes


def test_leave_forgives_one_refusal_and_shows_the_next():
    table = Table().order("Орден", FAR).order("GM", "Разрешаю >>1")
    assert (table.status(1), table.status(2)) == ("rejected", "accepted")
    assert table["stations.tulskaya.owner"] == "Вольница"
    assert "combat.target" in table.rules(1)
    assert "сейчас ходит" not in table.draft()


def test_a_second_leave_forgives_the_second_refusal():
    table = Table({"factions.Орден.tech": 0}).order("Орден", "Строю насосы на Лубянке", [2])
    assert table.order("GM", "Разрешаю >>1. Разрешаю >>1").status(1) == "rejected"
    assert table.order("GM", "Разрешаю >>1").status(1) == "accepted"
    assert "pumps" in table["stations.lubyanka.buildings"]


def test_leave_for_two_early_actions_is_no_leave_to_act_twice():
    table = Table().order("Орден", "Добываю оружие. Добываю оружие").order("GM", "Разрешаю >>1")
    assert table["factions.Орден.weapons"] == 11


def test_leave_for_a_refusal_answers_no_question_behind_it():
    table = Table().order("Орден", "Добываю еду", trip="").order("GM", "Разрешаю >>1")
    assert (table.status(1), table.rules(1)[0]) == ("rejected", "order.out-of-turn")
    table = Table().order("Коммуна", "Добываю", trip="").order("GM", "Разрешаю >>1")
    assert (table.status(1), table["factions"]) == ("question", Table()["factions"])


def test_leave_does_not_outlive_a_new_reading():
    table = Table().order("Орден", "Добываю оружие").order("GM", "Разрешаю >>1")
    assert table.order("GM", "Читать >>1 так: добываю технику").status(1) == "rejected"
    assert table.order("GM", "Разрешаю >>1").status(1) == "accepted"


def test_the_author_outlives_a_new_reading():
    table = Table().order("Коммуна", "Добываю оружие", trip="").order("GM", "Разрешаю >>1")
    assert table.order("GM", "Читать >>1 так: добываю еду")["factions.Коммуна.food"] == 10


def test_leave_keeps_its_aim_when_a_later_ruling_changes_the_refusal():
    table = Table().order("Коммуна", "Добываю").order("GM", "Отменяю >>1").order("Орден", FAR)
    table.order("GM", "Разрешаю >>3").order("GM", "Читать >>1 так: добываю еду")
    assert (table.status(3), table["stations.tulskaya.owner"]) == ("rejected", "Вольница")


def test_leave_stored_under_format_1_forgives_everything():
    record = Table().order("Орден", FAR).order("GM", "Разрешаю >>1").record()
    entries = [replace(one, logged=at) for at, one in enumerate(record.entries, 1)]
    old = Replay(Table().rulebook, replace(record, entries=entries, format_1_until=3))
    assert old.game.position()["stations"]["tulskaya"]["owner"] == "Орден"


def test_leave_that_does_nothing_is_refused_with_the_way_out():
    table = Table().order("Аноним", "Добываю еду", trip="").order("GM", "Разрешаю >>1")
    assert (table.status(1), table.status(2)) == ("rejected", "rejected")
    assert "«Автор >>1: ИМЯ»" in asides(table)
    table = Table().post("Коммуна", "Думаю.").order("GM", "Разрешаю >>1")
    assert table.status() == "rejected" and "«Читать >>1 так: …»" in asides(table)


@pytest.mark.parametrize(
    "ruling",
    ["Автор >>1: Коммуна", "Автор поста >>1 — Коммуна.", "Author >>1: Коммуна",
     ">>1 засчитываю Коммуне"],
)  # fmt: skip
@pytest.mark.parametrize("trip", ["", "!other", "!Orden", "!GameMaster"])
def test_the_gm_names_the_author(ruling, trip):
    table = Table().order("Аноним", "Добываю еду", trip=trip).order("GM", ruling)
    if trip in ("!Orden", "!GameMaster") and "засчит" in ruling:
        assert table["factions.Коммуна.food"] == 8
    else:
        assert (table["factions.Коммуна.food"], table.findings()) == (10, [])
        assert ">>1 Коммуна: добыча" in table.draft()


def test_the_author_is_named_in_every_game():
    table = NomicTable().order("Alu", "Отменить 211").whisper("Аноним", "за", trip="")
    assert votes(table.order("GM", "Автор >>2: Вера")) == {"Вера": True}
    live = LiveTable("bloodsquad-five").order("Аноним", "Атакую Гремори красной картой", trip="")
    who = next(name for name in live.start["players"] if name != "Гремори")
    assert live.order("GM", f"Автор >>1: {who}").replay().verdicts["1"].player == who


@pytest.mark.parametrize(
    ("ruling", "status"),
    [("Автор >>1: Ганза", "question"), ("Автор >>1", "question"), ("Автор идеи молодец", "ignored"),
     (">>1 это Коммуна, забыла трип", "question")],
)  # fmt: skip
def test_an_unclear_author_changes_nothing(ruling, status):
    table = Table().order("Аноним", "Добываю еду", trip="").order("GM", ruling)
    assert (table.status(1), table.status(2)) == ("rejected", status)


def three():
    table = Table().order("Коммуна", "Добываю еду").order("Аноним", "Атакую Лубянку", trip="")
    return table.order("Орден", "Добываю оружие")


@pytest.mark.parametrize(
    "ruling",
    ["Отменяю >>2-3", "Отменяю >>2–3.", "Отменяю >>2 - >>3", "Отменяю с >>2 по >>3: вайп",
     "Void >>2 to >>3", "Отменяю >>2-900", "Посты >>2-3 недействительны"],
)  # fmt: skip
def test_a_range_is_voided(ruling):
    table = three().order("GM", ruling)
    assert [table.status(n) for n in (1, 2, 3, 4)] == ["accepted", "ignored", "ignored", "accepted"]


@pytest.mark.parametrize("ruling", ["Не приказ >>1-3", ">>1-3 вайп, не считается"])
def test_dismissing_a_range_spares_the_players(ruling):
    table = three().order("GM", ruling)
    assert [table.status(n) for n in (1, 2, 3)] == ["accepted", "ignored", "accepted"]


@pytest.mark.parametrize("ruling", ["Отменяю >>3-1", "Разрешаю >>1-3", "Отменяю >>7-9"])
def test_a_range_that_cannot_be_meant_is_a_question(ruling):
    table = three().order("GM", ruling)
    assert [table.status(n) for n in (1, 2, 4)] == ["accepted", "rejected", "question"]


def test_a_reason_that_begins_with_a_number_is_no_range():
    table = three().order("GM", "Отменяю >>1 — 3 раза предупреждал")
    assert (table.status(1), table.status(2)) == ("ignored", "rejected")


def duel():
    table = NomicTable().order("Alu", "Отменить 211").order("Alu", "Сражаются Bor и Вера")
    return table.order("Bor", "Применяю правило 250 к Вере", (4, 10), private="за")


def test_dismissing_the_open_question_keeps_the_vote_and_the_roll():
    table = duel()
    assert table.status(3) == "question"
    table.order("GM", "Не приказ >>3")
    assert (table.status(3), votes(table)) == ("accepted", {"Bor": True})
    assert table.replay().game._position.turn.duels[0].rolls == {"Bor": 4}


def test_dismissing_a_secret_question_keeps_the_open_order():
    table = NomicTable().order("Alu", "Отменить 211")
    table.order("Bor", "Наношу 5 урона Вере", private="ну такое").order("GM", "Не приказ >>2")
    assert [status for _, status in orders(table, 2)] == ["accepted"]
    assert table.close().points()["Вера"] == 18 - 5 - 1


def test_the_open_part_alone_is_read_anew():
    table = duel()
    [ruling] = re.findall("«(Читать >>3 пункт .) так: …»", asides(table))
    table.order("GM", f"{ruling} так: наношу 5 урона Вере")
    assert (table.status(3), votes(table)) == ("accepted", {"Bor": True})
    assert "5" in table.draft().partition(">>3 Bor")[2]


TWO = "Мобилизую 2 взвода. Добываю еду"


@pytest.mark.parametrize(
    ("ruling", "platoons", "food"),
    [
        ("Отменяю >>1 пункт 1", 0, 10),
        ("Отменяю пункт 2 в >>1", 2, 6),
        ("Void >>1 order 2", 2, 6),
        ("Отменяю >>1 п. 1. Отменяю >>1 п. 2", 0, 8),
        ("Читать >>1 пункт 1 так: мобилизую 1 взвод", 1, 9),
        ("Отменяю >>1 пункт 3", 2, 8),
    ],
)
def test_a_ruling_addresses_one_order(ruling, platoons, food):
    table = Table().order("Коммуна", TWO)
    assert "Пункт 2. «Добываю еду»" in table.explain(1)
    commune = table.order("GM", ruling)["factions.Коммуна"]
    assert (commune["platoons"], commune["food"]) == (platoons, food)
    assert table.status() == ("question" if "пункт 3" in ruling else "accepted")


def test_leave_addresses_one_order():
    table = Table().order("Орден", "Мобилизую 2 взвода. Добываю оружие")
    order = table.order("GM", "Разрешаю >>1 пункт 2")["factions.Орден"]
    assert (order["platoons"], order["weapons"]) == (0, 11)


def test_voiding_the_first_action_lets_the_second_count():
    table = Table().order("Коммуна", "Добываю оружие. Добываю еду")
    table.order("GM", "Отменяю >>1 пункт 1")
    assert (table.status(1), table["factions.Коммуна.food"]) == ("accepted", 10)


def test_dismissing_the_gms_own_question_keeps_his_other_rulings():
    table = Table().order("GM", "Поправка: Орден еда +2\nОрдену удача +1")
    table.order("GM", "Не приказ >>1")
    assert (table.status(1), table["factions.Орден.food"]) == ("accepted", 8)
