"""Nobody chooses among rolls: late dice, questions with dice, and half rolls."""

import pytest

from adjudicator.errors import CannotRunError
from adjudicator.kit.parts import Rewording
from adjudicator.kit.rewording import Study
from adjudicator.text.phrases import say
from tests.support.play import Table

WAR = {"relations.Коммуна:Орден": ["war"]}
LOW, HIGH, DOUBLE, TYPES = [1, 2, 3, 4, 1], [1, 2, 3, 4, 9], [1, 2, 3, 4, 4], [4, 5, 6]
BUILD, VAGUE = "Строю насосы на Красносельской", "Строю насосы"
ATTACK = "Атакую Красные Ворота: 2 взвода, 2 оружия"
PROSE = "Пусть качают воду у нас на Красносельской"


def built(table):
    return "pumps" in table["stations.krasnoselskaya.buildings"]


def statuses(table):
    return [one["status"] for one in table["verdicts"].values()]


def attacked(changes=None):
    """Орден must answer an attack of 2 + 2 + 9 + 2."""
    return Table(WAR | (changes or {})).order("Коммуна", ATTACK, HIGH, TYPES)


def read_prose_as(monkeypatch, rewording):
    monkeypatch.setattr(
        Study, "rewording", lambda study: rewording if study.message.words == PROSE else None
    )


@pytest.mark.parametrize(
    "text",
    [
        "##1d2##",
        "раскладка ##1d2##",
        "[b]##1d2##[/b]",
        ">>1\n[b]Забыл кубик[/b] ##1d2##",
        "[b]Кидаю[/b] ##1d2##",
        "[b]Бросок:[/b] ##1d2##",
    ],
)
@pytest.mark.parametrize("face", [1, 2])
def test_bare_dice_are_the_roll_of_an_order_that_lacked_them(text, face):
    table = Table().order("Коммуна", BUILD).post("Коммуна", text, [[face]])
    table.order("Коммуна", BUILD, [2])
    assert statuses(table) == ["accepted", "accepted", "rejected"]
    assert (built(table), table["to_move"]) == (face == 2, "Орден")


def test_talk_wrong_dice_and_other_peoples_dice_leave_the_order_waiting():
    table = Table().order("Коммуна", BUILD).post("Коммуна", "Ой.").post("Орден", "##1d2##", [[1]])
    table.post("Коммуна", "##1d2##", [[1]], trip="").post("Коммуна", "##1d20##", [[1]])
    assert table.status(1) == "rejected"
    assert built(table.post("Коммуна", "##1d2##", [[2]]))


def test_a_new_order_takes_the_place_of_one_that_had_no_dice():
    table = Table().order("Коммуна", BUILD).order("Коммуна", "Строю насосы на Преображенке", [2])
    assert (statuses(table), built(table)) == (["rejected", "accepted"], False)
    table = Table().order("Коммуна", BUILD).order("Коммуна", "Мобилизую 1 взвод")
    assert not built(table.post("Коммуна", "##1d2##", [[2]]))


def test_dice_after_a_skip_or_a_close_are_no_roll():
    table = Table().order("Коммуна", BUILD).order("GM", "Пропускаю ход: Коммуна")
    assert table.post("Коммуна", "##1d2##", [[2]]).status() == "ignored"
    table = Table().order("Коммуна", BUILD).order("GM", "Ход 7", (2, 5), (1, 10), LOW)
    assert table.post("Коммуна", "##1d2##", [[2]]).status() == "ignored"


def test_some_of_the_late_dice_bind_the_order():
    table = Table(WAR).order("Коммуна", ATTACK).post("Коммуна", "##5d10##", [LOW])
    assert (table.status(1), table["waiting.what"]) == ("pending", "dice")
    table.order("Коммуна", ATTACK, DOUBLE, TYPES)
    assert "+ 1 (бросок) + 2 (вид боя) = 7" in table.explain(1)


@pytest.mark.parametrize(
    "words",
    [
        "Исследую Черкизовскую: 2 взвода, 2 оружия",
        "Исследую Черкизовскую: таран поездом",
        "Мобилизую 2 взвода. Исследую Черкизовскую",
        "Сталкерю с Красносельской, беру еду",
    ],
)
def test_an_order_with_late_dice_does_what_it_would_have_done_with_them(words):
    gate = {"stations.cherkizovskaya.gates.preobrazhenskaya": "closed"}
    late = Table(gate).order("Коммуна", words).post("Коммуна", "##5d10##", [HIGH])
    prompt = Table(gate).order("Коммуна", words, HIGH)
    assert late.status(1) == prompt.status(1) == "accepted"
    assert (late["factions"], late["stations"]) == (prompt["factions"], prompt["stations"])


def test_a_defence_takes_late_dice_too():
    table = attacked().order("Орден", "Защищаюсь: 1 взвод")
    table.post("Орден", "##5d10## ##3d10##", [LOW, TYPES])
    assert table["stations.krasnye_vorota.owner"] == "Коммуна"


def test_an_attack_refused_with_its_vote_comes_back_with_it_but_not_with_its_old_dice():
    table = Table({"factions.Коммуна.ideology": "socdem"})
    table.order("Коммуна", f"Мобилизую 2 взвода. Объявляю войну Ордену. {ATTACK}", DOUBLE, TYPES)
    table.post("Коммуна", "##1d10## ##5d10## ##3d10##", [[9], LOW, TYPES])
    assert (statuses(table), table["factions.Коммуна.food"]) == (["accepted"] * 2, 6)
    assert "+ 1 (бросок)" in table.explain(1)


def test_an_order_that_waits_for_a_battle_keeps_its_late_dice():
    table = attacked({"factions.Орден.number": 9})
    table.order("Артель", "Строю насосы на Электрозаводской").post("Артель", "##1d2##", [[1]])
    table.order("Артель", "Строю насосы на Электрозаводской", [2])
    table.order("GM", "Пропускаю ход: Орден")
    assert statuses(table)[1:4] == ["accepted", "accepted", "rejected"]
    assert "pumps" not in table["stations.elektrozavodskaya.buildings"]


def test_late_dice_are_judged_the_same_from_the_log(cli, lay_out):
    table = Table().order("Коммуна", BUILD).post("Коммуна", "[b]Кидаю[/b] ##1d2##", [[2]])
    lay_out(table)
    first, second = (cli("state", "--json").json for _ in range(2))
    assert first == second and "pumps" in second["stations"]["krasnoselskaya"]["buildings"]


def test_a_position_that_awaits_dice_is_no_start():
    with pytest.raises(CannotRunError, match="the order in post 1"):
        Table(start=Table().order("Коммуна", BUILD).state()).state()


@pytest.mark.parametrize("second", [(BUILD, [2]), ("Добываю еду",), ("Пропускаю ход",)])
def test_the_next_action_waits_for_a_question_with_dice(second):
    table = Table().order("Коммуна", VAGUE, [1]).order("Коммуна", *second)
    assert statuses(table) == ["question", "pending"]
    assert (built(table), table["factions.Коммуна.food"]) == (False, 8)
    assert "сначала ГМ разберёт ваш пост >>1" in table.draft()
    assert table.order("Орден", "Добываю оружие").status() == "accepted"


@pytest.mark.parametrize(
    ("ruling", "second", "is_built"),
    [
        (f"Читать >>1 так: {BUILD}", "rejected", False),
        ("Не приказ >>1", "accepted", True),
        ("Пропускаю ход: Коммуна", "rejected", False),
    ],
)
def test_the_gms_answer_settles_the_action_that_waited(ruling, second, is_built):
    table = Table().order("Коммуна", VAGUE, [1]).order("Коммуна", BUILD, [2]).order("GM", ruling)
    assert (table.status(2), built(table), table["to_move"]) == (second, is_built, "Орден")


def test_a_question_with_no_dice_holds_nothing_until_they_come():
    assert built(Table().order("Коммуна", VAGUE).order("Коммуна", BUILD, [2]))
    table = Table().order("Коммуна", VAGUE).post("Коммуна", "##1d2##", [[1]])
    assert table.order("Коммуна", BUILD, [2]).status() == "pending"
    table.order("GM", f"Читать >>1 так: {BUILD}")
    assert (statuses(table)[:3], built(table)) == (["accepted", "accepted", "rejected"], False)


def test_orders_that_replace_nothing_do_not_wait():
    table = (
        Table().order("Коммуна", VAGUE, [1]).order("Коммуна", "Предлагаю Ордену пакт о ненападении")
    )
    assert table.order("Коммуна", "Мобилизую 1 взвод").status() == table.status(2) == "accepted"


def test_a_vague_defence_is_no_free_roll():
    table = attacked().order("Орден", "Защищаюсь: 1 или 2 взвода", LOW, TYPES)
    table.order("Орден", "Защищаюсь: 2 взвода", DOUBLE, TYPES)
    assert (statuses(table)[1:], table["waiting.what"]) == (["question", "pending"], "defence")
    table.order("GM", "Читать >>2 так: защищаюсь: 1 взвод")
    assert (table.status(3), table["stations.krasnye_vorota.owner"]) == ("rejected", "Коммуна")


def test_a_skipped_defence_no_longer_holds_its_authors_action():
    table = attacked().order("Орден", "Защищаюсь: 1 или 2 взвода", LOW, TYPES)
    table.order("Орден", "Защищаюсь: 2 взвода", DOUBLE, TYPES).order("GM", "Пропускаю ход: Орден")
    assert table.order("Орден", "Добываю оружие").status() == "accepted"
    assert (table.status(3), table["stations.krasnye_vorota.owner"]) == ("rejected", "Коммуна")


def test_a_skipped_action_no_longer_holds_its_authors_defence():
    table = Table(WAR).order("Коммуна", VAGUE, [1]).order("GM", "Пропускаю ход: Коммуна")
    table.order("Орден", "Атакую Красносельскую: 1 взвод", LOW, TYPES)
    assert table.order("Коммуна", "Защищаюсь: 2 взвода", HIGH, TYPES).status() == "accepted"


def test_a_second_vote_that_still_waits_at_the_close_is_refused():
    table = Table({"to_move": "Биржа"}).order("Биржа", "Добываю еду")
    table.order("Биржа", "Объявляю войну", (1, 10))
    assert table.order("Биржа", "Объявляю войну Ордену", (9, 10)).status() == "pending"
    table.order("GM", "Ход 7", (2, 5), (1, 10), LOW)
    assert (table.status(3), table["relations"], table["extra.open"]) == ("rejected", {}, [])


@pytest.mark.parametrize(
    ("rewording", "expected"),
    [
        (Rewording(0, BUILD), ["accepted", "rejected"]),
        (Rewording(0, BUILD, [say("text", text=BUILD)]), ["question", "pending"]),
        (Rewording(0, ""), ["question", "pending"]),
    ],
    ids=["reworded", "asked", "dismissed"],
)
def test_a_bad_roll_sticks_whatever_the_learned_reader_makes_of_it(
    monkeypatch, rewording, expected
):
    read_prose_as(monkeypatch, rewording)
    table = Table().order("Коммуна", PROSE, [1]).order("Коммуна", BUILD, [2])
    assert (statuses(table), built(table)) == (expected, False)


def test_a_reworded_order_takes_late_dice(monkeypatch):
    read_prose_as(monkeypatch, Rewording(0, BUILD))
    assert built(Table().order("Коммуна", PROSE).post("Коммуна", "##1d2##", [[2]]))


def test_the_rest_of_a_roll_counts_beside_unclear_words(monkeypatch):
    read_prose_as(monkeypatch, Rewording(0, BUILD, [say("text", text=BUILD)]))
    table = Table(WAR).order("Коммуна", ATTACK, LOW).order("Коммуна", PROSE, TYPES)
    assert (statuses(table), table["waiting.what"]) == (["accepted"] * 2, "defence")


@pytest.mark.parametrize(("roll", "total"), [(LOW, 2 + 2 + 1), (TYPES, 2 + 2 + 2)])
def test_half_an_attack_goes_ahead_on_the_skip_and_is_paid_for(roll, total):
    table = Table(WAR).order("Коммуна", ATTACK, roll).order("GM", "Пропускаю ход: Коммуна")
    assert (table["factions.Коммуна.food"], table["factions.Коммуна.weapons"]) == (6, 5)
    assert (statuses(table), table["waiting.what"]) == (["accepted"] * 2, "defence")
    assert f"идёт армия Коммуны силой {total}." in table.draft()
    assert "считается нулём" in table.draft() and table.explain(1)


def test_half_an_attack_goes_ahead_when_the_gm_opens_the_next_turn():
    army = {"factions.Орден.platoons": 6, "factions.Орден.mobilised_until": 9}
    table = Table(WAR | army).order("Коммуна", "Атакую Красные Ворота: 2 взвода", LOW)
    table.order("GM", "Ход 7", (2, 5), (1, 10), LOW)
    assert (table.status(1), table["factions.Коммуна.platoons"]) == ("accepted", 1)


def test_a_hack_that_was_never_rolled_fails_and_is_paid_for():
    table = Table(WAR | {"stations.krasnye_vorota.gates.krasnoselskaya": "closed"})
    table.order("Коммуна", f"{ATTACK}, взлом гермы", HIGH, TYPES)
    table.order("GM", "Пропускаю ход: Коммуна")
    assert (table["factions.Коммуна.tech"], table["to_move"]) == (8, "Орден")
    assert table["stations.krasnye_vorota.gates.krasnoselskaya"] == "closed"


@pytest.mark.parametrize(("rolls", "owner"), [((), "Коммуна"), (([1, 1, 1],), "Орден")])
def test_half_a_defence_keeps_its_roll_and_the_skip_may_roll_the_rest(rolls, owner):
    table = attacked().order("Орден", "Защищаюсь: 2 взвода", HIGH)
    table.order("GM", "Пропускаю ход: Орден", *rolls)
    assert (table["factions.Орден.food"], table["stations.krasnye_vorota.owner"]) == (4, owner)
    assert table["waiting"] == {"who": "Орден", "what": "action"}
