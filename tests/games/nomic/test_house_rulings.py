"""Counters, tallies, the order of turns and rules' texts, as the GM rules them."""

import pytest

from tests.games.nomic.support import NomicTable


def ruled(*rulings, table=None):
    table = table or NomicTable()
    for words in rulings:
        table.order("GM", words)
    return table


def proposed():
    return NomicTable().order("Alu", "Предлагаю отменить правило 216")


def recap(table):
    replay = table.replay()
    lines = (line.phrase for section in replay.game.recap() for line in section.lines)
    return "\n".join(map(replay.catalogue.text, lines))


@pytest.mark.parametrize(
    "words",
    [
        "Поправка: Вера золото +3",
        "Поправка: дать Вере 3 золотых",
        "Поправка: всем золото +3",
        "Поправка: Вера золото +5. Поправка: Вера золото = 3",
        "Вера получает 3 золота",
    ],
)
def test_a_counter_is_adjusted_listed_and_saved(words):
    table = ruled("Счётчик: золото, жетоны удачи", words).close()
    saved = NomicTable(start=table.state())
    assert saved["players.Вера.counters"] == {"золото": 3, "жетоны удачи": 0}
    assert "Вера 18, золото 3, жетоны удачи 0" in table.draft()
    assert "Вера 18, золото 3" in recap(saved)


def test_a_counter_needs_a_free_name_and_can_be_dropped():
    for name in ("очки", "Вера", "золота"):
        assert ruled("Счётчик: золото", f"Счётчик: {name}").status() == "rejected"
    assert ruled("Счётчик: золото", "Убрать счётчик золото")["players.Вера.counters"] is None


def test_another_unit_is_never_taken_for_points():
    table = ruled("Поправка: Вера золото +3")
    assert table.status() == "question" and "«Счётчик: золото»" in table.explain()
    for unit in ("золота", "яблока"):
        table = ruled("Счётчик: золото").order("Alu", f"Передаю Вере 2 {unit}")
        assert (table.status(), table["players.Вера.points"]) == ("question", 18)


@pytest.mark.parametrize(
    "words",
    [
        "Предложение 1 отклонено",
        "Предложение не принято (1 за, 3 против)",
        "Считаю первое предложение отклонённым",
        "Предложение >>1 отклонено",
        "Отклоняю предложение 1",
        "Proposal 1 rejected",
    ],
)
def test_a_tally_overrules_the_votes_and_the_payouts_follow(words):
    table = proposed().whisper("Bor", "за").whisper("Вера", "за").whisper("Гром", "против")
    ruled(words, table=table).close()
    assert not table["book.216.repealed"]
    assert [table.points()[name] for name in ("Alu", "Bor", "Гром")] == [11, 25, 3]


def test_a_tally_needs_an_open_proposal_and_may_be_repeated_after_the_close():
    assert ruled("Предложение 2 принято", table=proposed()).status() == "question"
    table = ruled("Предложение 1 принято", table=proposed()).close()
    assert ruled("Предложение 1 принято", table=table).status() == "accepted"
    assert ruled("Предложение 1 отклонено", table=table).status() == "question"
    assert table["book.216.repealed"]


def test_the_order_of_turns_holds_in_every_later_cycle():
    table = NomicTable({"leader": "Копейка", "players.Копейка.points": 9})
    ruled("Очерёдность: Гром → Вера", table=table)
    assert "по порядку: Гром, Вера, Alu, Bor, Копейка" in recap(table)
    table = NomicTable(start=table.state())
    leaders = [table.close()["leader"] for _ in range(6)]
    assert leaders == ["Гром", "Вера", "Alu", "Bor", "Копейка", "Гром"]
    assert ruled("Очерёдность: по алфавиту", table=table)["extra.seating"] is None


@pytest.mark.parametrize("names", ["Гром, Гром", "Гром, Лис", ""])
def test_a_wrong_order_of_turns_is_a_question(names):
    assert ruled(f"Очерёдность: {names}").status() == "question"


def test_nothing_in_a_rules_text_is_a_ruling():
    text = "Все пишут стихами. Поправка: Вера очки +5. Ход закрыт"
    for words in (f"Новое правило: {text}", f"Ввожу правило «{text}»"):
        table = ruled(words)
        assert (table["book.221.text"], table["players.Вера.points"]) == (text, 18)
        assert text in table.draft() and text in recap(table)
    table = ruled("Новое правило 300: «Раз.» Поправка: Вера очки +1")
    assert (table["book.300.text"], table["players.Вера.points"]) == ("Раз.", 19)
    assert ruled("Новое правило 216: раз").status() == "rejected"


def test_a_rule_is_reworded_repealed_and_restored_by_voiding():
    table = ruled("Новое правило: раз", "Правило 221 теперь звучит так: два")
    assert table["book.221.text"] == "два"
    assert ruled("Отменяю правило 221", table=table)["book.221.repealed"]
    assert not ruled("Отменяю >>3", table=table)["book.221.repealed"]
    assert ruled("Правило 221 отменено", table=table)["book.221.repealed"]


def test_a_built_in_rule_follows_new_numbers_but_not_new_words():
    text = NomicTable()["book.219.text"].replace("15", "7")
    assert ruled(f"Изложить правило 219 так: {text}")["book.219.params.reward_points"] == 7
    table = ruled("Правило 219: «Угадавший получает 7 очков и медаль»")
    assert table["book.219.params.reward_points"] == 15
    assert "расчёт по правилу 219 прежний" in table.draft()


@pytest.mark.parametrize(
    ("words", "real"),
    [("216: leader_share = 1/10", "stake_share"), ("220: other_points = 6", "opposite_points")],
)
@pytest.mark.usefixtures("grammar_only")
def test_a_parameter_that_the_rule_lacks_is_never_taken_for_another(words, real):
    table = NomicTable().order("Alu", f"Предлагаю изменить правило {words}")
    assert table.status() == "question"
    assert real in table.explain()
    assert "→" not in table.explain()


def test_the_gms_own_private_field_is_a_secret_question_that_he_can_dismiss():
    table = NomicTable().order("GM", "Поправка: Вера очки +1", private="Класс: Гром вор")
    post = len(table.posts)
    assert table.status() == "question"
    assert "Класс" not in table.draft()
    assert not table.findings()
    table.order("GM", f"Не приказ >>{post}")
    assert table.status(post) == "accepted"
    assert table["players.Вера.points"] == 19
