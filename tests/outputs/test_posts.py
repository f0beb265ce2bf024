"""The GM's posts as a player reads them."""

import re
from dataclasses import replace
from string import Formatter

import pytest

from adjudicator.reading import declension
from adjudicator.reading.declension import declined
from adjudicator.text.phrases import Catalogue, templates_in
from parsers.boards import BOARDS
from tests.support.play import Table, base

THROW, TYPES = [1, 2, 3, 4, 9], [9, 9, 9]


def headings(draft):
    return re.findall(r"^\[b\](.*)\[/b\]$", draft, re.MULTILINE)


def under(draft, heading):
    return draft.split(f"[b]{heading}[/b]\n")[1].split("\n\n")[0].splitlines()


def passed(table):
    while table["to_move"]:
        table.order(table["to_move"], "Пропускаю ход")
    return table


def capital_stormed():
    table = Table({"factions.Орден.capital": "krasnye_vorota"})
    words = "Объявляю войну Ордену. Штурмую Красные Ворота, 3 взвода с оружием"
    table.order("Коммуна", words, THROW, TYPES)
    return table.order("Орден", "Обороняюсь, 1 взвод", [1, 2, 3, 4, 1], [6, 6, 6])


def test_an_opening_says_who_moves_then_headlines_and_folds_its_sums():
    draft = passed(capital_stormed()).draft()
    assert headings(draft)[:3] == ["Ход 7", "Главное", "Итоги хода 6"]
    assert "первый ход за Орденом" in draft.splitlines()[1]
    capital, storm, war = under(draft, "Главное")
    assert capital.startswith(">>2 Пала столица Ордена!")
    assert storm.startswith(">>2 Штурм Красных Ворот удался, 20 против 2: ")
    assert "от Ордена к Коммуне" in storm
    assert war == ">>1 Коммуна: объявлена война Ордену."
    shown, folded = draft.split("[spoiler]")
    assert "(бросок)" not in shown and "+ 9 (бросок) + 5 (вид боя) = 20" in folded


def test_a_faction_has_one_line_for_all_its_posts():
    lines = under(passed(capital_stormed()).draft(), "Итоги хода 6")
    assert [one.partition(":")[0] for one in lines[:2]] == [">>1 Коммуна", ">>2 >>3 Орден"]


def test_the_opening_shows_the_race_for_each_crown():
    changes = {"factions.Артель.trophies": 7, "factions.Биржа.crowns": ["hunter"]}
    race = "\n".join(under(passed(Table(changes)).draft(), "Гонка за коронами"))
    assert "Хантер: корона уже у Биржи; 7 из 10 трофеев у Артели." in race
    assert all(one in race for one in ("Воин", "Царь метро", "Обитель", "Основатель", "Жрец"))


def test_a_raid_post_and_a_reminder_are_short_and_lose_no_news():
    raid = passed(Table()).post_draft([1], [2], THROW).draft()
    assert raid.startswith("[b]Набег на станцию ")
    table = capital_stormed().order("Орден", "Добываю оружие").order("Артель", "Добываю технику")
    table.order("Вольница", "Добываю еду")
    for draft in (raid, table.draft()):
        assert len(draft) < 700 and "Фракции" not in headings(draft)
    assert "Пала столица Ордена" in table.draft() and "(бросок)" not in table.draft()
    assert "(вид боя) = 20" in passed(table.post_draft()).draft()


@pytest.mark.parametrize(
    ("board", "spoiler"),
    [("vichan-json", "**• доход"), ("jschan-json", "||• доход"), ("", "\n• доход")],
)
def test_each_board_gets_its_own_spoiler_or_none(board, spoiler):
    markup = BOARDS[board].markup if board else replace(BOARDS["transcript"].markup, spoiler=None)
    draft = "\n".join(passed(Table()).drafted(markup).parts)
    assert spoiler in draft and "[spoiler]" not in draft


def test_of_several_posts_the_last_opens_the_turn():
    parts = passed(Table()).drafted(replace(BOARDS["transcript"].markup, limit=600)).parts
    assert ["[b]Ход 7[/b]" in one for one in parts] == [*[False] * (len(parts) - 1), True]


def test_a_faction_whose_order_is_a_question_is_not_called_again():
    table = Table().order("Коммуна", "Особый проект: роем бассейн")
    assert table.status() == "question"
    assert under(table.draft(), "Очередь") == [
        "Ход за Орденом: одно действие, жирным. Дальше: Артель → Вольница → Биржа.",
        "Приказ Коммуны разбирает ГМ; очередь его не ждёт.",
    ]
    table.order("Орден", "Пропускаю ход")
    assert under(table.draft(), "Очередь")[0].endswith("Дальше: Вольница → Биржа.")


def test_a_refusal_names_the_shut_gate_and_no_rule_id():
    shut = dict.fromkeys(base()["stations"]["sokolniki"]["gates"], "closed")
    table = Table({"stations.sokolniki.gates": shut})
    table.order("Коммуна", "Торгую с Ганзой: отдаю 1 еду, получаю 1 технику")
    table.order("Коммуна", "Сталкерство, станция Сокольники", THROW)
    trade, stalking = under(table.draft(), "Замечания")
    assert re.search(r"вот что мешает: герма на Сокольниках со стороны \w+.* закрыта", trade)
    assert "герма на Сокольниках с поверхности закрыта, сначала откройте её" in stalking
    assert not re.search("[a-z]", trade + stalking)


def test_what_was_told_in_the_released_wording_is_not_told_again():
    table = Table().order("Коммуна", "Строю насосы на Красносельской", [1])
    table.order("Артель", "Добываю еду")
    assert ">>1" in table.draft() and ">>2" in table.draft()
    released = (
        "[b]Сводка[/b]\n"
        ">>1 Коммуна: стройка не удалась — насосы на станции Красносельская, ресурсы целы.\n\n"
        "[b]Замечания[/b]\n"
        ">>2 Артель: приказ отклонён — сейчас ходит фракция Орден (правило order.out-of-turn)."
    )
    assert headings(table.post("GM", released).draft()) == ["Очередь"]


@pytest.mark.parametrize(
    ("name", "case", "form"),
    [
        ("Красный Путь", "ablt", "Красным Путём"),
        ("Дети Подземелья", "datv", "Детям Подземелья"),
        ("Зелёные Повстанцы", "gent", "Зелёных Повстанцев"),
        ("Охотный Ряд", "loct", "Охотном Ряду"),
        ("Чистые пруды", "loct", "Чистых прудах"),
        ("Китай-город", "gent", "Китай-города"),
        ("Сокол", "accs", "Сокол"),
        ("Лубянка", "accs", "Лубянку"),
        ("Марьино", "loct", "Марьино"),
        ("ВДНХ", "gent", "ВДНХ"),
        *(
            (name, "gent", None)
            for name in ("Серп и Молот", "Alu", "Хрумзики", "[b]Орден", "", " ")
        ),
    ],
)
def test_a_name_is_declined_or_left_alone(name, case, form):
    assert declined(name, case) == form


@pytest.mark.parametrize("package", ["adjudicator.text", "adjudicator.games.metro"])
def test_a_reworded_phrase_needs_no_value_that_the_plain_one_lacks(package):
    def names(template):
        return {name for _, name, _, _ in Formatter().parse(template) if name}

    plain = Catalogue("adjudicator.games.metro").templates
    for key, template in templates_in(package, "posts.ru.toml").items():
        assert names(template) <= names(plain[key]), key


def test_the_next_draft_declines_known_names_with_no_dictionary(cli, lay_out, monkeypatch):
    table = Table()
    lay_out(table.order("Коммуна", "Добываю еду"))
    assert "Орденом" in cli("draft").out
    declension.KNOWN.clear()
    monkeypatch.setattr(declension, "analyzer", None)
    lay_out(table.post("Орден", "Думаю."))
    assert "Орденом" in cli("draft").out
