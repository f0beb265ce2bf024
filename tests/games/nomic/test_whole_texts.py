"""Amendments, lists of proposals and gifts, as the grammar reads them with no model."""

import pytest

from adjudicator.kit import judge
from tests.games.nomic.support import NomicTable


@pytest.fixture(autouse=True)
def grammar_alone(monkeypatch):
    monkeypatch.setattr(judge, "hear_prose", lambda judge, message: judge.hear_plain(message))


def position(table):
    return table.replay().game.judge.position


@pytest.mark.parametrize(
    ("words", "number", "old", "new"),
    [
        ("Изменить правило 202: ведущий кидает 3d6 вместо 2d6", 202, "2d6", "3d6"),
        ("Изменить правило 202: «ведущий кидает 3d6 вместо 2d6»", 202, "2d6", "3d6"),
        ("Изменить правило 202: теперь ведущий бросает три кубика вместо двух", 202, "2d6", "3d6"),
        ("Изменить правило 205: ход длится 12 часов, а не 20", 205, "20", "12"),
        ("Изменить правило 219: награда не 15 очков, а 9", 219, "15", "9"),
        ("Предлагаю в 219 вместо «15 очков» читать «8 очков»", 219, "15", "8"),
    ],
)
def test_one_number_changes_and_the_rest_of_the_rule_stays(words, number, old, new):
    before = position(NomicTable()).book[number].body("ru")
    table = NomicTable().adopt(words).order("GM", "Подтверждаю >>1")
    assert position(table).book[number].body("ru") == before.replace(old, new)


@pytest.mark.parametrize(
    "words",
    [
        "Изменить правило 202: ведущий кидает 3d6",
        "Изменить правило 202: ведущий кидает 3d6 вместо 2d6 и отдаёт половину соседу",
        "Изменить правило 202: ведущий не кидает 3d6 вместо 2d6",
        "Изменить правило 205: ждём голосов 12 часов, а не 20",
        "Предлагаю два правила: вор платит, маг не платит",
    ],
)
def test_what_may_be_more_or_less_than_it_seems_is_asked(words):
    assert NomicTable().order("Alu", words).status() == "question"


@pytest.mark.parametrize(
    "words",
    [
        "Предлагаю два правила: 1) Все платят. Налог равен 2 очкам. 2) Вор не платит.",
        "Предлагаю 2 правила:\n1. «Все платят. Налог равен 2 очкам»\n2. «Вор не платит»",
        "Предлагаю правило: Все платят. Налог равен 2 очкам.\nПредлагаю правило: Вор не платит",
    ],
)
def test_two_proposals_keep_their_own_texts(words):
    proposals = position(NomicTable().order("Alu", words)).turn.proposals
    texts = {slot: one.change.text for slot, one in proposals.items()}
    assert texts == {1: "Все платят. Налог равен 2 очкам", 2: "Вор не платит"}


@pytest.mark.parametrize(
    "gift",
    [
        "Вере 2 золотых",
        "2 золотых Вере",
        "Вере два золотых",
        "Вере золотых 2",
        "Вере 2 монеты",
        "Вере 1 яблоко",
        "Вере 1 очко и 2 рубля",
    ],
)
def test_a_thing_that_the_game_lacks_is_never_points(gift):
    table = NomicTable().order("Alu", f"Передаю {gift}")
    assert (table.status(), table.points()) == ("question", NomicTable().points())


@pytest.mark.parametrize("gift", ["Вере 2", "Вере 2 несчастных очка", "бедной Вере 2 очка"])
def test_points_need_no_unit_and_may_be_described(gift):
    table = NomicTable({"players.Alu.points": 5}).order("Alu", f"Передаю {gift}")
    assert table.points()["Alu"] == 3
