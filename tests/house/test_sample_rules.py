"""Rules from public Nomics, and Metro's events, each played through posts.

Nomic starts with Alu (who leads) at 12 points, Bor 25, Вера 18, Гром 3 and Копейка 0.
"""

from adjudicator.engine import hidden
from tests.games.nomic.support import SEED
from tests.house.support import Metro, Nomic

PROPOSAL = "Предлагаю правило: «Все здороваются»"


def next_cycle(game):
    cycle = game["cycle"]
    while game["cycle"] == cycle:
        game.close()
    return game


def leaders(game):
    return [game["leader"], *(game.close()["leader"] for _ in range(4))]


def die(sides, player, serial, rule=221, turn=6):
    return hidden.face(SEED, f"house{rule}/turn{turn}/{player}/{serial}", sides)


def test_01_players_lead_in_the_order_that_the_rule_lists():
    game = next_cycle(Nomic().use("01"))
    assert leaders(game) == ["Гром", "Копейка", "Вера", "Bor", "Alu"]


def test_02_a_lower_number_is_harder_to_change():
    def repealed(rule, **votes):
        game = Nomic().use("02").does("Alu", f"Предлагаю отменить {rule}")
        return game.votes(**votes).close()[f"book.{rule}.repealed"]

    assert not repealed(105, Bor="за", Вера="за", Гром="за")
    assert repealed(105, Bor="за", Вера="за", Гром="за", Копейка="за")
    assert repealed(211, Bor="за", Вера="за", Гром="против", Копейка="против")
    assert not repealed(211, Bor="за")


def test_03_each_vote_for_adds_to_the_leaders_income():
    game = Nomic().use("03").does("Alu", PROPOSAL).post("Alu", "[b]Кидаю[/b] ##2d6##", [[3, 4]])
    game.votes(Bor="за", Вера="за", Гром="за", Копейка="против").close()
    assert game.points()["Alu"] == 12 + 7 + 3 + 2


def test_04_the_gm_decides_whether_a_proposal_has_a_joke():
    game = Nomic().use("04").does("Alu", PROPOSAL, status="question")
    assert "Приложил ли Alu шутку" in "\n".join(game.drafted().asides)
    game.does("GM", "Ответ 1: да").does("Alu", "Предлагаю отменить 211", status="question")
    game.does("GM", "Ответ 2: нет")
    assert game.counter("жетоны")["Alu"] == 1
    assert (game.status(2), game.status(4)) == ("accepted", "accepted")


def test_05_the_last_day_is_put_off():
    def last_turn(game):
        while not game["over"]:
            game.wait(4).close()
        return game["turn"]

    assert last_turn(Nomic().use("05-last-day")) == 6 + 2
    assert last_turn(Nomic().use("05-last-day", "05-last-day-moved")) == 6 + 2 + 12


def test_06_anyone_may_give_points_or_tokens():
    game = Nomic().use("06").does("GM", "Поправка: Bor жетоны +3")
    game.does("Bor", "Передаю Вере 2 жетона").does("Bor", "Отдаю Грому 10 очков")
    game.does("Bor", "Дарю Копейке 2 жетона", status="rejected")
    assert game.rules() == ["221"]
    assert (game.counter("жетоны")["Вера"], game.counter("жетоны")["Bor"]) == (2, 1)
    assert game.points() == {"Alu": 12, "Bor": 15, "Вера": 18, "Гром": 13, "Копейка": 0}


def test_07_the_richest_leads_a_new_cycle():
    assert leaders(next_cycle(Nomic().use("07"))) == ["Bor", "Вера", "Alu", "Гром", "Копейка"]


def test_08_luck_is_lost_by_missing_a_vote():
    game = Nomic().use("08").adopt(PROPOSAL)
    game.does("Bor", "Предлагаю отменить 211").votes(Alu="против", Вера="за").close()
    assert game.counter("удача") == {"Alu": 2, "Bor": 2, "Вера": 2, "Гром": 0, "Копейка": 0}


def test_09_fines_weaken_a_vote_and_outlast_leaving():
    game = Nomic().use("09").does("GM", "Поправка: Гром штрафы +2")
    game.does("Гром", "Покидаю игру").does("Гром", "Хочу вступить").wait(25).close()
    assert (game["players.Гром.out"], game.counter("штрафы")["Гром"]) == (False, 2)
    game.does("Bor", "Предлагаю отменить 211")
    game.votes(Alu="за", Вера="за", Гром="против", Копейка="против").close()
    assert game["book.211.repealed"]


def test_10_a_kennel_makes_training_cheap():
    game = Nomic().use("10-pet-training", "10-kennel").does("GM", "Поправка: Вера питомник +1")
    game.does("Вера", "Обучаю питомца").does("Bor", "Обучу своего питомца")
    assert (game.points()["Вера"], game.points()["Bor"]) == (18 - 1, 25 - 4)


def test_11_a_catch_comes_from_the_seed():
    game, caught, serial = Nomic().use("11"), dict.fromkeys(["карась", "окунь", "щука"], 0), 0
    for _ in range(10):
        game.does("Bor", "Рыбачу")
        if die(100, "Bor", serial := serial + 1) <= 70:
            face = die(6, "Bor", serial := serial + 1)
            caught["карась" if face <= 3 else "окунь" if face <= 5 else "щука"] += 1
    assert 0 < sum(caught.values()) < 10
    assert {fish: game.held(fish, "Bor") or 0 for fish in caught} == caught
    assert game.points()["Bor"] == 15
    game.does("Копейка", "Ловлю рыбу", status="rejected")


def test_12_a_dish_helps_until_the_turn_ends():
    game = Nomic().use("12").does("GM", "Поправка: Вера улов +1")
    game.does("Вера", "Готовлю улов", status="rejected")
    game.does("Вера", "Строю очаг и готовлю рыбу")
    assert (game.points()["Вера"], game.held("улов", "Вера")) == (13, 0)
    game.does("Alu", "Предлагаю отменить 211")
    game.votes(Вера="за", Bor="за", Гром="против", Копейка="против").close()
    assert game["book.211.repealed"]
    assert game.held("сытость", "Вера") is False


def test_13_weather_goes_round_and_moves_chances_and_income():
    game = Nomic().use("11", "13").close()
    assert game.held("погода") == "дождь"
    game.does("Bor", "Рыбачу 5 раз")
    assert sum(game.held(fish, "Bor") or 0 for fish in ("карась", "окунь", "щука")) == 5
    game.close().does("Вера", "Рыбачу трижды")
    assert not any(game.held(fish, "Вера") for fish in ("карась", "окунь", "щука"))
    game.post("Вера", "[b]Кидаю[/b] ##2d6##", [[3, 4]]).close()
    assert (game.points()["Вера"], game.held("погода")) == (18 - 3 + 7 - 2, "ясно")


def test_14_the_stone_wins_with_equal_elements():
    game = Nomic().use("14")
    for element in ("огонь", "вода", "земля"):
        game.does("GM", f"Поправка: Гром {element} +2")
    game.does("Гром", "Создаю философский камень", status="rejected")
    game.does("GM", "Поправка: Гром воздух +2").does("Гром", "Создаю философский камень")
    assert (game["over"], game["winners"]) == (True, ["Гром"])


def test_15_the_first_volunteer_takes_a_vacant_office():
    game = Nomic().use("15").close()
    assert game.held("староста") is None
    game.does("Гром", "Вызываюсь в старосты").does("Вера", "Займу должность", status="rejected")
    assert "должность занимает Гром" in game.draft()
    game.does("Гром", "Покидаю игру").does("Вера", "Займу должность")
    assert game.held("староста") == "Вера"


def test_16_levelling_and_a_curse():
    game = Nomic({"players.Alu.points": 40}).use("16")
    game.does("Alu", "Уравниваю Грома и Бора").does("Alu", "Проклинаю Веру").close().close()
    assert game.points() == {"Alu": 5, "Bor": 15, "Вера": 16, "Гром": 13, "Копейка": 0}


def test_17_ingots_are_made_and_spent():
    game = Nomic({"players.Bor.points": 60}).use("17").does("Bor", "Создаю медный слиток")
    game.does("Bor", "Создаю слиток золота", status="rejected")
    game.does("GM", "Поправка: Bor слиток свинца +1")
    game.does("Bor", "Создаю слиток золота за 50 очков и слиток свинца")
    game.does("Bor", "Использую слиток золота").does("Bor", "Трачу слиток меди")
    assert (game.points()["Bor"], game["players.Bor.authority"]) == (5 + die(6, "Bor", 1), 3)
    game.does("Bor", "Трачу слиток меди", status="rejected")


def test_18_the_quorum_falls_after_three_idle_turns():
    def passes_alone(idle):
        game = Nomic().use("18")
        for _ in range(idle):
            game.close()
        game.does(game["leader"], "Предлагаю отменить 211").votes(Alu="за").close()
        return game["book.211.repealed"]

    assert (passes_alone(2), passes_alone(3)) == (False, True)


def test_19_a_chance_to_win_follows_the_points():
    wins = dict.fromkeys(["Bor", "Вера", "Копейка"], 0)
    for seed in range(40):
        game = Nomic({"players.Bor.points": 800, "players.Вера.points": 200}, seed=str(seed))
        for winner in set(game.use("19").close()["winners"]) & set(wins):
            wins[winner] += 1
    assert wins["Bor"] > 25 > 15 > wins["Вера"] > wins["Копейка"] == 0


def test_20_winter_bans_stalking_and_takes_food_for_three_turns():
    winter, usual = Metro().use("20"), Metro()
    winter.does("Коммуна", "Сталкерю", (5, 10), status="rejected")
    assert winter.rules() == ["house.1"]
    for lost in (1, 2, 3, 3):
        food = [one.next_turn()["factions.Коммуна.food"] for one in (usual, winter)]
        assert food[0] - food[1] == lost
    assert "house.1" not in winter.order(winter["to_move"], "Сталкерю", (5, 10)).rules()


def test_21_a_farm_takes_two_turns_and_goes_with_its_station():
    game = Metro().use("21").does("Коммуна", "Строю ферму на Лубянке", status="rejected")
    game.does("Коммуна", "Строим ферму на Красносельской за 6т")
    assert (game["factions.Коммуна.tech"], game["to_move"]) == (3, "Орден")
    assert not game.next_turn().held("ферма", "krasnoselskaya")
    assert game.next_turn().held("ферма", "krasnoselskaya") == 1
    game.does("GM", "Поправка: Красносельская владелец Артель")
    food = game["factions.Артель.food"]
    assert game.does("Артель", "Добываю еду")["factions.Артель.food"] == food + 1 + 1


def test_22_a_caravan_sells_one_faction_a_book():
    game = Metro({"turn": 9}).use("22").next_turn()
    [host] = game["extra.house.values.караван"]
    guest = next(one for one in game["extra.queue"] if one != host)
    for name in game["extra.queue"]:
        before = game[f"factions.{name}"]
        if name == guest:
            game.does(name, "Покупаю книгу за 4е", status="rejected")
        elif name == host:
            game.does(name, "Покупаю книгу за 2е и 1о", status="rejected")
            after = game.does(name, "Покупаю у каравана книгу за 2е 1о 1т")[f"factions.{name}"]
            spent = [before[one] - after[one] for one in ("food", "weapons", "tech", "books")]
            assert spent == [2, 1, 1, -1]
        game.does(name, "Пас")
    assert not game.next_turn().held("караван", host)
