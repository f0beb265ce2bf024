"""A bad rule harms nothing: it is refused when entered, or is a question when it fails."""

import json
import random

import pytest

from adjudicator.kit.house import checking, events, expressions, parsing, preview, words
from adjudicator.kit.house.evaluation import Evaluation
from adjudicator.kit.house.faults import RuleError
from adjudicator.kit.house.state import Entered
from adjudicator.kit.house.telling import Teller
from adjudicator.text.phrases import Catalogue
from tests.house.support import RULES, Metro, Nomic


def at_close(*lines):
    return "в конце хода:\n" + "\n".join(f"  {line}" for line in lines)


@pytest.mark.parametrize(
    ("source", "told"),
    [
        (
            at_close("ведущии.очки += 1"),
            "строка 2 «ведущии.очки += 1»: нет имени «ведущии»; ближе всего «ведущий»",
        ),
        (at_close("ведущий.очки += кубек(6)"), "ближе всего «кубик»"),
        (at_close("очки += 1"), "не сказано, чьё это"),
        (at_close("игрок.очки += 1"), "нет имени «игрок»"),
        (at_close("ведущий.класс = «маг»"), "«класс» нельзя изменить"),
        (at_close("если ход > 1", "  стоп"), "двоеточие"),
        (at_close("стоп", "иначе:", "  стоп"), "строка 3"),
        (at_close("ведущий.очки += (1"), "скобка"),
        (at_close("ведущий.очки += 9**9**9"), "не разобрать"),
        (at_close("пусть а = ().__class__"), "не разобрать"),
        (at_close("пусть а = ведущий.upper()"), "не разобрать"),
        (at_close("пусть а = open(«x»)"), "нет функции «open»"),
        (at_close("пусть а = " + "-" * 100 + "1"), "вложенность"),
        ("в конце хады:\n  стоп", "ближе всего «в конце хода»"),
        ("кворм = 1", "ближе всего «кворум»"),
        ("перед приказом урн:\n  стоп", "ближе всего «урон»"),
        ("счётчик очки", "уже значит другое"),
        ("счётчик клад = кубик(6)", "начальное значение"),
        ("предмет станции ферма", "в этой игре такого нет"),
        ("действие пою:\n  цена 1 очкофф", "нет вещи"),
        ("действие пою:\n  стоп\nдействие пою:\n  стоп", "уже есть"),
        ("счётчик а\n" + "# и так далее\n" * 700, "длиннее 8000"),
    ],
)
def test_a_mistake_is_refused_with_its_place(source, told):
    game = Nomic().write(source)
    assert (game.status(), game["extra.house"]) == ("question", None)
    assert told in game.explain()


def test_metro_keeps_no_secrets():
    assert "в этой игре такого нет" in Metro().write("тайный счётчик клад").explain()


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["ведущий.очки += 1 / «Копейка».очки"], "деление на ноль"),
        (["случайный(те(игроки, очки > 999)).очки += 1"], "выбирать не из кого"),
        (["«Никто».очки += 1"], "не игрок"),
        (["пусть а = 999999 * 999999"], "предел"),
        (["пусть а = сумма(от_до(1, 900), сумма(от_до(1, 900), он))"], "слишком много вычислений"),
        (["пусть а = [1]", "для каждого б из от_до(1, 50):", "  а = [а, а]"], "слишком велик"),
        (["пусть а = []", "для каждого б из от_до(1, 500):", "  а = [а]"], "слишком велик"),
        (["для каждого б из от_до(1, 500):", "  объявить «спам»"], "объявлений"),
        (["для каждого б из от_до(1, 500):", "  пусть а = кубик(6)"], "бросков"),
        (["для каждого б из от_до(1, 500):", "  через 9 ходов: стоп"], "отложенных"),
    ],
)
def test_a_failure_is_a_question_and_the_turn_goes_on(lines, told):
    game = Nomic().enter(at_close("«Гром».очки += 100", *lines))
    game.enter(at_close("«Вера».очки += 1")).close()
    assert (game["turn"], game.points()["Гром"], game.points()["Вера"]) == (7, 3, 19)
    assert game.status() == "question" and told in "\n".join(game.drafted().asides)
    game.close().does("GM", "Ответ 1: да")
    assert not game.replay().verdicts.questions()


def test_a_failed_action_costs_nothing_and_a_failed_hook_leaves_the_usual():
    game = Nomic().enter("действие делю:\n  цена 1 очко\n  игрок.очки += 1 / 0\nкворум = [1][2]")
    assert game.does("Вера", "Делю", status="question").points()["Вера"] == 18
    assert game.adopt("Предлагаю отменить 211")["book.211.repealed"]


def test_what_is_put_off_shares_one_budget():
    heavy = "сумма(от_до(1, 100), сумма(от_до(1, 100), он))"
    loop = ["для каждого б из от_до(1, 200):", "  в конце этого хода:", f"    счёт += {heavy} > 0"]
    game = Nomic().enter("общий счётчик счёт\n" + at_close(*loop)).close()
    assert 0 < game.held("счет") < 20 and (game["turn"], game.status()) == (7, "question")


def test_rules_that_feed_each_other_come_to_an_end():
    game = Nomic().enter("при выходе:\n  исключить случайный(игроки)\nформула а = б\nформула б = а")
    game.enter("число шаг = 1\nшаг = шаг + обычно\nдействие кружу:\n  игрок.очки += шаг + а")
    assert "через само себя" in game.does("Вера", "Кружу", status="question").explain()
    assert all(one["out"] for one in game.order("Вера", "Покидаю игру")["players"].values())


ATOMS = [
    "0",
    "1",
    "-3",
    "0.5",
    "999999999",
    "да",
    "никто",
    "«Вера»",
    "«»",
    "[]",
    "{}",
    "игроки",
    "игрок",
    "ход",
    "он",
    "очки",
    "клад",
    "предложения",
]
SIGNS = ["+", "-", "*", "/", "//", "%", "==", "<", ">=", "и", "или", "в"]
JUNK = [
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ",",
    ":",
    ".",
    "«",
    "»",
    '"',
    "'",
    "\\",
    "_",
    "**",
    "lambda",
    "for",
    "None",
    "1e999",
    "1j",
    "0x1",
    "не",
    "если",
    "иначе",
    "=",
    "@",
    "\x00",
    "²",
]


def expression(pick, depth):
    def inner():
        return expression(pick, depth - 1)

    function = pick(list(words.table("function").values()))
    shapes = [
        lambda: pick(ATOMS),
        lambda: f"({inner()} {pick(SIGNS)} {inner()})",
        lambda: f"{function}({', '.join(inner() for _ in range(pick([1, 1, 2, 2, 3])))})",
        lambda: f"{function}(игроки, {inner()})",
        lambda: f"[{inner()}, {inner()}]",
        lambda: f"{{{inner()}: {inner()}}}",
        lambda: f"{inner()}[{inner()}]",
        lambda: f"({inner()}).{pick(['очки', 'клад', 'за', 'класс', 'real'])}",
        lambda: f"({inner()} если {inner()} иначе не {inner()})",
        lambda: f"{inner()} {pick(JUNK)} {inner()}" if pick(range(4)) == 0 else f"-{inner()}",
    ]
    return pick(shapes if depth else shapes[:1])()


def test_any_expression_gives_plain_data_or_a_rule_error():
    game = Nomic().enter("запись клад = [1]").order("Alu", "Отменить 211")
    world, pick, worked = game.replay().game.house_rules(), random.Random(1).choice, 0
    for _ in range(6000):
        text = expression(pick, pick([1, 2, 3]))
        world.spent.clear()
        with world.context.journal.undone():
            try:
                expressions.parse(text)
                value = Evaluation(world, 221, {"игрок": "Вера"}).value(text)
            except RuleError as error:
                assert Catalogue().text(error.phrase)
                continue
        assert json.dumps(value, default=lambda one: one.denominator), text
        worked += 1
    assert worked > 1000


@pytest.mark.parametrize("table", [Nomic, Metro])
def test_any_mangled_rule_is_refused_or_runs(table):
    chance, ran = random.Random(2), 0
    sources = [path.read_text("utf-8").split(" ") for path in sorted(RULES.glob("*.txt"))]
    world = table().enter("счётчик основа").replay().game.house_rules()
    rule = min(world.programs())
    for _ in range(2500):
        parts = list(chance.choice(sources))
        odd = [*ATOMS, *JUNK, "", "\n", *parts, expression(chance.choice, 1)]
        parts[chance.randrange(len(parts))] = chance.choice(odd)
        world.spent.clear()
        with world.context.journal.undone():
            try:
                checking.check(world, rule, parsing.parse(source := " ".join(parts)))
            except RuleError as error:
                assert Catalogue().text(error.phrase)
                continue
            world.context.set(world.house, rules={rule: Entered(source, 1)})
            assert Catalogue().text([*Teller.of(world, rule).exact(), *preview.tried(world, rule)])
            events.end_turn(world)
            ran += 1
    assert ran > 50
