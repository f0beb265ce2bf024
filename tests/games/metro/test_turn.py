"""The queue, dialogues and openings, where the rule cases leave off."""

import pytest

from tests.support.play import Table

WAR = {"relations.Коммуна:Орден": ["war"]}
LOW, HIGH, DOUBLE, TYPES = [1, 2, 3, 4, 1], [1, 2, 3, 4, 9], [1, 2, 3, 4, 4], [4, 5, 6]
ATTACK = "Атакую Красные Ворота: 2 взвода"


def raided(changes=None, **more):
    """Turn 7 is open, and rats of total 1 + 5 have come for Коммуна."""
    table = Table({"to_move": None} | (changes or {}), **more)
    return table.order("GM", "Ход 7", (1, 5), (1, 10), [1, 2, 3, 4, 5])


def test_a_question_holds_its_slot_while_the_queue_goes_on():
    table = Table().order("Коммуна", "Делаю штуку").order("Орден", "Добываю оружие")
    assert (table.status(), table["to_move"]) == ("accepted", "Артель")
    for name in ("Артель", "Вольница", "Биржа"):
        table.order(name, "Пропускаю ход")
    assert table["waiting"] == {"who": "Коммуна", "what": "action"}
    assert table.order("Коммуна", "Добываю еду")["waiting.what"] == "opening"


def test_the_next_post_supplies_only_the_missing_dice():
    table = Table(WAR).order("Коммуна", ATTACK, LOW).order("Коммуна", ATTACK, DOUBLE, TYPES)
    assert (table.status(1), table.status(2)) == ("accepted", "accepted")
    assert "2 (взводы) + 1 (бросок) + 2 (вид боя) = 5" in table.explain(1)


def test_a_bound_order_cannot_be_traded_for_another():
    table = Table(WAR).order("Коммуна", ATTACK, LOW).order("Коммуна", "Добываю еду")
    assert (table.status(), table["waiting.what"]) == ("rejected", "dice")


def test_a_defence_short_of_dice_waits_too():
    table = Table(WAR).order("Коммуна", ATTACK, LOW, TYPES).order("Орден", "Защищаюсь", HIGH)
    assert table["waiting"] == {"who": "Орден", "what": "dice"}
    assert table.post("Орден", "##3d10##", [TYPES])["factions.Коммуна.platoons"] == 1


def test_a_defender_may_answer_and_act_in_one_post():
    table = Table(WAR).order("Коммуна", ATTACK, LOW, TYPES)
    table.order("Орден", "Защищаюсь: 1 взвод. Добываю оружие", HIGH, TYPES)
    assert (table["factions.Орден.weapons"], table["to_move"]) == (11, "Артель")


def test_the_attacker_may_name_a_worse_battle_type():
    table = (
        Table(WAR).order("Коммуна", ATTACK, HIGH, [9, 1, 4]).order("Коммуна", "Выбираю вид боя 1")
    )
    table.order("Орден", "Защищаюсь", HIGH, [6, 6, 6])
    assert table["stations.krasnye_vorota.owner"] == "Орден"  # 2 + 9 - 6 against 9


def test_a_skip_post_may_roll_for_the_defender():
    table = Table(WAR).order("Коммуна", ATTACK, HIGH, TYPES)
    table.order("GM", "Пропускаю ход: Орден", DOUBLE, TYPES)
    assert (table["stations.krasnye_vorota.owner"], table["turn"]) == ("Орден", 6)


def test_losing_the_last_station_puts_a_faction_out():
    lost = {f"stations.{id}.owner": "independent" for id in ("lubyanka", "chistye_prudy")}
    table = Table(WAR | lost | {"factions.Орден.capital": "krasnye_vorota"})
    table.order("Коммуна", ATTACK, DOUBLE, TYPES).order("Орден", "Защищаюсь", LOW, TYPES)
    assert (table["factions.Орден.out"], table["factions.Орден.food"]) == (True, 0)
    assert (table["to_move"], table["relations"]) == ("Артель", {})


def test_a_raid_answer_ahead_of_the_summary_waits_for_it():
    table = raided().order("Коммуна", "Отбиваю набег: 2 взвода", HIGH)
    assert table.status() == "pending"
    table.order("GM", "Набег на Красносельскую с поверхности")
    assert (table.status(2), table["factions.Коммуна.trophies"]) == ("accepted", 1)


def test_mobilising_with_a_battle_roll_answers_a_raid():
    table = raided().post_draft().order("Коммуна", "Мобилизую 2 взвода", HIGH)
    assert table["factions.Коммуна.trophies"] == 1


def test_the_summary_may_name_the_branch_at_stake():
    table = raided({"stations.krasnoselskaya.buildings": ["housing", "pumps"]})
    table.order("GM", "Набег на Красносельскую с поверхности, под угрозой техобслуживание")
    table.order("GM", "Пропускаю ход: Коммуна")
    assert table["stations.krasnoselskaya.buildings"] == ["housing"]


@pytest.mark.parametrize(
    "words",
    [
        "Набег на Лубянку с поверхности",
        "Набег на Сокольники с поверхности",
        "Набег на Красносельскую",
    ],
)
def test_a_summary_that_names_no_single_open_entrance_is_a_question(words):
    table = raided().order("GM", words)
    assert (table.status(), table["waiting.what"]) == ("question", "raid_summary")


def test_the_gm_may_call_a_raid_off():
    assert raided().order("GM", "Набега не будет")["waiting.what"] == "action"


def test_weapons_paid_for_once_count_all_turn():
    table = raided(WAR | {"leader": "Биржа"}).post_draft()
    table.order("Коммуна", "Отбиваю набег: 2 взвода, 2 оружия", HIGH)
    table.order("Коммуна", "Атакую Красные Ворота: 2 оружия", LOW, TYPES)
    assert table["factions.Коммуна.weapons"] == 7 + 1 - 2
    assert "2 (взводы) + 2 (оружие)" in table.explain()


def test_a_skip_answers_an_early_opening_and_spares_the_new_slot():
    table = raided({"to_move": "Биржа"}).order("GM", "Пропускаю ход: Биржа")
    assert (table.status(1), table["turn"], table["extra.done"]) == ("accepted", 7, {})


def test_a_late_order_can_answer_it_instead():
    table = raided({"to_move": "Биржа"}).order("Биржа", "Добываю еду")
    table.order("GM", "Разрешаю >>2. Набега не будет")
    assert (table.status(1), table["factions.Биржа.food"], table["extra.done"]) == (
        "accepted",
        12,
        {},
    )


def test_an_opening_posted_twice_opens_one_turn():
    table = raided().order("GM", "Ход 7", (1, 5), (1, 10), LOW)
    assert (table.status(), table["turn"], table["factions.Орден.weapons"]) == ("question", 7, 11)


def test_a_good_opening_retires_the_question_on_a_bad_one():
    table = Table({"to_move": None}).order("GM", "Ход 7", (1, 4), (1, 10), LOW)
    assert (table["turn"], table.findings()) == (6, [("question", "1")])
    table.post_draft([1], [1], LOW)
    assert (table["turn"], table.findings()) == (7, [])


def test_an_unfed_base_works_as_a_fort():
    table = raided({"stations.lubyanka.buildings": ["base"], "factions.Орден.food": 0})
    table.order("GM", "Набега не будет. Поправка: Орден еда +1")
    table.order("Орден", "Сталкерю с Лубянки", LOW)
    assert "stalk.fort" in table.rules()


def test_a_lost_capital_may_be_named_anew():
    table = Table().order("GM", "Поправка: Сокольники владелец независимая")
    assert table["factions.Коммуна.capital"] == "preobrazhenskaya"
    table.order("Коммуна", "Новая столица — Красносельская")
    assert (table["factions.Коммуна.capital"], table["to_move"]) == ("krasnoselskaya", "Коммуна")


def test_an_awaited_order_left_unbolded_is_pointed_out():
    table = Table().post("Коммуна", "Добываю еду")
    assert (table.status(), table.findings()) == ("ignored", [("not_bold", "1")])


@pytest.mark.parametrize(
    ("rules", "faces", "food"),
    [
        ({}, [6, 6, 6, 1, 2], 6),
        ({"roll_reading": "anywhere"}, [6, 6, 5, 1, 2], 11),
        ({"roll_reading": "sum"}, [6, 6, 6, 1, 5], 7),
        ({"roll_reading": "sum"}, [6, 6, 6, 1, 3], 11),
        ({"stalk.none.low": "-3е"}, [6, 6, 6, 1, 2], 5),
    ],
)
def test_settings_for_a_stalking_roll(rules, faces, food):
    table = Table(rules=rules).order("Коммуна", "Сталкерю с Красносельской, беру еду", faces)
    assert table["factions.Коммуна.food"] == food


def test_ties_may_go_to_the_attacker():
    table = Table(WAR, rules={"ties": "attacker"}).order("Коммуна", ATTACK, LOW, [4, 4, 4])
    table.order("Орден", "Защищаюсь: 2 взвода", LOW, [6, 6, 6])
    assert table["stations.krasnye_vorota.owner"] == "Коммуна"


def test_the_order_of_moves_may_be_free():
    assert Table(rules={"strict_order": False}).order("Биржа", "Добываю еду").status() == "accepted"


def test_topping_up_may_be_allowed():
    army = {"factions.Коммуна.platoons": 2, "factions.Коммуна.mobilised_until": 7}
    table = Table(army, rules={"allow_top_up": True}).order("Коммуна", "Мобилизую 1 взвод")
    assert (table["factions.Коммуна.platoons"], table["factions.Коммуна.mobilised_until"]) == (3, 7)


def test_a_last_station_may_be_left_unprotected():
    lost = {f"stations.{id}.owner": "independent" for id in ("preobrazhenskaya", "krasnoselskaya")}
    table = raided(lost, rules={"protect_last_station": False}).order(
        "GM", "Пропускаю ход: Коммуна"
    )
    assert table["factions.Коммуна.out"]


@pytest.mark.parametrize(
    ("rules", "status", "food"), [({}, "question", 8), ({"roll_reading": "sum"}, "accepted", 7)]
)
def test_a_board_that_shows_only_totals(rules, status, food):
    table = Table(rules=rules).order("Коммуна", "Сталкерю с Красносельской", [6, 6, 6, 1, 5])
    table.posts[0]["rolls"][0]["faces"] = None
    assert (table.status(), table["factions.Коммуна.food"]) == (status, food)


def test_an_offer_of_peace_is_saved_and_accepted_after_loading():
    table = Table({"relations.Коммуна:Орден": ["war"]}).order("Коммуна", "Предлагаю Ордену мир")
    resumed = Table(start=table.state()).order("Орден", "Принимаю мир")
    assert resumed.status() == "accepted"
    assert not resumed["relations"]


def test_the_opening_reminds_the_gm_of_a_passed_law_with_no_numbers():
    table = Table({"turn": 5, "to_move": None}).order("Коммуна", "Предлагаю закон: «Танки дешевле»")
    for name in ("Орден", "Артель", "Вольница", "Биржа"):
        table.order(name, "За")
    assert "[b]Ход 6[/b]" in table.draft()
    assert any("Закон: без чисел" in aside for aside in table.drafted().asides)


def test_a_new_colour_is_told_by_its_name():
    assert "новый цвет — зелёный" in Table().order("Коммуна", "Меняю цвет на зеленый").draft()
