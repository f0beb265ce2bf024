"""Claims and verdicts as a court words them. The grammar reads them with no model."""

import pytest

from adjudicator.kit import judge
from tests.support.live import LiveTable

CLAIM = [
    "Исковое заявление против Бориса",
    "Требование: вернуть долг",
    "Доводы: брал при свидетелях",
    "Стоимость требований: 15 зино",
    "Ответчик находится в своей лавке",
]
AWARD = "взыскать с Бориса 15 зино в пользу Иры"


@pytest.fixture(autouse=True)
def grammar_alone(monkeypatch):
    monkeypatch.setattr(judge, "hear_prose", lambda judge, message: judge.hear_plain(message))


def filed(joint=". "):
    return LiveTable("ravnica-seven").order("Ира", joint.join(CLAIM) + ".")


def heard():
    table = filed().order("Лавиния", "Беру дело 1")
    return table.order("Ира", "Выступаю по делу 1").order("Борис", "Выступаю по делу 1")


@pytest.mark.parametrize("joint", [". ", "\n", ".\n"])
def test_a_claim_may_be_a_form(joint):
    case = filed(joint)["cases.1"]
    assert [case[key] for key in ("defendant", "demand", "arguments", "value", "whereabouts")] == [
        *("Борис", "вернуть долг", "брал при свидетелях", "15 зино", "в своей лавке")
    ]


@pytest.mark.parametrize(
    "opening",
    [
        "Суд постановил:",
        "Суд постановляет",
        "Суд решил:",
        "Именем Сената суд постановил:",
        "По делу 1 суд постановил:",
        "Рассмотрев дело 1, суд постановил:",
        "Решение суда:",
        "Постановление:",
    ],
)
@pytest.mark.parametrize("text", [AWARD, f"{AWARD}. Исполнить в три дня"])
def test_a_verdict_is_kept_whole(opening, text):
    case = heard().order("Лавиния", f"{opening} {text}.")["cases.1"]
    assert (case["state"], case["beneficiary"], case["verdict"]) == ("decided", "Ира", text)


def test_a_claim_may_be_dismissed_so():
    assert heard().order("Лавиния", "Суд решил: в иске отказать")["cases.1.state"] == "dismissed"


def test_a_judge_may_punish_just_after_his_verdict():
    table = heard().order("Лавиния", f"Решение по делу 1: {AWARD}")
    table.order("Лавиния", "Штрафую Бориса за неуважение к суду")
    fine = len(table.posts)
    table.order("GM", f"Подтверждаю >>{fine}")
    assert (table.status(fine), len(table["cases.1.sanctions"])) == ("accepted", 1)
