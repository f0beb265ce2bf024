import pytest
from hypothesis import given
from hypothesis import strategies as st

from adjudicator.games.nomic.reading import lexing
from adjudicator.text import resources
from adjudicator.text.phrases import LANGUAGES
from tests.games.nomic.support import NomicTable


def readings(table, language="ru"):
    replay = table.replay()
    outcomes = replay.verdicts[str(len(table.posts))].outcomes
    catalogue = replay.game.catalogue().speaking(language)
    return [catalogue.text(one.reading) for one in outcomes if one.reading]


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
        ("Передаю 1 очко Вере. Дикая магея.", ["Передаю очки: Вера — 1", "Дикая магия"]),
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
        ("за, хотя нет, против", ["Голосую: против"]),
        ("Не против", ["Голосую: за"]),
        ("Не за", None),
        ("наверное да", None),
        ("да ну нафиг", None),
        ("за + Вера вор", None),
        ("я бы был за", None),
        ("За. Вера — эльф", None),
        ("Вера не вор", None),
    ],
)
def test_secret_orders(words, read):
    table = two_proposals().whisper("Bor", words)
    assert (None if table.status() == "question" else readings(table)) == read


@pytest.mark.parametrize(
    "words",
    [
        "Коплю 20 очков на авторитет",
        "Обожаю дикую магию",
        "Кто уже кастовал дикую магию",
        "Прошу Грома нанести 3 урона",
        "Наношу 3 урона брату Веры",
        "Наношу 3 урона Вере и новенькому",
        "Наношу до 5 урона Вере",
        "Наношу 5 урона Вере, ладно, не наношу",
        "Наношу 5 урона Вере. Но только завтра.",
        "Наношу 5 урона Вере. И Грому столько же",
        "5 урона Вере — перебор",
        "Готов нанести Вере 5 урона",
        "В следующем круге [b]нанесу Вере 5 урона[/b]",
        "В прошлом круге [b]нанёс Вере 5 урона[/b]",
        "У меня 1 авторитет",
        "Очки: 25, авторитет: 1",
        "Это конец игры",
        "Верну Вере 3 очка потом",
        "Отдам Вере 3 очка за голос",
        "Гром: 2 очка",
        "Предлагаю частичную отмену 216",
        "Vera, give me 3 points",
        "I might give Vera 3 points",
        "No damage to Vera",
    ],
)
def test_words_that_only_look_like_an_order_are_none(words):
    table = NomicTable().post("Alu", words if "[b]" in words else f"[b]{words}[/b]")
    assert table.status() in ("ignored", "question")


def suggestions(table, language="ru"):
    replay = table.replay()
    [outcome] = replay.verdicts[str(len(table.posts))].outcomes
    return [replay.game.catalogue().speaking(language).text(one) for one in outcome.suggestions]


@pytest.mark.parametrize(
    ("by", "words", "offered"),
    [
        ("Alu", "Вере 3", ["Передаю очки: Вера — 3", "Урон: Вера — 3", "Защита: Вера — 3"]),
        ("Bor", "Вере 3", ["Урон: Вера — 3", "Защита: Вера — 3"]),
        ("Bor", "Бью Веру или Грома на 2", ["Урон: Вера — 2", "Урон: Гром — 2"]),
        ("Bor", "Бью Веру и Грома на 2", ["Урон: Вера — 2, Гром — 2"]),
        ("Bor", "Наношу 2 урона Гому", ["Урон: Гром — 2"]),
        ("Bor", "Наношу 2 урона Вере, если она против", ["Урон: Вера — 2"]),
        ("Bor", "Выхожу", ["Покидаю игру"]),
    ],
)
def test_a_question_offers_readings_and_confirming_takes_the_first(by, words, offered):
    table = NomicTable().order(by, words)
    assert suggestions(table) == offered
    plain = NomicTable().order(by, offered[0]).close()
    assert table.order("GM", "Подтверждаю >>1").close()["players"] == plain["players"]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "words",
    [
        "Предлагаю правило: «Ведущий платит 1 очко, если молчит»",
        "Отменить 211",
        "Сделать 106 иммутабельным",
        "Предлагаю в 216 заменить 80% на 70% и 20% на 30%",
        "Предлагаю в 210 заменить штраф за молчание 1 на 3",
        "Изменить правило 219: «Ролей нет»",
        "Предлагаю разово дать Вере 5 очков и отнять у Грома 1 авторитет",
        "Предлагаю выгнать Грома",
        "Вместо первого предлагаю отменить 220",
        "Могущество: предлагаю отменить 218",
        "Снимаю предложение 2",
        "Отменяю защиту",
        "Отменяю конвертацию",
        "Отменяю просьбу закрыть ход",
        "Отдаю Вере 3",
        "Перевожу 40 очков в 2 авторитета",
        "Беру 1 авторитет",
        "Урон: Bor 2, Грому 3",
        "Защищаю Веру на 4",
        "Дикая магия",
        "Применяю Рыцаря",
        "Построение: Вера, Alu, Гром",
        "Вместо этого назначаю сражение: Вера против Грома",
        "Бросок на сражение",
        "Кидаю на очки",
        "Копейка — вор",
        "Проверяю фракцию Веры",
        "1 за, 2 против",
        "Воздерживаюсь",
        "Прошу завершить ход",
        "Согласен закончить ход",
        "Против окончания хода",
        "Предлагаю закончить игру",
        "За окончание игры",
        "Против окончания игры",
        "Победители: я и Вера",
        "Хочу вступить",
        "Против вступления Грома",
        "Покидаю игру",
    ],
)
def test_an_order_as_the_referee_puts_it_reads_back_as_itself(words, language):
    [told] = readings(two_proposals().order("Alu", words), language)
    assert readings(two_proposals().order("Alu", told), language) == [told]


def test_where_players_cannot_bold_their_story_is_no_order(cli, lay_out):
    table = NomicTable().post("Alu", "Какой хороший день, 5 градусов тепла.\nПередаю 2 очка Вере")
    lay_out(table.post("Bor", "А урон от этого правила велик"), more='[board]\norders = "plain"')
    state = cli("state", "--json").json
    assert [one["status"] for one in state["verdicts"].values()] == ["accepted", "ignored"]
    assert state["players"]["Вера"]["points"] == 20


def test_an_endless_list_of_orders_is_refused_even_where_players_cannot_bold(cli, lay_out):
    table = NomicTable().post("Alu", "передаю Вере 3, " * 900)
    lay_out(table, more='[board]\norders = "plain"')
    assert cli("state", "--json").json["verdicts"]["1"]["status"] == "question"


VOCABULARIES = [
    resources.table("adjudicator.games.nomic", f"words.{language}.toml") for language in LANGUAGES
]
TABLES = [vocabulary[kind] for vocabulary in VOCABULARIES for kind in ("word", "verb", "role")]
PIECES = [phrases[0].lstrip("=") for table in TABLES for phrases in table.values()]
PIECES += ["Вере", "Alu", "Лис", "0", "1", "2", "-3", "20", "205", "216", "999", "1/0", "2d6", "на"]
PIECES += [*":,.«»?\n=)", "не", "в", "если", "9" * 30, "Ход закрыт", "Правило 210:", "Класс:"]
SOUP = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map(" ".join)


@pytest.mark.parametrize("vocabulary", VOCABULARIES, ids=LANGUAGES)
@pytest.mark.parametrize("kind", ["word", "verb"])
def test_no_word_loses_its_meaning_to_another_with_the_same_stem(vocabulary, kind):
    def first_meaning(phrase):
        term = lexing.vocabulary().read(phrase.replace("#", "5").lstrip("="), guess=True)[-1]
        return next(iter(term.values(kind)), None)

    lost = {
        phrase: first_meaning(phrase)
        for meaning, phrases in vocabulary[kind].items()
        for phrase in phrases
        if first_meaning(phrase) != meaning
    }
    assert lost == {}


@given(
    st.lists(st.tuples(st.sampled_from(["Alu", "Bor", "GM"]), SOUP, SOUP), min_size=8, max_size=12)
)
def test_no_words_stop_the_game(posts):
    table = two_proposals()
    for by, bold, secret in posts:
        table.post(by, f"[b]{bold}[/b]", private=secret)
    assert len(table.close()["verdicts"]) == len(posts) + 2
    assert table.draft()
