"""Rules of other kinds than the samples, written from the manual."""

import pytest

from tests.house.support import Metro, Nomic


def test_a_sealed_auction():
    game = Nomic().enter("""
тайный счётчик заявка
предмет корона
тайное действие предлагаю за корону {сумма: число}:
  слова: даю за корону
  требуется сумма <= игрок.очки
  игрок.заявка = сумма
в конце хода:
  пусть первые = лучшие(игроки, заявка)
  если сколько(первые) == 1:
    объявить «Корону получает {первый(первые)}: за {первый(первые).заявка}»
    первый(первые).очки -= первый(первые).заявка
    первый(первые).корона += 1
""")
    game.whisper("Вера", "Предлагаю за корону 9 очков").whisper("Bor", "Даю 7 за корону").close()
    assert (game.points()["Вера"], game.held("корона", "Вера")) == (9, 1)
    assert "Корону получает Вера: за 9" in game.draft()


def test_a_loan_that_the_debtor_must_accept():
    game = Nomic().enter("""
запись займы = {}
действие одалживаю {должник: игрок} {сумма: число} очков:
  должник.займы[игрок] = сумма
действие беру взаймы у {кредитор: игрок}:
  требуется кредитор в игрок.займы, иначе «{кредитор} ничего не предлагал»
  пусть долг = игрок.займы[кредитор]
  игрок.займы -= кредитор
  передать долг очков от кредитор к игрок
  через 1 ход: передать вверх(долг * 1.5) очков от игрок к кредитор
""")
    game.does("Гром", "Беру взаймы у Бора", status="rejected")
    game.does("Bor", "Одалживаю Грому 5 очков").does("Гром", "Возьму взаймы у Бора").close()
    assert (game.points()["Гром"], game.close().points()["Bor"]) == (8, 28)


def test_a_motto_and_a_team():
    game = Nomic().enter("""
запись девиз
общая запись отряд = []
действие объявляю девиз {слова: текст}:
  игрок.девиз = слова
действие собираю отряд из {бойцы: игроки}:
  отряд = бойцы + игрок
""")
    game.does("Вера", "Объявляю девиз «{1/0} [b]вперёд»".replace("[", "\\["))
    game.does("Вера", "Собираю отряд из Грома, Бора и Копейки")
    assert game.held("девиз", "Вера") == "{1/0} [b]вперёд" and "[b]вперёд" not in game.draft()
    assert game.held("отряд") == ["Гром", "Bor", "Копейка", "Вера"]


def test_metros_income_and_a_toll_on_an_order():
    usual, game = (
        Metro(),
        Metro().enter("""
доход = обычно + 2 если ресурс == «книги» и есть(игрок.станции, он == «Лубянка») иначе обычно
перед приказом добыча:
  цена 1 оружие
"""),
    )
    assert game.does("Коммуна", "Добываю еду")["factions.Коммуна.weapons"] == 6
    books = [one.next_turn()["factions.Орден.books"] for one in (usual, game)]
    assert books[1] - books[0] == 2


def test_a_common_counter_gives_and_takes_as_a_player_does():
    game = Nomic().enter("""
общий счётчик казна
действие жертвую {сумма: число}:
  передать сумма очков от игрок к казна
в конце хода:
  передать 10 очков от казна к «Копейка»
""")
    game.does("Гром", "Жертвую 4", status="rejected").does("Bor", "Жертвую 7")
    assert (game.points()["Bor"], game.held("казна")) == (18, 7)
    assert (game.close().points()["Копейка"], game.held("казна")) == (7, 0)


def test_a_stock_that_halves():
    game = Nomic().enter("предмет яблоко = 7\nв конце хода:\n  ведущий.яблоко /= 2")
    assert game.close().held("яблоко", "Alu") == 3


def test_a_limit_over_several_turns_outlasts_a_saved_position():
    game = Nomic().enter("действие медитирую:\n  лимит 2 за 3 хода\n  игрок.очки += 1")
    assert "не больше 2 за 3 хода" in game.draft()
    game.does("Гром", "Медитирую").close().does("Гром", "Медитирую").close()
    game.start, game.posts = game.state(), []
    game.does("Гром", "Медитирую", status="rejected").does("Вера", "Медитирую").close()
    game.does("Гром", "Медитирую").does("Гром", "Медитирую", status="rejected")
    assert game.points()["Гром"] == 6


@pytest.mark.parametrize(
    ("order", "rolls", "target"),
    [
        (
            "Объявляю войну Ордену. Атакую Красные Ворота: 2 взвода",
            [[1, 2, 3, 4, 5], [1, 2, 3]],
            "Красные Ворота",
        ),
        ("Исследую Черкизовскую: 1 взвод", [[1, 2, 3, 4, 5]], "Черкизовская"),
        ("Строю насосы в Сокольниках", [(2, 2)], "Сокольники"),
        ("Дарю Ордену 1 еду", [], "Орден"),
        ("Добываю еду", [], "никто"),
    ],
)
def test_a_metro_trigger_knows_where_an_order_is_aimed(order, rolls, target):
    game = Metro().enter(
        "перед приказом любой:\n  требуется приказ == «война», иначе «цель: {цель}»"
    )
    assert f"цель: {target} " in game.order("Коммуна", order, *rolls).draft()
