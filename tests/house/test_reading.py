"""How players may word a house rule's action. The wordings are model-written."""

from dataclasses import replace
from functools import cache

import pytest

from adjudicator.engine.replay import Replay
from tests.house.support import Metro, Nomic

SHOP = """
счётчик золото = 10
предмет меч
предмет щит
действие передаю {кому: игрок} {сумма: число} {что: золото}:
  передать сумма золота от игрок к кому
действие покупаю {штуки: число = 1} {что: меч, щит}:
  цена штуки очков
  игрок[что] += штуки
"""
# Actions of more words than a verb.
CIVIC = [
    """
предмет реликвия
общий счётчик торг
действие ставлю {сумма: число}:
  требуется игрок.очки >= сумма
  торг = сумма
в конце хода: ведущий.реликвия += 1
""",
    """
предмет акция = 9
общий счётчик котёл
действие покупаю {штук: число = 1} акции: цена штук очков
действие продаю {штук: число = 1} акции: цена штук акций
действие жертвую {сумма: число} в котёл: передать сумма очков от игрок к котёл
""",
    """
счётчик заклад
действие вызываю на дуэль {цель: игрок} {сумма: число = 1}: цель.заклад = сумма
действие теряю заклад {цель: игрок}: цель.заклад = 0
действие принимаю вызов {соперник: игрок = никто}: цена игрок.заклад очков
""",
    """
действие назначаю награду за {цель: игрок}: цель.очки -= 1
действие подаю жалобу: игрок.очки += 1
действие накладываю вето: игрок.очки -= 1
действие загадываю {загадка: число}: игрок.очки += загадка
действие развожусь: игрок.очки -= 1
действие доверяю голос {цель: игрок}: цель.очки += 1
""",
]
GIFT = "передаю Вера 2 золото"


def table():
    return Nomic({"players.Alu.points": 100}).enter(SHOP).use("11", "15", "16")


def civic_table():
    game = Nomic({"players.Alu.points": 100})
    for source in CIVIC:
        game.enter(source)
    return game


@cache
def opening(made):
    return made().posts


def posted(text, made):
    game = Nomic({"players.Alu.points": 100})
    game.posts, game._minute = list(opening(made)), len(opening(made))
    return game.post("Alu", text if "[b]" in text else f"[b]{text}[/b]")


def heard(text, made=table):
    game = posted(text, made)
    replay = game.replay()
    outcomes = replay.verdicts[str(len(game.posts))].outcomes
    return [
        (one.status.value, one.reading and replay.catalogue.text(one.reading)) for one in outcomes
    ]


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("Передаю Вере 2 золотых", [GIFT]),
        ("Отсыплю Верочке пару золотых", [GIFT]),
        ("Передал Вере два золота за помощь", [GIFT]),
        ("Alu передаёт Вере 2 золотых", [GIFT]),
        ("Дарю Копеечке 2 золотых", ["передаю Копейка 2 золото"]),
        ("Перевожу Вере и Грому по 2 золота", [GIFT, "передаю Гром 2 золото"]),
        ("Передаю Вере 2 золота, Грому 3 золота", [GIFT, "передаю Гром 3 золото"]),
        (GIFT, [GIFT]),
        ("Порыбачу-ка я", ["рыбачу"]),
        ("Иду на рыбалку", ["рыбачу"]),
        ("Рыбалка!", ["рыбачу"]),
        ("Буду рыбачить", ["рыбачу"]),
        ("Закидываю удочку (−1 очко)", ["рыбачу"]),
        ("Рыбачим по правилу 222", ["рыбачу"]),
        ("Рыбачу дважды", ["рыбачу", "рыбачу"]),
        ("Солнце встало, птички поют. Рыбачу до вечера. Красота!", ["рыбачу"]),
        ("Куплю себе два меча", ["покупаю 2 меч"]),
        ("Беру меч и щит", ["покупаю меч", "покупаю щит"]),
        ("Покупаю меч за 5 очков", ["покупаю меч"]),
        ("Покупка: щит", ["покупаю щит"]),
        ("Насылаю проклятие на Грома", ["проклинаю Гром"]),
        ("Рыбачу и наношу Вере 3 урона", ["рыбачу", "Урон: Вера — 3"]),
        ("Наношу Вере 3 урона, а потом рыбачу", ["Урон: Вера — 3", "рыбачу"]),
        ("Дикая магия и рыбачу", ["Дикая магия", "рыбачу"]),
        ("Предлагаю отменить 211 и рыбачу", ["Предлагаю: отменить правило 211", "рыбачу"]),
        # The game's own orders, with a house action's words.
        ("Передаю Вере 3 очка", ["Передаю очки: Вера — 3"]),
        ("Даю 2 защиты Вере", ["Защита: Вера — 2"]),
        ("Перевожу 40 очков в авторитет", ["Обмен на авторитет: 40 очков"]),
        ("Предлагаю правило: «Я рыбачу»", ["Предлагаю: ввести правило «Я рыбачу»"]),
        ("Предлагаю правило: можно рыбачить", ["Предлагаю: ввести правило «можно рыбачить»"]),
    ],
)
def test_it_is_read(text, orders):
    assert heard(text) == [("accepted", one) for one in orders]


@pytest.mark.parametrize(
    "text",
    [
        "Не передаю Вере 2 золотых",
        "Рыбачить не буду",
        "В следующем ходу передам Вере 2 золотых",
        "Можно ли рыбачить дважды?",
        "Купил бы меч",
        "Гром передаёт Вере 2 золотых",
    ],
)
def test_it_is_no_order(text):
    assert heard(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "Передам Вере 2 золотых, если она проголосует за",
        "Передаю Вере 2 золотых, нет, 3",
        "Передаю Вере и Грому 2 золота",
        "Передаю Вере всё золото",
        "Передаю Вере -2 золота",
        "Передаю 2 золотых",
        "Передаю Вере 2 золота и 3 очка",
        "Швыряю Вере 2 золотых",
        "Рыбачу, нет, покупаю меч",
        "Рыбачу. Шучу",
        "Хочу порыбачить",
        "Рыбалка — глупость",
        "Прокляну Веру или Грома",
        "Вера сказала: «покупаю меч»",
        "Хорошо бы [b]порыбачить[/b]",
    ],
)
def test_it_is_a_question_and_nothing_else(text):
    assert set(heard(text)) == {("question", None)}


def test_the_gm_answers_as_for_any_order():
    game = table().does("Bor", "Хочу порыбачить", status="question")
    game.does("Вера", "Швыряю Грому 4 золотых", status="question")
    game.does("GM", "Подтверждаю >>5").does("GM", "Читать >>6 так: передаю Грому 4 золота")
    assert (game.points()["Bor"], game.counter("золото")["Гром"]) == (24, 14)


def test_a_ruling_on_one_order_leaves_the_others():
    game = table().does("Bor", "Покупаю меч. Покупаю 2 щита. Передаю Вере 1 золото")
    game.does("GM", "Отменяю >>5 пункт 1").does("GM", "Читать >>5 пункт 1 так: покупаю 3 щита")
    assert (game.held("меч", "Bor"), game.held("щит", "Bor")) == (None, 3)
    assert game.counter("золото")["Вера"] == 11


def test_the_gm_can_forgive_a_refusal():
    game = table().does("Копейка", "Покупаю меч", status="rejected").does("GM", "Разрешаю >>5")
    assert (game.held("меч", "Копейка"), game.points()["Копейка"]) == (1, 0)


def test_another_trip_gives_no_order():
    game = table().does("Bor", "Покупаю меч", trip="!fake", status="rejected")
    assert game.rules() == ["217.not-player"]


def test_a_secret_action_is_read_beside_a_vote():
    game = Nomic().use("219").does("Alu", "Предлагаю отменить 211")
    game.whisper("Гром", "Против, угадываю: Вера — вор").whisper("Bor", "Вера — маг. За").close()
    assert (game.points()["Гром"], game.points()["Bor"]) == (3 + 15, 25)


def test_in_metro_an_action_spends_the_slot_and_waits_for_a_dialogue():
    game = Metro().use("21").does("Орден", "Строю ферму на Лубянке", status="rejected")
    assert "order.out-of-turn" in game.rules()
    game.does("Коммуна", "Предлагаю Артели обмен: 1 еда за 1 оружие")
    game.does("Орден", "Возводим ферму в столице", status="pending")
    game.does("Артель", "Согласен")
    assert (game.status(4), game["factions.Орден.tech"], game["to_move"]) == (
        "accepted",
        1,
        "Артель",
    )


def test_with_no_bold_only_the_authors_own_deed_counts():
    game = Nomic().use("11").post("Bor", "Погода хорошая, так что рыбачу. Вчера рыбачила Вера.")
    game.post("Вера", "Кто рыбачит, тот молодец").post("Гром", "Рыбалка — глупость")
    players = Replay(game.rulebook, replace(game.record(), bold_orders=False)).game.position()[
        "players"
    ]
    assert [players[one]["points"] for one in ("Bor", "Вера", "Гром")] == [24, 18, 3]


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("Ставлю 3 очка на реликвию", "ставлю 3"),
        ("Покупаю три акции по 2 очка", "покупаю 3 акции"),
        ("Кладу в котёл 5 очков", "жертвую 5 в котёл"),
        ("В котёл — 2", "жертвую 2 в котёл"),
        ("Принимаю вызов Веры", "принимаю вызов Вера"),
        ("Принимаю вызов", "принимаю вызов"),
        ("Жалоба!", "подаю жалобу"),
        ("Загадал тройку", "загадываю 3"),
        ("Вызываю Бора на дуэль на 5 очков", "вызываю на дуэль Bor 5"),
        # The game's own orders stay its own.
        ("Передаю Вере 3 очка", "Передаю очки: Вера — 3"),
        ("Наношу Вере 3 урона", "Урон: Вера — 3"),
        ("Предлагаю правило: жалобы запрещены", "Предлагаю: ввести правило «жалобы запрещены»"),
    ],
)
def test_an_action_of_several_words_is_read(text, order):
    assert heard(text, civic_table) == [("accepted", order)]


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("Объявляю награду за Веру", "назначаю награду за Вера"),
        ("Заклад: Вера", "теряю заклад Вера"),
        ("Забираю из котла 5", "жертвую 5 в котёл"),
        ("Из котла 5", "жертвую 5 в котёл"),
        ("Вызов принят!", "принимаю вызов"),
        ("Отзываю жалобу", "подаю жалобу"),
        ("Без жалоб", "подаю жалобу"),
        ("Вето!", "накладываю вето"),
        ("Иду на развод", "развожусь"),
    ],
)
def test_part_of_an_actions_words_is_a_question_that_offers_it(text, order):
    game = posted(text, civic_table)
    assert game.status() == "question"
    assert f"Если это «{order}»" in "".join(game.drafted().asides)


@pytest.mark.parametrize("text", ["Итого: 4 акции", "Не пишу жалобу", "Жалоба?"])
def test_an_actions_noun_in_talk_is_no_order(text):
    assert heard(text, civic_table) == []


@pytest.mark.parametrize("text", ["Ставлю 3 реликвии", "Ставлю 3 акции", "Жертвую 5 акций"])
def test_a_count_of_something_else_is_a_question(text):
    assert heard(text, civic_table) == [("question", None)]


def test_a_noun_that_may_only_bring_in_a_number_is_a_question():
    assert heard("Вызываю Бора на дуэль, ставка 5", civic_table) == [("question", None)]


def test_neither_of_two_actions_with_one_noun_is_offered():
    game = posted("Сбрасываю 2 акции", civic_table)
    assert game.status() == "question" and "Если это" not in "".join(game.drafted().asides)


def test_a_vague_amount_is_not_offered_as_one():
    asides = "".join(posted("Продаю все акции", civic_table).drafted().asides)
    assert "пишется так: «продаю ‹штук› акции»" in asides and "Если это" not in asides
