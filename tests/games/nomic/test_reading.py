import pytest
from hypothesis import given
from hypothesis import strategies as st

from adjudicator.core import resources
from tests.games.nomic.support import NomicTable


def readings(table):
    replay = table.replay()
    outcomes = replay.verdicts[str(len(table.posts))].outcomes
    return [replay.game.catalogue().text(one.reading) for one in outcomes if one.reading]


def two_proposals():
    return NomicTable().order("Alu", "Предлагаю:\n1. Отменить 211\n2. Отменить 216")


@pytest.mark.parametrize(
    ("words", "rule", "params"),
    [
        ("Предлагаю в 219 снизить награду с 15 до 10 очков", 219, {"reward_points": 10}),
        ("Предлагаю в правиле 208 заменить треть на половину", 208, {"quorum_share": "1/2"}),
        ("Предлагаю в 213 заменить 20 часов на 10", 213, {"might_hours": 10, "warrior_pct": 20}),
        ("Предлагаю в 213 заменить шанс воина 20% на 30%", 213, {"warrior_pct": 30}),
        ("В 216 предлагаю заменить d10 на d20", 216, {"die_sides": 20}),
        (
            "Предлагаю в 216 заменить 80% на 70% и 20% на 30%",
            216,
            {"winner_pct": 70, "leader_pct": 30},
        ),
        ("Предлагаю в 218 заменить -10 на -20", 218, {"below_points": -20}),
        ("Предлагаю в 210 заменить штраф за молчание 1 на 3", 210, {"non_voter_points": -3}),
        ("Изменить 220: same_points = 6", 220, {"same_points": 6, "opposite_points": 4}),
    ],
)
def test_a_change_of_numbers_finds_its_parameters(words, rule, params):
    table = NomicTable().adopt(words)
    assert "Подтверждаю >>1" in table.bold()
    assert params.items() <= table.post_draft()[f"book.{rule}.params"].items()


@pytest.mark.parametrize(
    "words",
    [
        "Предлагаю в 220 заменить 4 очка на 6",
        "Предлагаю в 219 заменить 15 очков на 15 авторитета",
        "Предлагаю в 219 заменить 15 очков на 5 для ведущего",
        "Предлагаю в 205 заменить 20 часов на 2 дня",
        "Предлагаю в 106 заменить 20 очков на 0",
        "Предлагаю в 216 заменить 80% на 70%",
    ],
)
def test_a_draft_never_confirms_an_amendment_that_is_more_than_numbers(words):
    table = NomicTable().adopt(words)
    assert table.status(1) == "question"
    assert "Подтверждаю >>1" not in table.bold()


@pytest.mark.parametrize(
    ("words", "read"),
    [
        ("Наношу по 2 урона Вере и Грому", ["Урон: Вера — 2, Гром — 2"]),
        ("Трачу 3 очка на защиту Vera", ["Защита: Вера — 3"]),
        ("Перевожу 3 очка Громику", ["Передаю очки: Гром — 3"]),
        ("Правило 211 предлагаю отменить", ["Предлагаю: отменить правило 211"]),
        ("Дикая магия, Рыцарь", ["Дикая магия", "Рыцарь"]),
        ("Наношу 3 урона Вере. Ничего личного.", ["Урон: Вера — 3"]),
        ("Наношу 3 урона Вере. Шучу.", None),
        ("Наношу 3 урона Вере и даю 2 защиты Грому", None),
        ("Наношу 3 урона Лису", None),
        ("Передаю 1 очко Вере. Дикая магея.", None),
        ("Предлагаю не отменять 211", None),
        ("Не наношу урон Вере", []),
        (
            "Предлагаю правило: ведущий передаёт Вере 2 очка. Если их нет, молчит. Отдаю Bor 5",
            [
                "Предлагаю: ввести правило «ведущий передаёт Вере 2 очка. Если их нет, молчит»",
                "Передаю очки: Bor — 5",
            ],
        ),
    ],
)
def test_open_orders(words, read):
    table = NomicTable().order("Alu", words)
    assert (None if table.status() == "question" else readings(table)) == read


@pytest.mark.parametrize(
    ("words", "read"),
    [
        ("За первое, против второго", ["Голосую: 1 за, 2 против"]),
        ("1. за\n2. против", ["Голосую: 1 за, 2 против"]),
        ("Голосую за отмену 216", ["Голосую: 2 за"]),
        ("За. Спасибо за игру!", ["Голосую: за"]),
        ("Против, Копейка маг", ["Угадываю роль: Копейка — маг", "Голосую: против"]),
        ("Да, кстати, Вера — вор", None),
        ("за, хотя нет, против", None),
        ("Не против", None),
        ("За. Вера — эльф", None),
        ("Вера не вор", None),
    ],
)
def test_secret_orders(words, read):
    table = two_proposals().whisper("Bor", words)
    assert (None if table.status() == "question" else readings(table)) == read


def test_where_players_cannot_bold_their_story_is_no_order(cli, lay_out):
    table = NomicTable().post("Alu", "Какой хороший день, 5 градусов тепла.\nПередаю 2 очка Вере")
    lay_out(table.post("Bor", "А урон от этого правила велик"), more='[board]\norders = "plain"')
    state = cli("state", "--json").json
    assert [one["status"] for one in state["verdicts"].values()] == ["accepted", "ignored"]
    assert state["players"]["Вера"]["points"] == 20


VOCABULARY = resources.table("adjudicator.games.nomic", "words.ru.toml")["word"]
PIECES = [phrases[0].lstrip("=") for phrases in VOCABULARY.values()]
PIECES += ["Вере", "Alu", "Лис", "0", "1", "2", "-3", "20", "205", "216", "999", "1/0", "2d6", "на"]
PIECES += [*":,.«»?\n=)", "не", "в", "если", "9" * 30, "Ход закрыт", "Правило 210:", "Класс:"]
SOUP = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map(" ".join)


@given(
    st.lists(st.tuples(st.sampled_from(["Alu", "Bor", "GM"]), SOUP, SOUP), min_size=8, max_size=12)
)
def test_no_words_stop_the_game(posts):
    table = two_proposals()
    for by, bold, secret in posts:
        table.post(by, f"[b]{bold}[/b]", private=secret)
    assert len(table.close()["verdicts"]) == len(posts) + 2
    assert table.draft()
